"""The styles of walls and towers. Each piece keeps within the room that the survey gives it."""

from rephrased_render.world.modelling import landforms, scenery
from rephrased_render.world.modelling.batch import Paint
from rephrased_render.world.modelling.mesh import Mesh
from rephrased_render.world.projection import mix
from rephrased_render.world.terrain.walls import ARCADE, THICK, Builder
from rephrased_sim.content.schema.themes import Architecture


class _Style(Builder):
    def layer(self, mesh: Mesh, up: float, wide: float, high: float, *paints: Paint) -> float:
        """Put something in the middle of the tile, and return how far up its top is."""
        self.site.put(mesh, (0, 0, self.foot + up), (wide, wide, high), *paints)
        return up + high

    def windows(self, out: float, up: float, wide: float, high: float, paint: Paint) -> None:
        for degrees in (0, 270):
            at = (out, 0, self.foot + up)
            self.site.facing(degrees).put(scenery.NICHE, at, (0.04, wide, high), paint)


class _Harbour(_Style):
    """Whitewashed houses, quays with bollards, and striped lighthouses."""

    def arcade(self, is_whole: bool) -> None:
        self.curtain()

    def curtain(self) -> None:
        works, face = self.works, self.face
        high = self.dice.choice((1.5, 1.9, 2.25))
        self.block(0.9, 1, high)
        if self.dice.random() < 0.6:
            face.put(landforms.GABLE, (0, 0, self.foot + high), (1.04, 1.08, 0.5), works.accent)
        else:
            self.coping(0.98, 1, high, 0.08)
            self.layer(landforms.CUPOLA, high + 0.08, 0.72, 0.42, works.accent)
        if (face.column + face.row) % 2:
            face.put(scenery.NICHE, (0.46, 0, self.foot), (0.04, 0.44, 1), works.accent)
        for along in (-0.2, 0.2) if high > 1.6 else ():
            at = (0.46, along, self.foot + high - 0.6)
            face.put(scenery.FAINT_BOX, at, (0.04, 0.2, 0.32), works.hollow)

    def balustrade(self, has_post: bool) -> None:
        self.block(0.4, 1, 0.22)
        if has_post:
            self.layer(landforms.BOLLARD, 0.22, 0.3, 0.32, self.works.accent)

    def post(self) -> None:
        if self.room > 1.6:
            self.block(0.84, 0.84, 1.1)
            self.windows(0.42, 0.3, 0.3, 0.55, self.works.hollow)
            self.layer(landforms.CUPOLA, 1.1, 0.8, 0.5, self.works.accent)
        else:
            self.layer(landforms.BOLLARD, 0, 0.56, 0.55, self.works.accent)

    def tower(self) -> None:
        works, up = self.works, 0.0
        band = (min(self.room - 1.3, self.dice.uniform(2.4, 3.8))) / 5
        for index in range(5):
            paint = works.accent if index % 2 else works.plaster
            up = self.layer(landforms.DRUM, up, 1.08 - 0.06 * index, band, paint)
        up = self.layer(landforms.DRUM, up, 1.16, 0.12, works.trim)
        up = self.layer(landforms.DRUM, up, 0.56, 0.5, works.hollow)
        self.layer(landforms.CONE, up, 0.9, 0.6, works.accent)

    def column(self) -> None:
        """A mooring pole."""
        band, up = 0.42 if self.slender_room > 2.2 else 0.14, 0.0
        for index in range(5):
            paint = self.works.accent if index % 2 else self.works.shaft
            up = self.layer(landforms.DRUM, up, 0.3, band, paint)
        self.layer(landforms.CUPOLA, up, 0.38, 0.12, self.works.accent)


class _Temple(_Style):
    """Posts and lintels under heavy eaves, stone lanterns, and pagodas."""

    def arcade(self, is_whole: bool) -> None:
        self.block(0.5, 0.4, 1.9, along=-0.3)
        self.block(0.56, 0.66, 0.22, 1.68, -0.17)
        self.block(0.4, 1, 0.3)
        if is_whole:
            self.eaves(1.9)
        self.overgrow(self.foot + 1.9, 1.5)

    def curtain(self) -> None:
        self.block(THICK, 1, 1.9)
        at = (THICK / 2 + 0.02, 0, self.foot + 0.5)
        self.face.put(scenery.FAINT_BOX, at, (0.04, 0.4, 0.9), self.works.hollow)
        self.eaves(1.9)
        self.overgrow(self.foot + 1.9, 1.5)

    def eaves(self, up: float) -> None:
        self.coping(0.7, 1, up)
        at = (0, 0, self.foot + up + 0.12)
        self.site.put(landforms.GABLE, at, (1, 1.15, 0.5), self.works.accent, degrees=90)

    def balustrade(self, has_post: bool) -> None:
        self.block(0.5, 0.92, 0.3)
        at, size = (0, 0, self.foot + 0.3), (0.54, self.dice.uniform(0.4, 0.9), 0.07)
        self.site.put(scenery.FAINT_BOX, at, size, self.works.cover)

    def post(self) -> None:
        self.lantern(min(self.room + 0.15, 1.5))

    def column(self) -> None:
        self.lantern(2.1 if self.slender_room > 2.2 else 0.8)

    def lantern(self, high: float) -> None:
        works = self.works
        up = self.layer(scenery.BOX, 0, 0.32, high - 0.56, works.shaft)
        self.windows(0.22, up + 0.04, 0.2, 0.2, works.hollow)
        up = self.layer(scenery.BOX, up, 0.44, 0.28, works.shaft)
        self.layer(scenery.SPIRE, up, 0.72, 0.28, works.accent)

    def tower(self) -> None:
        works, up, wide = self.works, 0.0, 0.96
        for high in (1.2, 0.55, 0.5)[: self.dice.choice((2, 3, 3))]:
            self.block(wide, wide, high, up)
            self.windows(wide / 2, up + 0.08, wide * 0.36, high * 0.65, works.hollow)
            up = self.layer(landforms.PAGODA_ROOF, up + high, wide + 0.55, 0.42, works.accent) - 0.1
            wide -= 0.18
        self.layer(scenery.SPIRE, up, 0.4, 0.8, works.trim)
        self.overgrow(self.foot + 1.2, 1.1)


