"""Floors, stairs and water, and the faces between one height and the next."""

from rephrased_render.world.modelling import scenery
from rephrased_render.world.modelling.batch import Paint, place
from rephrased_render.world.terrain.site import DECK, Site
from rephrased_render.world.terrain.survey import SIDES

_STAIR_ANGLES = {">": 0, "^": 90, "<": 180, "v": 270}
_TREADS = 3
_KERB = 0.14


def build_floor(site: Site, top: float, cover: float) -> None:
    works, palette = site.works, site.works.palette
    tile = works.survey.tile(site.column, site.row)
    if tile.kind == "stairs":
        _stairs(site.facing(_STAIR_ANGLES[tile.symbol]), top)
        return
    floor, paint = works.scheme.floor(tile.surface)
    works.ground.add(scenery.TOP, place(site.point((0, 0, top - 1))), paint)
    if floor.litter and not palette.is_plain and not works.survey.things_on(site.column, site.row):
        _litter(site, top, cover)


def build_water(site: Site, level: float) -> None:
    works, survey = site.works, site.works.survey
    is_open = works.scheme.is_flooded and level <= survey.sea_level
    paint = works.open_water if is_open else Paint(works.palette.water)
    works.water.add(scenery.TOP, place(site.point((0, 0, level - 1))), paint)
    for east, north, degrees in SIDES:
        if survey.top(site.column + east, site.row + north) is None and level > works.bottom:
            fall = place(site.point((0, 0, works.bottom)), (1, 1, level - works.bottom), degrees)
            works.water.add(scenery.SIDE, fall, paint)
    dice = survey.dice(site.column, site.row)
    if dice.random() < works.palette.overgrowth * 0.6:
        works.garden(dice).lilies(site.point((0, 0, level)))


def build_edges(site: Site, top: float) -> None:
    """Face each side that stands above its neighbour, and ink where it starts and ends."""
    works, survey = site.works, site.works.survey
    is_wall = survey.is_wall(site.column, site.row)
    for east, north, degrees in SIDES:
        below, side = survey.top(site.column + east, site.row + north), site.facing(degrees)
        if survey.tile(site.column + east, site.row + north).kind == "stairs" and below is not None:
            below -= 0.3  # Its first tread is lower than its middle.
        if below is None and works.scheme.is_flooded:
            is_dry = survey.is_basin(site.column + east, site.row + north)
            below = None if is_dry else survey.sea_level
        bottom = survey.lowest - DECK if below is None else below
        if bottom >= top:
            continue
        kerb = min(_KERB, top - bottom)
        side.put(scenery.SIDE, (0, 0, top - kerb), (1, 1, kerb), works.trim)
        if top - kerb > bottom:
            side.put(scenery.SIDE, (0, 0, bottom), (1, 1, top - kerb - bottom), works.masonry)
        is_seen = degrees in (0, 270)
        for height, strength in ((top, 0.6 if is_seen else 1), (bottom, 0.8 * is_seen)):
            if strength:
                start, end = side.point((0.5, -0.5, height)), side.point((0.5, 0.5, height))
                works.stone.rule(start, end, works.palette.wall, strength)
        if is_seen and top - bottom > 0.9:
            _adorn(side, top, bottom, is_wall)


def _adorn(side: Site, top: float, bottom: float, is_wall: bool) -> None:
    works = side.works
    dice = works.survey.dice(side.column, side.row, side.degrees + 1)
    if dice.random() < works.palette.overgrowth * 0.5:
        edge = side.point((0.5, -0.4, top)), side.point((0.5, 0.4, top))
        works.garden(dice).ivy(*edge, min(top - bottom, 1.6))
    elif not is_wall and top - bottom > 1.7 and (side.column + side.row) % 2:
        side.put(scenery.NICHE, (0.5, 0, top - 1.45), (0.03, 0.42, 0.95), works.hollow)


def _stairs(site: Site, top: float) -> None:
    works, survey = site.works, site.works.survey
    x, y, _ = site.point((1, 0, 0))
    rise = (survey.floor(round(x), round(y)) or 0) - top
    paint = Paint(works.palette.floor if works.palette.is_plain else works.palette.trim, foot=0.3)
    for tread in range(_TREADS):
        along = (tread + 0.5) / _TREADS - 0.5
        at, size = (along, 0, top + rise * along - 0.5), (1 / _TREADS, 1, 0.5)
        site.put(scenery.FAINT_BOX, at, size, paint)
    side = (0.99, 0.99, top - 0.5 - survey.lowest + DECK)
    site.put(scenery.FAINT_BOX, (0, 0, survey.lowest - DECK), side, works.masonry)


def _litter(site: Site, top: float, cover: float) -> None:
    """Strew only what is plainly too small to stand in the way."""
    works = site.works
    dice = works.survey.dice(site.column, site.row)
    garden = works.garden(dice)

    def spot() -> tuple[float, float, float]:
        return site.point((dice.uniform(-0.35, 0.35), dice.uniform(-0.35, 0.35), top))

    if cover > 0.52:
        for _ in range(dice.randint(0, 2)):
            garden.tuft(spot())
        if dice.random() < 0.25:
            garden.flowers(spot(), height=0.03)
    elif dice.random() < works.palette.decay * 0.1:
        for size in (0.2, 0.12):
            placement = place(spot(), (size, size * 1.3, size * 0.5), dice.uniform(0, 360))
            works.stone.add(dice.choice(scenery.ROCKS), placement, works.plaster)
