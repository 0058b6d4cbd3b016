"""What lies round and under the rooms. Nothing in it may look like somewhere to walk."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rephrased_render.world.modelling import landforms, scenery
from rephrased_render.world.modelling.batch import Paint, place
from rephrased_render.world.projection import mix
from rephrased_render.world.terrain.cliffs import build_outcrop, build_vaults, is_near_land
from rephrased_render.world.terrain.site import DECK, Site
from rephrased_render.world.terrain.survey import SIDES
from rephrased_sim.content.schema.themes import Surround
from rephrased_sim.engine.space.geometry import DIRECTIONS

_FARTHEST = 6


def _dice(site: Site) -> random.Random:
    return site.works.survey.dice(site.column, site.row)


def _distance(site: Site) -> int | None:
    """Return how many tiles off the nearest land is, if it is near enough for scenery."""
    survey, reaches = site.works.survey, range(1, _FARTHEST + 1)
    return next((far for far in reaches if is_near_land(survey, site.column, site.row, far)), None)


def _room(site: Site, foot: float) -> float:
    """Return how tall something wide may stand here. Within the map, it would be in the way."""
    survey, column, row = site.works.survey, site.column, site.row
    if 0 <= column < survey.tiles.width and 0 <= row < survey.tiles.depth:
        return 0
    if any(survey.is_occupied(column + x, row + y) for x, y in ((0, 0), *DIRECTIONS)):
        return 0
    return min(survey.headroom(column + aside, row + aside) for aside in (-1, 0, 1)) - 0.8 - foot


def _open_sides(site: Site) -> Iterator[Site]:
    """Yield the site, facing each way in which the camera sees it stand over the void."""
    for east, north, degrees in (SIDES[0], SIDES[3]):
        if site.works.survey.top(site.column + east, site.row + north) is None:
            yield site.facing(degrees)


def _woods(site: Site) -> None:
    """The crowns of trees, well below the terraces."""
    works, palette, dice, far = site.works, site.works.palette, _dice(site), _distance(site)
    if far not in (1, 2) or dice.random() > 0.36 or works.survey.things_on(site.column, site.row):
        return
    top = works.survey.lowest - dice.uniform(1, 2.6)
    garden, size = works.garden(dice, is_deep=True), dice.uniform(1.6, 2.2)
    if dice.random() < 0.2:
        garden.cypress(site.point((0, 0, top - 3.6)), 4)
    else:
        green = mix(palette.leaf, palette.cover, dice.uniform(0, 0.7))
        colour = palette.blossom if dice.random() < 0.22 else green
        for aside, down, share in ((0, 0, 0.75), (-0.3, 0.3, 0.6), (0.3, 0.36, 0.6)):
            foot = site.point(
                (aside * size, aside * size * 0.4, top - (down + share * 0.78) * size)
            )
            garden.bush(foot, size * share, colour)


def _shallows(site: Site) -> None:
    """Lay the water that laps the land. Further out, the backdrop has it."""
    works, survey, column, row = site.works, site.works.survey, site.column, site.row
    is_near = any(survey.is_occupied(column + x, row + y) for x, y in ((0, 0), *DIRECTIONS))
    if is_near and not survey.is_basin(column, row):
        at = place(site.point((0, 0, survey.sea_level - 1)))
        works.water.add(scenery.TOP, at, works.open_water)


def _ring(site: Site, wide: float, paleness: float) -> None:
    """Mark where something meets the water."""
    palette = site.works.palette
    paint = Paint(mix(palette.water, palette.trim, paleness))
    site.put(landforms.DISC, (0, 0, site.works.bottom), (wide, wide, 0.02), paint)


def _is_offshore(site: Site) -> bool:
    """Behind a room, what stood in the water could seem to stand above the horizon."""
    tiles = site.works.survey.tiles
    is_behind = site.row - site.column > (tiles.depth - tiles.width) / 2 + 4
    return not is_behind and _distance(site) is not None


def _sea(site: Site) -> None:
    _shallows(site)
    works, dice = site.works, _dice(site)
    if dice.random() > 0.075 or not _is_offshore(site) or (room := _room(site, works.bottom)) < 0.4:
        return
    high = min(room, dice.choice((0.5, 0.8, 1.6, 2.8, 4.2)))
    wide = 0.7 + 0.26 * high
    _ring(site, wide + 0.45, 0.65)
    for x, y, share in ((0, 0, 1), (wide * 0.45, -wide * 0.3, 0.35)):
        size = (wide * share**0.6, wide * share**0.6, high * share)
        stack = dice.choice(landforms.STACKS)
        site.put(stack, (x, y, works.bottom), size, works.rock, works.cover, degrees=high * 97)


def _swamp(site: Site) -> None:
    _shallows(site)
    works, dice = site.works, _dice(site)
    fate, at, garden = dice.random(), site.point((0, 0, works.bottom)), works.garden(dice)
    if fate > 0.3 or not _is_offshore(site) or (room := _room(site, works.bottom)) < 0.4:
        return
    if fate < 0.05 and room > 3:
        _ring(site, 1.9, 0.14)
        garden.tree(at, min(room, dice.uniform(3.6, 5.6)))
    elif fate < 0.075 and room > 1.4:
        _ring(site, 1.1, 0.14)
        garden.cypress(at, min(room, dice.uniform(1.8, 3.4)))
    elif fate < 0.17:
        garden.tuft(at, 0.7)
        garden.tuft(site.point((0.25, 0.1, works.bottom)), 0.5)
    else:
        garden.lilies(at)


def _rock_face(site: Site) -> None:
    works, dice = site.works, _dice(site)
    top = works.survey.lowest - DECK
    for side in _open_sides(site):
        side.put(scenery.SIDE, (-0.2, 0, works.bottom), (1, 1.4, top - works.bottom), works.hollow)
        length = dice.uniform(1.2, 5)
        paint = Paint(mix(works.palette.rock, works.palette.wall, dice.random() * 0.6), foot=0.3)
        side.put(landforms.PRISM, (0.05, 0, top - length), (1, 1, length), paint)


def _cavern(site: Site) -> None:
    works, dice, far = site.works, _dice(site), _distance(site)
    if far is None or dice.random() > 0.16 / far**0.5:
        return
    if works.survey.things_on(site.column, site.row):
        return
    top = works.survey.lowest - dice.uniform(1.4, 3.6)
    if dice.random() < 0.3:
        works.garden(dice, is_deep=True).tree(site.point((0, 0, top - 2.6)), 3.2)
        top -= 1.6
    size = (2, 2, top - works.bottom)
    site.put(dice.choice(landforms.SPIKES), (0, 0, works.bottom), size, works.rock)


def _tower_wall(site: Site) -> None:
    works = site.works
    top = works.survey.lowest - DECK
    for side in _open_sides(site):
        wall = works.masonry._replace(foot=0.5)
        side.put(scenery.SIDE, (0, 0, works.bottom), (1, 1, top - works.bottom), wall)
        side.put(scenery.FAINT_BOX, (0.5, 0, top - 0.18), (0.2, 1, 0.18), works.trim)
        if (site.column + site.row) % 3:
            side.put(scenery.NICHE, (0.5, 0, top - 2), (0.03, 0.24, 1.1), works.hollow)
        else:
            size = (0.6, 0.5, top - 0.4 - works.bottom)
            side.put(landforms.BUTTRESS, (0.55, 0, works.bottom), size, wall)


class Surroundings(NamedTuple):
    build_void: Callable[[Site], None] | None
    build_foundations: Callable[[Site], None] | None = None
    """Under water, there are none to see."""


SURROUNDS: dict[Surround, Surroundings] = {
    "clouds": Surroundings(build_outcrop, build_vaults),
    "woods": Surroundings(_woods, build_vaults),
    "sea": Surroundings(_sea),
    "swamp": Surroundings(_swamp),
    "cavern": Surroundings(_cavern, _rock_face),
    "snow": Surroundings(None, _tower_wall),
}
