"""Whole-number geometry. The platform's trigonometry differs in its last bits, so none is used."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from rephrased_sim.basics.units import ANGLE_STEP, FULL_TURN, Vector, share

_HALF_TURN = FULL_TURN // 2
_ONE = 1 << 20

DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
HEADINGS = DIRECTIONS[::2]
"""The four that lie along an axis."""


class Rect(NamedTuple):
    """An area of ground, edges included."""

    west: int
    south: int
    east: int
    north: int

    def grown(self, margin: int) -> "Rect":
        return Rect(
            self.west - margin, self.south - margin, self.east + margin, self.north + margin
        )

    def moved(self, by: Vector) -> "Rect":
        return Rect(self.west + by.x, self.south + by.y, self.east + by.x, self.north + by.y)

    def nearest(self, x: int, y: int) -> tuple[int, int]:
        return min(max(x, self.west), self.east), min(max(y, self.south), self.north)

    def shared_with(self, other: "Rect") -> "Rect | None":
        west, south = max(self.west, other.west), max(self.south, other.south)
        east, north = min(self.east, other.east), min(self.north, other.north)
        return Rect(west, south, east, north) if west <= east and south <= north else None

    def holds(self, x: int, y: int) -> bool:
        return self.west <= x <= self.east and self.south <= y <= self.north

    def contains(self, other: "Rect") -> bool:
        return self.holds(other.west, other.south) and self.holds(other.east, other.north)

    def distance_squared(self, x: int, y: int) -> int:
        return (
            max(self.west - x, 0, x - self.east) ** 2 + max(self.south - y, 0, y - self.north) ** 2
        )

    def overlaps(self, other: "Rect | Box") -> bool:
        return (
            self.west <= other.east
            and other.west <= self.east
            and self.south <= other.north
            and other.south <= self.north
        )


NO_AREA = Rect(1, 1, 0, 0)


class Box(NamedTuple):
    """A solid part."""

    west: int
    south: int
    east: int
    north: int
    bottom: int
    top: int
    walkable: bool
    part: int
    """Its place among the device's parts."""

    def moved(self, x: int, y: int, z: int) -> "Box":
        west, south, east, north, bottom, top, walkable, part = self
        return Box(west + x, south + y, east + x, north + y, bottom + z, top + z, walkable, part)



class Span(NamedTuple):
    """An area, over a range of heights."""

    area: Rect
    low: int
    high: int

    def moved(self, by: Vector) -> "Span":
        return Span(self.area.moved(by), self.low + by.z, self.high + by.z)

    def gap_squared(self, other: "Span") -> int:
        mine, theirs = self.area, other.area
        x = max(mine.west - theirs.east, 0, theirs.west - mine.east)
        y = max(mine.south - theirs.north, 0, theirs.south - mine.north)
        z = max(self.low - other.high, 0, other.low - self.high)
        return x * x + y * y + z * z


def span_at(point: Vector) -> Span:
    return Span(Rect(point.x, point.y, point.x, point.y), point.z, point.z)


class Ball(NamedTuple):
    centre: Vector
    radius: int

    def holds(self, point: Vector) -> bool:
        return distance_squared(point, self.centre) <= self.radius**2


class Ray(NamedTuple):
    """Distances along a ray count steps of one millimetre on each axis that it moves along."""

    start: Vector
    east: int
    north: int

    @property
    def axes(self) -> int:
        return abs(self.east) + abs(self.north)

    def at(self, steps: int) -> Vector:
        x, y, z = self.start
        return Vector(x + self.east * steps, y + self.north * steps, z)

    def ground(self, steps: int) -> Rect:
        (x, y, _), (end_x, end_y, _) = self.start, self.at(steps)
        return Rect(min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y))

    def seen_from(self, origin: Vector) -> "Ray":
        (x, y, z), east, north = self
        return Ray(Vector(x - origin.x, y - origin.y, z - origin.z), east, north)

    def enters(self, box: Box) -> int | None:
        (x, y, z), by_x, by_y = self
        west, south, east, north, bottom, top, _, _ = box
        if not bottom <= z < top:
            return None
        first, last = 0, 1 << 62
        for origin, step, low, high in ((x, by_x, west, east), (y, by_y, south, north)):
            if step:
                near, far = (low - origin, high - origin) if step > 0 else (origin - high, origin - low)
                first, last = max(first, near), min(last, far)
            elif not low <= origin <= high:
                return None
        return first if first <= last else None

    def passes(self, point: Vector, radius: int) -> int | None:
        """Return where it is nearest to a point ahead, if that is within `radius` on the ground."""
        x, y = point.x - self.start.x, point.y - self.start.y
        along, aside = x * self.east + y * self.north, x * self.north - y * self.east
        return along // self.axes if along > 0 and aside**2 <= radius**2 * self.axes else None


def around(x: int, y: int, margin: int) -> Rect:
    return Rect(x - margin, y - margin, x + margin, y + margin)


def bounding(areas: Iterable[Rect | Box]) -> Rect:
    west, south, east, north = zip(*(area[:4] for area in areas), strict=True)
    return Rect(min(west), min(south), max(east), max(north))


def distance_squared(a: Vector, b: Vector) -> int:
    (x, y, z), (other_x, other_y, other_z) = a, b
    x, y, z = x - other_x, y - other_y, z - other_z
    return x * x + y * y + z * z


def direction(angle: int) -> tuple[int, int] | None:
    """Return the compass direction of an angle, if it stands on a 45 degree step."""
    steps, remainder = divmod(angle % FULL_TURN, ANGLE_STEP)
    return None if remainder else DIRECTIONS[steps]


@functools.lru_cache(maxsize=1024)
def _sine(angle: int) -> int:
    """Bhaskara's rational sine: exact at right angles, and within 0.002 elsewhere."""
    half_turns, angle = divmod(angle % FULL_TURN, _HALF_TURN)
    arch = angle * (_HALF_TURN - angle)
    size = share(_ONE, 16 * arch, 5 * _HALF_TURN**2 - 4 * arch)
    return -size if half_turns else size


def turned(x: int, y: int, angle: int) -> tuple[int, int]:
    if not angle:
        return x, y
    sine, cosine = _sine(angle), _sine(angle + FULL_TURN // 4)
    return share(1, x * cosine - y * sine, _ONE), share(1, x * sine + y * cosine, _ONE)
