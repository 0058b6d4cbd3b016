"""The drawing board. It takes the right of the screen, since the world runs on beside it."""

import math
from collections.abc import Mapping, Sequence

from rephrased_render.controls.pilot import Pilot
from rephrased_render.controls.tracing import BoardShape
from rephrased_render.glyphs import Point
from rephrased_render.preferences.journal import Journal
from rephrased_render.ui.pen import GUESS, Pen
from rephrased_render.ui.prompts import Prompt, Prompts
from rephrased_render.ui.theme import Colour, blended, faded
from rephrased_render.ui.word_column import WORDS_WIDTH, WordColumn
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State

PANEL_WIDTH = 690

_RIM = 140
_PARKED_RADIUS = 34
_OPENING_SECONDS = 0.22
_PARKING_SECONDS = 0.3
_SHAKE_SECONDS = 0.4
_UNLIT_WIDTH, _LIT_WIDTH, _MATCHED_WIDTH = 2.0, 8.0, 13.0
_CLOSING = (Prompt("clear", "Wipe"), Prompt("board", "Close"))


class BoardPanel:
    def __init__(self, pen: Pen, prompts: Prompts, pilot: Pilot) -> None:
        self._pen, self._prompts, self._list = pen, prompts, pilot.word_list
        self.words = WordColumn(pen, pilot)
        self.shape = BoardShape(pen.content.board)
        self.pointer: Point | None = None
        self._openness = 0.0
        self._parked_at = self._refused_at = -math.inf
        self._last_word: str | None = None
        """What was drawn as the board shut itself, to be seen while it fades."""

    @property
    def presence(self) -> float:
        """How far it has come in, from 0 to 1."""
        return self._pen.motion(self._openness)

    @property
    def centre(self) -> Point:
        canvas = self._pen.canvas
        return canvas.width - WORDS_WIDTH - 256, canvas.height / 2 - 22

    def on_board(self, point: Point) -> Point:
        return (point[0] - self.centre[0]) / _RIM, (self.centre[1] - point[1]) / _RIM

    def on_canvas(self, point: Point) -> Point:
        return self.centre[0] + point[0] * _RIM, self.centre[1] - point[1] * _RIM

    def observe(self, happened: Sequence[Event]) -> None:
        for event in happened:
            match event:
                case events.PatternParked():
                    self._parked_at, self._last_word = self._pen.now, event.word
                case events.BoardOpened():
                    self._last_word = None
                case events.PatternInvalid() | events.CommandRejected():
                    self._refused_at = self._pen.now

    def advance(self, state: State, journal: Journal, seconds: float) -> None:
        if state.scene.activity.board.open:
            self.words.follow(state, journal)
        change = seconds / _OPENING_SECONDS * (1 if state.scene.activity.board.open else -1)
        self._openness = min(max(self._openness + change, 0), 1)

    def draw(self, state: State, guesses: Mapping[str, str]) -> None:
        pen, canvas = self._pen, self._pen.canvas
        edge, radius = canvas.width - (PANEL_WIDTH + 50) * self.presence + 20, canvas.height * 1.25
        pen.rim((edge + radius, canvas.height / 2), radius, ink_side=-1)
        with pen.opacity(self.presence**4):
            self._draw_strokes(state)
            self._draw_parked(state, guesses)
            self.words.draw(state, guesses, self.centre[1], self.pointer)
            self._draw_prompts()

    def _draw_prompts(self) -> None:
        pen, words = self._pen, self._list
        picking = [
            Prompt("move", "Choose"),
            Prompt("stroke", "Recall" if words.has_focus else "Stroke"),
        ]
        switch = Prompt("words", "Strokes" if words.has_focus else "Words")
        rows = [[*picking, Prompt("head", "Head")], [*[switch] * bool(words.practised), *_CLOSING]]
        for index, row in enumerate(reversed(rows)):
            y = pen.canvas.height - 28 - index * 30 * pen.text_scale
            self._prompts.row(row, (self.centre[0] + 140 * (pen.text_scale - 0.8), y))

    def _draw_strokes(self, state: State) -> None:
        pen, theme, board = self._pen, self._pen.theme, state.scene.activity.board
        lit, is_matched = board.lit, board.match is not None
        if not board.open and self._last_word and pen.now - self._parked_at < _OPENING_SECONDS:
            lit, is_matched = pen.content.patterns[self._last_word], True
        strokes = pen.content.board.ids(lit)
        alarm = max(0, 1 - (pen.now - self._refused_at) / _SHAKE_SECONDS)
        shake = 0 if pen.settings.reduced_motion else 7 * alarm * math.sin(alarm * 22)
        colour = theme.matched if is_matched else theme.lit
        colour = blended(colour, theme.rejected, alarm * (0.4 if pen.settings.reduced_flash else 1))
        width = _MATCHED_WIDTH if is_matched else _LIT_WIDTH
        x, y = self.centre[0] + shake, self.centre[1]

        def trace(strokes: Sequence[str], width: float, colour: Colour) -> None:
            for stroke in strokes:
                for line in self.shape.lines[stroke]:
                    pen.canvas.line([(x + a * _RIM, y - b * _RIM) for a, b in line], width, colour)

        unlit = pen.content.board.ids(~lit)
        trace(unlit, _UNLIT_WIDTH, blended(theme.faint, theme.quiet, 0.2))
        hovered = board.open and self.pointer and self.shape.stroke_at(self.on_board(self.pointer))
        if hovered:
            trace([hovered], _LIT_WIDTH + 5 if hovered in strokes else 5, theme.quiet)
        if board.open and not self._list.has_focus:
            # The selection is a white sleeve, so it shows around a stroke of any other kind.
            inner = width if board.selected in strokes else _UNLIT_WIDTH + 3
            trace([board.selected], inner + 10, theme.selected)
            trace([board.selected], inner + 4, theme.ink)
            if board.selected in unlit:
                trace([board.selected], _UNLIT_WIDTH, theme.selected)
        trace(strokes, width, colour)
        if is_matched:
            trace(strokes, 3.5, theme.ink)
        if alarm:
            pen.cross(
                (x + 1.45 * _RIM, y - 1.45 * _RIM), 9, faded(theme.rejected, min(1, 3 * alarm))
            )

    def _draw_parked(self, state: State, guesses: Mapping[str, str]) -> None:
        pen, activity = self._pen, state.scene.activity
        (x, y), corner = self.centre, 1.56 * _RIM
        place = (x - corner + 52, y - corner - 30)
        pending = activity.pending
        is_waiting = pending and not (pending.origin == "drawn" and activity.board.match)
        if not pending or not is_waiting:
            pen.canvas.disc(place, _PARKED_RADIUS + 12, pen.theme.faint, outline=1.2)
            return
        share = pen.motion((pen.now - self._parked_at) / _PARKING_SECONDS)
        if share < 1 and pending.origin == "drawn":
            scale = _RIM + (_PARKED_RADIUS / 1.5 - _RIM) * share
            x, y = x + (place[0] - x) * share, y + (place[1] - y) * share
            for stroke in pen.content.board.ids(pen.content.patterns[pending.word]):
                for line in self.shape.lines[stroke]:
                    points = [(x + a * scale, y - b * scale) for a, b in line]
                    pen.canvas.line(points, _LIT_WIDTH - 5 * share, pen.theme.matched)
        else:
            pen.glyph(pending.word, place, _PARKED_RADIUS, pen.theme.matched)
        pen.canvas.disc(place, _PARKED_RADIUS + 12, pen.theme.matched, outline=2)
        if guess := guesses.get(pending.word):
            beside = (place[0] + _PARKED_RADIUS + 24, place[1] - 22)
            pen.text(pen.shortened(guess, GUESS, 260), beside, GUESS, pen.theme.text, "left")
