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
    scene: Scene,
    walker: Player,
    x: int,
    y: int,
    stop: Goal | None = None,
    *,
    may_graze: bool = False,
) -> tuple[list[Leg], bool]:
    """Move `walker` towards a point. Return the legs, and whether they end exactly there.

    They end early where something is in the way, or at the first spot that `stop` accepts.
    """
    speed, legs = scene.stage.tuning.walk_speed, []
    while (walker.x, walker.y) != (x, y):
        distance = abs(x - walker.x) + abs(y - walker.y)
        stick, ticks = aim(walker, x, y, speed)
        walked, is_free = _rehearse(scene, walker, velocity(stick, speed), ticks, stop)
        legs.append(Leg(stick, walked, walker.position))
        is_nearer = abs(x - walker.x) + abs(y - walker.y) < distance
        if (stop and stop.accepts(legs[-1].end)) or not (is_free or (may_graze and is_nearer)):
            break
    return legs, (walker.x, walker.y) == (x, y)


def step_over(scene: Scene, walker: Player, x: int, y: int) -> tuple[list[Leg], bool]:
    """Take one step to a point, as is needed to cross a crack."""
    speed = scene.stage.tuning.walk_speed

    def throw(by: int, slack: int) -> int:
        least = abs(by) * TICKS_PER_SECOND - (slack if by > 0 else TICKS_PER_SECOND - 1 - slack)
        return by and min(-(-least * STICK_FULL // speed), STICK_FULL) * (1 if by > 0 else -1)

    stick = Stick(throw(x - walker.x, walker.slack_x), throw(y - walker.y, walker.slack_y))
    walk(scene, walker, *velocity(stick, speed))
    return [Leg(stick, 1, walker.position)], (walker.x, walker.y) == (x, y)


def aim(walker: Player, x: int, y: int, speed: int) -> tuple[Stick, int]:
    """Aim to arrive on a whole tick. The last tick is left to a leg of its own, to land exactly."""
    by_x = (x - walker.x) * TICKS_PER_SECOND + NO_SLACK - walker.slack_x
    by_y = (y - walker.y) * TICKS_PER_SECOND + NO_SLACK - walker.slack_y
    ticks = max(1, -(-math.isqrt(by_x**2 + by_y**2) // speed))
    stick = Stick(share(by_x, STICK_FULL, ticks * speed), share(by_y, STICK_FULL, ticks * speed))
    return stick, min(max(1, ticks - 1), _LONGEST_LEG_TICKS)


def _rehearse(
    scene: Scene, walker: Player, speed: tuple[int, int], ticks: int, stop: Goal | None
) -> tuple[int, bool]:
    """Return the ticks walked, and whether the walk can go on from there."""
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
