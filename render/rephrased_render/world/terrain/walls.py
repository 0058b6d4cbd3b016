"""Turns wall tiles into ruins: tall at the back of a room, and low where they would hide it."""

from collections.abc import Callable

from rephrased_render.world.modelling import scenery
from rephrased_render.world.modelling.batch import place
from rephrased_render.world.terrain.site import Site
from rephrased_render.world.terrain.survey import LOW_WALL, Survey
from rephrased_sim.content.schema.themes import WallShape

ARCADE = 2.5
_TOWER = 4.6
THICK = 0.56


def _run(survey: Survey, column: int, row: int) -> int | None:
    """Return the way that a straight stretch of wall faces. A corner or an end has none."""
    east, north, west, south = (
        survey.is_wall(column + x, row + y) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
    )
    if north and south and not east:
        return 0
    if east and west and not south:
        return 90
    return None


def _is_in_mass(survey: Survey, column: int, row: int) -> bool:
    return all(survey.is_wall(column + x, row + y) for x, y in ((1, 0), (0, -1), (1, -1)))


class Builder:
    """Builds one tile of arcades and domed towers. Other architectures replace its pieces."""

    def __init__(self, site: Site, foot: float) -> None:
        self.site, self.foot = site, foot
        self.works, self.survey = site.works, site.works.survey
        self.dice = self.survey.dice(site.column, site.row)
        self.garden = self.works.garden(self.dice)
        self.room = max(LOW_WALL, self.survey.headroom(site.column, site.row) - foot)
        self.slender_room = self.survey.headroom(site.column, site.row, is_slender=True) - foot
        self.centre = site.point((0, 0, foot))

    def build(self, shape: WallShape) -> None:
        works, survey, column, row = self.works, self.survey, self.site.column, self.site.row
        works.ground.add(scenery.TOP, place(self.site.point((0, 0, self.foot - 1))), works.plinth)
        if asked_for := SHAPES.get(shape):
            asked_for(self)
        elif survey.things_on(column, row):
            self.block(0.94, 0.94, 0.25)
        elif any(survey.is_passage(column + x, row + y) for x, y in ((-1, 0), (0, 1), (-1, 1))):
            self.footings()  # Anything more would hide the way through.
        elif (run := _run(survey, column, row)) is not None:
            self.stretch(run)
        elif _is_in_mass(survey, column, row):
            self.wilderness()
        else:
            self.pier()

    @property
    def face(self) -> Site:
        """The site, turned so that its east is the side of the stretch that the camera sees."""
        return self.site.facing(270 if self.site.degrees % 180 else 0)

    def block(
        self, thick: float, wide: float, high: float, up: float = 0, along: float = 0
    ) -> None:
        at = (0, along, self.foot + up)
        self.site.put(scenery.BOX, at, (thick, wide, high), self.works.masonry)

    def coping(self, thick: float, wide: float, up: float, high: float = 0.12) -> None:
        self.site.put(
            scenery.FAINT_BOX, (0, 0, self.foot + up), (thick, wide, high), self.works.trim
        )

    def stretch(self, degrees: int) -> None:
        """Build half of a bay. Its two tiles agree, since both ask about the same places."""
        survey, column, row = self.survey, self.site.column, self.site.row
        is_first = (column if degrees else row) % 2 == 0
        step = 1 if is_first else -1
        other = (column + step, row) if degrees else (column, row + step)
        # The site's own north points at the other half.
        self.site = self.site.facing(degrees + 180 * (is_first == bool(degrees)))
        first = (column, row) if is_first else other
        ruin = survey.mood(*first, 1) + self.works.palette.decay - 0.5
        is_paired = (
            survey.is_wall(*other)
            and _run(survey, *other) == degrees
            and survey.top(*other) == self.foot
            and self.works.scheme.wall(survey.tile(*other).surface).shape == "ruin"
            and not survey.things_on(*other)
        )
        is_tall = self.room >= ARCADE + 0.3
        if is_tall and is_paired and survey.headroom(*other) - self.foot >= ARCADE + 0.3:
            if ruin < 0.62 or (ruin < 0.74 and is_first):
                self.arcade(is_whole=ruin < 0.62)
            else:
                self.tumble(2)
        elif is_tall and ruin < 0.7:
            self.curtain()
        elif ruin < 0.5:
            self.balustrade(has_post=is_first)
        else:
            self.tumble(min(self.room, 1.3))

    def arcade(self, is_whole: bool) -> None:
        site, works, top = self.site, self.works, self.foot + ARCADE
        site.put(scenery.HALF_ARCH, (0, 0, self.foot), (THICK, 1, ARCADE), works.masonry)
        impost = (0, -0.37, self.foot + ARCADE * 0.52)
        site.put(scenery.FAINT_BOX, impost, (THICK + 0.12, 0.32, 0.11), works.trim)
        site.put(scenery.FAINT_BOX, (0, 0.12, self.foot), (0.24, 0.76, 0.36), works.plaster)
        if is_whole:
            site.put(scenery.FAINT_BOX, (0, 0, top), (THICK + 0.06, 1, 0.12), works.accent)
            self.coping(THICK + 0.24, 1, ARCADE + 0.12, 0.14)
        self.overgrow(top + 0.26 * is_whole, 1.5)

    def footings(self) -> None:
        for along in (-0.24, 0.24):
            at, size = (0.12, along, self.foot), (0.42, 0.42, self.dice.uniform(0.14, 0.26))
            self.site.put(
                scenery.BOX, at, size, self.works.plaster, degrees=self.dice.uniform(-12, 12)
            )

    def curtain(self) -> None:
        self.block(THICK, 1, ARCADE)
        self.coping(THICK + 0.24, 1, ARCADE, 0.26)
        face = self.face
        at = (THICK / 2 + 0.03, 0, self.foot + 0.7)
        if (face.column + face.row) % 2:
            face.put(scenery.BANNER, at, (0.05, 0.56, 1.65), self.works.accent, self.works.trim)
        else:
            face.put(scenery.NICHE, at, (0.03, 0.3, 1.3), self.works.hollow)

    def balustrade(self, has_post: bool) -> None:
        site, works = self.site, self.works
        for along in (-0.33, 0, 0.33):
            site.put(scenery.BALUSTER, (0, along, self.foot), (0.19, 0.19, 0.38), works.plaster)
        self.coping(0.3, 1, 0.38, 0.1)
        if has_post:
            site.put(scenery.BOX, (0, -0.5, self.foot), (0.4, 0.34, 0.58), works.trim)

    def tumble(self, most: float) -> None:
        """Lay what is left of a wall: courses that get shorter, and what has taken root there."""
        dice, works = self.dice, self.works
        fate = dice.random()
        if fate < 0.13 and self.slender_room > 2.2:
            self.column()
        elif fate < 0.26:
            size = (0.62, 0.62, min(most + 0.2, dice.uniform(0.6, 1.3)))
            self.site.put(dice.choice(scenery.STUMPS), (0, 0, self.foot), size, works.trim)
        elif fate < 0.26 + works.palette.overgrowth * 0.45:
            self.garden.shrubs(self.centre, min(0.85, most + 0.25))
        else:
            wide, up, side = 1.0, 0.0, dice.choice((-1, 1))
            while wide > 0.3 and up + 0.2 < most:
                high = min(most - up, dice.choice((0.3, 0.3, 0.6)))
                self.block(THICK, wide, high, up, side * (1 - wide) / 2)
                wide, up = wide - dice.uniform(0.15, 0.45), up + high
            at, size = (0.3, dice.uniform(-0.3, 0.3), self.foot), (0.3, 0.36, 0.2)
            self.site.put(dice.choice(scenery.ROCKS), at, size, works.trim)
        self.garden.tuft(self.site.point((-0.38, dice.uniform(-0.3, 0.3), self.foot)))

    def overgrow(self, top: float, length: float) -> None:
        if self.dice.random() < self.works.palette.overgrowth * 0.6:
            face = self.face
            self.garden.bush(face.point((0.1, 0, top - 0.1)), self.dice.uniform(0.55, 0.8))
            self.garden.ivy(face.point((0.36, -0.4, top)), face.point((0.36, 0.4, top)), length)

    def pier(self) -> None:
        if self.room >= _TOWER:
            self.tower()
        else:
            self.post()

    def post(self) -> None:
        site, works = self.site, self.works
        if self.room < 1.3:
            # A low, flat top would be taken for floor.
            self.block(0.6, 0.6, 0.3)
            site.put(scenery.SPIRE, (0, 0, self.foot + 0.3), (0.72, 0.72, 0.36), works.trim)
            return
        high = min(self.room - 0.7, 1.4)
        top = self.foot + high
        self.block(0.7, 0.7, high)
        site.put(scenery.CORNICE, (0, 0, top), (0.86, 0.86, 0.14), works.trim)
        site.put(scenery.URN, (0, 0, top + 0.14), (0.42, 0.42, 0.44), works.accent, works.hollow)
        self.garden.tuft(site.point((0, 0, top + 0.56)), 0.35)

    def tower(self) -> None:
        site, works, dice = self.site, self.works, self.dice
        high = min(self.room - 1.4, dice.uniform(3.2, 4.2))
        top = self.foot + high
        self.block(0.94, 0.94, high)
        self.coping(1.04, 1.04, high - 1.35, 0.1)
        for degrees in (0, 270):
            site.facing(degrees).put(
                scenery.NICHE, (0.47, 0, top - 1.05), (0.03, 0.36, 0.8), works.hollow
            )
        site.put(scenery.CORNICE, (0, 0, top), (1.24, 1.24, 0.24), works.trim)
        if dice.random() < works.palette.decay * 0.4:
            self.garden.shrubs(site.point((0, 0, top + 0.2)), 0.9)
        else:
            roof = scenery.DOME if dice.random() < 0.75 else scenery.SPIRE
            site.put(roof, (0, 0, top + 0.24), (1.06, 1.06, 1.25), works.accent, works.trim)

    def column(self) -> None:
        is_whole = self.slender_room > 2.2
        mesh = scenery.COLUMN if is_whole else self.dice.choice(scenery.STUMPS)
        size = (0.58, 0.58, 2.2 if is_whole else 0.8)
        self.site.put(mesh, (0, 0, self.foot), size, self.works.shaft)

    def solid(self) -> None:
        self.block(1, 1, min(self.room, ARCADE))
        self.coping(1, 1, min(self.room, ARCADE), 0.06)

    def tree(self) -> None:
        if self.room > 2.6:
            self.garden.tree(self.centre, min(self.room, self.dice.uniform(2.6, 3.4)))
        elif self.slender_room > 1.8:
            self.garden.cypress(self.centre, self.dice.uniform(1.5, 1.8))
        else:
            self.hedge()

    def hedge(self) -> None:
        self.garden.shrubs(self.centre, min(1.05, self.room + 0.35))

    def rock(self) -> None:
        size = (1.1, 1.1, min(self.room + 0.1, self.dice.uniform(0.7, 2)))
        mesh, degrees = self.dice.choice(scenery.ROCKS), self.dice.uniform(0, 360)
        self.site.put(mesh, (0, 0, self.foot), size, self.works.rock, degrees=degrees)

    def wilderness(self) -> None:
        fate = self.dice.random()
        if fate < 0.07:
            self.tree()
        elif fate < 0.16 and self.room > 2:
            self.garden.cypress(self.centre, min(self.room, self.dice.uniform(2, 3.6)))
        elif fate < 0.16 + self.works.palette.overgrowth * 0.5:
            self.hedge()
        elif fate > 0.88:
            self.rock()
        elif fate > 0.62:
            self.block(1, 1, min(self.room, self.dice.choice((0.3, 0.6, 0.9))))


SHAPES: dict[WallShape, Callable[[Builder], None]] = {
    "block": lambda builder: builder.solid(),
    "column": lambda builder: builder.column(),
    "tree": lambda builder: builder.tree(),
    "hedge": lambda builder: builder.hedge(),
    "rock": lambda builder: builder.rock(),
    "tower": lambda builder: builder.pier(),
}
"""A ruin is left out: it takes its shape from the tiles around it."""
