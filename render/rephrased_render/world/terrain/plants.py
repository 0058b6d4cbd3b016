"""What grows on the ruins. Plants face the camera, whichever way their site does."""

import random

from rephrased_render.world.modelling import scenery
from rephrased_render.world.modelling.batch import Batch, Paint, place
from rephrased_render.world.palette import Colour, Palette
from rephrased_render.world.projection import Point, mix, raised, shifted


class Garden:
    def __init__(self, batch: Batch, palette: Palette, dice: random.Random) -> None:
        self._batch, self._palette, self._dice = batch, palette, dice

    def _green(self, lightest: float = 0.6) -> Colour:
        return mix(self._palette.leaf, self._palette.cover, self._dice.uniform(0, lightest))

    def _near(self, at: Point, reach: float) -> Point:
        east, north = (self._dice.uniform(-reach, reach) for _ in range(2))
        return at[0] + east, at[1] + north, at[2]

    def tuft(self, at: Point, height: float = 0.26) -> None:
        size = (0.34, 0.34, height * self._dice.uniform(0.7, 1.3))
        paint = Paint(mix(self._green(0.9), self._palette.trim, 0.2), sway=0.035, foot=0.1)
        self._batch.add(self._dice.choice(scenery.TUFTS), place(at, size), paint)

    def flowers(self, at: Point, reach: float = 0.22, height: float = 0.1) -> None:
        for _ in range(3):
            colour = mix(self._palette.blossom, self._palette.trim, self._dice.uniform(0, 0.6))
            spot = raised(self._near(at, reach), height)
            self._batch.add(scenery.PETAL, place(spot, (0.13, 0.13, 0.09)), Paint(colour))

    def bush(self, at: Point, size: float, colour: Colour | None = None) -> None:
        paint = Paint(colour or self._green(), sway=0.025, foot=0.22)
        placement = place(at, (size, size, size * 0.78), self._dice.uniform(0, 360))
        self._batch.add(self._dice.choice(scenery.BUSHES), placement, paint)

    def shrubs(self, at: Point, size: float) -> None:
        self.bush(at, size)
        self.bush(shifted(at, self._dice.choice((-0.42, 0.42)) * size), size * 0.66)
        if self._dice.random() < 0.5:
            self.flowers(shifted(at, 0, 0, size * 0.4), size * 0.25, size * 0.4)

    def cypress(self, at: Point, height: float) -> None:
        width = 0.42 + height * 0.11
        paint = Paint(self._green(0.15), sway=0.05, foot=0.3)
        placement = place(at, (width, width, height), self._dice.uniform(0, 360))
        self._batch.add(scenery.CYPRESS, placement, paint)

    def tree(self, at: Point, height: float) -> None:
        palette, dice = self._palette, self._dice
        bark = Paint(mix(palette.rock, palette.ink, 0.45))
        self._batch.add(scenery.TRUNK, place(at, (0.3, 0.3, height * 0.7)), bark)
        crown = palette.blossom if dice.random() < 0.65 else self._green()
        for right, up, size in (
            (0.1, 0.68, 0.46),
            (-0.24, 0.54, 0.36),
            (0.3, 0.5, 0.32),
            (0, 0.52, 0.3),
        ):
            spot = shifted(raised(at, up * height), right * height, 0, dice.uniform(0, 0.3))
            self.bush(spot, size * height, mix(crown, palette.trim, dice.uniform(0, 0.3)))

    def ivy(self, start: Point, end: Point, length: float) -> None:
        """Hang strands from a line along the top of a wall."""
        for _ in range(4):
            top = mix(start, end, self._dice.random())
            for leaf in range(int(length * self._dice.uniform(0.3, 1) / 0.15)):
                spot = shifted(raised(top, -0.2 - leaf * 0.15), 0.05 * (-1) ** leaf, 0, 0.14)
                self._batch.add(scenery.LEAF, place(spot, (0.2, 0.2, 0.24)), Paint(self._green()))

    def lilies(self, at: Point) -> None:
        for _ in range(self._dice.randint(1, 3)):
            spot, size = self._near(at, 0.28), self._dice.uniform(0.2, 0.36)
            placement = place(spot, (size, size, self._dice.uniform(0.01, 0.03)))
            self._batch.add(scenery.LILY, placement, Paint(self._green(1)))
        if self._dice.random() < 0.5:
            self._batch.add(
                scenery.PETAL, place(spot, (0.2, 0.2, 0.14)), Paint(self._palette.blossom)
            )
