"""Where in the world a cue is: at a part, at a thing of the level, or at the device's foot."""

import functools
import math
from collections.abc import Iterator

from rephrased_render.world.cinema.shows import Show
from rephrased_render.world.figures.posing import Posture, posture
from rephrased_render.world.options import Options
from rephrased_render.world.projection import Point, metres
from rephrased_sim.basics.problems import fold
from rephrased_sim.content.schema.timelines import (
    PLAYER,
    Effect,
    Glow,
    Placed,
    matching,
    part_starts,
)
from rephrased_sim.engine.things.receiver import Receiver


class Places:
    """Those of one show. What names no real part or thing falls back on the device."""

    def __init__(self, show: Show, options: Options, sol: Point) -> None:
        self.show, self._options, self._sol = show, options, sol

    def of(self, cue: Placed) -> Point:
        """Return one place for all of a cue's parts, which is their middle."""
        if indices := matching(cue.part, self.show.part_names):
            middles = [self._of_part(cue, index) for index in indices]
            x, y, z = (sum(axis) / len(middles) for axis in zip(*middles, strict=True))
            return x, y, z
        if cue.thing and (foot := self._of_thing(cue.thing)):
            return _sum(foot, metres(cue.at))
        return _sum(self._posture.foot, self._turned(cue))

    def under_way(self, cue: Effect | Glow) -> Iterator[tuple[int, Point, float]]:
        """Yield each place where a cue now is, between the index of its part and the cue's age."""
        now = self.show.now
        if not cue.part:
            if 0 <= now - cue.start < cue.length:
                yield 0, self.of(cue), now - cue.start
        elif now >= cue.start:
            for index, start in part_starts(cue, self.show.part_names):
                if 0 <= now - start < cue.length:
                    yield index, self._of_part(cue, index), now - start

    @functools.cached_property
    def _posture(self) -> Posture:
        return posture(self.show.scene, self.show.receiver, self.show.fraction, self._options)

    def _of_part(self, cue: Placed, index: int) -> Point:
        x, y, z = (self._posture.placement(index) @ (0, 0, 0.5, 1)).tolist()
        return _sum((x, y, z), self._turned(cue))

    def _of_thing(self, name: str) -> Point | None:
        scene = self.show.scene
        if fold(name) == PLAYER:
            return self._sol
        actor = scene.stage.actors.get(scene.stage.ids.get(name) or "")
        if isinstance(actor, Receiver):
            return posture(scene, actor, self.show.fraction, self._options).foot
        return metres(actor.position(scene)) if actor else None

    def _turned(self, cue: Placed) -> Point:
        """A cue's offset is in the device's own axes."""
        turn = math.radians(self._posture.now.angle / 1000)
        (x, y, z), sine, cosine = metres(cue.at), math.sin(turn), math.cos(turn)
        return x * cosine - y * sine, x * sine + y * cosine, z


def _sum(point: Point, offset: Point) -> Point:
    return point[0] + offset[0], point[1] + offset[1], point[2] + offset[2]
