"""Plays lines of a scenario in front of a studio's camera."""

import contextlib
from collections.abc import Iterable

from PIL import Image

from rephrased_render.offscreen import Studio
from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.session import Line, Session

_LEAD_IN = 3 * TICKS_PER_SECOND
"""How long before the first frame the view starts to watch, so that effects are under way."""


class _Done(Exception):
    pass


class _Filmed(Playthrough):
    """It skips time as usual, except around the ticks to be drawn."""

    def __init__(self, content: Content, level: Level, studio: Studio, ticks: range) -> None:
        super().__init__(content, level)
        self._studio, self._ticks = studio, ticks
        self.frames: list[Image.Image] = []

    def advance(self, input: Input, ticks: int) -> list[Event]:
        # A frame is drawn as its tick is left, so that it shows what set-up did after the tick.
        self.shoot()
        if self.state.tick >= self._ticks[-1]:
            raise _Done
        unseen = self._ticks.start - _LEAD_IN - self.state.tick
        return self._show(super().advance(input, max(1, min(ticks, unseen))))

    def take_events(self) -> list[Event]:
        return self._show(super().take_events())

    def shoot(self) -> None:
        if self.state.tick in self._ticks[len(self.frames) :][:1]:
            self._show([])
            self.frames.append(self._studio.picture())

    def _show(self, happened: list[Event]) -> list[Event]:
        self._studio.view.observe(self.state, happened)
        return happened


def film(
    studio: Studio, content: Content, level: Level, lines: Iterable[Line], ticks: range
) -> list[Image.Image]:
    """Return a picture of each of these ticks that the lines reach, up to any that fails."""
    playthrough = _Filmed(content, level, studio, ticks)
    session = Session(playthrough)
    with contextlib.suppress(_Done, Failure):
        for line in lines:
            session.run(line, [])
    playthrough.shoot()
    return playthrough.frames
