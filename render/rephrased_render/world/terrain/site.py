"""One tile being built on, and the batches that its pieces go into."""

import copy
import random

import attrs

from rephrased_render.world.modelling.batch import Batch, Paint, Pattern, place
from rephrased_render.world.modelling.mesh import Mesh
from rephrased_render.world.projection import Point, mix
from rephrased_render.world.terrain.flora import GARDENS
from rephrased_render.world.terrain.plants import Garden
from rephrased_render.world.terrain.survey import Survey
from rephrased_render.world.theming import Scheme
from rephrased_sim.content.schema.themes import STANDARD, Wall

DECK = 0.9
"""The thickness of the masonry under the lowest floor."""
FOG_DEPTH = 8.5
"""How far below the lowest floor all is lost in the sky."""


class Works:
    """The batches of one chunk, each drawn by its own shader, and the paints for them."""

    def __init__(self, survey: Survey, scheme: Scheme) -> None:
        self.survey, self.scheme = survey, scheme
        self.palette = palette = scheme.palette
        self.ground, self.stone, self.water, self.depths = Batch(), Batch(), Batch(), Batch()
        self.masonry = scheme.paint(scheme.wall(STANDARD), "wall")._replace(foot=0.16)
        self.plaster = Paint(palette.wall, foot=0.1)
        self.trim = Paint(palette.trim, foot=0.06)
        self.accent = Paint(palette.accent, foot=0.15)
        self.hollow = Paint(mix(palette.rock, palette.ink, 0.55))
        self.rock = Paint(palette.rock, foot=0.2)
        self.shaft = self.trim
        self.cover = Paint(palette.cover)
        self.open_water = Paint(palette.water, Pattern.RIPPLES)
        self.bottom = survey.sea_level if scheme.is_flooded else survey.lowest - FOG_DEPTH
        """Where what stands in the void is lost to sight."""
        self.plinth = Paint(mix(palette.wall, palette.rock, 0.2))

    def garden(self, dice: random.Random, *, is_deep: bool = False) -> Garden:
        batch = self.depths if is_deep else self.stone
        return GARDENS[self.scheme.theme.plants](batch, self.palette, dice)

    def for_wall(self, wall: Wall) -> "Works":
        """Return works with the same batches, and with a wall's own paint if it has any."""
        if wall.name == STANDARD or not (wall.colour or wall.mix or wall.pattern or wall.texture):
            return self
        works, paint = copy.copy(self), self.scheme.paint(wall, "wall")._replace(foot=0.16)
        if wall.shape in ("tree", "hedge"):
            leaf = paint.colour
            works.palette = attrs.evolve(self.palette, leaf=leaf, cover=leaf, blossom=leaf)
        else:
            works.masonry = works.plaster = works.rock = works.shaft = works.plinth = paint
        return works


@attrs.frozen
class Site:
    works: Works
    column: int
    row: int
    degrees: int = 0
    """Which way its pieces face. Their offsets and sizes turn with it."""

    def facing(self, degrees: int) -> "Site":
        return Site(self.works, self.column, self.row, degrees)

    def point(self, at: Point) -> Point:
        x, y, z = at
        for _ in range(self.degrees // 90 % 4):
            x, y = -y, x
        return self.column + x, self.row + y, z

    def put(self, mesh: Mesh, at: Point, size: Point, *paints: Paint, degrees: float = 0) -> None:
        is_deep = at[2] + size[2] <= self.works.survey.lowest - DECK + 0.01
        batch = self.works.depths if is_deep else self.works.stone
        batch.add(mesh, place(self.point(at), size, self.degrees + degrees), *paints)
