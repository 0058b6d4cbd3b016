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

    def holds(self, x: int, y: int) -> bool:
        return self.west <= x <= self.east and self.south <= y <= self.north

    def contains(self, other: "Rect") -> bool:
        return self.holds(other.west, other.south) and self.holds(other.east, other.north)

    def distance_squared(self, x: int, y: int) -> int:
        return (
            max(self.west - x, 0, x - self.east) ** 2 + max(self.south - y, 0, y - self.north) ** 2
        )

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.west <= other.east
            and other.west <= self.east
            and self.south <= other.north
            and other.south <= self.north
        )


class Box(NamedTuple):
    west: int
    south: int
    east: int
    north: int
    bottom: int
    top: int
    walkable: bool

    def is_at(self, height: int) -> bool:
        return self.bottom <= height < self.top


def around(x: int, y: int, margin: int) -> Rect:
    return Rect(x - margin, y - margin, x + margin, y + margin)


def bounding(areas: Iterable[Rect | Box]) -> Rect:
    west, south, east, north = zip(*(area[:4] for area in areas), strict=True)
    return Rect(min(west), min(south), max(east), max(north))


def distance_squared(a: Vector, b: Vector) -> int:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2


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
