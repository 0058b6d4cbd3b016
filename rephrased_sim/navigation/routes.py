"""Finds a route through the world as it stands now."""

import itertools
from collections.abc import Iterator, Sequence

from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.engine.space.geometry import Ball, Rect, around, bounding
from rephrased_sim.engine.space.ground import Fence, Ground, ground_now
from rephrased_sim.engine.space.movement import footing
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.navigation.corners import Corner, aside, careful_corners, taut_corners
from rephrased_sim.navigation.goals import Goal
from rephrased_sim.navigation.large_maps import regions_of
from rephrased_sim.navigation.legs import Leg, step_over, walk_straight
from rephrased_sim.navigation.search import Corridor, find_corridor

# How far a walk keeps from the corner of a wall or a drop: the first of these that works.
_BERTHS_MM = (140, 10)


def find_route(scene: Scene, goal: Goal) -> list[Leg] | None:
    """Return legs that take the player to the goal, or none if there is no way.

    They go round every exit but the goal. Only a walk to a place goes through one, if it must.
    """
    if not goal.is_exact and goal.accepts(scene.player.position):
        return []
    exits = exits_in_the_way(scene, goal)
    legs = _route(scene, goal, [Fence(Ball(exit.home, exit.radius)) for exit in exits])
    if legs is None and exits and goal.thing is None:
        return _route(scene, goal, [])
    return legs


def exits_in_the_way(scene: Scene, goal: Goal) -> list[Trigger]:
    """Return the working exits that the player is not in already, and is not going to."""
    here, exits = scene.player.position, []
    point = Vector(goal.x, goal.y, scene.stage.tiles.floor(goal.x, goal.y) or 0)
    for trigger in scene.stage.trigger_grid:
        if trigger.ends_level and trigger.id != goal.thing and trigger.works(scene):
            ball = Ball(trigger.home, trigger.radius)
            if not (ball.holds(here) or (goal.thing is None and ball.holds(point))):
                exits.append(trigger)
    return exits


def corridor_to(scene: Scene, ground: Ground, goal: Goal) -> Corridor | None:
    here, bounds = scene.player.position, None
    if scene.stage.tiles.is_open_floor:
        bounds = open_floor_bounds(scene, around(goal.x, goal.y, 0))

    def is_cut_off() -> bool:
        regions = regions_of(scene)
        return regions is not None and regions.way(ground, here, goal) is None

    return find_corridor(ground, here, goal, bounds, is_cut_off)


def open_floor_bounds(scene: Scene, *areas: Rect) -> Rect:
    """The open floor is vast, but no way needs to leave the ground around its things."""
    stage, player = scene.stage, scene.player
    things = [receiver.bounds for receiver in stage.receivers.values()]
    things += [around(*trigger.home[:2], trigger.radius) for trigger in stage.trigger_grid]
    return bounding((around(player.x, player.y, 0), *areas, *things)).grown(2 * TILE_MM)


def _route(scene: Scene, goal: Goal, fences: Sequence[Fence]) -> list[Leg] | None:
    """Try a straight line, then the shortest way with a berth, and last one that cannot fail."""
    here = Corner(*scene.player.position)
    legs = _walk_by(scene, [here, Corner(goal.x, goal.y, here.z)], goal, fences)
    corridor = corridor_to(scene, ground_now(scene, fences), goal) if legs is None else None
    if corridor:
        corners = taut_corners(corridor)
        for berth in _BERTHS_MM:
            legs = _walk_by(
                scene, [here, *roomy_corners(scene, corners, berth)], goal, fences, may_graze=True
            )
            if legs is not None:
                return legs
        return _walk_by(scene, [here, *careful_corners(corridor)], goal, (), may_graze=True)
    return legs


def roomy_corners(
    scene: Scene, corners: list[Corner], berth: int = _BERTHS_MM[0]
) -> Iterator[Corner]:
    """Yield the corners, each moved away from what the walk bends round, if there is room."""
    yield corners[0]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        if not (corner.is_over_crack or after.is_over_crack):
            moved = aside(before, corner, after, berth)
            corner = moved if footing(scene, *moved[:3]) else corner
        yield corner
    yield corners[-1]


def _walk_by(
    scene: Scene,
    corners: list[Corner],
    goal: Goal,
    fences: Sequence[Fence],
    *,
    may_graze: bool = False,
) -> list[Leg] | None:
    """Rehearse a walk from corner to corner, and return its legs if it ends at the goal."""
    walker, legs, stop = scene.player.copy(), list[Leg](), None if goal.is_exact else goal
    for before, corner in itertools.pairwise(corners):
        if corner.is_over_crack:
            more, is_there = step_over(scene, walker, corner.x, corner.y)
        else:
            more, is_there = walk_straight(scene, walker, *corner[:2], stop, may_graze=may_graze)
        if any(_may_cross(*before[:2], walker.x, walker.y, fence.ball) for fence in fences):
            return None
        legs += more
        if stop and stop.accepts(walker.position):
            break
        if not is_there:
            return None
    return legs if goal.accepts(walker.position) else None


def _may_cross(x: int, y: int, end_x: int, end_y: int, ball: Ball) -> bool:
    """Return whether a straight walk comes over or into a ball."""
    by_x, by_y, to_x, to_y = end_x - x, end_y - y, ball.centre.x - x, ball.centre.y - y
    length_squared = by_x * by_x + by_y * by_y or 1
    along = min(max(to_x * by_x + to_y * by_y, 0), length_squared)
    off_x, off_y = to_x - by_x * along // length_squared, to_y - by_y * along // length_squared
    return off_x * off_x + off_y * off_y <= (ball.radius + 2) ** 2
