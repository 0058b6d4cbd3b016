"""The terrain is built in square chunks, so that its cost follows the view and not the map."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.modelling.batch import Geometry
from rephrased_render.world.palette import Palette
from rephrased_render.world.projection import Lens
from rephrased_render.world.terrain.cliffs import OUTSKIRTS, build_foundations, build_outcrop
from rephrased_render.world.terrain.floors import build_edges, build_floor, build_water
from rephrased_render.world.terrain.ground_map import TEXELS, bake_ground
from rephrased_render.world.terrain.site import FOG_DEPTH, Site, Works
from rephrased_render.world.terrain.survey import Survey
from rephrased_render.world.terrain.walls import build_wall

TILES = 8

Corner = tuple[int, int]
"""The column and row of a chunk's south-west tile."""


class Chunk(NamedTuple):
    ground: Geometry
    stone: Geometry
    water: Geometry
    ground_map: NDArray[np.uint8]


def build_chunk(survey: Survey, palette: Palette, corner: Corner) -> Chunk:
    works, ground_map = Works(survey, palette), bake_ground(survey, palette, *corner, TILES)
    covers = ground_map[TEXELS * 3 // 2 :: TEXELS, TEXELS * 3 // 2 :: TEXELS, 1] / 255
    # Nearest first, so that less is drawn only to be covered.
    for y, x in itertools.product(range(TILES), reversed(range(TILES))):
        column, row = corner[0] + x, corner[1] + y
        site, top = Site(works, column, row), survey.top(column, row)
        if top is None:
            build_outcrop(site)
        elif survey.is_water(column, row):
            build_water(site, top)
        else:
            if survey.is_wall(column, row):
                build_wall(site, top)
            else:
                build_floor(site, top, covers[y, x])
            if survey.tile(column, row).kind != "stairs":
                build_edges(site, top)
            build_foundations(site)
    return Chunk(works.ground.build(), works.stone.build(), works.water.build(), ground_map)


def corners_around(survey: Survey, lens: Lens, margin: float) -> list[Corner]:
    """Return the chunks that can be within `margin` of the view, nearest to the camera first."""
    reach = lens.ground_reach + margin + max(0, lens.centre[2] - survey.lowest) + FOG_DEPTH

    def span(centre: float, tiles: int) -> range:
        first, last = (
            centre - min(reach, lens.ground_reach + 60),
            centre + min(reach, lens.ground_reach + 60),
        )
        if not survey.tiles.is_open_floor:
            first, last = max(first, -OUTSKIRTS), min(last, tiles + OUTSKIRTS - 1)
        return range(math.floor(first / TILES) * TILES, math.floor(last) + 1, TILES)

    columns, rows = (
        span(lens.centre[0], survey.tiles.width),
        span(lens.centre[1], survey.tiles.depth),
    )
    return sorted(itertools.product(columns, rows), key=lambda it: it[1] - it[0])
