"""Tells quickly if a goal is cut off on a large map, where a search would cover all the ground.

Tiles that no solid or exit comes near are joined into regions, the whole map at once, with numpy.
The few busy tiles that are left are cut into patches as usual.
"""

import collections
import itertools
import weakref
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rephrased_sim.basics.tables import Memo
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.tile_map import WALL_TOP, TileMap, tile_index
from rephrased_sim.engine.space.geometry import Rect, around
from rephrased_sim.engine.space.ground import Ground, Patch, linked
from rephrased_sim.engine.space.plots import Plot, Plots
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation.goals import Goal
from rephrased_sim.navigation.search import FENCE_MARGIN_MM

_SMALL_MAP_TILES = 4_000
# Going tile by tile is slower than searching, so it is only for a map that is mostly plain.
_MOST_BUSY_SHARE = 0.125
_NO_FLOOR = 1 << 30

Tile = tuple[int, int]
Labels = NDArray[np.int32]
Step = tuple[Patch, Patch]
_Place = Patch | int
"""A patch of a busy tile, or the label of a region."""


class Regions:
    def __init__(self, tiles: TileMap, plots: Plots, busy: set[Tile]) -> None:
        self._labels = _plain_regions(tiles, busy, plots.tuning.step_height)
        self._plots: Memo[Tile, list[Plot]] = Memo(
            lambda tile: plots.of_tiles(*(range(index, index + 1) for index in tile))
        )
        self._rims: dict[Tile, list[Tile]] = {}
        """For each busy tile, the plain tiles around its whole cluster."""
        self._ways_out: dict[int, list[Tile]] = {}
        """For each region, its tiles beside a cluster that another region is beside too."""
        for cluster, rim in _clusters(busy):
            self._rims |= dict.fromkeys(cluster, rim)
            if len({self._label(tile) for tile in rim} - {0}) > 1:
                for tile in rim:
                    self._ways_out.setdefault(self._label(tile), []).append(tile)

    def way(self, ground: Ground, here: Vector, goal: Goal) -> list[Step] | None:
        """Return the steps by which a way crosses from region to region, if there is a way."""
        spots = map(goal.spot_on, ground.within(around(goal.x, goal.y, goal.reach)))
        ends = {place for spot in spots if spot for place in self._places_at(ground, spot)}
        came_by = self._explore(ground, here, ends) if ends else {}
        place = next((place for place in came_by if place in ends), None)
        if place is None:
            return None
        steps = []
        while step := came_by[place]:
            steps.append(step)
            place = self._place(step[0])
        return steps[::-1]

    def beyond_reach(self, ground: Ground, here: Vector, steps: list[Step]) -> list[Step]:
        """Return the rest of a way, from the last of its tiles that can be walked to."""
        reached = self._explore(ground, here, set())
        for index in reversed(range(len(steps))):
            patches = self._patches(ground, _tile_of(steps[index][0]))
            if any(self._place(patch) in reached for patch in patches):
                return steps[index:]
        return steps

    def _explore(
        self, ground: Ground, here: Vector, ends: set[_Place]
    ) -> dict[_Place, Step | None]:
        """Return the places found before one of `ends`, each with the step that led to it."""
        came_by: dict[_Place, Step | None] = dict.fromkeys(self._places_at(ground, here))
        waiting = collections.deque(came_by)
        end_tiles = {_tile_of(end) for end in ends if isinstance(end, Patch)}
        ways_in = sorted({tile for end in end_tiles for tile in self._rims.get(end, ())})
        while waiting and (place := waiting.popleft()) not in ends:
            for patch in self._patches_of(ground, place, ways_in):
                tiles = _with_neighbours(_tile_of(patch))
                near = (other for tile in tiles for other in self._patches(ground, tile))
                for other in linked(patch, near, ground.plots.tuning):
                    if self._place(other) not in came_by:
                        came_by[self._place(other)] = patch, other
                        waiting.append(self._place(other))
        return came_by

    def _places_at(self, ground: Ground, spot: Vector) -> list[_Place]:
        """A fence can cover the very spot, so the patches beside it count too."""
        area = around(spot.x, spot.y, FENCE_MARGIN_MM)
        tiles = itertools.product(*_tiles_of(area))
        patches = (patch for tile in tiles for patch in self._patches(ground, tile))
        return [
            self._place(patch)
            for patch in patches
            if patch.low == spot.z and patch.area.overlaps(area)
        ]

    def _patches_of(self, ground: Ground, place: _Place, ways_in: list[Tile]) -> list[Patch]:
        """Return those from which it is worth going on."""
        if isinstance(place, Patch):
            return [place]
        tiles = [tile for tile in ways_in if self._label(tile) == place]
        tiles += sorted(self._ways_out.get(place, ()))
        return [patch for tile in tiles for patch in self._patches(ground, tile)]

    def _patches(self, ground: Ground, tile: Tile) -> list[Patch]:
        return [patch for plot in self._plots[tile] for patch in ground.patches(plot)]

    def _place(self, patch: Patch) -> _Place:
        return self._label(_tile_of(patch)) or patch

    def _label(self, tile: Tile) -> int:
        (column, row), (depth, width) = tile, self._labels.shape
        return int(self._labels[row, column]) if 0 <= column < width and 0 <= row < depth else 0


