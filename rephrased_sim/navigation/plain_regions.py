"""Joins the tiles of a map into regions that can be walked across, all at once, with numpy."""

import numpy as np
from numpy.typing import NDArray

from rephrased_sim.content.schema.tile_map import WALL_TOP, TileMap

_NO_FLOOR = 1 << 30

Labels = NDArray[np.int32]


def plain_regions(tiles: TileMap, busy: set[tuple[int, int]], step: int) -> Labels:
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
