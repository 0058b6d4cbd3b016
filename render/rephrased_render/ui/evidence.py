"""Beside the board, in a room that offers a word with no rune: the glyphs that were read there."""

import math
from collections.abc import Mapping, Sequence

from rephrased_render.language.album import Album
from rephrased_render.language.readings import Reading
from rephrased_render.ui.board_panel import PANEL_WIDTH
from rephrased_render.ui.pen import OVERLINE, Pen, Style
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.inscription import WorldMural

_GUESS = Style(13, "italic")
_MOST_IN_A_ROW = 5
_MARGIN, _CELL, _PICTURE_CELLS = 16, 84, 1.9


class EvidencePanel:
    """All are shown alike, learned or not, so it does not tell which is wanted."""

    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._readings: Sequence[Reading] = ()
        self._here: list[tuple[Reading, WorldMural | None]] = []
        self._stage: object = None

    def draw(
        self, state: State, readings: Sequence[Reading], album: Album, labels: Mapping[str, str]
    ) -> None:
        pen, canvas, stage = self._pen, self._pen.canvas, state.scene.stage
        if not stage.level.offered:
            return
        if readings is not self._readings or stage is not self._stage:
            self._readings, self._stage = readings, stage
            here = (one for one in readings if one.level is stage.level and one.words)
            placed = ((one, album.placed(one, state)) for one in here)
            self._here = [(one, it if isinstance(it, WorldMural) else None) for one, it in placed]
        if not self._here:
            return
        rows = [
            (None if start else mural, reading.words[start : start + _MOST_IN_A_ROW])
            for reading, mural in self._here
            for start in range(0, len(reading.words), _MOST_IN_A_ROW)
        ]
        cells = max(len(words) + _PICTURE_CELLS * bool(mural) for mural, words in rows)
        label, head = 14 * pen.text_scale, 18 + 14 * pen.text_scale
        room = canvas.width - PANEL_WIDTH - 3 * _MARGIN
        cell = max(20, min(_CELL, room / cells, canvas.height * 0.7 / len(rows) - label))
        width = max(cells * cell, pen.width("Read here", OVERLINE) + 8) + _MARGIN
        height = head + len(rows) * (cell + label) + 8
        y = canvas.height - _MARGIN - height
        canvas.box(_MARGIN, y, width, height, pen.theme.ink, 12)
        canvas.box(_MARGIN, y, width, height, pen.theme.faint, 12, outline=1.2)
        pen.text("Read here", (_MARGIN + 12, y + head / 2 + 2), OVERLINE, pen.theme.quiet, "left")
        for index, (mural, words) in enumerate(rows):
            left, top = 1.5 * _MARGIN, y + head + index * (cell + label)
            if mural:
                if picture := album.mural(mural, high_contrast=pen.settings.high_contrast):
                    across = cell * _PICTURE_CELLS - 8
                    canvas.picture(picture, left, top + 2, across, slot=("evidence", index))
                left += cell * _PICTURE_CELLS
            for place, word in enumerate(words):
                x = left + (place + 0.5) * cell
                pen.word_on_base(word, (x, top + cell / 2), math.floor(cell * 0.48), pen.theme.lit)
                if text := labels.get(word):
                    at = x, top + cell + label / 2 - 4
                    pen.text(pen.shortened(text, _GUESS, cell - 2), at, _GUESS, pen.theme.text)
