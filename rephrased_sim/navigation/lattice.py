"""The spots that a search considers: four to a tile, each clear of the tile's edges."""

from collections.abc import Iterator

from rephrased_sim.content.units import TILE_MM, Vector
from rephrased_sim.engine.state import Player, Scene
from rephrased_sim.engine.world.movement import footing
from rephrased_sim.navigation.legs import walk_straight

SPACING_MM = TILE_MM // 2

_STEPS = ((SPACING_MM, 0), (0, SPACING_MM), (-SPACING_MM, 0), (0, -SPACING_MM))


def standing_at(scene: Scene, spot: Vector) -> Player:
    return Player(*spot, scene.stage.cell(spot.x, spot.y))


def first_spots(scene: Scene, player: Player) -> Iterator[Vector]:
    """Yield the spots nearby that the player can walk straight to."""
    for x in _lines_near(player.x):
        for y in _lines_near(player.y):
            walker = player.copy()
            if walk_straight(scene, walker, x, y) is not None:
                yield walker.position


def neighbours(scene: Scene, spot: Vector) -> Iterator[Vector]:
    cell = scene.stage.cell(spot.x, spot.y)
    for by_x, by_y in _STEPS:
        x, y = spot.x + by_x, spot.y + by_y
        if cell.clearing.holds(x, y):
            yield Vector(x, y, spot.z)
        elif cell.solids or scene.stage.cell(x, y).solids:
            # A solid, or a gap between two, can be narrower than the spacing: take every step.
            walker = standing_at(scene, spot)
            if walk_straight(scene, walker, x, y) is not None:
                yield walker.position
        elif found := footing(scene, x, y, spot.z):
            yield Vector(x, y, found[0])


def _lines_near(millimetres: int) -> tuple[int, int]:
    below = millimetres - (millimetres - SPACING_MM // 2) % SPACING_MM
    return below, below + SPACING_MM
