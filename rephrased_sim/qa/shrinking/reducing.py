"""Ways to make something smaller. Each offers changes to `keep`, which says if one is kept."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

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
