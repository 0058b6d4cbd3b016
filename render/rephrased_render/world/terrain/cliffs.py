"""What the level stands on: vaults and crags that go down into the fog."""

from rephrased_render.world.modelling import scenery
from rephrased_render.world.modelling.batch import Paint, Pattern
from rephrased_render.world.noise import chance
from rephrased_render.world.projection import mix
from rephrased_render.world.terrain.site import DECK, FOG_DEPTH, Site
from rephrased_render.world.terrain.survey import SIDES, Survey

OUTSKIRTS = 8
"""How many tiles beyond the map there can be scenery."""


def build_vaults(site: Site) -> None:
    works, survey = site.works, site.works.survey
    top, bottom = survey.lowest - DECK, survey.lowest - FOG_DEPTH
    for east, north, degrees in (SIDES[0], SIDES[3]):
        if survey.top(site.column + east, site.row + north) is not None:
            continue
        side = site.facing(degrees)
        # The dark wall behind the vaults runs on into the next tile, to close an inside corner.
        away = 1 if east else -1
        beyond = survey.top(site.column + north, site.row + east) is not None
        backing = (1, 1 + beyond / 2, top - bottom)
        side.put(scenery.SIDE, (-0.5, away * beyond / 4, bottom), backing, works.hollow)
        side.put(scenery.FAINT_BOX, (0.32, 0, top - 0.16), (0.56, 1, 0.16), works.trim)
        is_first = (site.column if degrees else site.row) % 2 == 0
        vault = Paint(mix(works.palette.wall, works.palette.rock, 0.45), Pattern.MASONRY)
        size = (0.48, 1, top - 0.16 - bottom)
        side.put(scenery.HALF_VAULT, (0.25, 0, bottom), size, vault, degrees=0 if is_first else 180)


def build_outcrop(site: Site) -> None:
    """Put rock in the void, always too far down to be taken for somewhere to walk."""
    works, survey, column, row = site.works, site.works.survey, site.column, site.row
    if works.palette.is_plain:
        return
    luck = chance(survey.seed + 7, column, row)
    if is_near_land(survey, column, row, 1):
        if survey.mood(column, row, 2) > 0.5 and luck < 0.75:
            _crag(site, drop=1.3)
    elif is_near_land(survey, column, row, 2):
        if survey.mood(column, row, 2) > 0.55 and luck < 0.4:
            _crag(site, drop=2.8)
    elif luck < 0.012 and is_near_land(survey, column, row, OUTSKIRTS):
        _sunken_tower(site)


def is_near_land(survey: Survey, column: int, row: int, reach: int) -> bool:
    return any(survey.top(column + x * reach, row + y * reach) is not None for x, y, _ in SIDES)


def _crag(site: Site, drop: float) -> None:
    works, survey = site.works, site.works.survey
    dice = survey.dice(site.column, site.row)
    top, bottom = survey.lowest - drop - dice.uniform(0, 1.8), survey.lowest - FOG_DEPTH
    wide = dice.uniform(1.3, 2)
    turf = Paint(mix(works.palette.cover, works.palette.leaf, dice.uniform(0, 0.3)))
    mesh, size = dice.choice(scenery.CRAGS), (wide, wide, top - bottom)
    site.put(mesh, (0, 0, bottom), size, works.rock, turf, degrees=dice.uniform(0, 360))

    garden, at, fate = works.garden(dice), site.point((0, 0, top)), dice.random()
    room = survey.headroom(site.column, site.row) - 0.8 - top
    if survey.things_on(site.column, site.row):
        return
    if fate < 0.2 and room > 4.5:
        garden.tree(at, dice.uniform(3.4, 4.4))
    elif fate < 0.45 and room > 1.6:
        garden.cypress(at, min(room, dice.uniform(2.2, 4.6)))
    elif fate < 0.45 + works.palette.overgrowth * 0.6:
        garden.shrubs(at, dice.uniform(0.6, 0.9))


def _sunken_tower(site: Site) -> None:
    works, survey = site.works, site.works.survey
    dice = survey.dice(site.column, site.row)
    top, bottom = survey.lowest - dice.uniform(3.6, 5.2), survey.lowest - FOG_DEPTH
    site.put(scenery.BOX, (0, 0, bottom), (1.3, 1.3, top - bottom), works.masonry)
    site.put(scenery.CORNICE, (0, 0, top), (1.6, 1.6, 0.25), works.trim)
    site.put(scenery.DOME, (0, 0, top + 0.25), (1.35, 1.35, 1.5), works.accent, works.trim)
    for degrees in (0, 270):
        site.facing(degrees).put(scenery.NICHE, (0.65, 0, top - 1.3), (0.03, 0.5, 1), works.hollow)
