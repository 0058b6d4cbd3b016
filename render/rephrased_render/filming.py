"""Plays lines of a scenario in front of a studio's camera."""

import contextlib
from collections.abc import Iterable

from PIL import Image

from rephrased_render.offscreen import Studio
from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND, format_number, seconds
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.session import Line, Session

_TICKS_A_FRAME = 3
FRAME_MILLISECONDS = 1000 * _TICKS_A_FRAME // TICKS_PER_SECOND
# An animation's frames are all in memory while it is written, at four bytes a pixel.
_MOST_PIXELS = 500_000_000

_LEAD_IN_TICKS = 3 * TICKS_PER_SECOND
"""How long before the first frame the view starts to watch, so that effects are under way."""


class _LastFrameDrawn(Exception):
    pass


class _FilmedPlaythrough(Playthrough):
    """It skips time as usual, except around the ticks to be drawn."""

    def __init__(self, content: Content, level: Level, studio: Studio, ticks: range) -> None:
        super().__init__(content, level)
        self._studio, self._ticks = studio, ticks
        self.frames: list[Image.Image] = []

    def advance(self, input: Input, ticks: int) -> list[Event]:
        # A frame is drawn as its tick is left, so that it shows what set-up did after the tick.
        self.shoot()
        if self.state.tick >= self._ticks[-1]:
            raise _LastFrameDrawn
        unseen = self._ticks.start - _LEAD_IN_TICKS - self.state.tick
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
    playthrough = _FilmedPlaythrough(content, level, studio, ticks)
    session = Session(playthrough)
    with contextlib.suppress(_LastFrameDrawn, Failure):
        for line in lines:
            session.run(line, [])
    playthrough.shoot()
    return playthrough.frames


def animation_ticks(start: int, end: int, size: tuple[int, int]) -> range:
    """Return the ticks that an animation shows, or refuse one that memory could not hold."""
    if start > end:
        raise BadInput(f"--from is after the end, which is at {format_number(seconds(end))}s")
    # Count back from the end, so that the last frame shows how it ended.
    ticks = range(end, start - 1, -_TICKS_A_FRAME)[::-1]
    most = _MOST_PIXELS // max(size[0] * size[1], 50_000)
    if len(ticks) > most:
        raise BadInput(
            f"at {size[0]}x{size[1]} an animation lasts at most "
            f"{most * _TICKS_A_FRAME // TICKS_PER_SECOND}s, and this one is "
            f"{format_number(seconds(end - start))}s; use --from and --to, or a smaller --size"
        )
    return ticks
