"""A lane is a straight run of water or corridor, in which a moving solid leaves no way round it."""

import attrs

from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.engine.space.geometry import HEADINGS
from rephrased_sim.qa.fuzz.dice import Dice

# With this much water on each side, a sealed cell is the nearest floor to the end of the lane.
_LAKE_TILES = 3


@attrs.frozen
class Lane:
    mouth: tuple[int, int]
    """Its first tile. The player starts on the one before."""
    heading: tuple[int, int]
    length: int
    is_flooded: bool
    ends_in_cell: bool
    """Whether the wall at its end has a sealed tile behind it, or else open floor."""

    @property
    def angle(self) -> int:
        return 90 * HEADINGS.index(self.heading)

    def place(self, along: int, aside: int = 0) -> tuple[int, int]:
        (x, y), (east, north) = self.mouth, self.heading
        return x + along * east - aside * north, y + along * north + aside * east

    def point(self, millimetres: int) -> Vector:
        (x, y), (east, north) = self.mouth, self.heading
        return Vector(x * TILE_MM + millimetres * east, y * TILE_MM + millimetres * north)

    def tiles(self) -> dict[tuple[int, int], str]:
        run = "~~~" if self.is_flooded else "#.#"
        ending = ("###", "#.#", "###") if self.ends_in_cell else ("###", "...")
        lake = "~" * _LAKE_TILES if self.is_flooded and self.ends_in_cell else ""
        return {
            self.place(along, aside): symbol
            for along, across in enumerate(("...", *[run] * self.length, *ending), -1)
            for aside, symbol in enumerate(f"{lake}{across}{lake}", -1 - len(lake))
        }


def plan_lane(dice: Dice) -> Lane:
    heading, length = dice.pick(HEADINGS), dice.between(4, 6)
    # One that runs west or south starts far enough in to end on the map.
    x, y = (dice.between(2, 4) + (length + 1 if axis < 0 else 0) for axis in heading)
    return Lane((x, y), heading, length, is_flooded=dice.one_in(2), ends_in_cell=dice.one_in(2))
