"""The campaign as every tool sees it: its rooms in order, each with its place and its needs."""

import functools
from collections.abc import Iterable, Iterator, Mapping

import attrs

from rephrased_sim.basics.problems import fold
from rephrased_sim.content.campaign.by_exits import destinations, exit_order
from rephrased_sim.content.schema.chapters import Area, Chapter
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import Source


@attrs.frozen(eq=False)
class Room:
    name: str
    chapter: Chapter = attrs.field(repr=False)
    area: Area | None = attrs.field(repr=False)
    number: int
    """Its chapter's, as the player counts them."""
    source: Source = attrs.field(repr=False)
    needs: tuple[str, ...] | None = None
    """The rooms that must be done before it opens. With none, only an exit's `to` opens it."""
    flags: tuple[str, ...] = ()
    is_aside: bool = False
    """Whether it is optional in its area."""
    leads_on: bool = False
    """Whether an exit with no `to` leads to the next room. A level that has `chapter` does not."""

    @property
    def is_optional(self) -> bool:
        return self.is_aside or bool(self.area and self.area.optional) or self.chapter.optional

    def is_on_the_way_from(self, other: "Room") -> bool:
        """An exit leads into nothing optional, but does lead on inside it."""
        if self.is_aside or self.needs is None:
            return False
        if self.area and self.area.optional:
            return self.area is other.area
        return self.chapter is other.chapter or not self.chapter.optional


@attrs.frozen(slots=False, eq=False)
class Campaign:
    rooms: Mapping[str, Room]
    """In play order. A new game starts in the first."""

    @functools.cached_property
    def chapters(self) -> dict[int, list[Room]]:
        """The rooms of each, by the number that the player sees."""
        chapters: dict[int, list[Room]] = {}
        for room in self.rooms.values():
            chapters.setdefault(room.number, []).append(room)
        return chapters

    @property
    def ending(self) -> str:
        """The line of the last chapter that has one, and that every player plays."""
        chapters = (rooms[0].chapter for rooms in reversed(self.chapters.values()))
        return next((one.ending for one in chapters if one.ending and not one.optional), "")

    def ways_on(self, room: Room) -> Iterator[Room]:
        """Yield the later rooms that its exit could lead to, the nearest first."""
        later = (self._order[index] for index in range(self._places[room] + 1, len(self._order)))
        return (other for other in later if other.is_on_the_way_from(room))

    def leads_to(self, level: Level) -> list[str]:
        """Return where its exits lead when every room is played in order."""
        room = self.rooms.get(level.name)
        following = next(self.ways_on(room), None) if room and room.leads_on else None
        names = (exit.to or (following and following.name) for exit in level.exits)
        return [name for name in names if name]

    def in_play_order(self, levels: Iterable[Level]) -> list[Level]:
        """Return the rooms among these levels, and then the others as their exits lead."""
        by_name = {level.name: level for level in sorted(levels, key=lambda one: fold(one.name))}
        others = {name: destinations(by_name[name]) for name in by_name if name not in self.rooms}
        names = (*self.rooms, *exit_order(dict.fromkeys(others, 0), others))
        return [by_name[name] for name in names if name in by_name]

    @functools.cached_property
    def _order(self) -> list[Room]:
        return list(self.rooms.values())

    @functools.cached_property
    def _places(self) -> dict[Room, int]:
        return {room: index for index, room in enumerate(self._order)}
