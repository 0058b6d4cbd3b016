"""The sentence so far: two sockets at the top of the screen, and how the last pair fared."""

import math
from collections.abc import Mapping, Sequence

from rephrased_render.ui.pen import SMALL, Pen, Style
from rephrased_render.ui.theme import Colour
from rephrased_render.world.verdicts import Verdict
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State

_SOCKET = 30
_VERDICT_SECONDS = 2.2
_MIDDLE = 58
_VERDICTS = {
    "unheard": "Nothing heard",
    "refused": "Heard, and refused",
    "warded": "Warded against drawing",
}
_GUESS = Style(15, "italic")


class SentenceStrip:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._words: tuple[str, ...] = ()
        self._is_rejected = False
        self._verdict: Verdict | None = None
        self._said: tuple[str, ...] = ()
        self._since = -math.inf

    def judge(self, verdict: Verdict) -> None:
        self._words, self._is_rejected = self._said, False
        self._verdict, self._since = verdict, self._pen.now

    def observe(self, state: State, happened: Sequence[Event]) -> None:
        candidate = state.scene.stage.runes.get(state.scene.activity.candidate or "")
        offered: str | None = candidate.thing.word if candidate else None
        for event in happened:
            match event:
                case events.PatternMatched():
                    offered = event.word
                case events.PendingChanged(word=str(word)):
                    self._words, self._since = (word,), self._pen.now
                case events.Unsaid() | events.WorldReset() | events.LevelStarted():
                    pending = state.scene.activity.pending
                    self._words = (pending.word,) if pending else ()
                case events.CommandAccepted() | events.CommandRejected() if offered:
                    self._words, self._since = (*self._words[:1], offered), self._pen.now
                    self._is_rejected = isinstance(event, events.CommandRejected)
                    if isinstance(event, events.CommandAccepted):
                        is_noun_first = self._words[0] == event.noun
                        self._said = (event.verb, event.noun)[:: -1 if is_noun_first else 1]
                    self._verdict = None

    def draw(self, state: State, guesses: Mapping[str, str], middle: float) -> None:
        pen, theme, pending = self._pen, self._pen.theme, state.scene.activity.pending
        if pending:
            with pen.opacity(pen.showing(self._since, math.inf)):
                self._draw_pair((pending.word, None), guesses, middle, theme.matched)
        elif len(self._words) == 2 and self._verdict:
            if pen.now - self._since < _VERDICT_SECONDS + 1:
                with pen.opacity(pen.showing(self._since - 1, _VERDICT_SECONDS + 2)):
                    self._draw_verdict(self._verdict, guesses, middle)
        elif len(self._words) == 2 and (age := pen.now - self._since) < _VERDICT_SECONDS:
            colour = theme.lit
            if self._is_rejected:
                colour = theme.quiet if pen.settings.reduced_flash else theme.rejected
                if not pen.settings.reduced_motion:
                    middle += 9 * max(0, 1 - age / 0.5) * math.sin(age * 45)
            with pen.opacity(pen.showing(self._since - 1, _VERDICT_SECONDS + 1)):
                self._draw_pair(self._words, guesses, middle, colour)
                if self._is_rejected:
                    pen.cross((middle, _MIDDLE), 6, colour)
                else:
                    pen.canvas.line(((middle - 14, _MIDDLE), (middle + 14, _MIDDLE)), 2, colour)
                    pen.canvas.diamond((middle, _MIDDLE), 6, colour)

    def _draw_verdict(self, verdict: Verdict, guesses: Mapping[str, str], middle: float) -> None:
        """The pair has lost its link, and a word that was at fault bears a cross."""
        pen, theme = self._pen, self._pen.theme
        self._draw_pair(self._words, guesses, middle, theme.quiet)
        if verdict.kind == "unheard":
            for step in (-7, 0, 7):
                pen.canvas.disc((middle + step, _MIDDLE), 1.8, theme.quiet)
        elif not verdict.failed:
            pen.cross((middle, _MIDDLE), 6, theme.rejected)
        pen.canvas.flush()
        for side, word in zip((-1, 1), self._words, strict=True):
            if word in verdict.failed:
                x = middle + side * (_SOCKET + 14)
                pen.canvas.disc((x, _MIDDLE), _SOCKET + 2, theme.rejected, outline=4)
                pen.canvas.disc((x + 23, _MIDDLE + 23), 12, theme.rejected)
                pen.cross((x + 23, _MIDDLE + 23), 5.5, theme.ink)
        below = _MIDDLE + _SOCKET + 20 + 8 * pen.text_scale
        pen.tag(_VERDICTS[verdict.kind], (middle, below), SMALL)

    def _draw_pair(
        self, words: Sequence[str | None], guesses: Mapping[str, str], middle: float, colour: Colour
    ) -> None:
        pen, canvas, reach = self._pen, self._pen.canvas, _SOCKET + 14
        half = reach + _SOCKET + 7
        canvas.box(
            middle - half, _MIDDLE - _SOCKET - 7, 2 * half, 2 * _SOCKET + 14, pen.theme.card, 99
        )
        for side, word in zip((-1, 1), words, strict=True):
            centre = (middle + side * reach, _MIDDLE)
            canvas.disc(centre, _SOCKET, colour if word else pen.theme.faint, outline=1.5)
            if word:
                pen.glyph(word, centre, _SOCKET - 8, colour)
            if guess := guesses.get(word or ""):
                text = pen.shortened(guess, _GUESS, 150)
                at = (middle + side * (half + 22 + pen.width(text, _GUESS) / 2), _MIDDLE)
                pen.tag(text, at, _GUESS)
