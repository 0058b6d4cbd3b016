"""The order of play. Rooms have a `chapter`, and each exit's `to` says which comes next."""

from collections.abc import Iterable

from rephrased_sim.basics.problems import fold
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level


def campaign(content: Content) -> list[Level]:
    """Return the rooms that have a chapter, in play order. A new game starts in the first."""
    return [level for level in play_order(all_levels(content)) if level.chapter is not None]


def all_levels(content: Content) -> list[Level]:
    return [content.level(name) for name in content.level_files]


def play_order(levels: Iterable[Level]) -> list[Level]:
    """Return the levels chapter by chapter, each after one that leads to it.

    Those with no chapter come last. Names decide only what exits leave open.
    """
    by_name = {level.name: level for level in sorted(levels, key=lambda level: fold(level.name))}
    ordered: dict[str, Level] = {}
    led_to = {
        name
        for level in by_name.values()
        for name in destinations(level)
        if name != level.name and name in by_name and _rank(level) <= _rank(by_name[name])
    }
    # Where every room is led to, the exits form a ring, and any of its rooms will do as a start.
    for first in sorted(by_name.values(), key=lambda level: (_rank(level), level.name in led_to)):
        waiting = [first]
        while waiting:
            level = waiting.pop()
            if level.name not in ordered:
                ordered[level.name] = level
                onward = reversed(destinations(level))
                waiting += (by_name[name] for name in onward if name in by_name)
    return sorted(ordered.values(), key=_rank)


def destinations(level: Level) -> list[str]:
    return [exit.to for exit in level.exits if exit.to]


def _rank(level: Level) -> tuple[bool, int]:
    return level.chapter is None, level.chapter or 0
