"""Orders levels by where their exits lead, which is all that a level with `chapter` says."""

from collections.abc import Mapping, Sequence

from rephrased_sim.content.schema.levels import Level


def destinations(level: Level) -> list[str]:
    return [exit.to for exit in level.exits if exit.to]


def exit_order(ranks: Mapping[str, int], leads_to: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the names rank by rank, each after one that leads to it.

    Their order in `ranks` decides only what exits leave open.
    """
    led_to = {
        onward
        for name, rank in ranks.items()
        for onward in leads_to[name]
        if onward != name and onward in ranks and rank <= ranks[onward]
    }
    ordered: dict[str, None] = {}
    # Where every room is led to, the exits form a ring, and any of its rooms will do as a start.
    for first in sorted(ranks, key=lambda name: (ranks[name], name in led_to)):
        waiting = [first]
        while waiting:
            name = waiting.pop()
            if name in ranks and name not in ordered:
                ordered[name] = None
                waiting += reversed(leads_to[name])
    return sorted(ordered, key=ranks.__getitem__)
