"""The level and its indexes. No tick changes them, so every snapshot shares one stage."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

import attrs

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.units import TILE_MM
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import Thing
from rephrased_sim.content.schema.tile_map import TileMap
from rephrased_sim.engine.devices.shapes import Shape
from rephrased_sim.engine.space.cells import NO_AREA, Cell, ground, tile_area
from rephrased_sim.engine.space.geometry import Rect
from rephrased_sim.engine.space.grid import Grid
from rephrased_sim.engine.things.actors import Actor, CameraZone, Receiver, Trigger, WorldRune

if TYPE_CHECKING:
    from rephrased_sim.engine.state import State

_HALF_TILE = TILE_MM // 2
_MOST_CELLS_KEPT = 100_000


@attrs.frozen(order=True)
class Watch:
    """A condition, and what it decides: whether a thing is awake, a flag, or the goal."""

    decides: Literal["awake", "flag", "goal"]
    name: str
    holds: "Callable[[State], bool]" = attrs.field(order=False)


class Stage:
    """Built by `staging`. A stage that a snapshot shares is built again before it is added to."""

    def __init__(self, content: Content, level: Level) -> None:
        self.content = content
        self.tuning = content.tuning
        self.level = level
        self.placed: list[Thing] = []
        """What scenarios have added to the level."""
        self.tiles = TileMap(level.map, level.legend, self.tuning.step_height, level.source / "map")
        self.shared = False
        self.digest: str | None = None

        self.ids = Names("id")
        self.actors: dict[str, Actor] = {}
        self.runes: dict[str, WorldRune] = {}
        self.receivers: dict[str, Receiver] = {}
        self.shapes: dict[object, Shape] = {}
        self.watches: dict[str, list[Watch]] = {}
        """By the subject that they read."""

        self.receiver_grid: Grid[Receiver] = Grid()
        self.lamp_grid: Grid[Receiver] = Grid()
        self.mirror_grid: Grid[Receiver] = Grid()
        self.rune_grid: Grid[WorldRune] = Grid()
        self.trigger_grid: Grid[Trigger] = Grid()
        self.zone_grid: Grid[CameraZone] = Grid()
        self.cells: dict[tuple[int, int], Cell] = {}

    def cell(self, x: int, y: int) -> Cell:
        place = ((x + _HALF_TILE) // TILE_MM, (y + _HALF_TILE) // TILE_MM)
        cell = self.cells.get(place)
        if cell is None:
            if len(self.cells) >= _MOST_CELLS_KEPT:
                self.cells.clear()
            cell = self.cells[place] = self._survey(*place)
        return cell

    def solids_near(self, area: Rect) -> list[Receiver]:
        """Return the receivers that a player on this ground could ever touch."""
        touched = area.grown(self.tuning.player_radius)
        near = self.receiver_grid.overlapping(touched)
        return near and [it for it in near if it.sweep and it.sweep.overlaps(touched)]

    def _survey(self, column: int, row: int) -> Cell:
        area = tile_area(column, row)
        floor, walls, clearing = ground(self.tiles, column, row, self.tuning)
        solids = self.solids_near(area)
        triggers, zones = self.trigger_grid.overlapping(area), self.zone_grid.overlapping(area)
        solids.sort(key=_by_id)
        triggers.sort(key=_by_id)
        zones.sort(key=_by_priority)
        return Cell(
            area,
            floor,
            walls,
            NO_AREA if solids else clearing,
            tuple(solids),
            tuple(self.rune_grid.overlapping(area)),
            tuple(triggers),
            tuple(zones),
            has_zone_edge=not all(it.area.contains(area) for it in zones),
        )


def _by_id(actor: Actor) -> str:
    return actor.order


def _by_priority(zone: CameraZone) -> tuple[int, str]:
    return -zone.thing.priority, zone.order
