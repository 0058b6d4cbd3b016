"""The terrain is built in square chunks, so that its cost follows the view and not the map."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.modelling.batch import Geometry
from rephrased_render.world.projection import Lens, on_screen
from rephrased_render.world.terrain.architectures import BUILDERS
from rephrased_render.world.terrain.cliffs import OUTSKIRTS
from rephrased_render.world.terrain.floors import build_edges, build_floor, build_water
from rephrased_render.world.terrain.ground_map import TEXELS, bake_ground
from rephrased_render.world.terrain.site import FOG_DEPTH, Site, Works
from rephrased_render.world.terrain.surrounds import SURROUNDS
from rephrased_render.world.terrain.survey import Survey
from rephrased_render.world.theming import Scheme

TILES = 8

_TALLEST_RUIN = 7
_TALLEST_VIEW = 50
"""Terrain further above or below the camera than this is outside its depth."""

Corner = tuple[int, int]
"""The column and row of a chunk's south-west tile."""


class Chunk(NamedTuple):
    ground: Geometry
    stone: Geometry
    water: Geometry
    depths: Geometry
    ground_map: NDArray[np.uint8]


def build_chunk(survey: Survey, scheme: Scheme, corner: Corner) -> Chunk:
    works, ground_map = Works(survey, scheme), bake_ground(survey, scheme, *corner, TILES)
    covers = ground_map[TEXELS * 3 // 2 :: TEXELS, TEXELS * 3 // 2 :: TEXELS, 1] / 255
    surround = SURROUNDS[scheme.theme.surround]
    # Nearest first, so that less is drawn only to be covered.
    for y, x in itertools.product(range(TILES), reversed(range(TILES))):
        column, row = corner[0] + x, corner[1] + y
        site, top = Site(works, column, row), survey.top(column, row)
        if top is None:
            if surround.build_void:
                surround.build_void(site)
        elif survey.is_water(column, row):
            build_water(site, top)
        else:
            if survey.is_wall(column, row):
                wall = scheme.wall(survey.tile(column, row).surface)
                site = Site(works.for_wall(wall), column, row)
                BUILDERS[scheme.theme.architecture](site, top).build(wall.shape)
            else:
                build_floor(site, top, covers[y, x])
            if survey.tile(column, row).kind != "stairs":
                build_edges(site, top)
            if surround.build_foundations:
                surround.build_foundations(Site(works, column, row))
    ground, stone, water, depths = (
        batch.build() for batch in (works.ground, works.stone, works.water, works.depths)
    )
    return Chunk(ground, stone, water, depths, ground_map)


def corners_around(survey: Survey, lens: Lens, margin: float) -> list[Corner]:
    """Return the chunks that can be within `margin` of the view, nearest to the camera first."""
    bottom = max(
        survey.lowest - FOG_DEPTH * (not survey.tiles.is_open_floor), lens.centre[2] - _TALLEST_VIEW
    )
    top = min(
        survey.highest + _TALLEST_RUIN * (not survey.tiles.is_open_floor),
        lens.centre[2] + _TALLEST_VIEW,
    )
    reach = (
        lens.ground_reach + 2 * margin + TILES + max(lens.centre[2] - bottom, top - lens.centre[2])
    )

    def span(centre: float, tiles: int) -> range:
        first, last = centre - reach, centre + reach
        if not survey.tiles.is_open_floor:
            first, last = max(first, -OUTSKIRTS), min(last, tiles + OUTSKIRTS - 1)
        return range(math.floor(first / TILES) * TILES, math.floor(last) + 1, TILES)

    across = on_screen((TILES / 2, TILES / 2, 0))[0] + margin
    up = on_screen((-TILES / 2, TILES / 2, (top - bottom) / 2))[1] + margin
    spans = span(lens.centre[0], survey.tiles.width), span(lens.centre[1], survey.tiles.depth)
    corners = [
        (x, y)
        for x, y in itertools.product(*spans)
        if lens.sees((x + TILES / 2 - 0.5, y + TILES / 2 - 0.5, (top + bottom) / 2), across, up)
    ]
    return sorted(corners, key=lambda corner: corner[1] - corner[0])
