"""Fills triangles into arrays, as the game's camera sees them, with no graphics card."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.projection import AXES

_AT_ONCE = 50_000
_FAR = -1e3


class Triangles(NamedTuple):
    corners: NDArray[Any]
    """For each, three points of the world."""
    colours: NDArray[Any]
    """Of each corner."""
    skin: NDArray[np.uint8] | None = None
    """A texture that tints them, with each corner's place in it."""
    places: NDArray[Any] | None = None


def rasterise(
    scene: Sequence[Triangles], middle: NDArray[Any], scale: float, size: tuple[int, int]
) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.intp]]:
    """Return each pixel's colour, nearness and index in `scene`, or -1. The bottom row is first."""
    width, height = size
    seen = np.concatenate([group.corners for group in scene]) @ AXES.T
    flat = (seen[..., :2] - middle) * scale + np.array(size) / 2
    weights = _weights(flat)
    depths, owners = np.full(width * height, _FAR, np.float32), np.full(width * height, -1)
    nearness = _spread(seen[..., 2:], weights)
    for covering, x, y in _covered(flat, weights, size):
        pixels, near = y * width + x, _at(nearness, covering, x, y)[:, 0]
        np.maximum.at(depths, pixels, near)
        wins = near >= depths[pixels]
        owners[pixels[wins]] = covering[wins]

    # Only the triangle that has won a pixel is asked for its colour there.
    colours, groups = np.zeros((width * height, 3), np.float32), np.full(width * height, -1)
    end = 0
    for index, group in enumerate(scene):
        start, end = end, end + len(group.corners)
        pixels = np.flatnonzero((owners >= start) & (owners < end))
        y, x = np.divmod(pixels, width)
        own, place = weights[start:end], (owners[pixels] - start, x, y)
        paint = _at(_spread(group.colours, own), *place)
        if group.skin is not None and group.places is not None:
            u, v = _at(_spread(group.places, own), *place).T % 1
            rows, columns = group.skin.shape[:2]
            texels = group.skin[(v * rows).astype(int) % rows, (u * columns).astype(int) % columns]
            paint = paint * texels[:, :3] / 255
        colours[pixels], groups[pixels] = paint, index
    shape = (height, width)
    return colours.reshape(*shape, 3), depths.reshape(shape), groups.reshape(shape)


def _weights(flat: NDArray[Any]) -> NDArray[Any]:
    """Return each corner's weight as a plane: its a, b and c in ax + by + c."""
    points = np.concatenate((flat, np.ones((len(flat), 3, 1))), axis=2)
    planes = np.cross(np.roll(points, -1, axis=1), np.roll(points, -2, axis=1))
    areas = planes[..., 2].sum(axis=1)[:, None, None]
    nowhere = np.broadcast_to((0.0, 0, -1), planes.shape).copy()
    return np.asarray(np.divide(planes, areas, out=nowhere, where=np.abs(areas) > 1e-6))


def _spread(values: NDArray[Any], weights: NDArray[Any]) -> NDArray[Any]:
    """Return the a, the b and the c of the planes through values at the corners."""
    return np.ascontiguousarray(np.einsum("tcp,tcv->ptv", weights, values), np.float32)


def _at(
    planes: NDArray[Any], owners: NDArray[Any], x: NDArray[Any], y: NDArray[Any]
) -> NDArray[Any]:
    a, b, c = planes.take(owners, axis=1)
    return np.asarray(a * x.astype(np.float32)[:, None] + b * y.astype(np.float32)[:, None] + c)


def _covered(
    flat: NDArray[Any], weights: NDArray[Any], size: tuple[int, int]
) -> Iterator[tuple[NDArray[Any], ...]]:
    """Yield batches of pixels: the triangle over each, and its x and y."""
    lowest, highest = flat[..., 1].min(axis=1), flat[..., 1].max(axis=1)
    for owners, rows in _runs(lowest, highest, size[1]):
        # Along a row, a triangle lasts as long as no corner's weight is below zero.
        a, b, c = weights[owners].T
        rest = b * rows + c + 1e-4
        zeros = -rest / np.where(a == 0, 1e-12, a)
        left = np.where(a >= 0, zeros, -np.inf).max(axis=0)
        right = np.where(a < 0, zeros, np.inf).min(axis=0)
        for spans, columns in _runs(left, right, size[0]):
            yield owners[spans], columns, rows[spans]


def _runs(low: NDArray[Any], high: NDArray[Any], limit: int) -> Iterator[tuple[NDArray[Any], ...]]:
    """Yield batches of the whole numbers in these ranges and below a limit: whose, and which."""
    first = np.ceil(low).clip(0, limit).astype(int)
    counts = (np.floor(high).clip(-1, limit - 1).astype(int) - first + 1).clip(0)
    batches = np.cumsum(counts) // _AT_ONCE
    for members in np.split(np.arange(len(low)), np.flatnonzero(np.diff(batches)) + 1):
        own = counts[members]
        offsets = np.repeat(first[members] - (np.cumsum(own) - own), own)
        yield np.repeat(members, own), np.arange(len(offsets)) + offsets
