"""What grows in place of the orchard's trees, bushes and ivy, within the same heights."""

from rephrased_render.world.modelling import landforms, scenery
from rephrased_render.world.modelling.batch import Paint, place
from rephrased_render.world.modelling.mesh import Mesh
from rephrased_render.world.projection import Point, mix, raised, shifted
from rephrased_render.world.terrain.plants import Garden
from rephrased_sim.content.schema.themes import Plants


class _Wild(Garden):
    def _put(self, mesh: Mesh, at: Point, wide: float, high: float, *paints: Paint) -> None:
        self._batch.add(mesh, place(at, (wide, wide, high), self._dice.uniform(0, 360)), *paints)


class _Palms(_Wild):
    def tree(self, at: Point, height: float) -> None:
        self._palm(at, height, 0.6 * height)

    def cypress(self, at: Point, height: float) -> None:
        self._palm(at, height, 1.1)

    def _palm(self, at: Point, height: float, spread: float) -> None:
        bark = Paint(mix(self._palette.rock, self._palette.floor, 0.3), foot=0.2)
        self._put(landforms.STEM, at, 0.3, height * 0.9, bark)
        for share in (1, 0.7):
            paint = Paint(self._green(0.5), sway=0.07, foot=0.25)
            foot = raised(at, height - spread * 0.32 * share)
            self._put(landforms.FRONDS, foot, spread * share, spread * 0.32 * share, paint)

    def shrubs(self, at: Point, size: float) -> None:
        self.bush(at, size * 0.8)
        self.flowers(shifted(at, 0, 0, size * 0.35), size * 0.2, size * 0.35)

    def lilies(self, at: Point) -> None:
        """None grow in salt water."""


class _Mangroves(_Wild):
    @property
    def _bark(self) -> Paint:
        return Paint(mix(self._palette.rock, self._palette.ink, 0.3), foot=0.3)

    def tree(self, at: Point, height: float) -> None:
        self._put(landforms.STILTED_TRUNK, at, 0.36 * height, height * 0.85, self._bark)
        for right, up, size in ((0, 0.82, 0.56), (-0.2, 0.7, 0.38), (0.22, 0.73, 0.34)):
            spot = shifted(raised(at, up * height), right * height, 0, 0.2)
            paint = Paint(self._green(0.45), sway=0.03, foot=0.3)
            self._put(self._dice.choice(scenery.BUSHES), spot, size * height, 0.18 * height, paint)
            for aside in (-0.3, 0.25):
                drop = height * self._dice.uniform(0.15, 0.32)
                end = raised(shifted(spot, aside * size * height), -drop)
                moss = Paint(self._green(1))
                self._batch.add(landforms.ICICLE, place(end, (0.2, 0.2, drop + 0.1)), moss)

    def cypress(self, at: Point, height: float) -> None:
        """A dead one."""
        self._put(landforms.STILTED_TRUNK, at, 0.8, height * 0.55, self._bark)
        crown = place(raised(at, height * 0.5), (0.26, 0.26, height * 0.5))
        self._batch.add(scenery.TRUNK, crown, self._bark._replace(foot=0))

    def shrubs(self, at: Point, size: float) -> None:
        for wide, high in ((1.25, 0.45), (0.8, 0.75)):
            paint = Paint(self._green(0.7), sway=0.03, foot=0.3)
            self._put(landforms.FRONDS, at, size * wide, size * high, paint)


class _Crystals(_Wild):
    def _crystal(self, at: Point, wide: float, height: float) -> None:
        colour = mix(self._palette.leaf, self._palette.blossom, self._dice.choice((0, 0.15, 1)))
        self._put(landforms.CRYSTAL, at, wide, height, Paint(colour, foot=0.45))

    def tree(self, at: Point, height: float) -> None:
        self._crystal(at, 1.3, height * 0.8)

    def cypress(self, at: Point, height: float) -> None:
        self._crystal(at, 0.8, height * 0.8)

    def shrubs(self, at: Point, size: float) -> None:
        self._crystal(at, size, size * 0.75)

    def tuft(self, at: Point, height: float = 0.26) -> None:
        size = height * self._dice.uniform(0.4, 0.8)
        self._put(landforms.TOADSTOOL, at, size, size, Paint(self._green()), Paint(self._green(1)))

    def flowers(self, at: Point, reach: float = 0.22, height: float = 0.1) -> None:
        """Nothing flowers without a sky."""

    def ivy(self, start: Point, end: Point, length: float) -> None:
        """Nor does anything climb."""

    def lilies(self, at: Point) -> None:
        """Nor float."""


class _Firs(_Wild):
    def tree(self, at: Point, height: float) -> None:
        self._fir(at, 0.5 * height, height)

    def cypress(self, at: Point, height: float) -> None:
        self._fir(at, 0.45 + 0.16 * height, height)

    def shrubs(self, at: Point, size: float) -> None:
        self.bush(shifted(at, 0.2 * size), size * 0.7, self._palette.cover)
        self._fir(shifted(at, -0.15 * size), size * 0.7, size * 0.8)

    def _fir(self, at: Point, wide: float, height: float) -> None:
        needles = Paint(self._green(0.1), sway=0.02, foot=0.2)
        self._put(landforms.FIR, at, wide, height, needles, Paint(self._palette.cover, sway=0.02))

    def ivy(self, start: Point, end: Point, length: float) -> None:
        for _ in range(5):
            drop = length * self._dice.uniform(0.15, 0.5)
            tip = shifted(raised(mix(start, end, self._dice.random()), -drop), 0, 0, 0.14)
            icicle = place(tip, (0.14, 0.14, drop))
            self._batch.add(landforms.ICICLE, icicle, Paint(self._palette.cover))

    def tuft(self, at: Point, height: float = 0.26) -> None:
        """It lies under the snow."""

    def flowers(self, at: Point, reach: float = 0.22, height: float = 0.1) -> None:
        """So do they."""

    def lilies(self, at: Point) -> None:
        """Floes in their place would look like somewhere to stand."""


GARDENS: dict[Plants, type[Garden]] = {
    "orchard": Garden,
    "palms": _Palms,
    "mangroves": _Mangroves,
    "crystals": _Crystals,
    "firs": _Firs,
}