class _Hewn(_Style):
    """Living rock: columns of basalt, stalagmites, and obelisks cut from them."""

    def basalt(self, most: float) -> None:
        works, dice = self.works, self.dice
        for x, y, share in (
            (-0.2, 0.24, 1),
            (-0.2, -0.24, 0.85),
            (0.2, 0.2, 0.6),
            (0.2, -0.24, 0.4),
        ):
            colour = mix(works.plaster.colour, works.rock.colour, dice.random() * 0.7)
            size = (0.58, 0.58, most * share * dice.uniform(0.75, 1))
            self.face.put(
                landforms.PRISM, (x, y, self.foot), size, Paint(colour, foot=0.35), Paint(colour)
            )

    def arcade(self, is_whole: bool) -> None:
        self.curtain()

    def curtain(self) -> None:
        self.basalt(min(self.room, self.dice.uniform(2.2, 3.8)))

    def balustrade(self, has_post: bool) -> None:
        self.basalt(0.5)

    def tumble(self, most: float) -> None:
        if self.dice.random() < 0.35:
            self.garden.shrubs(self.centre, min(1.3, most + 0.25))
        else:
            self.basalt(most)

    def post(self) -> None:
        spike = self.dice.choice(landforms.SPIKES)
        self.layer(spike, 0, 0.9, min(self.room + 0.1, 2.2), self.works.plaster)

    def tower(self) -> None:
        self.basalt(2.2)
        if self.dice.random() < 0.5:
            self.garden.tree(self.centre, self.dice.uniform(4.2, 5.4))
        else:
            self.layer(self.dice.choice(landforms.SPIKES), 0, 1.2, 4.5, self.works.plaster)

    def column(self) -> None:
        high = 1.8 if self.slender_room > 2.2 else 0.45
        up = self.layer(landforms.PRISM, 0, 0.44, high, self.works.shaft)
        self.layer(landforms.PRISM, up - 0.22, 0.5, 0.08, self.works.accent)
        self.layer(landforms.CONE, up, 0.44, 0.35, self.works.accent)


class _Citadel(_Style):
    """Battlements under snow, and round turrets."""

    def merlons(self, thick: float, up: float, high: float) -> None:
        for along in (-0.25, 0.25):
            self.block(thick, 0.3, high, up, along)
            at = (0, along, self.foot + up + high)
            self.site.put(scenery.FAINT_BOX, at, (thick + 0.04, 0.34, 0.07), self.works.cover)

    def arcade(self, is_whole: bool) -> None:
        self.curtain()

    def curtain(self) -> None:
        face, top = self.face, ARCADE - 0.4
        self.block(THICK, 1, top)
        self.coping(THICK + 0.2, 1, top)
        self.merlons(THICK + 0.14, top + 0.12, 0.36)
        at = (THICK / 2 + 0.03, 0, self.foot + 0.7)
        if (face.column + face.row) % 3:
            face.put(scenery.NICHE, at, (0.03, 0.14, 0.8), self.works.hollow)
            edge = (face.point((0.36, along, self.foot + top)) for along in (-0.5, 0.5))
            self.garden.ivy(next(edge), next(edge), 1.2)
        else:
            face.put(scenery.BANNER, at, (0.05, 0.56, 1.35), self.works.accent, self.works.trim)

    def balustrade(self, has_post: bool) -> None:
        self.block(0.4, 1, 0.2)
        self.merlons(0.4, 0.2, 0.23)

    def post(self) -> None:
        high = min(self.room - 0.3, 1.3)
        self.layer(landforms.DRUM, 0, 0.76, high, self.works.masonry)
        self.layer(landforms.CONE, high, 0.9, min(high + 0.2, 0.45), self.works.cover)

    def tower(self) -> None:
        works, high = self.works, min(self.room - 2, self.dice.uniform(2.4, 3.8))
        self.layer(landforms.DRUM, 0, 1.02, high, works.masonry)
        self.windows(0.49, high - 1, 0.16, 0.65, works.hollow)
        up = self.layer(landforms.DRUM, high, 1.24, 0.4, works.trim)
        self.layer(landforms.CONE, up, 1.36, 1.55, works.accent)
        self.layer(landforms.CONE, up + 0.64, 0.68, 0.95, works.cover)

    def rock(self) -> None:
        high = min(self.room + 0.1, self.dice.uniform(0.7, 2))
        self.layer(self.dice.choice(scenery.ROCKS), 0, 1.1, high * 0.8, self.works.rock)
        self.layer(self.dice.choice(scenery.BUSHES), high * 0.6, 0.9, high * 0.4, self.works.cover)


BUILDERS: dict[Architecture, type[Builder]] = {
    "arcades": Builder,
    "harbour": _Harbour,
    "temple": _Temple,
    "hewn": _Hewn,
    "citadel": _Citadel,
}
