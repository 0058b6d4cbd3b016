"""What can matter to a player who stands on one tile. A tick looks at nothing else."""

import attrs

from rephrased_sim.content.tile_map import TileMap
from rephrased_sim.content.tuning import Tuning
from rephrased_sim.content.units import TILE_MM
from rephrased_sim.engine.world.actors import CameraZone, Receiver, Trigger, WorldRune
from rephrased_sim.engine.world.geometry import DIRECTIONS, Rect

WALL_TOP = 1 << 62

NO_AREA = Rect(0, 0, -1, -1)


@attrs.define(eq=False)
class Cell:
    area: Rect
    floor: int | None
    walls: tuple[tuple[Rect, int], ...]
    """Each nearby tile that can stop the player: its area grown by the player, and its top."""
    clearing: Rect
    """Where the player can stand with no further test."""
    solids: tuple[Receiver, ...]
    runes: tuple[WorldRune, ...]
    triggers: tuple[Trigger, ...]
    zones: tuple[CameraZone, ...]
    """Highest priority first."""
    has_zone_edge: bool


def tile_area(column: int, row: int) -> Rect:
    west, south = column * TILE_MM - TILE_MM // 2, row * TILE_MM - TILE_MM // 2
    return Rect(west, south, west + TILE_MM - 1, south + TILE_MM - 1)


def tile_top(tiles: TileMap, column: int, row: int) -> int | None:
    tile = tiles.tile(column, row)
    return None if tile.kind == "gap" else WALL_TOP if tile.kind == "wall" else tile.height


def ground(
    tiles: TileMap, column: int, row: int, tuning: Tuning
) -> tuple[int | None, tuple[tuple[Rect, int], ...], Rect]:
    """Return a cell's floor, walls and clearing, as the tiles alone make them."""
    area, floor = tile_area(column, row), tile_top(tiles, column, row)
    if tiles.is_open_floor:
        return floor, (), NO_AREA if floor is None else area
    walls = []
    west, south, east, north = area
    for east_by, north_by in DIRECTIONS:
        top = tile_top(tiles, column + east_by, row + north_by)
        if top is None or (floor is not None and top <= floor + tuning.step_height):
            continue
        wall = tile_area(column + east_by, row + north_by).grown(tuning.player_radius)
        # Touching a wall is not being in it.
        wall = wall._replace(west=wall.west + 1, south=wall.south + 1)
        walls.append((wall, top))
    # Corners come last: the walls beside one have usually kept the clearing off it already.
    for wall, _ in sorted(
        walls, key=lambda it: it[0].distance_squared(column * TILE_MM, row * TILE_MM)
    ):
        if wall.overlaps(Rect(west, south, east, north)):
            if wall.west > area.west:
                east = wall.west - 1
            elif wall.east < area.east:
                west = wall.east + 1
            elif wall.south > area.south:
                north = wall.south - 1
            else:
                south = wall.north + 1
    is_floor = floor not in (None, WALL_TOP)
    return floor, tuple(walls), Rect(west, south, east, north) if is_floor else NO_AREA
