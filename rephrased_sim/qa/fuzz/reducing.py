"""Ways to make a failing case smaller. Each offers changes to `keep`, which says if one is kept."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

import attrs

from rephrased_sim.qa.fuzz.generation.terrain import Terrain

T = TypeVar("T")


def drop_parts(parts: Callable[[], Sequence[T]], keep: Callable[[list[T]], bool]) -> None:
    """Try without each half, then each quarter, and so on down to each single part."""
    count = len(parts())
    while count:
        end = len(parts())
        while end > 0:
            start = max(end - count, 0)
            keep([*parts()[:start], *parts()[end:]])
            end = min(start, len(parts()))
        count = min(count // 2, len(parts()))


def shorten_hold(line: str, keep: Callable[[str], bool]) -> None:
    """Look for the fewest ticks that will do, if the line ends in a number of them."""
    if match := re.fullmatch(r"(.* )(\d+)t", line):
        too_few, enough = 0, int(match[2])
        while too_few + 1 < enough:
            ticks = (too_few + enough) // 2 if too_few else 1
            if keep(f"{match[1]}{ticks}t"):
                enough = ticks
            else:
                too_few = ticks


def simplify_terrain(terrain: Callable[[], Terrain], keep: Callable[[Terrain], bool]) -> None:
    """Cut off the north and the east, and make plain floor of what is left."""
    while keep(attrs.evolve(terrain(), rows=terrain().rows[:-1])):
        pass
    while keep(attrs.evolve(terrain(), rows=tuple(row[:-1] for row in terrain().rows))):
        pass
    drop_parts(lambda: terrain().features, lambda kept: keep(terrain().with_only(kept)))
