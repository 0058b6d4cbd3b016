"""Fills triangles into arrays, as the game's camera sees them, with no graphics card."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.projection import AXES

_PIXELS_AT_ONCE = 250_000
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
    colours = np.zeros((width * height, 3), np.float32)
    depths, groups = np.full(width * height, _FAR, np.float32), np.full(width * height, -1)
    for index, group in enumerate(scene):
        seen = (group.corners @ AXES.T).astype(np.float32)
        flat = ((seen[..., :2] - middle) * scale + np.array(size) / 2).astype(np.float32)
        for owners, x, y, weights in _covered(flat, size):
            pixels, near = y * width + x, np.einsum("ij,ij->i", weights, seen[owners, :, 2])
            np.maximum.at(depths, pixels, near)
            wins = np.flatnonzero(near >= depths[pixels])
            paint = np.einsum("ij,ijk->ik", weights[wins], group.colours[owners[wins]])
            if group.skin is not None and group.places is not None:
                u, v = np.einsum("ij,ijk->ki", weights[wins], group.places[owners[wins]]) % 1
                rows, columns = group.skin.shape[:2]
                texels = group.skin[
                    (v * rows).astype(int) % rows, (u * columns).astype(int) % columns
                ]
                paint = paint * texels[:, :3] / 255
            colours[pixels[wins]], groups[pixels[wins]] = paint, index
    shape = (height, width)
    return colours.reshape(*shape, 3), depths.reshape(shape), groups.reshape(shape)


def _covered(flat: NDArray[Any], size: tuple[int, int]) -> Iterator[tuple[NDArray[Any], ...]]:
    """Yield batches of pixels: the triangle over each, its x and y, and each corner's weight."""
    last = np.array(size) - 1
    low = np.ceil(flat.min(axis=1)).clip(0, last).astype(int)
    spans = (np.floor(flat.max(axis=1)).clip(0, last).astype(int) - low + 1).clip(0)
    one, other = flat[:, 1] - flat[:, 0], flat[:, 2] - flat[:, 0]
    areas = one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]
    counts = spans.prod(axis=1) * (np.abs(areas) > 1e-6)
    batches = np.cumsum(counts) // _PIXELS_AT_ONCE
    for members in np.split(np.arange(len(flat)), np.flatnonzero(np.diff(batches)) + 1):
        own = counts[members]
        owners = np.repeat(members, own)
        row, column = np.divmod(
            np.arange(len(owners)) - np.repeat(np.cumsum(own) - own, own), spans[owners, 0]
        )
        x, y = low[owners, 0] + column, low[owners, 1] + row
        east, up = (x - flat[owners, 0, 0]), (y - flat[owners, 0, 1])
        second = (east * other[owners, 1] - up * other[owners, 0]) / areas[owners]
        third = (up * one[owners, 0] - east * one[owners, 1]) / areas[owners]
        weights = np.stack((1 - second - third, second, third), axis=1).astype(np.float32)
        inside = (weights >= -1e-4).all(axis=1)
        yield owners[inside], x[inside], y[inside], weights[inside]
