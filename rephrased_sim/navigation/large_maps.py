"""Tells quickly that a goal is cut off on a large map, where a search would cover all the ground.

Tiles that no solid comes near are joined a whole map at a time, with numpy. The few that one does
come near are cut into patches as usual.
"""

import itertools

import numpy as np
from numpy.typing import NDArray

from rephrased_sim.content.schema.tile_map import WALL_TOP, TileMap, tile_index
from rephrased_sim.engine.space.geometry import HEADINGS, Rect, around
from rephrased_sim.engine.space.ground import Ground, Patch, linked
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation.goals import Goal

_SMALL_MAP_TILES = 4_000
_NO_FLOOR = 1 << 30

Tile = tuple[int, int]
Labels = NDArray[np.int32]


def is_cut_off(scene: Scene, ground: Ground, goal: Goal) -> bool:
    """Fences are left out, so a goal that is not cut off may still have no way to it."""
    stage, tiles = scene.stage, scene.stage.tiles
    if tiles.is_open_floor or tiles.width * tiles.depth < _SMALL_MAP_TILES:
        return False
    radius = stage.tuning.player_radius
    sweeps = [solid.sweep.grown(radius) for solid in stage.receivers.values() if solid.sweep]
    # Cutting tile by tile is slower than searching, so it is only for a map that is mostly plain.
    if sum(len(columns) * len(rows) for columns, rows in map(_tiles_of, sweeps)) > _SMALL_MAP_TILES:
        return False
    busy = {tile for sweep in sweeps for tile in itertools.product(*_tiles_of(sweep))}
    labels = _plain_regions(tiles, busy, stage.tuning.step_height)

    def label(tile: Tile) -> int:
        column, row = tile
        return (
            int(labels[row, column]) if 0 <= column < tiles.width and 0 <= row < tiles.depth else 0
        )

    def patches(tile: Tile) -> list[Patch]:
        plots = ground.plots.of_tiles(*(range(at, at + 1) for at in tile))
        return [patch for plot in plots for patch in ground.patches(plot)]

    # A place is a patch of a busy tile, or the label of a plain region.
    rim = {(column + east, row + north) for column, row in busy for east, north in HEADINGS}
    cut = {tile: patches(tile) for tile in busy | rim}
    places = {patch: label(tile) or patch for tile in cut for patch in cut[tile]}
    joins: dict[object, set[object]] = {}
    for column, row in busy:
        near = [
            patch
            for east, north in ((0, 0), *HEADINGS)
            for patch in cut[column + east, row + north]
        ]
        for patch in cut[column, row]:
            for other in linked(patch, near, stage.tuning):
                joins.setdefault(patch, set()).add(places[other])
                joins.setdefault(places[other], set()).add(patch)

    def places_on(area: Rect) -> set[object]:
        columns, rows = _tiles_of(area)
        window = labels[
            max(rows.start, 0) : max(rows.stop, 0), max(columns.start, 0) : max(columns.stop, 0)
        ]
        on_it = {patch for tile in busy for patch in cut[tile] if patch.area.overlaps(area)}
        return {*np.unique(window).tolist(), *on_it} - {0}

    reached = places_on(around(scene.player.x, scene.player.y, 0))
    waiting = list(reached)
    while waiting:
        new = joins.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached.isdisjoint(places_on(around(goal.x, goal.y, goal.reach)))


def _tiles_of(area: Rect) -> tuple[range, range]:
    west, south, east, north = map(tile_index, area)
    return range(west, east + 1), range(south, north + 1)


def _plain_regions(tiles: TileMap, busy: set[Tile], step: int) -> Labels:
    """Number the tiles so that those that are joined agree. A busy tile, or one with no floor, is 0."""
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
