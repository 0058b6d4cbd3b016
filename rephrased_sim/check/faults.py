"""What the checks share."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import TypeVar

from rephrased_sim.basics.problems import Problem, Severity, fold
from rephrased_sim.content.schema.sources import Source

T = TypeVar("T")


def fault(source: Source, message: str) -> Problem:
    return source.problem(message, Severity.FAULT)


def repeats(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[T, T]]:
    """Yield each item whose key came before, after the first that had it."""
    firsts: dict[Hashable, T] = {}
    for item in items:
        if key(item) in firsts:
            yield firsts[key(item)], item
        else:
            firsts[key(item)] = item


def mentions(text: str, folded_ids: Collection[str]) -> bool:
    return any(name in folded_ids for name in re.findall(r"[\w-]+", fold(text)))
