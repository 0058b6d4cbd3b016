"""The spots that a search considers.

Where detail matters there are four to a tile, each clear of its edges. Elsewhere there is one.
"""

import itertools
from collections.abc import Container, Iterator, Sequence

from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.cells import WALL_TOP, tile_area, tile_top
from rephrased_sim.engine.space.geometry import HEADINGS, Box, Rect
from rephrased_sim.engine.space.movement import footing
from rephrased_sim.engine.state import Player, Scene
from rephrased_sim.navigation.legs import walk_straight

SPACING_MM = TILE_MM // 2

_OFF_CENTRE_MM = SPACING_MM // 2


def standing_at(scene: Scene, spot: Vector) -> Player:
    return Player(*spot, scene.stage.cell(spot.x, spot.y))


def first_spots(scene: Scene, player: Player) -> Iterator[Vector]:
    """Yield the spots nearby that the player can walk straight to."""
    for x in _lines_near(player.x):
        for y in _lines_near(player.y):
            walker = player.copy()
            if walk_straight(scene, walker, x, y) is not None:
                yield walker.position


def neighbours(
    scene: Scene, spot: Vector, detail: Rect, seen: Container[object] = ()
) -> Iterator[Vector]:
    """Yield the spots one step away, but for those on the level that have been seen.

    Detail matters near solids, and inside `detail`.
    """
    stage, z = scene.stage, spot.z

    def is_detailed(column: int, row: int) -> bool:
        area = tile_area(column, row)
        return detail.overlaps(area) or bool(stage.solids_near(area))

    column, row = tile_index(spot.x), tile_index(spot.y)
    if is_detailed(column, row):
        for east, north in HEADINGS:
            is_new = (spot.x + east * SPACING_MM, spot.y + north * SPACING_MM, z) not in seen
            if end := is_new and _fine_step(scene, spot, east, north):
                yield end
        return
    # Plain ground is read off the map: a search covers far more of it than is worth surveying.
    x, y = column * TILE_MM, row * TILE_MM
    for east, north in HEADINGS:
        next_x, next_y = x + east * TILE_MM, y + north * TILE_MM
        if (next_x, next_y, z) in seen:
            continue
        top = tile_top(stage.tiles, column + east, row + north)
        if top == WALL_TOP:
            continue
        if not is_detailed(column + east, row + north):
            if top is not None and abs(top - z) <= stage.tuning.step_height:
                yield Vector(next_x, next_y, top)
            continue
        # The way in is from the two spots on this side of the tile.
        for side in (-1, 1):
            by_x, by_y = (east or side) * _OFF_CENTRE_MM, (north or side) * _OFF_CENTRE_MM
            edge = Vector(x + by_x, y + by_y, z)
            if end := (edge if edge != spot else _fine_step(scene, spot, east, north)):
                yield end


def step(scene: Scene, start: Vector, east: int, north: int, near: Sequence[Box]) -> Vector | None:
    """Return where one spacing along an axis ends, if it can be walked past these boxes."""
    x, y, z = start
    for along in _probes(scene, start, east, north, near) if near else (SPACING_MM,):
        found = footing(scene, x + east * along, y + north * along, z)
        if found is None:
            return None
        z = found[0]
    return Vector(x + east * SPACING_MM, y + north * SPACING_MM, z)


def _fine_step(scene: Scene, start: Vector, east: int, north: int) -> Vector | None:
    cell = scene.stage.cell(start.x, start.y)
    ahead = scene.stage.cell(start.x + east * SPACING_MM, start.y + north * SPACING_MM)
    solids = cell.solids if ahead is cell else (*cell.solids, *ahead.solids)
    return step(scene, start, east, north, [box for it in solids for box in body(scene, it).boxes])


def _probes(
    scene: Scene, start: Vector, east: int, north: int, near: Sequence[Box]
) -> Iterator[int]:
    """Footing changes only at an edge, so one probe between each two edges is enough."""
    radius, cuts = scene.stage.tuning.player_radius, {_OFF_CENTRE_MM}
    for box in near:
        low, high = (box.west, box.east) if east else (box.south, box.north)
        for edge in (low - radius, low, high, high + radius):
            cuts.add((edge - start.x) * east + (edge - start.y) * north)
    for before, after in itertools.pairwise(sorted(it for it in cuts if 0 < it < SPACING_MM)):
        yield (before + after) // 2
    yield SPACING_MM


def _lines_near(millimetres: int) -> tuple[int, int]:
    below = millimetres - (millimetres - _OFF_CENTRE_MM) % SPACING_MM
    return below, below + SPACING_MM
