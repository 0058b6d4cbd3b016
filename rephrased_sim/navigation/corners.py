"""Turns a corridor of patches into the corners of a walk along it."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from rephrased_sim.engine.space.ground import Patch, crossing
from rephrased_sim.navigation.search import Corridor, turn


class Corner(NamedTuple):
    x: int
    y: int
    z: int
    is_over_crack: bool = False
    """Whether it must be reached from the corner before in one step."""


class _Gate(NamedTuple):
    """An edge to be crossed, with its ends as one who crosses it sees them."""

    left: Corner
    right: Corner


def taut_corners(corridor: Corridor) -> list[Corner]:
    """Return the corners of the shortest way, as a string pulled tight through it would lie."""
    gates = [gate for pair in itertools.pairwise(corridor.patches) for gate in _gates(*pair)]
    gates.append(_Gate(Corner(*corridor.end), Corner(*corridor.end)))
    corners, index = [Corner(*corridor.start)], 0
    while index < len(gates):
        corner, index = _next_corner(corners[-1], gates, index)
        if corner != corners[-1]:
            corners.append(corner)
    return corners


def careful_corners(corridor: Corridor) -> Iterator[Corner]:
    """Yield corners between which the walk never leaves one patch, however narrow that is."""
    x, y, _ = corridor.start
    yield Corner(*corridor.start)
    for patch, following in itertools.pairwise(corridor.patches):
        from_x, from_y, x, y = crossing(patch.area, following.area, x, y)
        yield Corner(from_x, from_y, patch.low)
        yield Corner(x, y, following.low, is_over_crack=True)
    yield Corner(*corridor.end)


def aside(before: Corner, corner: Corner, after: Corner, distance: int) -> Corner:
    """Return a corner moved to the outside of its bend."""
    ways = [_unit(corner.x - end.x, corner.y - end.y) for end in (before, after)]
    east, north = _unit(ways[0][0] + ways[1][0], ways[0][1] + ways[1][1])
    return Corner(corner.x + east * distance // 1000, corner.y + north * distance // 1000, corner.z)


def _unit(x: int, y: int) -> tuple[int, int]:
    """Return a direction in thousandths."""
    length = math.isqrt((x * x + y * y) * 1_000_000) or 1
    return x * 1_000_000 // length, y * 1_000_000 // length


def _next_corner(apex: Corner, gates: list[_Gate], first: int) -> tuple[Corner, int]:
    """Narrow the view through the gates until it shuts. Return the end that shut it."""
    (left, right), left_at, right_at = gates[first], first, first
    if left.is_over_crack:
        return left, first + 1
    for index in range(first + 1, len(gates)):
        new_left, new_right = gates[index]
        if new_left.is_over_crack:
            return gates[index - 1].left, index
        if turn(apex, left, new_right) > 0:
            return left, left_at + 1
        if turn(apex, right, new_left) < 0:
            return right, right_at + 1
        if turn(apex, left, new_left) <= 0:
            left, left_at = new_left, index
        if turn(apex, right, new_right) >= 0:
            right, right_at = new_right, index
    return gates[-1].left, len(gates)


def _gates(patch: Patch, following: Patch) -> list[_Gate]:
    low = crossing(patch.area, following.area, *following.area[:2])
    high = crossing(patch.area, following.area, *following.area[2:])
    by_x, by_y = low[2] - low[0], low[3] - low[1]
    if abs(by_x) + abs(by_y) > 1:
        from_x, from_y, x, y = ((one + other) // 2 for one, other in zip(low, high, strict=True))
        edge, landing = Corner(from_x, from_y, patch.low), Corner(x, y, following.low, True)
        return [_Gate(edge, edge), _Gate(landing, landing)]
    ends = Corner(*low[2:], following.low), Corner(*high[2:], following.low)
    return [_Gate(*ends[::-1]) if by_x > 0 or by_y < 0 else _Gate(*ends)]
