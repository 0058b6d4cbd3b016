"""Works out the campaign from the chapters, and from the levels that name their own `chapter`."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from rephrased_sim.basics.problems import BadInput, Problem, fold, unknown
from rephrased_sim.content.campaign.by_exits import destinations, exit_order
from rephrased_sim.content.campaign.chapter_order import in_order
from rephrased_sim.content.campaign.outline import Campaign, Room
from rephrased_sim.content.schema.chapters import Area, Chapter, Gated, Listing
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.vocabulary import LevelName, Name

_KINDS = ("room", "area", "chapter")


def plan_campaign(
    chapters: Iterable[Chapter], levels: Iterable[Level] = ()
) -> tuple[Campaign, list[Problem]]:
    """Of the levels, only those that have a `chapter` or a `to` make any difference."""
    plan = _Plan(list(chapters), {level.name: level for level in levels})
    return Campaign({room.name: room for room in plan.rooms()}), plan.problems


@attrs.frozen
class _Opening:
    needs: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


class _Plan:
    def __init__(self, chapters: list[Chapter], levels: Mapping[str, Level]) -> None:
        self.problems: list[Problem] = []
        self._levels = levels
        self._numbers = {
            name: one.chapter for name, one in levels.items() if one.chapter is not None
        }
        self._unwritten = self._unwritten_chapters(chapters)
        self._chapters = in_order((*chapters, *self._unwritten), self.problems)
        self._listings: dict[str, tuple[Chapter, Area, Listing]] = {}
        self._members: dict[str, list[str]] = {}
        """The rooms that make each done, by a folded name such as `area.shore`."""
        for chapter in self._chapters:
            self._list(chapter)

    def rooms(self) -> list[Room]:
        rooms = {room.name: room for room in self._listed_rooms()}
        by_number = {chapter.number: chapter for chapter in self._chapters}
        for name in sorted(self._numbers.keys() - rooms.keys(), key=fold):
            source = self._levels[name].source / "chapter"
            rooms[name] = Room(name, by_number[self._numbers[name]], None, 0, source)
        ordered = self._woven(rooms) if self._numbers else list(rooms.values())
        return list(self._counted(ordered))

    def _unwritten_chapters(self, chapters: Sequence[Chapter]) -> list[Chapter]:
        """A number that only levels name is a chapter too. The game leads into its first room."""
        taken: dict[int, Chapter] = {}
        for chapter in (chapter for chapter in chapters if chapter.number is not None):
            if (first := taken.setdefault(chapter.number or 0, chapter)) is not chapter:
                message = f"{first.name} has that number; use follows to put a chapter in between"
                self.problems.append((chapter.source / "number").problem(message))
        leads_to = {
            name: destinations(self._levels[name]) for name in sorted(self._levels, key=fold)
        }
        last = max(self._numbers.values(), default=0) + 1
        order = exit_order({name: self._numbers.get(name, last) for name in leads_to}, leads_to)
        led_to = set(itertools.chain.from_iterable(leads_to.values()))
        listed = {room.level for one in chapters for area in one.areas for room in area.rooms}
        unwritten: dict[int, Chapter] = {}
        for name in (name for name in order if name in self._numbers):
            number, source = self._numbers[name], self._levels[name].source / "chapter"
            if number not in taken and number not in unwritten:
                # No name that a designer can write has a space in it.
                label = Name(f"number {number}")
                area = Area(label, (Listing(LevelName(name), source=source),))
                areas = () if name in led_to or name in listed else (area,)
                unwritten[number] = Chapter(label, areas=areas, number=number)
        return list(unwritten.values())

    def _list(self, chapter: Chapter) -> None:
        """A room's first listing counts. A level's own `chapter` takes it out of another number."""
        of_areas: list[tuple[Area, list[str]]] = []
        for area in chapter.areas:
            rooms: list[tuple[Listing, list[str]]] = []
            for listing in area.rooms:
                name = listing.level
                is_moved = chapter.number not in (None, self._numbers.get(name, chapter.number))
                self._members.setdefault(fold(f"room.{name}"), [name])
                if name not in self._listings and not is_moved:
                    self._listings[name] = (chapter, area, listing)
                    rooms.append((listing, [name]))
            if fold(f"area.{area.name}") in self._members:
                self.problems.append(area.source.problem(f"there is already an area {area.name}"))
            self._members[fold(f"area.{area.name}")] = _required(rooms)
            of_areas.append((area, _required(rooms)))
        self._members[fold(f"chapter.{chapter.name}")] = _required(of_areas)

    def _listed_rooms(self) -> Iterator[Room]:
        filled = (one for one in self._chapters if self._members[fold(f"chapter.{one.name}")])
        chapters = [(one, self._members[fold(f"chapter.{one.name}")]) for one in filled]
        for chapter, of_chapter in zip(chapters, self._openings(chapters, _Opening()), strict=True):
            areas = [(area, self._members[fold(f"area.{area.name}")]) for area in chapter[0].areas]
            areas = [(area, members) for area, members in areas if members]
            for (area, _), of_area in zip(areas, self._openings(areas, of_chapter), strict=True):
                yield from self._rooms_of(chapter[0], area, of_area)

    def _rooms_of(self, chapter: Chapter, area: Area, opening: _Opening) -> Iterator[Room]:
        own = [row for row in area.rooms if self._listings.get(row.level, (None,))[-1] is row]
        openings = self._openings([(row, [row.level]) for row in own], opening)
        for row, found in zip(own, openings, strict=True):
            source = row.source if row.source.document else area.source / "rooms"
            yield Room(
                *(row.level, chapter, area, 0, source, found.needs, found.flags),
                is_aside=row.optional,
                leads_on=row.level not in self._numbers,
            )

    def _openings(
        self, siblings: Sequence[tuple[Gated, list[str]]], of_parent: _Opening
    ) -> Iterator[_Opening]:
        """Each opens with its parent, and after the last before it that is not optional."""
        usual = of_parent
        for one, members in siblings:
            if one.after is None:
                yield _Opening(usual.needs, (*usual.flags, *one.flags))
            else:
                needs = dict.fromkeys((*of_parent.needs, *self._awaited(one)))
                yield _Opening(tuple(needs), (*of_parent.flags, *one.flags))
            if not one.optional:
                usual = _Opening(tuple(members))

    def _awaited(self, one: Gated) -> Iterator[str]:
        for text in one.after or ():
            try:
                yield from self._members[self._qualified(text)]
            except BadInput as error:
                self.problems += (one.source / "after").locate(error)

    def _qualified(self, text: str) -> str:
        forms = (fold(text), *(fold(f"{kind}.{text}") for kind in _KINDS))
        found = [form for form in forms if form in self._members]
        if len(found) > 1:
            raise BadInput(f"{text} names several things; write {' or '.join(found)}")
        if not found:
            names = (name if "." in text else name.partition(".")[2] for name in self._members)
            raise unknown("room, area or chapter", text, names)
        return found[0]

    def _woven(self, rooms: Mapping[str, Room]) -> list[Room]:
        """Put each room that has its own `chapter` after one whose exit leads to it."""
        places = {id(chapter): index for index, chapter in enumerate(self._chapters)}
        ranks = {name: places[id(room.chapter)] for name, room in rooms.items()}
        ranks |= {name: len(places) for name in sorted(self._levels, key=fold) if name not in ranks}
        leads_to = {
            name: destinations(self._levels[name]) if name in self._levels else [] for name in ranks
        }
        for name, following in itertools.pairwise(name for name in rooms if name in self._listings):
            if rooms[name].leads_on:
                leads_to[name].append(following)
        # The rooms that lead on keep the order in which they are listed.
        fixed = (room for room in rooms.values() if room.leads_on)
        found = (rooms[name] for name in exit_order(ranks, leads_to) if name in rooms)
        return [next(fixed) if room.leads_on else room for room in found]

    def _counted(self, rooms: Sequence[Room]) -> Iterator[Room]:
        """A chapter that only levels name keeps its number, unless earlier ones have used it up."""
        number: int | None = None
        for _, group in itertools.groupby(rooms, lambda room: room.chapter.name):
            first, *others = group
            least = first.chapter.number or 0 if first.chapter in self._unwritten else 1
            number = least if number is None else max(least, number + 1)
            yield from (attrs.evolve(room, number=number) for room in (first, *others))


def _required(parts: Sequence[tuple[Gated, list[str]]]) -> list[str]:
    """Return the rooms of the parts that are not optional; or of all, if they all are."""
    needed = [name for part, names in parts if not part.optional for name in names]
    return needed or [name for _, names in parts for name in names]
