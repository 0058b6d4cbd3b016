"""The inscriptions and murals that the player has read, to read again in the Mind Palace."""

import functools
from collections.abc import Sequence

from rephrased_render.language.readings import Reading
from rephrased_render.ui.notices import title_of
from rephrased_render.ui.pen import Spot
from rephrased_render.ui.prompts import Prompt
from rephrased_render.ui.reading_card import ReadingCard
from rephrased_render.ui.screens.guess import GuessScreen
from rephrased_render.ui.screens.menu import LEFT, Menu, Row
from rephrased_render.ui.screens.screen import Shell
from rephrased_render.ui.theme import faded
from rephrased_sim.content.schema.inscriptions import read_lines
from rephrased_sim.content.schema.things import Mural
from rephrased_sim.engine.things.inscription import WorldInscription, WorldMural


class Rereading(Menu):
    """Left and right pick one of its unnamed glyphs, to guess at. Some have no rune to stand at."""

    heading = "Inscriptions"
    row_height = 36

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._readings = shell.study.readings[::-1]
        self._rows = [*map(self._row, self._readings)]
        self._placed: dict[int, WorldInscription | None] = {}
        self._card, self._word = ReadingCard(self.pen), 0

    def rows(self) -> Sequence[Row]:
        return self._rows

    @property
    def prompts(self) -> list[Prompt]:
        count = len(self._unnamed)
        guess, onward = Prompt("accept", "Guess"), Prompt("right", "Next glyph")
        return [*[guess] * (count > 0), *[onward] * (count > 1), Prompt("back", "Back")]

    @property
    def _unnamed(self) -> list[str]:
        return [word for word in self._readings[self.index].words if word not in self.pen.names]

    def act(self, action: str) -> None:
        if action in ("left", "right"):
            self._word += 1 if action == "right" else -1
            self.shell.click("select")
        else:
            super().act(action)

    def _row(self, reading: Reading) -> Row:
        """It goes by its first line, or else by its glyphs."""
        pen, place = self.pen, self.pen.veiled(title_of(reading.level))
        label = "".join(
            " " * piece.follows_space + (pen.veiled(piece.text) if piece.is_glyph else piece.text)
            for line in read_lines(reading.thing.text)[:1]
            for piece in line
        )
        label = label or pen.veiled(" ".join(reading.words)) or place
        return Row(label, self._guess, "Mural" * isinstance(reading.thing, Mural), note=place)

    def _choose(self, index: int, steps: int | None = None) -> None:
        """A click on a row only shows it."""
        self._select(index)

    def _guess(self, place: int | None = None) -> None:
        if words := self._unnamed:
            self._word = self._word if place is None else place
            self.shell.open(GuessScreen(self.shell, words[self._word % len(words)]))

    def draw_backdrop(self) -> None:
        canvas = self.pen.canvas
        canvas.box(-1, -1, canvas.width + 2, canvas.height + 2, faded(self.pen.theme.ink, 0.6))

    def draw(self) -> None:
        super().draw()
        pen, canvas, album, index = self.pen, self.pen.canvas, self.shell.album, self.index
        if index not in self._placed:
            self._placed[index] = album.placed(self._readings[index], self.shell.state)
        shown, words, picture = self._placed[index], self._unnamed, None
        if isinstance(shown, WorldMural):
            picture = album.mural(shown, high_contrast=pen.settings.high_contrast)
        edge = LEFT + self.width + 70
        middle, y = (edge + canvas.width) / 2, canvas.height - 84
        if shown:
            labels = self.shell.journal.labels
            self._card.draw_at(shown, picture, labels, middle, (24, y - 44))
        if not words:
            return
        step = min(60, (canvas.width - edge - 190) / len(words))
        left = middle - step * len(words) / 2
        canvas.box(left - 8, y - 32, step * len(words) + 16, 64, pen.theme.ink, 12)
        for place, word in enumerate(words):
            x = left + (place + 0.5) * step
            if place == self._word % len(words):
                canvas.disc((x, y), step / 2 - 1, pen.theme.selected, outline=3)
            pen.glyph(word, (x, y), step * 0.34, pen.theme.lit)
            guess = functools.partial(self._guess, place)
            pen.spots.append(Spot(x - step / 2, y - 30, step, 60, guess))
