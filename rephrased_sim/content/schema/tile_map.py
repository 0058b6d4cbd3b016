"""The ground of a level, typed as a picture with north at the top.

A tile is a square metre, centred on whole coordinates; the bottom left one is at 0 0.
"""

import re
from collections.abc import Iterable
from typing import Literal

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, Problem, quoted
from rephrased_sim.basics.units import TILE_MM, Coordinate, between, format_thousandths
from rephrased_sim.content.schema.sources import Authored, Source
from rephrased_sim.content.schema.vocabulary import AnyCase


@attrs.frozen
class Tile(Authored):
    symbol: str
    kind: Literal["floor", "wall", "gap", "stairs"] = "floor"
    height: Coordinate = Coordinate(0)
    surface: AnyCase = ""
    """A hint for drawing it, such as `water`. No rule reads it."""

    @property
    def top(self) -> int | None:
        return None if self.kind == "gap" else WALL_TOP if self.kind == "wall" else self.height


WALL_TOP = 1 << 62
"""The height of a wall, which nothing climbs or shines over."""

STAIRS_CLIMB = {"^": (0, 1), "v": (0, -1), "<": (-1, 0), ">": (1, 0)}
_STAIRS = re.compile(f"[{re.escape(''.join(STAIRS_CLIMB))}]")
_FLOOR = Tile(".")
_GAP = Tile(" ", "gap")
STANDARD_TILES = (
    _FLOOR,
    _GAP,
    Tile("~", "gap", surface="water"),
    Tile("#", "wall"),
    *(Tile(str(metres), height=Coordinate(metres * 1000)) for metres in range(10)),
    *(Tile(symbol, "stairs") for symbol in STAIRS_CLIMB),
)


def tile_index(millimetres: int) -> int:
    return (millimetres + TILE_MM // 2) // TILE_MM


class TileMap:
    """The tiles of a picture. With no picture, a flat floor out to the limit of coordinates."""

    def __init__(
        self, picture: str | None, legend: Iterable[Tile], step_height: int, source: Source
    ) -> None:
        self.is_open_floor = picture is None
        self._source = source
        self.legend = {tile.symbol: tile for tile in (*STANDARD_TILES, *legend)}
        self.symbol_tops = {symbol: tile.top for symbol, tile in self.legend.items()}
        self.rows = (picture or "").rstrip().split("\n")[::-1]
        """From south to north."""
        self.stairs: dict[tuple[int, int], Tile] = {}
        self.width = max(map(len, self.rows))
        self.depth = len(self.rows)
        if max(self.width, self.depth) > limits.MAP_TILES_ACROSS:
            raise BadInput(source.problem(f"is at most {limits.MAP_TILES_ACROSS} tiles across"))
        problems = self._unknown_symbols() or self._build_stairs(step_height)
        if problems:
            raise BadInput(*problems[: limits.PROBLEMS_REPORTED])

    def tile(self, column: int, row: int) -> Tile:
        if self.is_open_floor:
            return _FLOOR if max(abs(column), abs(row)) <= limits.LENGTH_METRES else _GAP
        if 0 <= row < self.depth and 0 <= column < len(self.rows[row]):
            return self.stairs.get((column, row)) or self.legend[self.rows[row][column]]
        return _GAP

    def floor(self, x: int, y: int) -> int | None:
        """Return the height of the floor at a point in millimetres, if there is floor."""
        tile = self.tile(tile_index(x), tile_index(y))
        return tile.height if tile.kind in ("floor", "stairs") else None

    def top(self, column: int, row: int) -> int | None:
        """Return the height of a tile, or none for a gap."""
        return self.tile(column, row).top

    def tops(self, columns: range, row: int) -> list[int | None]:
        """Return the heights along part of a row."""
        if self.is_open_floor:
            return [self.top(column, row) for column in columns]
        first = max(columns.start, 0)
        text = self.rows[row][first : max(columns.stop, 0)] if 0 <= row < self.depth else ""
        tops = list(map(self.symbol_tops.get, text))
        for stairs in _STAIRS.finditer(text) if self.stairs else ():
            tops[stairs.start()] = self.top(first + stairs.start(), row)
        before = min(first - columns.start, len(columns))
        return [*[None] * before, *tops, *[None] * (len(columns) - before - len(tops))]

    def _problem(self, row: int, message: str) -> Problem:
        return self._source.problem(message, lines_down=self.depth - row)

    def _unknown_symbols(self) -> list[Problem]:
        return [
            self._problem(
                row, f"{quoted(symbol)} at {text.index(symbol)} {row} is not in the legend"
            )
            for row, text in enumerate(self.rows)
            for symbol in sorted(set(text) - self.legend.keys())
        ]

    def _build_stairs(self, step_height: int) -> list[Problem]:
        """Give each flight even steps from the floor below it to the floor above it."""
        problems = []
        for row, text in enumerate(self.rows):
            for found in _STAIRS.finditer(text):
                column, symbol = found.start(), found[0]
                east, north = STAIRS_CLIMB[symbol]
                if self.tile(column - east, row - north).symbol != symbol:
                    fault = self._build_flight(column, row, symbol, step_height)
                    if fault:
                        problems.append(self._problem(row, f"the stairs at {column} {row} {fault}"))
        return problems

    def _build_flight(self, column: int, row: int, symbol: str, step_height: int) -> str | None:
        east, north = STAIRS_CLIMB[symbol]
        foot, flight = self.tile(column - east, row - north), []
        while (head := self.tile(column, row)).symbol == symbol:
            flight.append((column, row))
            column, row = column + east, row + north
        if foot.kind != "floor" or head.kind != "floor":
            return "need floor at both ends"
        rise, steps = head.height - foot.height, len(flight) + 1
        if rise <= 0:
            return "do not climb: the arrow points to the higher floor"
        if rise > steps * step_height:
            return (
                f"climb {format_thousandths(rise)} m in {steps} steps, but a step is at most "
                f"{format_thousandths(step_height)} m; make the flight longer"
            )
        for step, place in enumerate(flight, 1):
            height = Coordinate(between(foot.height, head.height, step, steps))
            self.stairs[place] = Tile(symbol, "stairs", height)
        return None
