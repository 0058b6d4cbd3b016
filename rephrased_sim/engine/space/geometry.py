"""Whole-number geometry. The platform's trigonometry differs in its last bits, so none is used."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from rephrased_sim.basics.units import ANGLE_STEP, FULL_TURN, Vector, share

_HALF_TURN = FULL_TURN // 2
_ONE = 1 << 20
_ANY_HEIGHT = 1 << 40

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
        west, south, east, north = self
        return (
            west if x < west else east if x > east else x,
            south if y < south else north if y > north else y,
        )

    def shared_with(self, other: "Rect") -> "Rect | None":
        west, south = max(self.west, other.west), max(self.south, other.south)
        east, north = min(self.east, other.east), min(self.north, other.north)
        return Rect(west, south, east, north) if west <= east and south <= north else None

    def holds(self, x: int, y: int) -> bool:
        return self.west <= x <= self.east and self.south <= y <= self.north

    def contains(self, other: "Rect") -> bool:
        return self.holds(other.west, other.south) and self.holds(other.east, other.north)

    def distance_squared(self, x: int, y: int) -> int:
        near_x, near_y = self.nearest(x, y)
        return (near_x - x) ** 2 + (near_y - y) ** 2

    def overlaps(self, other: "Rect | Box") -> bool:
        return (
            self.west <= other.east
            and other.west <= self.east
            and self.south <= other.north
            and other.south <= self.north
        )


Edges = tuple[int, int, int, int]
"""A `Rect`, or a plain tuple of the same, which is quicker to make and to take apart."""

NO_AREA = (1, 1, 0, 0)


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
        fields = west + x, south + y, east + x, north + y, bottom + z, top + z, walkable, part
        return tuple.__new__(Box, fields)  # Quicker than `Box(...)`, which counts on a ride.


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


def column_over(area: Rect) -> Span:
    return Span(area, -_ANY_HEIGHT, _ANY_HEIGHT)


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
        return 2 if self.east and self.north else 1

    def at(self, steps: int) -> Vector:
        x, y, z = self.start
        return Vector(x + self.east * steps, y + self.north * steps, z)

    def ground(self, steps: int, margin: int = 0) -> Rect:
        (x, y, _), east, north = self
        left, right = (x, x + east * steps) if east >= 0 else (x - steps, x)
        near, far = (y, y + north * steps) if north >= 0 else (y - steps, y)
        return Rect(left - margin, near - margin, right + margin, far + margin)

    def span(self, steps: int) -> Span:
        return Span(self.ground(steps), self.start.z, self.start.z)

    def seen_from(self, origin: Vector) -> "Ray":
        (x, y, z), east, north = self
        return Ray(Vector(x - origin.x, y - origin.y, z - origin.z), east, north)

    def strikes(self, boxes: Iterable[Box], steps: int) -> int | None:
        """Return where it first enters one of the boxes, if that is within so many steps."""
        (x, y, z), by_x, by_y = self
        struck = None
        for west, south, east, north, bottom, top, _, _ in boxes:
            if bottom <= z < top:
                near_x, far_x = _steps_between(west - x, east - x, by_x, steps)
                near_y, far_y = _steps_between(south - y, north - y, by_y, steps)
                entry = max(0, near_x, near_y)
                if entry <= far_x and entry <= far_y and entry <= steps:
                    struck = steps = entry
        return struck

    def passes(self, point: Vector, radius: int) -> int | None:
        """Return where it is nearest to a point ahead, if that is within `radius` on the ground."""
        start, east, north = self
        x, y, axes = point.x - start.x, point.y - start.y, self.axes
        along, aside = x * east + y * north, x * north - y * east
        return along // axes if along > 0 and aside * aside <= radius * radius * axes else None


def _steps_between(low: int, high: int, step: int, most: int) -> tuple[int, int]:
    """Return the first and last step at which one axis of a ray from 0 lies between two bounds."""
    if step:
        return (low, high) if step > 0 else (-high, -low)
    return (0, most) if low <= 0 <= high else (1, 0)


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
