"""Finds the patches of ground that lead to a goal, with A*.

A way is measured as it would be walked: straight from its last corner, through as many patches as
stay in sight from there.
"""

import heapq
import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.space.geometry import Rect, around, distance_squared
from rephrased_sim.engine.space.ground import Ground, Patch, crossing
from rephrased_sim.navigation.goals import Goal

# Most ways are found well before this, so a search that is still going may have none to find.
_PATCHES_BEFORE_DOUBT = 60
# A step over a crack must be made exactly, so a way with none is worth a short detour.
_CRACK_MM = 1_500
# Ending just short of an exact goal is as bad as a detour this long.
_MISS_MM = 20_000
_SAME_ENTRY_MM = 1_000
# Further than this from its goal, a way may be a little longer than the shortest.
_SHORTEST_WITHIN_MM = 40_000
# A fence can cover the spot where the player stands. Then the way starts this near to it.
FENCE_MARGIN_MM = 100

Point = tuple[int, int]


class Corridor(NamedTuple):
    patches: list[Patch]
    start: Vector
    end: Vector


class _View(NamedTuple):
    """What is in sight along a way, from its last corner: all between two points."""

    cost: int
    """Of the way to the corner."""
    corner: Point
    right: Point
    left: Point


class _Way(NamedTuple):
    patch: Patch
    view: _View
    before: "_Way | None"


def find_corridor(
    ground: Ground,
    here: Vector,
    goal: Goal,
    bounds: Rect | None = None,
    is_hopeless: Callable[[], bool] | None = None,
) -> Corridor | None:
    """`is_hopeless` is asked once, if the search turns out to be long."""
    near = ground.within(around(here.x, here.y, FENCE_MARGIN_MM))
    starts = [(patch.nearest(here), patch) for patch in near if patch.low == here.z]
    if not starts:
        return None
    start, first = min(starts, key=lambda pair: distance_squared(pair[0], here))
    order, aim = itertools.count(1), (goal.x, goal.y)
    frontier = [(0, 0, _Way(first, _View(0, start[:2], start[:2], start[:2]), None))]
    entries: dict[Patch, list[tuple[int, Point]]] = {}
    best: tuple[int, _Way, Vector] | None = None
    while frontier and not (best and best[0] <= frontier[0][0]):
        estimate, _, way = heapq.heappop(frontier)
        patch, view, before = way
        if not _is_better_entry(entries.setdefault(patch, []), way):
            continue
        if spot := goal.spot_on(patch):
            miss = goal.is_exact and _apart(spot[:2], aim)
            total = estimate + (miss and _MISS_MM + 100 * miss)
            if best is None or total < best[0]:
                best = total, way, spot
            if not miss:
                break
        if len(entries) >= _PATCHES_BEFORE_DOUBT and is_hopeless:
            if not best and is_hopeless():
                return None
            is_hopeless = None
        if len(entries) > limits.SEARCH_PATCHES:
            raise Failure(f"gave up looking for a path after {limits.SEARCH_PATCHES} patches")
        for other in ground.links(patch):
            if not (before and other is before.patch) and (
                not bounds or bounds.overlaps(other.area)
            ):
                onward = _look_into(view, patch.area, other.area)
                estimate = _estimate(onward, aim) + _haste(other, aim)
                heapq.heappush(frontier, (estimate, -next(order), _Way(other, onward, way)))
    if best is None:
        return None
    ways = [best[1]]
    while ways[-1].before:
        ways.append(ways[-1].before)
    return Corridor([way.patch for way in reversed(ways)], start, best[2])


def _is_better_entry(entries: list[tuple[int, Point]], way: _Way) -> bool:
    """A wide patch is worth entering again at its other end. Note this entry, if it is one."""
    cost, corner, right, left = way.view
    point = way.patch.area.nearest(*min(right, left, key=lambda end: _apart(corner, end)))
    cost += _apart(corner, point)
    if any(earlier + _apart(place, point) <= cost + _SAME_ENTRY_MM for earlier, place in entries):
        return False
    entries.append((cost, point))
    return True


def _look_into(view: _View, area: Rect, following: Rect) -> _View:
    """Return the view through the edge between two patches, turning a corner if it is hidden."""
    cost, corner, right, left = view
    from_x, from_y, x, y = crossing(area, following, following.west, following.south)
    ends = (x, y), crossing(area, following, following.east, following.north)[2:]
    new_right, new_left = ends if x > from_x or y < from_y else ends[::-1]
    if abs(x - from_x) + abs(y - from_y) > 1:
        cost += _CRACK_MM
    if right == corner:
        return _View(cost, corner, new_right, new_left)
    if turn(corner, new_right, new_left) < 0:  # It is seen from behind.
        corner_ahead = min(right, left, key=lambda end: _apart(end, new_right))
        return _View(cost + _apart(corner, corner_ahead), corner_ahead, new_right, new_left)
    if turn(corner, right, new_left) < 0:
        return _View(cost + _apart(corner, right), right, new_right, new_left)
    if turn(corner, left, new_right) > 0:
        return _View(cost + _apart(corner, left), left, new_right, new_left)
    right = new_right if turn(corner, right, new_right) >= 0 else right
    return _View(cost, corner, right, new_left if turn(corner, left, new_left) <= 0 else left)


def _estimate(view: _View, aim: Point) -> int:
    """Return the length of the shortest way on to the aim, if nothing else were in the way."""
    cost, corner, right, left = view
    if turn(corner, right, aim) >= 0 >= turn(corner, left, aim):
        return cost + _apart(corner, aim)
    by_right, by_left = (
        _apart(corner, right) + _apart(right, aim),
        _apart(corner, left) + _apart(left, aim),
    )
    return cost + min(by_right, by_left)


def _haste(patch: Patch, aim: Point) -> int:
    """Overrate what is left of a long way. Else each of countless equal ways would be tried."""
    return max(_apart(patch.area.nearest(*aim), aim) - _SHORTEST_WITHIN_MM, 0) // 4


def turn(apex: Sequence[int], one: Sequence[int], other: Sequence[int]) -> int:
    """Return more than zero if `other` is to the left of `one`, seen from the apex."""
    return (one[0] - apex[0]) * (other[1] - apex[1]) - (one[1] - apex[1]) * (other[0] - apex[0])


def _apart(start: Point, end: Point) -> int:
    return math.isqrt((start[0] - end[0]) ** 2 + (start[1] - end[1]) ** 2)
