"""A level's map as rows of symbols that can be painted, and the legend that a tile needs."""

import string
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.content.schema.tile_map import STANDARD_TILES

Cell = tuple[int, int]
"""A tile's x and y."""

GAP = " "
_SPARE_SYMBOLS = f"{string.ascii_letters},+*=:;%&@$!?_-/|()[]{{}}" + "".join(
    map(chr, (*range(0xC0, 0x250), *range(0x410, 0x450)))
)


def _to_a_millimetre(metres: float) -> float:
    return round(metres, 3)


@attrs.frozen
class Brush:
    """What to paint: `kind` is floor, wall or gap, and `height` is in metres."""

    kind: str = attrs.field(default="floor", converter=fold)
    height: float = attrs.field(default=0, converter=_to_a_millimetre)
    surface: str = attrs.field(default="", converter=fold)

    def legend_row(self, symbol: str) -> dict[str, Any]:
        return {"symbol": symbol} | attrs.asdict(
            self, filter=lambda field, value: value != field.default
        )


def brushes(legend: Any) -> dict[str, Brush]:
    """Return what each symbol paints. A row that cannot be read is passed over."""
    found = {
        tile.symbol: Brush(tile.kind, tile.height / 1000, tile.surface) for tile in STANDARD_TILES
    }
    for row in legend if isinstance(legend, list) else ():
        try:
            keys = {key: row[key] for key in attrs.fields_dict(Brush) if key in row}
            found[row["symbol"]] = Brush(**keys)
        except (TypeError, KeyError, AttributeError):
            continue
    return found


def spare_symbol(brush: Brush, taken: Iterable[str]) -> str:
    """Its surface's initial, if that is free."""
    initial, taken = brush.surface[:1] if brush.surface[:1].isalpha() else "", set(taken)
    for symbol in f"{initial}{initial.upper()}{_SPARE_SYMBOLS}":
        if symbol not in taken:
            return symbol
    raise BadInput("the legend has no symbol left for another kind of tile")


@attrs.frozen
class Picture:
    rows: tuple[str, ...]
    """From south to north."""
    ending: str = "\n"

    @classmethod
    def read(cls, text: str) -> "Picture":
        body = text.rstrip()
        # The last row keeps its own trailing spaces.
        spaces, newline, rest = text[len(body) :].partition("\n")
        return cls(tuple((body + spaces).split("\n")[::-1]), newline + rest)

    def __str__(self) -> str:
        return "\n".join(self.rows[::-1]) + self.ending

    @property
    def size(self) -> tuple[int, int]:
        return max(len(row.rstrip()) for row in self.rows), len(self.rows)

    def symbol(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else GAP

    def painted(self, symbols: Mapping[Cell, str], west: int = 0) -> tuple["Picture", Cell]:
        """Return the new picture, and how far what was on it has moved.

        It grows to hold the tiles, and first loses `west` empty columns. It cannot end with an
        empty row, so it also moves when its southmost row is rubbed out.
        """
        changes = {cell: new for cell, new in symbols.items() if new != self.symbol(*cell)}
        if not changes and not west:
            return self, (0, 0)
        xs, ys = [x for x, _ in changes], [y for _, y in changes]
        left, bottom = min([0, *xs]), min([0, *ys])
        right, top = max([self.size[0] - 1, *xs]), max([len(self.rows) - 1, *ys])
        if max(right - left, top - bottom) >= limits.MAP_TILES_ACROSS:
            raise BadInput(f"a map is at most {limits.MAP_TILES_ACROSS} tiles across")
        rows = {y: GAP * -left + row if row.strip() else row for y, row in enumerate(self.rows)}
        for (x, y), symbol in changes.items():
            row = rows.get(y, "").ljust(x - left)
            rows[y] = (row[: x - left] + symbol + row[x - left + 1 :]).rstrip()
        filled = [y for y, row in rows.items() if row.strip()]
        if not filled:
            raise BadInput("a map needs at least one tile")
        kept = tuple(rows.get(y, "")[west:] for y in range(min(filled), max(filled) + 1))
        return Picture(kept, self.ending or "\n"), (-left - west, -min(filled))
