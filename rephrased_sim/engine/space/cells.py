"""What can matter to a player who stands on one tile. A tick looks at nothing else."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from rephrased_sim.basics.units import TILE_MM
from rephrased_sim.content.schema.tile_map import WALL_TOP
from rephrased_sim.engine.space.geometry import DIRECTIONS, HEADINGS, Edges, Rect

if TYPE_CHECKING:
    from rephrased_sim.engine.stage import Stage
    from rephrased_sim.engine.things.actor import Actor, Trigger
    from rephrased_sim.engine.things.plate import WorldPlate
    from rephrased_sim.engine.things.receiver import Receiver
    from rephrased_sim.engine.things.rune import WorldRune
    from rephrased_sim.engine.things.zone import CameraZone

# Corners come last: the walls beside one have usually kept the player's clearing off it.
_SIDES_THEN_CORNERS = (*HEADINGS, *DIRECTIONS[1::2])


@attrs.define(eq=False, repr=False)
class Cell:
    area: Rect
    floor: int | None
    walls: tuple[tuple[Edges, int], ...]
    """Each nearby tile that can stop the player: where they would touch it, and its top."""
    solids: tuple[Receiver, ...]
    sweeps: tuple[Rect, ...]
    """Where each solid can ever touch the player. The floor outside them all is firm."""
    edges: tuple[Edges, ...]
    """The sweeps and the walls: all that bounds firm ground."""
    runes: tuple[WorldRune, ...]
    triggers: tuple[Trigger, ...]
    plates: tuple[WorldPlate, ...]
    zones: tuple[CameraZone, ...]
    """Highest priority first."""
    has_zone_edge: bool
    is_watched: bool
    """Whether a step within it can matter to a trigger, a plate, the camera or a condition."""


def tile_area(column: int, row: int) -> Rect:
    west, south = column * TILE_MM - TILE_MM // 2, row * TILE_MM - TILE_MM // 2
    return Rect(west, south, west + TILE_MM - 1, south + TILE_MM - 1)


def within_wall(tiles: Rect, radius: int) -> Rect:
    """Return where a player would be in these tiles. Touching a wall is not being in it."""
    west, south, east, north = tiles
    return Rect(west - radius + 1, south - radius + 1, east + radius, north + radius)


class Surveyor:
    """It holds the parts of a stage that it needs, since a cache must not keep the stage alive."""

    def __init__(self, stage: Stage) -> None:
        self.tiles, self.tuning = stage.tiles, stage.tuning
        self._receivers, self._runes = stage.receiver_grid, stage.rune_grid
        self._triggers, self._zones = stage.trigger_grid, stage.zone_grid
        self._plates, self._inscriptions = stage.plate_grid, stage.inscription_grid
        self._is_all_watched = stage.dependencies.read_player_place

    def solids_near(self, area: Rect) -> list[Receiver]:
        """Return the receivers that a player on this ground could ever touch."""
        touched = area.grown(self.tuning.player_radius)
        near = self._receivers.overlapping(touched)
        solids = [solid for solid in near if solid.sweep and solid.sweep.overlaps(touched)]
        return sorted(solids, key=_by_id)

    def survey(self, place: tuple[int, int]) -> Cell:
        area, floor = tile_area(*place), self.tiles.top(*place)
        walls, solids = self._walls(*place, floor), self.solids_near(area)
        sweeps = [solid.sweep.grown(self.tuning.player_radius) for solid in solids if solid.sweep]
        near = (*self._triggers.overlapping(area), *self._inscriptions.overlapping(area))
        triggers = sorted(near, key=_by_id)
        zones = sorted(self._zones.overlapping(area), key=_by_priority)
        plates = self._plates.overlapping(area)
        has_zone_edge = any(not zone.area.contains(area) for zone in zones)
        return Cell(
            area,
            floor,
            tuple(walls),
            tuple(solids),
            tuple(sweeps),
            (*sweeps, *[wall for wall, _ in walls]),
            tuple(self._runes.overlapping(area)),
            tuple(triggers),
            tuple(plates),
            tuple(zones),
            has_zone_edge,
            is_watched=bool(triggers or plates) or has_zone_edge or self._is_all_watched,
        )

    def _walls(self, column: int, row: int, floor: int | None) -> list[tuple[Edges, int]]:
        if self.tiles.is_open_floor or floor == WALL_TOP:
            return []
        walls, columns = [], range(column - 1, column + 2)
        tops = [self.tiles.tops(columns, row + north) for north in (-1, 0, 1)]
        west, south, east, north = within_wall(tile_area(column, row), self.tuning.player_radius)
        for right, up in _SIDES_THEN_CORNERS:
            top = tops[up + 1][right + 1]
            if top is not None and (floor is None or top > floor + self.tuning.step_height):
                x, y = right * TILE_MM, up * TILE_MM
                walls.append(((west + x, south + y, east + x, north + y), top))
        return walls


def _by_id(actor: Actor) -> str:
    return actor.order


def _by_priority(zone: CameraZone) -> tuple[int, str]:
    return -zone.thing.priority, zone.order
