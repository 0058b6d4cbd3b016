"""The map as plots: rectangles of tiles of one height. Only those that are asked for are made."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

import attrs

from rephrased_sim.basics.tables import Memo
from rephrased_sim.content.schema.tile_map import WALL_TOP, tile_index
from rephrased_sim.engine.space.cells import Surveyor, tile_area, within_wall
from rephrased_sim.engine.space.geometry import Rect

if TYPE_CHECKING:
    from rephrased_sim.engine.space.ground import Patch
    from rephrased_sim.engine.things.receiver import Receiver

_CHUNK_TILES = 32
_MOST_CHUNKS = 2_000

_Block = tuple[Rect, int | None]
"""Tiles of one height, and that height."""


@attrs.define(eq=False, repr=False)
class Plot:
    area: Rect
    floor: int | None
    walls: list[tuple[Rect, int]]
    """The higher tiles around it: where the player would be in each, and its top."""
    solids: list[Receiver]
    neighbours: list[Plot] | None = None
    cuts: dict[Hashable, tuple[Patch, ...]] = attrs.Factory(dict)
    """Its patches, for each way that its solids have stood."""


class Plots:
    def __init__(self, surveyor: Surveyor) -> None:
        self._surveyor = surveyor
        self.tuning = surveyor.tuning
        self._chunks: Memo[tuple[int, int], list[Plot]] = Memo(self._chunk, _MOST_CHUNKS)

    def overlapping(self, area: Rect) -> list[Plot]:
        west, south, east, north = area
        columns = range(tile_index(west) // _CHUNK_TILES, tile_index(east) // _CHUNK_TILES + 1)
        rows = range(tile_index(south) // _CHUNK_TILES, tile_index(north) // _CHUNK_TILES + 1)
        return [
            plot
            for chunk in itertools.product(columns, rows)
            for plot in self._chunks[chunk]
            for left, near, right, far in (plot.area,)
            if left <= east and west <= right and near <= north and south <= far
        ]

    def at(self, x: int, y: int) -> Plot | None:
        return next(iter(self.overlapping(Rect(x, y, x, y))), None)

    def around(self, plot: Plot) -> list[Plot]:
        """Return the plot, and those that touch it."""
        if plot.neighbours is None:
            plot.neighbours = self.overlapping(plot.area.grown(1))
        return plot.neighbours

    def of_tiles(self, columns: range, rows: range) -> list[Plot]:
        """Make the plots of some tiles, leaving out those on which no one can ever stand."""
        tiles, radius = self._surveyor.tiles, self.tuning.player_radius
        first, last = tile_area(columns[0], rows[0]), tile_area(columns[-1], rows[-1])
        whole = Rect(first.west, first.south, last.east, last.north)
        if tiles.is_open_floor:
            blocks: list[_Block] = [(whole, tiles.top(columns[0], rows[0]))]
        else:
            margin = (
                range(columns.start - 1, columns.stop + 1),
                range(rows.start - 1, rows.stop + 1),
            )
            blocks = list(self._blocks(*margin))
        walls = [(within_wall(area, radius), top) for area, top in blocks if top is not None]
        plots = []
        for block, floor in blocks:
            area = block.shared_with(whole) if floor != WALL_TOP else None
            solids = self._surveyor.solids_near(area) if area else []
            if area and (solids or floor is not None):
                west, south, east, north = area
                higher = [
                    (wall, top)
                    for wall, top in walls
                    if (floor is None or top > floor)
                    and wall.west <= east
                    and west <= wall.east
                    and wall.south <= north
                    and south <= wall.north
                ]
                plots.append(Plot(area, floor, higher, solids))
        return plots

    def _chunk(self, chunk: tuple[int, int]) -> list[Plot]:
        tiles = self._surveyor.tiles
        columns, rows = (range(at * _CHUNK_TILES, (at + 1) * _CHUNK_TILES) for at in chunk)
        is_off_map = not (0 <= columns.start < tiles.width and 0 <= rows.start < tiles.depth)
        if is_off_map and not tiles.is_open_floor:
            # Even there, a platform can carry the player.
            first, last = tile_area(columns[0], rows[0]), tile_area(columns[-1], rows[-1])
            if not self._surveyor.solids_near(Rect(*first[:2], *last[2:])):
                return []
        return self.of_tiles(columns, rows)

    def _blocks(self, columns: range, rows: range) -> Iterator[_Block]:
        """Join each run of one height to the same run in the rows after it."""
        growing: dict[tuple[int, int, int | None], int] = {}
        for row in (*rows, rows.stop):
            runs, column = {}, columns.start
            for top, run in itertools.groupby(self._surveyor.tiles.tops(columns, row)):
                key = (column, (column := column + len(list(run))) - 1, top)
                if row in rows:
                    runs[key] = growing.pop(key, row)
            for (west, east, top), south in growing.items():
                yield Rect(*tile_area(west, south)[:2], *tile_area(east, row - 1)[2:]), top
            growing = runs
