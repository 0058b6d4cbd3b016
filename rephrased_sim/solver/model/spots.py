"""Numbers the lattice's spots as they are met, so that a set of them is the bits of one integer."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.space.geometry import distance_squared

Area = int
"""A set of spots: bit N stands for spot N."""

_Points = NDArray[np.int64]


class Ball(NamedTuple):
    centre: Vector
    radius: int

    def holds(self, point: Vector) -> bool:
        return distance_squared(point, self.centre) <= self.radius**2


class Spots:
    def __init__(self) -> None:
        self.points: list[Vector] = []
        self._numbers: dict[Vector, int] = {}
        self._array: _Points = np.empty((0, 3), dtype=np.int64)
        self._selections: dict[Hashable, tuple[int, Area]] = {}
        self._nearest: dict[tuple[Area, Vector], Vector] = {}

    def number(self, point: Vector) -> int:
        number = self._numbers.get(point)
        if number is None:
            number = self._numbers[point] = len(self.points)
            self.points.append(point)
        return number

    def area(self, points: Iterable[Vector]) -> Area:
        return sum({1 << self.number(point) for point in points})

    def first(self, area: Area) -> Vector:
        return self.points[lowest(area)]

    def each(self, area: Area) -> Iterator[Vector]:
        return (self.points[number] for number in self._members(area).tolist())

    def nearest(self, area: Area, point: Vector) -> Vector:
        found = self._nearest.get((area, point))
        if found is None:
            members = self._members(area)
            distances = np.square(self._all()[members] - point).sum(axis=1)
            found = self._nearest[area, point] = self.points[members[distances.argmin()]]
        return found

    def within(self, ball: Ball) -> Area:
        return self._select(
            ball, lambda points: np.square(points - ball.centre).sum(axis=1) <= ball.radius**2
        )

    def between(self, low: Vector, high: Vector) -> Area:
        return self._select(
            (low, high), lambda points: ((points >= low) & (points <= high)).all(axis=1)
        )

    def nearer(self, one: Vector, other: Vector) -> Area:
        """Return the spots that are nearer to one point than to another."""
        return self._select(
            ("nearer", one, other),
            lambda it: np.square(it - one).sum(axis=1) < np.square(it - other).sum(axis=1),
        )

    def where(self, name: Hashable, among: Area, test: Callable[[Vector], bool]) -> Area:
        """Return those of `among` that pass a test. Under one name, each is tested only once."""
        tested, passed = self._selections.get(name, (0, 0))
        if untested := among & ~tested:
            passed |= self.area(point for point in self.each(untested) if test(point))
            self._selections[name] = (tested | untested, passed)
        return passed & among

    def _select(self, name: Hashable, test: Callable[[_Points], object]) -> Area:
        count, area = self._selections.get(name, (0, 0))
        if count < len(self.points):
            bits = np.packbits(np.asarray(test(self._all()[count:])), bitorder="little")
            area |= int.from_bytes(bits.tobytes(), "little") << count
            self._selections[name] = (len(self.points), area)
        return area

    def _all(self) -> _Points:
        if len(self._array) < len(self.points):
            added = np.array(self.points[len(self._array) :], dtype=np.int64)
            self._array = np.concatenate((self._array, added))
        return self._array

    def _members(self, area: Area) -> NDArray[np.intp]:
        data = np.frombuffer(area.to_bytes(-(-area.bit_length() // 8), "little"), dtype=np.uint8)
        return np.flatnonzero(np.unpackbits(data, bitorder="little"))


def lowest(area: Area) -> int:
    return (area & -area).bit_length() - 1


def split(area: Area, cuts: Iterable[Area]) -> list[Area]:
    """Return the parts of an area that no cut divides."""
    parts = [area] if area else []
    for cut in cuts:
        parts = [half for part in parts for half in (part & cut, part & ~cut) if half]
    return parts
