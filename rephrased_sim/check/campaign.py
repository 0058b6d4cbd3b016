"""Faults of the campaign: rooms that no player can get to."""

from collections.abc import Iterable, Iterator, Mapping

from rephrased_sim.basics.problems import Problem
from rephrased_sim.check.faults import fault
from rephrased_sim.content.campaign.by_exits import destinations, play_order
from rephrased_sim.content.loading.folders import team_source
from rephrased_sim.content.schema.levels import Level

_MOST_NAMED = 5


def check_campaign(levels: Iterable[Level]) -> Iterator[Problem]:
    """A new game starts in the first room, and only exits open the others.

    Of the rooms that one missing exit cuts off, only the first is reported.
    """
    by_name = {level.name: level for level in play_order(levels)}
    rooms = [level for level in by_name.values() if level.chapter is not None]
    ends = [room for room in rooms if not destinations(room)]
    # Where the room that is cut off is a shipped one, some room of a team's has done it.
    suspects = [room.source / "exits" for room in (*ends, *rooms)]
    advice = f"; the rooms that lead nowhere: {', '.join(room.name for room in ends[:_MOST_NAMED])}"
    reached = set[str]()
    for room in rooms:
        if reached and room.name not in reached:
            message = (
                f"no exits lead to {room.name}, of chapter {room.chapter}, from {rooms[0].name}, "
                f"where a new game starts{advice if ends else ''}"
            )
            yield fault(team_source(room.source / "chapter", *suspects), message)
        _follow_exits(room.name, by_name, reached)


def _follow_exits(first: str, levels: Mapping[str, Level], reached: set[str]) -> None:
    waiting = [first]
    while waiting:
        name = waiting.pop()
        if name not in reached:
            reached.add(name)
            waiting += destinations(levels[name])
