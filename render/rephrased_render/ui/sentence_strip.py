"""The sentence so far: two sockets at the top of the screen, and how the last pair fared."""

import math
from collections.abc import Mapping, Sequence

from rephrased_render.ui.pen import Pen, Style
from rephrased_render.ui.theme import Colour
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State

_SOCKET = 30
_VERDICT_SECONDS = 2.2
_GUESS = Style(15, "italic")


class SentenceStrip:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._words: tuple[str, ...] = ()
        self._is_rejected = False
        self._since = -math.inf

    def observe(self, state: State, happened: Sequence[Event]) -> None:
        candidate = state.scene.stage.runes.get(state.scene.activity.candidate or "")
        offered: str | None = candidate.thing.word if candidate else None
        for event in happened:
            match event:
                case events.PatternMatched():
                    offered = event.word
                case events.PendingChanged(word=str(word)):
                    self._words, self._since = (word,), self._pen.now
                case events.CommandAccepted() | events.CommandRejected() if offered:
                    self._words, self._since = (*self._words[:1], offered), self._pen.now
                    self._is_rejected = isinstance(event, events.CommandRejected)

    def draw(self, state: State, guesses: Mapping[str, str], middle: float) -> None:
        pen, theme, pending = self._pen, self._pen.theme, state.scene.activity.pending
        if pending:
            with pen.opacity(pen.showing(self._since, math.inf)):
                self._draw_pair((pending.word, None), guesses, middle, theme.matched)
        elif len(self._words) == 2 and (age := pen.now - self._since) < _VERDICT_SECONDS:
            colour = theme.lit
            if self._is_rejected:
                colour = theme.quiet if pen.settings.reduced_flash else theme.rejected
                if not pen.settings.reduced_motion:
                    middle += 9 * max(0, 1 - age / 0.5) * math.sin(age * 45)
            with pen.opacity(pen.showing(self._since - 1, _VERDICT_SECONDS + 1)):
                self._draw_pair(self._words, guesses, middle, colour)
                if self._is_rejected:
                    pen.cross((middle, 58), 6, colour)
                else:
                    pen.canvas.line(((middle - 14, 58), (middle + 14, 58)), 2, colour)
                    pen.canvas.diamond((middle, 58), 6, colour)

    def _draw_pair(
        self, words: Sequence[str | None], guesses: Mapping[str, str], middle: float, colour: Colour
    ) -> None:
        pen, canvas, reach = self._pen, self._pen.canvas, _SOCKET + 14
        half = reach + _SOCKET + 7
        canvas.box(middle - half, 58 - _SOCKET - 7, 2 * half, 2 * _SOCKET + 14, pen.theme.card, 99)
        for side, word in zip((-1, 1), words, strict=True):
            centre = (middle + side * reach, 58)
            canvas.disc(centre, _SOCKET, colour if word else pen.theme.faint, outline=1.5)
            if word:
                pen.glyph(word, centre, _SOCKET - 8, colour)
            if guess := guesses.get(word or ""):
                text = pen.shortened(guess, _GUESS, 150)
                at = (middle + side * (half + 22 + pen.width(text, _GUESS) / 2), 58)
                pen.tag(text, at, _GUESS)
