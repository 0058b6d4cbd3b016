"""A room of the duel, and the level file that it is written as."""

import json
from collections.abc import Iterator
from typing import Any, Literal

import attrs

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.content.library import Content
from rephrased_sim.qa.fuzz.generation.terrain import Terrain

FLAG = "duel_flag"
"""A level can raise only a flag that the content declares, so the duel brings one of its own."""
FLAG_DEFINITION = f'[flags]\n{FLAG} = "A room of the duel has raised it."\n'

Table = Literal["runes", "objects", "plates", "checkpoints", "exits", "reactions", "flags"]


@attrs.frozen
class Row:
    """A thing, a reaction or a flag of the level file. Its numbers are in thousandths."""

    table: Table
    keys: dict[str, Any]


@attrs.frozen
class Room:
    terrain: Terrain
    rows: tuple[Row, ...]
    known: tuple[str, ...] = ()
    has_board: bool = True
    offered: tuple[str, ...] = ()

    @property
    def needs_flag(self) -> bool:
        return FLAG in self.level_text()

    def with_keys(self, row: Row, keys: dict[str, Any]) -> "Room":
        rows = (Row(row.table, row.keys | keys) if one is row else one for one in self.rows)
        return attrs.evolve(self, rows=tuple(rows))

    def level_text(self) -> str:
        return self.terrain.level_text() + "".join(f"{line}\n" for line in self._lines())

    def _lines(self) -> Iterator[str]:
        if self.known:
            yield f"known = {_written(self.known)}"
        if self.offered:
            yield f"offered = {_written(self.offered)}"
        if not self.has_board:
            yield "board = false"
        for table in dict.fromkeys(row.table for row in self.rows):
            yield f"{table} = ["
            for row in self.rows:
                if row.table == table:
                    pairs = (f"{key} = {_written(value)}" for key, value in row.keys.items())
                    yield f"    {{ {', '.join(pairs)} }},"
            yield "]"


def with_flag(content: Content) -> Content:
    flags = Names("flag", (*content.vocabulary.flags, FLAG))
    return attrs.evolve(content, vocabulary=attrs.evolve(content.vocabulary, flags=flags))


def _written(value: object) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, int) and not isinstance(value, bool):
        return format_thousandths(value)
    return json.dumps(value, ensure_ascii=False)
