"""The flat shapes that sprites show: glyphs, and the signs that say what state a thing is in.

Each lies within a circle of radius `FILL`, which leaves room around it for an outline or a glow.
"""

import itertools
import math
from collections.abc import Iterable

import attrs
import numpy as np
from numpy.typing import NDArray

from rephrased_render.glyphs import Polyline

FILL = 0.8


@attrs.frozen(eq=False)
class Sigil:
    lines: tuple[Polyline, ...]
    is_filled: bool = False

    def distances(self, texels: int) -> NDArray[np.float32]:
        """Return how far each texel of the square from -1 to 1 is from it; inside, below zero."""
        steps = ((np.arange(texels) + 0.5) / texels * 2 - 1).astype(np.float32)
        x, y = steps[None, :], steps[:, None]
        nearest, is_inside = (
            np.full((texels, texels), 9, np.float32),
            np.zeros((texels, texels), bool),
        )
        for line in self.lines:
            for (start_x, start_y), (end_x, end_y) in itertools.pairwise(line):
                run, rise, by_x, by_y = end_x - start_x, end_y - start_y, x - start_x, y - start_y
                along = np.clip((by_x * run + by_y * rise) / (run**2 + rise**2 + 1e-12), 0, 1)
                nearest = np.minimum(
                    nearest, (by_x - along * run) ** 2 + (by_y - along * rise) ** 2
                )
                if self.is_filled and rise:
                    is_inside ^= ((start_y > y) != (end_y > y)) & (by_x < by_y * run / rise)
        return np.where(is_inside, -np.sqrt(nearest), np.sqrt(nearest))


def fitted(lines: Iterable[Polyline], extent: float = 1, *, is_filled: bool = False) -> Sigil:
    scale = FILL / extent
    return Sigil(tuple([(x * scale, y * scale) for x, y in line] for line in lines), is_filled)


def _spoke(radius: float, degrees: float) -> tuple[float, float]:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def _arc(radius: float, start: float = 0, end: float = 360) -> Polyline:
    steps = math.ceil((end - start) / 7.5)
    return [_spoke(radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def _star(points: int, inner: float, outer: float = 1) -> Polyline:
    return [
        _spoke(inner if corner % 2 else outer, 180 * corner / points)
        for corner in range(2 * points + 1)
    ]


def _around(count: int) -> list[float]:
    return [360 * index / count for index in range(count)]


DOT = Sigil(())
"""A point, and a line along the sprite. The shader works these two out by itself."""
STRIPE = Sigil(())

RING = fitted([_arc(1)])
DASHES = fitted(_arc(1, degrees, degrees + 16) for degrees in _around(12))
POINTERS = fitted(
    [_spoke(1, degrees - 9), _spoke(0.86, degrees), _spoke(1, degrees + 9)]
    for degrees in _around(4)
)
BEADS = fitted([_spoke(1, degrees), _spoke(1, degrees + 1)] for degrees in _around(6))
RAYS = fitted(
    [_spoke(0.78, degrees), _spoke(1 if degrees % 45 == 0 else 0.88, degrees)]
    for degrees in _around(16)
)
THORNS = fitted([_star(12, 0.8)])
CROSS = fitted([_spoke(1, degrees), _spoke(-1, degrees)] for degrees in (45, 135))
CRACK = fitted([[(0.25, 1), (-0.1, 0.45), (0.18, 0.1), (-0.2, -0.4), (0, -0.62), (-0.25, -1)]])
SPARK = fitted([_star(4, 0.26)], is_filled=True)
CHEVRON = fitted([[(-0.3, 0.7), (0.5, 0), (-0.3, -0.7)]])
FLAME = fitted(
    [[(0, 1), (-0.3, 0.3), *((x, y - 0.45) for x, y in _arc(0.52, 165, 375)), (0.3, 0.3), (0, 1)]],
    is_filled=True,
)
ROSETTE = fitted([_arc(1), _arc(0.88), _star(8, 0.52, 0.86)])
LOTUS = fitted([_arc(1), _star(4, 0.36, 0.94), _arc(0.16)])
HEXAGON = fitted([_star(3, 1)])
SHIELD = fitted(
    [[(0, 1), (-0.8, 0.72), (-0.74, -0.2), (0, -1), (0.74, -0.2), (0.8, 0.72), (0, 1)]],
    is_filled=True,
)
CLOSED_EYE = fitted(
    [(x, y + 0.85) for x, y in line]
    for line in (
        _arc(1, 215, 325),
        *([_spoke(1, degrees), _spoke(1.3, degrees)] for degrees in (238, 270, 302)),
    )
)
WAVES = fitted([(x - 0.85, y) for x, y in _arc(radius, -42, 42)] for radius in (0.4, 0.92, 1.44))
SLASH = fitted([[_spoke(1, 135), _spoke(1, 315)]])
VERB_MARK = fitted([_arc(1), [(0, -1), (0, 1)]])
NOUN_MARK = fitted([[_spoke(1.1, degrees) for degrees in (45, 135, 225, 315, 45)]], 1.1)
SQUARE = fitted([[(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)]])
TABLET = attrs.evolve(SQUARE, is_filled=True)
CORNER = fitted([[(0.3, 0.7), (1, 0), (0.3, -0.7)]])
INWARDS = fitted(
    [_spoke(0.86, degrees - 24), _spoke(0.4, degrees), _spoke(0.86, degrees + 24)]
    for degrees in _around(4)
)
HOURGLASS = fitted([[(-0.7, 1), (0.7, 1), (-0.7, -1), (0.7, -1), (-0.7, 1)]], is_filled=True)
ARCS = {degrees: fitted([_arc(1, 0, degrees)]) for degrees in (180, 90, 45, 22.5, 11.25)}
