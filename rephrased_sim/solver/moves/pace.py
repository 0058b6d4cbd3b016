"""The least time that a timed move can take. It spares the trial of those that cannot work."""

import math

from rephrased_sim.basics.units import TICKS_PER_SECOND, TILE_MM, Vector
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.state import Scene
from rephrased_sim.solver.model.motion import WINDOW_TICKS, Stride
from rephrased_sim.solver.model.plans import Timing, drawing_ticks
from rephrased_sim.solver.model.sentences import Sentence, Source


class _Runner:
    """Goes in straight lines, through anything. Its clock is the motion's."""

    def __init__(self, scene: Scene, way: Sentence, stand: Vector) -> None:
        self._scene = scene
        self._is_riding = False
        self.at = stand
        self.slack = 0
        """How far from `at` the player may really be."""
        self.clock = -_orb_ticks(scene, way, stand)

    def go(self, to: Vector, within: int = 0) -> None:
        distance = max(0.0, math.dist(self.at[:2], to[:2]) - within - self.slack)
        self.clock += int(distance * TICKS_PER_SECOND / self._scene.stage.tuning.walk_speed)
        self.at, self.slack = to, within

    def stride(self, stride: Stride) -> int:
        """Return the ticks that are left when it ends."""
        if stride.start:
            self.clock = max(self.clock, stride.start)
        if self._is_riding:
            self.at = stride.spot
        self.go(stride.spot, 2 * TILE_MM if stride.mount else 0)
        self._is_riding = stride.mount is not None
        return stride.end - self.clock

    def take(self, source: Source) -> None:
        stage = self._scene.stage
        if source.token.rune and source.at:
            self.go(source.at, stage.runes[source.token.rune].interaction)
        else:
            self.clock += drawing_ticks(stage.content, source.token.word)


def time_in_hand(scene: Scene, way: Sentence, timing: Timing) -> int:
    """Return the most ticks that can be left at the tightest point. Below zero, it cannot work."""
    runner, errand = _Runner(scene, way, timing.stand), timing.errand
    orb_ends = runner.clock + scene.stage.tuning.orb_duration
    before = errand.before if errand else 0
    margins = [runner.stride(it) for it in timing.strides[:before]]
    if errand:
        runner.go(errand.at, scene.stage.runes[errand.rune].interaction)
    margins += map(runner.stride, timing.strides[before:])
    if follow_up := timing.follow_up:
        sentence = follow_up.sentence
        if not errand:
            runner.take(sentence.first)
        runner.take(sentence.last)
        margins.append(follow_up.closes - WINDOW_TICKS - max(runner.clock, orb_ends))
    margins += map(runner.stride, timing.retreat)
    return min(margins, default=0)


def _orb_ticks(scene: Scene, way: Sentence, stand: Vector) -> int:
    """Return about how long the orb takes to its first receiver; if anything, too long."""
    stage, rune = scene.stage, way.noun.token.rune
    reach = stage.runes[rune].command if rune else stage.tuning.drawn_range
    centre = way.noun.at or stand
    gap = min(math.dist(centre, body(scene, it).position) - it.radius for it, _ in way.rules)
    return int(min(max(gap, 0) / max(reach, 1), 1) * stage.tuning.orb_duration) + 1
