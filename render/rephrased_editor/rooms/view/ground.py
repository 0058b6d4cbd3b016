"""The map as arrays: what a plan paints, where the grid lies, and what the pointer is on."""

import functools
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from rephrased_render.ui.theme import Colour, blended
from rephrased_render.world.projection import Point
from rephrased_render.world.terrain.survey import Survey
from rephrased_render.world.theming import Scheme

from rephrased_editor.documents.painting import Brush
from rephrased_editor.rooms.pieces import Area
from rephrased_editor.rooms.view.ink import Segments
from rephrased_editor.rooms.view.viewpoint import Pixel, Viewpoint, cell_of
from rephrased_editor.window import style
from rephrased_sim.content.schema.appearance import WATER
from rephrased_sim.engine.stage import Stage

Heights = NDArray[np.float64]

_MOST_STEPS = 200
_STONE: Colour = (0.66, 0.62, 0.58, 1)
_WALL: Colour = (0.3, 0.25, 0.34, 1)
_POOL: Colour = (0.22, 0.5, 0.74, 1)
_GREEN: Colour = (0.42, 0.66, 0.36, 1)
_STAIRS: Colour = (0.86, 0.72, 0.42, 1)


def tile_colour(brush: Brush, scheme: Scheme) -> Colour:
    """Plain tiles have one colour in every theme, and a surface tints that with its own."""
    if brush.kind == "gap":
        return _POOL if brush.surface == WATER else style.BACKDROP
    if brush.kind == "stairs":
        return _STAIRS
    if brush.kind == "wall":
        shape = scheme.wall(brush.surface).shape
        tint = _GREEN if shape in ("tree", "hedge") else _STONE
        return blended(_WALL, tint, 0.3 if brush.surface else 0)
    floor, paint = scheme.floor(brush.surface)
    colour = blended(_STONE, (*paint.colour, 1), 0.7 if brush.surface else 0)
    colour = blended(colour, (*scheme.palette.cover, 1), min(1, max(0, floor.growth / 1000) * 1.3))
    light = math.tanh(brush.height / 4)
    return blended(colour, (1, 1, 1, 1) if light > 0 else _WALL, abs(light) * 0.85)


class Ground:
    """One lasts for as long as the map and its legend stay the same."""

    def __init__(self, stage: Stage, scheme: Scheme) -> None:
        self.stage, self.scheme, self.tiles = stage, scheme, stage.tiles
        self.survey = Survey(stage)
        tiles = self.tiles
        text = "".join(row.ljust(tiles.width) for row in tiles.rows)
        codes, indexes = np.unique(
            np.frombuffer(text.encode("utf-32-le"), "<u4"), return_inverse=True
        )
        self._indexes = indexes.reshape(tiles.depth, tiles.width)
        used = (tiles.legend[chr(code)] for code in codes)
        self._brushes = [Brush(tile.kind, tile.height / 1000, tile.surface) for tile in used]

    def fits(self, stage: Stage, scheme: Scheme) -> bool:
        old, new = self.stage.level, stage.level
        return scheme is self.scheme and (old.map, old.legend) == (new.map, new.legend)

    @property
    def area(self) -> Area:
        return Area(-0.5, -0.5, self.tiles.width - 0.5, self.tiles.depth - 0.5)

    @functools.cached_property
    def colours(self) -> NDArray[np.uint8]:
        table = np.array([tile_colour(brush, self.scheme) for brush in self._brushes])
        return np.asarray(table * 255, np.uint8)[self._indexes]

    @functools.cached_property
    def floors(self) -> Heights:
        """The height of each tile that is floor, by row and column. The others have no number."""
        table = [brush.height if brush.kind == "floor" else np.nan for brush in self._brushes]
        floors = np.array(table, float)[self._indexes]
        for (column, row), tile in self.tiles.stairs.items():
            floors[row, column] = tile.height / 1000
        return floors

    @functools.cached_property
    def grid(self) -> Segments:
        """The edges of floor tiles, each at its own height."""
        return self._edges(np.fmax)

    @functools.cached_property
    def ledges(self) -> Segments:
        """The edges of floor that cannot be walked over."""
        step = self.stage.tuning.step_height / 1000 + 1e-6
        return self._edges(
            lambda own, other: np.where(np.abs(own - other) <= step, np.nan, np.fmax(own, other))
        )

    def point_at(self, viewpoint: Viewpoint, pixel: Pixel, otherwise: float) -> Point:
        """Return the point on the first tile that the eye meets, or else at that height."""
        high, low = self.survey.highest + 0.5, self.survey.lowest - 0.5
        steps = 1 if viewpoint.is_plan else min(_MOST_STEPS, round((high - low) * 12))
        for height in np.linspace(low, high, steps)[::-1].tolist():
            point = viewpoint.point_at(pixel, height)
            top = self.survey.top(*cell_of(point))
            if top is not None and top >= height:
                exact = viewpoint.point_at(pixel, top)
                return exact if cell_of(exact) == cell_of(point) else (*point[:2], top)
        return viewpoint.point_at(pixel, otherwise)

    def _edges(self, height_of: Callable[[Heights, Heights], Heights]) -> Segments:
        """Return the edges that have a height, with those of one line and height joined."""
        found = []
        for floors, axes in ((self.floors, [0, 1, 2]), (self.floors.T, [1, 0, 2])):
            padded = np.pad(floors, 1, constant_values=np.nan)
            heights = height_of(padded[1:], padded[:-1])
            is_edge, differs = ~np.isnan(heights[:, 1:-1]), heights[:, 1:] != heights[:, :-1]
            lines, firsts = np.nonzero(is_edge & differs[:, :-1])
            _, lasts = np.nonzero(is_edge & differs[:, 1:])
            z = heights[lines, firsts + 1]
            ends = [
                np.column_stack((along, lines - 0.5, z)) for along in (firsts - 0.5, lasts + 0.5)
            ]
            found.append(np.stack(ends, axis=1)[..., axes])
        return np.concatenate(found)
