"""What the builders ask of a tile map: heights, water levels, and how tall a ruin may stand."""

import functools
import math
import random
import zlib
from collections.abc import Iterator

from rephrased_render.world.noise import chance, scramble
from rephrased_render.world.projection import PITCH, Point
from rephrased_sim.content.schema.appearance import WATER
from rephrased_sim.content.schema.tile_map import Tile, tile_index
from rephrased_sim.engine.space.geometry import DIRECTIONS, around
from rephrased_sim.engine.stage import Stage

PLINTH = 0.28
"""Every wall tile is raised this far, so that it reads as a wall however ruined it is."""
LOW_WALL = 0.5
"""What any wall may rise above its plinth. It hides no more than the feet of one behind it."""
SIDES = ((1, 0, 0), (0, 1, 90), (-1, 0, 180), (0, -1, 270))
"""East, north and the angle, for each side of a tile."""

_WATER_DEPTH = 0.3
_CLIMB = math.sqrt(2) * math.tan(PITCH)
"""How far a line of sight rises as it crosses one tile, corner to corner."""
_FARTHEST_HIDDEN = 7
_FARTHEST_SEEN = 60


class Survey:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.tiles = stage.tiles
        self.seed = zlib.crc32(stage.level.name.encode()) >> 1
        self.top = functools.lru_cache(50_000)(self._top)
        self.things_on = functools.lru_cache(50_000)(self._things_on)
        self._skyline = functools.lru_cache(50_000)(self._tallest_on)
        # What a scenario places comes and goes, and the ruins are built only once.
        self._authored = {thing.id for thing in stage.level.things}
        self._water_levels: dict[tuple[int, int], float] = {}
        used = set(stage.level.map or "")
        legend = {str(digit): digit * 1000 for digit in range(10)} | {".": 0}
        legend |= {entry.symbol: entry.height for entry in stage.level.legend}
        used -= {entry.symbol for entry in stage.level.legend if entry.kind != "floor"}
        heights = [legend[symbol] / 1000 for symbol in used & legend.keys()] or [0]
        self.lowest, self.highest = min(heights), max(heights)
        self.sea_level = self.lowest - _WATER_DEPTH
        """Of the open water, in a theme that has any."""

    def tile(self, column: int, row: int) -> Tile:
        return self.tiles.tile(column, row)

    def dice(self, column: int, row: int, purpose: int = 0) -> random.Random:
        return random.Random(scramble(self.seed + purpose, column, row))

    def mood(self, column: int, row: int, purpose: int) -> float:
        """Return a number from 0 to 1 that neighbouring tiles roughly share."""
        near = chance(self.seed + purpose, column // 2, row // 2)
        return 0.4 * near + 0.6 * chance(self.seed - purpose, column // 6, row // 6)

    def is_wall(self, column: int, row: int) -> bool:
        return self.tile(column, row).kind == "wall"

    def is_water(self, column: int, row: int) -> bool:
        tile = self.tile(column, row)
        return tile.kind == "gap" and tile.surface == WATER

    def floor(self, column: int, row: int) -> float | None:
        tile = self.tile(column, row)
        return tile.height / 1000 if tile.kind in ("floor", "stairs") else None

    def is_passage(self, column: int, row: int) -> bool:
        """Return whether a tile is floor, and only one tile wide."""
        east, north, west, south = (self.floor(column + x, row + y) is None for x, y, _ in SIDES)
        return self.floor(column, row) is not None and ((east and west) or (north and south))

    def _things_on(self, column: int, row: int) -> tuple[float, ...]:
        """Return the height of each of the level's things that is on a tile, or can come there."""
        stage, area = self._stage, around(column * 1000, row * 1000, 450)
        small = (
            *stage.rune_grid.overlapping(area),
            *stage.trigger_grid.overlapping(area),
            *stage.inscription_grid.overlapping(area),
        )
        here = [
            actor
            for actor in small
            if (tile_index(actor.home.x), tile_index(actor.home.y)) == (column, row)
        ]
        things = (*here, *stage.receiver_grid.overlapping(area))
        return tuple(thing.home.z / 1000 for thing in things if thing.id in self._authored)

    def is_occupied(self, column: int, row: int) -> bool:
        return self.top(column, row) is not None or bool(self.things_on(column, row))

    def is_basin(self, column: int, row: int) -> bool:
        """Return whether a device here has a floor below the sea, as a pool that drains does."""
        return any(
            part.walkable and (one.home.z + part.at.z + part.size.z) / 1000 < self.sea_level
            for one in self._stage.receiver_grid.overlapping(around(column * 1000, row * 1000, 450))
            for part in one.shape.device.parts
        )

    def headroom(self, column: int, row: int, *, is_slender: bool = False) -> float:
        """Return the height above which something on this tile would hide what is behind it.

        Something slender may stand before wide, bare floor: the player shows on both sides of it.
        """
        limit = math.inf
        for step in range(1, _FARTHEST_HIDDEN):
            for west, north in ((step, step), (step - 1, step), (step, step - 1)):
                place = (column - west, row + north)
                heights = self.things_on(*place)
                floor = self.floor(*place)
                if floor is not None and (not is_slender or self.is_passage(*place)):
                    heights += (floor,)
                if heights:
                    limit = min(limit, min(heights) + ((west + north) / 2 - 0.4) * _CLIMB)
        return limit

    def may_hide(self, point: Point) -> bool:
        """Return whether high ground, or the tallest ruin that a wall could bear, hides a point."""
        column, row, height = round(point[0]), round(point[1]), point[2]
        farthest = max(0, math.ceil((self.highest - height) / _CLIMB)) + _FARTHEST_HIDDEN
        for step in range(1, min(farthest, _FARTHEST_SEEN)):
            if self._skyline(column + step, row - step) > height + step * _CLIMB:
                return True
        return False

    def _tallest_on(self, column: int, row: int) -> float:
        top = self.top(column, row)
        if top is None:
            return -math.inf
        return max(top + LOW_WALL, self.headroom(column, row)) if self.is_wall(column, row) else top

    def _top(self, column: int, row: int) -> float | None:
        """Return the height of the floor, the water or the wall's plinth. The void has none."""
        tile = self.tile(column, row)
        if tile.kind == "wall":
            return self._wall_foot(column, row) + PLINTH
        return (
            self._water_level(column, row)
            if self.is_water(column, row)
            else self.floor(column, row)
        )

    def _floors_around(self, column: int, row: int, reach: int = 1) -> Iterator[float]:
        for east, north in DIRECTIONS:
            if (floor := self.floor(column + east * reach, row + north * reach)) is not None:
                yield floor

    def _wall_foot(self, column: int, row: int) -> float:
        for reach in (1, 2, 3):
            if floors := list(self._floors_around(column, row, reach)):
                return max(floors)
        return self.lowest

    def _water_level(self, column: int, row: int) -> float:
        """A pool lies a little below its lowest shore."""
        if (column, row) not in self._water_levels:
            pool, known, shores = [(column, row)], {(column, row)}, list[float]()
            for x, y in pool:
                shores += self._floors_around(x, y)
                for place in ((x + east, y + north) for east, north, _ in SIDES):
                    if place not in known and self.is_water(*place):
                        known.add(place)
                        pool.append(place)
            level = min(shores, default=self.lowest) - _WATER_DEPTH
            self._water_levels.update(dict.fromkeys(pool, level))
        return self._water_levels[column, row]
