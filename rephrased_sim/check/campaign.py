"""Faults of the campaign: rooms that are listed twice, or that no player can get to."""

from collections.abc import Iterable, Iterator, Mapping

from rephrased_sim.basics.problems import Problem
from rephrased_sim.check.faults import fault, repeats
from rephrased_sim.content.campaign.by_exits import destinations
from rephrased_sim.content.campaign.outline import Campaign, Room
from rephrased_sim.content.campaign.progress import leave_behind
from rephrased_sim.content.loading.folders import team_source
from rephrased_sim.content.schema.chapters import Chapter
from rephrased_sim.content.schema.levels import Level

_MOST_NAMED = 5


def check_listings(chapters: Iterable[Chapter]) -> Iterator[Problem]:
    rows = ((row.level, area) for one in chapters for area in one.areas for row in area.rooms)
    for (name, first), (_, area) in repeats(rows, lambda row: row[0]):
        source = team_source(area.source / "rooms", first.source / "rooms")
        yield fault(source, f"{name} is listed twice, in {first.name} and in {area.name}")


def check_campaign(campaign: Campaign, levels: Mapping[str, Level]) -> Iterator[Problem]:
    """Of the rooms that one mistake cuts off, only the first is reported."""
    if not campaign.rooms:
        return
    play = _Play(campaign, levels)
    play.enter(next(iter(campaign.rooms)))
    for room in campaign.rooms.values():
        while room.name not in play.entered:
            shut, problem = _first_cause(room, play)
            yield problem
            play.enter(shut.name)


class _Play:
    """A player who solves every level that they can get to, and raises all of its flags."""

    def __init__(self, campaign: Campaign, levels: Mapping[str, Level]) -> None:
        self.campaign, self.levels = campaign, levels
        self.entered, self.behind, self.flags = set[str](), set[str](), set[str]()

    def enter(self, first: str) -> None:
        self._follow_exits(first)
        count = 0
        while count < len(self.entered):
            count = len(self.entered)
            for room in self.campaign.rooms.values():
                is_met = room.needs is not None and self.behind.issuperset(room.needs)
                if is_met and self.flags.issuperset(room.flags):
                    self._follow_exits(room.name)

    def _follow_exits(self, first: str) -> None:
        waiting = [first]
        while waiting:
            name = waiting.pop()
            if name not in self.entered:
                level, room = self.levels[name], self.campaign.rooms.get(name)
                self.entered.add(name)
                self.flags.update(rule.flag for rule in level.flags)
                leave_behind(self.campaign, name, self.behind)
                if room and room.leads_on and (level.exits or (level.goal and room.is_optional)):
                    self.behind.add(name)
                waiting += destinations(level)


def _first_cause(room: Room, play: _Play) -> tuple[Room, Problem]:
    """Follow what a room waits for, back to one that is shut for a reason of its own."""
    rooms, chain = play.campaign.rooms, {room.name: room}
    while need := next((rooms[name] for name in room.needs or () if name not in play.behind), None):
        if need.name in play.entered:
            return room, _no_way_on(room, need, play)
        if need.name in chain:
            ring = list(chain.values())[list(chain).index(need.name) :]
            names = " waits for ".join(one.name for one in (*ring[:_MOST_NAMED], need))
            more = f", with {len(ring) - _MOST_NAMED} more between" if ring[_MOST_NAMED:] else ""
            gated = (
                part for one in ring for part in (one.area, one.chapter) if part and part.after
            )
            source = team_source(
                *(part.source / "after" for part in gated), *(r.source for r in ring)
            )
            return room, fault(source, f"these rooms wait in a ring: {names}{more}")
        room = chain[need.name] = need
    if room.needs is None:
        return room, _no_exit_leads(room, play)
    flags = ", ".join(flag for flag in room.flags if flag not in play.flags)
    gated = (part for part in (room.area, room.chapter) if part and part.flags)
    source = team_source(*(part.source / "flags" for part in gated), room.source)
    return room, fault(source, f"nothing opens {room.name}: no level before it raises {flags}")


def _no_way_on(room: Room, need: Room, play: _Play) -> Problem:
    if not need.leads_on:
        return _no_exit_leads(room, play)
    source = team_source(play.levels[need.name].source, need.source, room.source)
    return fault(source, f"nothing opens {room.name}: it waits for {need.name}, which has no exit")


def _no_exit_leads(room: Room, play: _Play) -> Problem:
    levels = [play.levels[name] for name in play.campaign.rooms]
    ends = [level for level in levels if not play.campaign.leads_to(level)]
    message = (
        f"no exits lead to {room.name}, of chapter {room.number}, from {levels[0].name}, "
        "where a new game starts"
    )
    if ends:
        message += f"; the rooms that lead nowhere: {', '.join(e.name for e in ends[:_MOST_NAMED])}"
    if room.needs is not None:
        message += "; a level that has a chapter key leads on only by its exits' to"
    # Where the room that is cut off is a shipped one, some room of a team's has done it.
    suspects = (level.source / "exits" for level in (*ends, *levels))
    return fault(team_source(room.source, *suspects), message)
