"""What can matter to a player who stands on one tile. A tick looks at nothing else."""

import attrs

from rephrased_sim.basics.units import TILE_MM
from rephrased_sim.content.schema.tile_map import TileMap
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.engine.space.geometry import DIRECTIONS, HEADINGS, Rect
from rephrased_sim.engine.things.actors import CameraZone, Receiver, Trigger, WorldRune

WALL_TOP = 1 << 62

NO_AREA = Rect(WALL_TOP, WALL_TOP, -WALL_TOP, -WALL_TOP)

# Corners come last: the walls beside one have usually kept the clearing off it already.
_SIDES_THEN_CORNERS = (*HEADINGS, *DIRECTIONS[1::2])


@attrs.define(eq=False, repr=False)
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
    if tiles.is_open_floor or floor == WALL_TOP:
        return floor, (), NO_AREA if floor in (None, WALL_TOP) else area
    walls, radius = [], tuning.player_radius
    west, south, east, north = area
    for east_by, north_by in _SIDES_THEN_CORNERS:
        top = tile_top(tiles, column + east_by, row + north_by)
        if top is None or (floor is not None and top <= floor + tuning.step_height):
            continue
        # Touching a wall is not being in it.
        x, y = area.west + east_by * TILE_MM, area.south + north_by * TILE_MM
        wall = Rect(
            x - radius + 1, y - radius + 1, x + TILE_MM + radius - 1, y + TILE_MM + radius - 1
        )
        walls.append((wall, top))
        if wall.west <= east and west <= wall.east and wall.south <= north and south <= wall.north:
            if east_by:
                west, east = (west, wall.west - 1) if east_by > 0 else (wall.east + 1, east)
            else:
                south, north = (south, wall.south - 1) if north_by > 0 else (wall.north + 1, north)
    return floor, tuple(walls), NO_AREA if floor is None else Rect(west, south, east, north)
