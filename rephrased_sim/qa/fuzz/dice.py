"""Seeded choices. `random` promises the same results across Python versions only for `random()`."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1


class Dice:
    """SplitMix64, in whole numbers. Seeds that are neighbours give unrelated streams."""

    def __init__(self, seed: int) -> None:
        self._counter = seed & _MASK

    def roll(self) -> int:
        bits = self._counter = (self._counter + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
        return bits ^ bits >> 31

    def split(self) -> "Dice":
        """Return dice whose use does not change what these go on to roll."""
        return Dice(self.roll())

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.roll() % (highest - lowest + 1)

    def one_in(self, count: int) -> bool:
        return self.roll() % count == 0

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll() % len(choices)]

    def weighted(self, weights: Iterable[tuple[T, int]]) -> T:
        return self.pick([choice for choice, weight in weights for _ in range(weight)])

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())
