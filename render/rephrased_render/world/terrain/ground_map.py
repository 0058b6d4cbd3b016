"""Bakes a chunk's ground as seen from above: occlusion, plant cover, distance to an edge, wear."""

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.noise import drift
from rephrased_render.world.terrain.survey import Survey
from rephrased_render.world.theming import Scheme
from rephrased_sim.engine.space.geometry import DIRECTIONS

TEXELS = 8
"""To a tile. The map has a border of one tile, so that it is seamless with its neighbours."""

LAND = 0.45
"""On open water, the plant cover tells how near the land is. This much is too little to show."""

_TRODDEN = -0.3
_VOID = -1e6


def bake_ground(
    survey: Survey, scheme: Scheme, west: int, south: int, tiles: int
) -> NDArray[np.uint8]:
    places = [[(west + x, south + y) for x in range(-2, tiles + 2)] for y in range(-2, tiles + 2)]
    tops = np.array([[_height(survey, scheme, *place) for place in row] for row in places])
    sown = np.array([[_sown(survey, scheme, *place) for place in row] for row in places])
    inner, within = tops[1:-1, 1:-1], (np.arange(TEXELS) + 0.5) / TEXELS
    gaps = {-1: within, 0: np.zeros(TEXELS), 1: 1 - within}

    shape = (len(inner) * TEXELS,) * 2
    occlusion, nearness = np.zeros(shape), np.zeros(shape)
    for east, north in DIRECTIONS:
        rise = np.roll(tops, (-north, -east), (0, 1))[1:-1, 1:-1] - inner
        across, along = gaps[east][None, :], gaps[north][:, None]
        falloff = np.maximum(0, 1 - np.hypot(across, along)) ** 2.5
        occlusion = np.maximum(occlusion, np.kron(np.clip(rise, 0, 1), falloff))
        nearness = np.maximum(nearness, np.kron(rise != 0, 1 - np.maximum(across, along)))

    steps = (np.arange(shape[0]) + 0.5) / TEXELS - 1.5
    x, y = west + steps, south + steps

    def field(purpose: int, metres: float) -> NDArray[np.float64]:
        return drift(survey.seed + purpose, x / metres, y / metres)

    spread = np.maximum(0, 1 - np.abs(steps[:, None] - np.arange(-2, tiles + 2)))
    cover = 0.56 * field(1, 3.7) + 0.28 * field(2, 1.3) + 0.12 * field(3, 0.45) + 0.2 * occlusion
    cover += spread @ sown @ spread.T + (scheme.palette.overgrowth - 0.5) * 0.6 - 0.13
    if scheme.is_flooded:
        occupied = np.array([[survey.is_occupied(*place) for place in row] for row in places])
        land = np.zeros(shape)
        for east, north in ((0, 0), *DIRECTIONS):
            beside = np.roll(occupied, (-north, -east), (0, 1))[1:-1, 1:-1]
            away = np.hypot(gaps[east][None, :], gaps[north][:, None])
            land = np.maximum(land, np.kron(beside, 1 - away * 1.06))
        is_open = np.kron(inner <= survey.sea_level, np.ones((TEXELS, TEXELS)))
        cover = np.where(is_open, LAND * land, cover)
    wear = 0.7 * field(4, 2.3) + 0.3 * field(5, 0.7)
    channels = np.dstack((occlusion, cover, 1 - nearness, wear))
    return (np.clip(channels, 0, 1) * 255).astype(np.uint8)


def _height(survey: Survey, scheme: Scheme, column: int, row: int) -> float:
    top = survey.top(column, row)
    if top is None:
        return survey.sea_level if scheme.is_flooded else _VOID
    return top + survey.is_wall(column, row)


def _sown(survey: Survey, scheme: Scheme, column: int, row: int) -> float:
    tile = survey.tile(column, row)
    if tile.kind != "floor":
        return -0.12
    # A narrow way and the ground under a thing are kept bare, so that they stand out.
    is_trodden = not tile.surface and (
        survey.is_passage(column, row) or survey.things_on(column, row)
    )
    growth = scheme.floor(tile.surface)[0].growth / 1000
    return min(growth, _TRODDEN) if is_trodden else growth
