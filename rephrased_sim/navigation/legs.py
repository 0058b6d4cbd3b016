"""A straight walk, rehearsed on a copy of the player and written down as `Input`."""

import math
from typing import NamedTuple

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector, share
from rephrased_sim.engine.input import STICK_FULL, Input, Stick
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.space.movement import stride, ticks_to_sphere, velocity, walk
from rephrased_sim.engine.state import NO_SLACK, Player, Scene
from rephrased_sim.navigation.goals import Goal

# The stick is rounded, so a long walk drifts unless it is aimed again now and then.
_LONGEST_LEG_TICKS = 600


class Leg(NamedTuple):
    stick: Stick
    ticks: int
    end: Vector

    @property
    def input(self) -> Input:
        return Input(move=self.stick)


def walk_straight(
    scene: Scene, walker: Player, x: int, y: int, goal: Goal | None = None
) -> list[Leg] | None:
    """Move `walker` exactly to a point and return the legs, or none if something is in the way.

    With a goal, getting to any spot that it accepts is enough, and nothing less is.
    """
    speed, legs = scene.stage.tuning.walk_speed, []
    while (walker.x, walker.y) != (x, y):
        stick, ticks = _aim(walker, x, y, speed)
        walked, is_free = _rehearse(scene, walker, velocity(stick, speed), ticks, goal)
        legs.append(Leg(stick, walked, walker.position))
        if not is_free:
            return legs if goal and goal.accepts(walker.position) else None
    return None if goal and not goal.accepts(walker.position) else legs


def _aim(walker: Player, x: int, y: int, speed: int) -> tuple[Stick, int]:
    """Aim to arrive on a whole tick. The last tick is left to a leg of its own, to land exactly."""
    by_x = (x - walker.x) * TICKS_PER_SECOND + NO_SLACK - walker.slack_x
    by_y = (y - walker.y) * TICKS_PER_SECOND + NO_SLACK - walker.slack_y
    ticks = max(1, -(-math.isqrt(by_x**2 + by_y**2) // speed))
    stick = Stick(share(by_x, STICK_FULL, ticks * speed), share(by_y, STICK_FULL, ticks * speed))
    return stick, min(max(1, ticks - 1), _LONGEST_LEG_TICKS)


def _rehearse(
    scene: Scene, walker: Player, speed: tuple[int, int], ticks: int, goal: Goal | None
) -> tuple[int, bool]:
    """Return the ticks walked, and whether the walk can go on from there."""
    stop = None if goal is None or goal.is_exact else goal
    walked = 0
    while walked < ticks:
        clear = ticks - walked - 1
        if stop:
            centre = Vector(stop.x, stop.y, walker.z)
            is_near = distance_squared(centre, walker.position) <= stop.reach**2
            clear = 0 if is_near else ticks_to_sphere(centre, stop.reach, walker, *speed, clear)
        walked += 1 + (clear and stride(scene, walker, *speed, clear))
        if not walk(scene, walker, *speed) or (stop and stop.accepts(walker.position)):
            return walked, False
    return walked, True
