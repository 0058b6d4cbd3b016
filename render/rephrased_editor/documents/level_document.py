"""An open level: the room that it loads as, and the edits that only a level has."""

import contextlib
import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rephrased_editor.documents import references
from rephrased_editor.documents.document import Document
from rephrased_editor.documents.painting import GAP, Brush, Cell, Picture, brushes, spare_symbol
from rephrased_editor.documents.unsaved_disk import reading_unsaved
from rephrased_sim.basics.names import valid_name
from rephrased_sim.basics.problems import BadInput, Problem, fold, unknown
from rephrased_sim.basics.units import Coordinate
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import THING_LISTS, Thing
from rephrased_sim.content.schema.vocabulary import Name
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.solver.without import named_need

if TYPE_CHECKING:
    from rephrased_editor.documents.workspace import Workspace

NEW_ROOM = '''\
title = "New Room"
start = [1, 2]
map = """
.........
.........
.........
.........
.........
"""

checkpoints = [{ id = "entrance", x = 1, y = 2 }]
exits = [{ id = "onward", x = 7, y = 2 }]
'''

_OPEN_FLOOR_MARGIN = 2


class LevelDocument(Document):
    """Get one from `Workspace.open_level`. A thing is named by its id, in any letter case."""

    def __init__(self, path: Path, workspace: "Workspace") -> None:
        super().__init__(path, NEW_ROOM)
        self._workspace = workspace
        self._stage: Stage | None = None
        self._problems: tuple[Problem, ...] = ()
        self._loaded: tuple[int, Content] | None = None

    # The room

    @property
    def stage(self) -> Stage | None:
        """The room as it last loaded, with its `level` and `content`. None if it never has.

        It is the same object until the text or the definitions change.
        """
        self._load()
        return self._stage

    @property
    def level(self) -> Level | None:
        return stage.level if (stage := self.stage) else None

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Why the text does not load. While there are any, `stage` is the last good room."""
        self._load()
        return self._problems

    def _load(self) -> None:
        content = self._workspace.content
        if self._loaded and self._loaded[0] == self.revision and self._loaded[1] is content:
            return
        self._loaded = self.revision, content
        try:
            with reading_unsaved({self.path: self.text}):
                self._stage = build_stage(content, content.read_level(self.path))
            self._problems = ()
        except BadInput as error:
            self._problems = error.problems

    # Things and reactions

    def rows(self, lists: Iterable[str] = THING_LISTS) -> Iterator[tuple[Keys, dict[str, Any]]]:
        """Yield each thing's place and its row as written, even while the file does not load."""
        for name in lists:
            rows = self.data.get(name)
            for index, row in enumerate(rows if isinstance(rows, list) else ()):
                if isinstance(row, dict):
                    yield (name, index), row

    def place_of(self, id: str) -> Keys:
        """Return the row of a thing or a reaction, as in `("objects", 2)`."""
        ids = self._ids()
        if fold(id) not in ids:
            raise unknown("id", id, ids)
        return ids[fold(id)]

    def _ids(self) -> dict[str, Keys]:
        rows = list(self.rows((*THING_LISTS, "reactions")))
        return {fold(str(row["id"])): keys for keys, row in reversed(rows) if "id" in row}

    def free_id(self, stem: str, avoiding: Iterable[str] = ()) -> str:
        """Return `door`, or else `door_2`, `door_3` and so on."""
        taken = {*self._ids(), *map(fold, avoiding), "player", "flag"}
        root = re.sub(r"_\d+$", "", stem)
        numbered = (f"{root}_{number}" for number in itertools.count(2))
        return next(id for id in itertools.chain([stem], numbered) if fold(id) not in taken)

    def add_thing(self, kind: str, x: float, y: float, **keys: Any) -> str:
        """Add one of `THING_KINDS`, and return its id, which is made up unless it is given."""
        naming = {key: keys.pop(key) for key in ("word", "noun") if key in keys}
        stem = f"r_{naming['word']}" if "word" in naming else naming.get("noun", kind)
        id: str = keys.pop("id", None) or self.free_id(fold(stem))
        with self.step(f"Add {id}"):
            self.add_row((f"{kind}s",), {"id": id, **naming, "x": x, "y": y, **keys})
        return id

    def move_thing(self, id: str, x: float, y: float) -> None:
        place = self.place_of(id)
        with self.step(f"Move {id}"):
            self.set(place, self.get(place) | {"x": x, "y": y})

    def add_copies(self, rows: Sequence[tuple[str, dict[str, Any]]]) -> list[str]:
        """Add rows of things and reactions, each with its kind, and return their new ids.

        Where one names another, its copy names the other's copy.
        """
        ids, places = [row["id"] for _, row in rows], []
        new_ids: list[str] = []
        with self.step("Add copies"):
            for kind, row in rows:
                # No new id is another's old one, so they can be renamed one by one.
                new_ids.append(self.free_id(row["id"], (id for id in ids if id != row["id"])))
                places.append(self.add_row((f"{kind}s",), row | {"id": new_ids[-1]}))
            naming_others = [place for place in places if "when" in self.get(place)]
            for id, new_id in zip(ids, new_ids, strict=True):
                for place in naming_others if id != new_id else ():
                    table = {place[0]: [self.get(place)]}
                    for keys, value in list(references.renamed(table, Level, id, new_id)):
                        self.set((*place, *keys[2:]), value)
        return new_ids

    def delete_thing(self, id: str) -> None:
        """Delete a thing or a reaction, and the reactions that speak to it.

        A condition that reads it is left for the author, and shows among `problems`.
        """
        with self.step(f"Delete {id}"):
            place = self.place_of(id)
            spoken = [
                keys
                for keys, row in self.rows(["reactions"])
                if place[0] != "reactions" and fold(str(row.get("target"))) == fold(id)
            ]
            for keys in (*reversed(spoken), place):
                self.remove(keys if len(self.get(keys[:1])) > 1 else keys[:1])

    def rename(self, id: str, new_id: str) -> None:
        """Rename a thing or a reaction, and mend all in this file that refers to it.

        `Workspace.rename` also mends other files, and says which scenarios name it.
        """
        place = self.place_of(id)
        Thing(id=Name(valid_name(new_id)), x=Coordinate(0), y=Coordinate(0))  # It may be reserved.
        if self._ids().get(fold(new_id), place) != place:
            raise BadInput(f"the id {new_id} is already taken")
        needs = self._needs_naming(id)
        with self.step(f"Rename {id}"):
            for index in needs:
                self.set(("needs", index), new_id)
            if place[0] != "reactions":
                for keys, value in list(references.renamed(self.data, Level, id, new_id)):
                    self.set(keys, value)
            self.set((*place, "id"), new_id)

    def _needs_naming(self, id: str) -> list[int]:
        """A need may be a word or a mechanic that is spelt as the id is."""
        stage, needs, found = self.stage, self.data.get("needs"), []
        for index, need in enumerate(needs if isinstance(needs, list) else ()):
            with contextlib.suppress(BadInput):
                named = named_need(stage, str(need)) if stage else str(need)
                is_id = not stage or named in (*stage.actors, *stage.reactions)
                found += [index] * (is_id and fold(named) == fold(id))
        return found

    # The map

    @property
    def picture(self) -> Picture | None:
        """The map as it is written, even while the file does not load. None is an open floor."""
        text = self.data.get("map")
        return Picture.read(text) if isinstance(text, str) else None

    @property
    def brushes(self) -> dict[str, Brush]:
        """What each symbol stands for: the standard ones, and then the legend's."""
        return brushes(self.data.get("legend"))

    def paint(self, tiles: Mapping[Cell, Brush | str]) -> Cell:
        """Paint each tile with a brush, or with a symbol such as `^`. The legend grows as needed.

        The map grows to hold them. Its bottom left tile is always 0 0, so growing west or south,
        or rubbing out the southmost row, moves everything. The result is how far; move the view
        and the pointer's tile by as much. An open floor first becomes a map under its things.
        """
        with self.step("Paint"):
            symbols = {paint: self._symbol(paint) for paint in dict.fromkeys(tiles.values())}
            return self._paint({cell: symbols[paint] for cell, paint in tiles.items()})

    def resize(self, *, west: int = 0, east: int = 0, south: int = 0, north: int = 0) -> Cell:
        """Add so many tiles of floor on each side, or cut them off. The result is `paint`'s."""
        with self.step("Resize the map"):
            shift = (0, 0) if self.picture else self._paint({})
            width, depth = (self.picture or Picture(("",))).size
            if width + west + east < 1 or depth + south + north < 1:
                raise BadInput("a map needs at least one tile")
            Picture((".",)).painted({(width + west + east - 1, depth + south + north - 1): "."})
            old = set(itertools.product(range(width), range(depth)))
            new = set(itertools.product(range(-west, width + east), range(-south, depth + north)))
            floor = self._symbol(Brush())
            symbols = dict.fromkeys(old - new, GAP) | dict.fromkeys(new - old, floor)
            x, y = self._paint(symbols, max(0, -west))
            return shift[0] + x, shift[1] + y

    def _symbol(self, paint: Brush | str) -> str:
        if isinstance(paint, str):
            if len(paint) != 1 or paint not in self.brushes:
                raise unknown("symbol", paint, self.brushes)
            return paint
        for symbol, brush in self.brushes.items():
            if brush == paint:
                return symbol
        symbol = spare_symbol(paint, (*self.brushes, *str(self.picture or "")))
        self.add_row(("legend",), paint.legend_row(symbol))
        return symbol

    def _paint(self, symbols: Mapping[Cell, str], west: int = 0) -> Cell:
        if self.picture is None:
            symbols = dict.fromkeys(self._cells_under_things(), ".") | dict(symbols)
        picture, shift = (self.picture or Picture(("",))).painted(symbols, west)
        self.set(("map",), str(picture))
        if shift != (0, 0):
            self._shift(shift)
        return shift

    def _cells_under_things(self) -> Iterator[Cell]:
        level = self.level
        if level is None:
            raise BadInput(*self.problems)
        places = [(place.x / 1000, place.y / 1000) for place in level.things]
        places.append((level.start.x / 1000, level.start.y / 1000))
        xs, ys = (
            range(math.floor(min(axis)) - margin, math.ceil(max(axis)) + margin + 1)
            for axis in zip(*places, strict=True)
            for margin in [_OPEN_FLOOR_MARGIN]
        )
        Picture((".",)).painted({(len(xs), len(ys)): "."})
        return itertools.product(xs, ys)

    def _shift(self, shift: Cell) -> None:
        """Move the start, the things, and the numbers that conditions compare places with."""
        for keys, value in list(references.shifted(self.data, shift)):
            self.set(keys, value)
        with contextlib.suppress(TypeError, ValueError):  # The loader reports a bad one.
            x, y, *z = self.get(("start",), [0, 0])
            self.set(("start",), [x + shift[0], y + shift[1], *z])
        for name in THING_LISTS:
            if rows := self.get((name,)):
                for (_, index), _ in self.rows([name]):
                    for axis, distance in zip("xy", shift, strict=True):
                        with contextlib.suppress(TypeError, KeyError):
                            rows[index][axis] += distance
                self.set((name,), rows)