_REGIONS: weakref.WeakKeyDictionary[Stage, Regions | None] = weakref.WeakKeyDictionary()


def regions_of(scene: Scene) -> Regions | None:
    """Return none for a map on which a search does better."""
    if scene.stage not in _REGIONS:
        _REGIONS[scene.stage] = _new_regions(scene.stage, scene.caches.plots)
    return _REGIONS[scene.stage]


def _new_regions(stage: Stage, plots: Plots) -> Regions | None:
    size, radius = stage.tiles.width * stage.tiles.depth, stage.tuning.player_radius
    if stage.tiles.is_open_floor or size < _SMALL_MAP_TILES:
        return None
    areas = [solid.sweep.grown(radius) for solid in stage.receivers.values() if solid.sweep]
    areas += [around(*exit.home[:2], exit.radius) for exit in stage.trigger_grid if exit.ends_level]
    blocks = [_tiles_of(area) for area in areas]
    if sum(len(columns) * len(rows) for columns, rows in blocks) > size * _MOST_BUSY_SHARE:
        return None
    busy = {tile for block in blocks for tile in itertools.product(*block)}
    return Regions(stage.tiles, plots, busy)


def _clusters(busy: set[Tile]) -> Iterator[tuple[list[Tile], list[Tile]]]:
    """Yield each group of busy tiles that are joined, and the other tiles next to it."""
    left = set(busy)
    while left:
        cluster, rim = [left.pop()], set()
        for tile in cluster:
            for near in _with_neighbours(tile):
                if near in left:
                    left.remove(near)
                    cluster.append(near)
                elif near not in busy:
                    rim.add(near)
        yield cluster, sorted(rim)


def _with_neighbours(tile: Tile) -> tuple[Tile, ...]:
    x, y = tile
    return tile, (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)


def _tile_of(patch: Patch) -> Tile:
    return tile_index(patch.area.west), tile_index(patch.area.south)


def _tiles_of(area: Rect) -> tuple[range, range]:
    west, south, east, north = map(tile_index, area)
    return range(west, east + 1), range(south, north + 1)


def _plain_regions(tiles: TileMap, busy: set[Tile], step: int) -> Labels:
    """Give joined tiles the same label. A busy tile, or one with no floor, has 0."""
    heights = _floor_heights(tiles)
    for column, row in busy:
        if 0 <= column < tiles.width and 0 <= row < tiles.depth:
            heights[row, column] = _NO_FLOOR
    is_floor = heights != _NO_FLOOR
    # First each run along a row gets a number, and then runs that touch are merged.
    is_start = is_floor.copy()
    is_start[:, 1:] &= np.abs(np.diff(heights, axis=1)) > step
    runs = is_start.cumsum(dtype=np.int32).reshape(heights.shape)
    is_joined = is_floor[1:] & (np.abs(np.diff(heights, axis=0)) <= step)
    is_joined[:, 1:] &= ~is_joined[:, :-1] | is_start[1:, 1:] | is_start[:-1, 1:]
    joined = np.flatnonzero(is_joined)
    lower, upper = runs.ravel()[joined], runs.ravel()[joined + tiles.width]
    labels: Labels = _merged(int(runs[-1, -1]) + 1, lower, upper).take(runs) * is_floor
    return labels


def _merged(count: int, ones: Labels, others: Labels) -> Labels:
    """Return a number for each of `count` things, which is the same for each pair given."""
    if not len(ones):
        return np.arange(count, dtype=np.int32)
    parents = np.arange(count, dtype=np.int32)
    parents[np.maximum(ones, others)] = np.minimum(ones, others)
    while not np.array_equal(roots := parents.take(parents), parents):
        parents = roots
    # Each round goes on with only the roots, of which there are far fewer.
    renumbered = (roots == np.arange(count)).cumsum(dtype=np.int32) - 1
    numbers = renumbered.take(roots)
    ones, others = numbers.take(ones), numbers.take(others)
    is_apart = ones != others
    merged: Labels = _merged(int(renumbered[-1]) + 1, ones[is_apart], others[is_apart]).take(
        numbers
    )
    return merged


def _floor_heights(tiles: TileMap) -> Labels:
    text = "".join(row.ljust(tiles.width, "\0") for row in tiles.rows)
    symbols = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32)
    by_symbol = np.full(max(map(ord, tiles.symbol_tops)) + 1, _NO_FLOOR, dtype=np.int32)
    for symbol, top in tiles.symbol_tops.items():
        by_symbol[ord(symbol)] = _NO_FLOOR if top in (None, WALL_TOP) else top
    heights = by_symbol.take(symbols).reshape(tiles.depth, tiles.width)
    for (column, row), stair in tiles.stairs.items():
        heights[row, column] = stair.height
    return heights
