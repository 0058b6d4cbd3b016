"""Where things can ever be. Each answer errs on the generous side, so that no fault is false."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.devices.bodies import body_at
from rephrased_sim.engine.space.cells import tile_area
from rephrased_sim.engine.space.geometry import Rect, around, bounding
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.actors import Receiver

_ANY_HEIGHT = 1 << 40
_MOST_TICKS_SAMPLED = 600


class Region(NamedTuple):
    area: Rect
    bottom: int
    top: int

    def is_within(self, distance: int, other: "Region") -> bool:
        mine, theirs = self.area, other.area
        gaps = (
            max(mine.west - theirs.east, 0, theirs.west - mine.east),
            max(mine.south - theirs.north, 0, theirs.south - mine.north),
            max(self.bottom - other.top, 0, other.bottom - self.top),
        )
        return sum(gap * gap for gap in gaps) <= distance * distance


def spot(point: Vector) -> Region:
    return Region(around(point.x, point.y, 0), point.z, point.z)


def first_position(receiver: Receiver) -> Vector:
    return body_at(receiver, receiver.initial, None, 0).position


def travels(receiver: Receiver) -> list[Region]:
    """Return everywhere that its centre can be, along its path and lifted by any behaviour."""
    device, home = receiver.shape.device, receiver.home
    look, lifts = device.look(receiver.initial.status), {0}
    for behaviour in {it.behaviour for it in device.performances if it.behaviour}:
        moments = range(_MOST_TICKS_SAMPLED)
        lifts.update(behaviour.pose(look, look, it, len(moments)).lift for it in moments)
    moves = any(pose.travel for pose in device.poses.values())
    path = [Vector(home.x + x, home.y + y, home.z + z) for x, y, z in receiver.shape.path]
    return [
        Region(
            bounding(around(it.x, it.y, 0) for it in leg),
            min(it.z for it in leg) + min(lifts),
            max(it.z for it in leg) + max(lifts),
        )
        for leg in itertools.pairwise([home, *path] if moves else [home, home])
    ]


class Ground:
    """Where the player could stand if every door were open and any height could be climbed."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._decks = {
            receiver
            for receiver in stage.receivers.values()
            if receiver.sweep and any(part.walkable for part in receiver.shape.device.parts)
        }
        self._tiles = {} if stage.tiles.is_open_floor else self._flood()

    def near(self, place: Region, distance: int) -> Iterator[Region]:
        return (
            it for it in self._around(place.area.grown(distance)) if it.is_within(distance, place)
        )

    def _around(self, area: Rect) -> Iterator[Region]:
        tiles = self._stage.tiles
        if tiles.is_open_floor:
            yield Region(area, 0, 0)
            yield from (Region(it, -_ANY_HEIGHT, _ANY_HEIGHT) for it in self._sweeps(area))
            return
        west, south, east, north = map(tile_index, area)
        if (east - west + 1) * (north - south + 1) > len(self._tiles):
            yield from self._tiles.values()
        else:
            window = itertools.product(range(west, east + 1), range(south, north + 1))
            yield from (self._tiles[it] for it in window if it in self._tiles)

    def _sweeps(self, area: Rect) -> Iterator[Rect]:
        for receiver in self._stage.receiver_grid.overlapping(area):
            if receiver in self._decks and receiver.sweep and receiver.sweep.overlaps(area):
                yield receiver.sweep

    def _flood(self) -> dict[tuple[int, int], Region]:
        tiles, start = self._stage.tiles, self._stage.level.start
        found: dict[tuple[int, int], Region] = {}
        waiting = [(tile_index(start.x), tile_index(start.y))]
        seen = set(waiting)
        while waiting:
            column, row = place = waiting.pop()
            tile, area = tiles.tile(column, row), tile_area(column, row)
            if tile.kind == "wall":
                continue
            if self._decks and any(self._sweeps(area)):
                found[place] = Region(area, -_ANY_HEIGHT, _ANY_HEIGHT)
            elif tile.kind != "gap":
                found[place] = Region(area, tile.height, tile.height)
            else:
                continue
            beside = {(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)}
            waiting += sorted(beside - seen)
            seen |= beside
        return found
