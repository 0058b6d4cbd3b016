"""Traces one lamp's beam: level, in one of eight directions, from mirror to mirror."""

import functools
import math
from typing import NamedTuple

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.tile_map import TileMap, tile_index
from rephrased_sim.engine.devices.bodies import body, dropped_runes, position
from rephrased_sim.engine.light.mirrors import pane
from rephrased_sim.engine.records import Beam
from rephrased_sim.engine.space.cells import tile_area, tile_top
from rephrased_sim.engine.space.geometry import Box, Rect, direction
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actors import Actor, Body, Receiver

_MOST_BOUNCES = 64


class Ray(NamedTuple):
    """Distances along a ray count steps of one millimetre on each axis that it moves along."""

    start: Vector
    east: int
    north: int

    @property
    def axes(self) -> int:
        return abs(self.east) + abs(self.north)

    def at(self, steps: int) -> Vector:
        x, y, z = self.start
        return Vector(x + self.east * steps, y + self.north * steps, z)

    def ground(self, steps: int) -> Rect:
        (x, y, _), (end_x, end_y, _) = self.start, self.at(steps)
        return Rect(min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y))

    def enters(self, box: Box) -> int | None:
        if not box.is_at(self.start.z):
            return None
        first, last = 0, 1 << 62
        for origin, step, low, high in (
            (self.start.x, self.east, box.west, box.east),
            (self.start.y, self.north, box.south, box.north),
        ):
            if step:
                near, far = sorted(((low - origin) * step, (high - origin) * step))
                first, last = max(first, near), min(last, far)
            elif not low <= origin <= high:
                return None
        return first if first <= last else None

    def passes(self, point: Vector, radius: int) -> int | None:
        """Return where it is nearest to a point ahead, if that is within `radius` on the ground."""
        x, y = point.x - self.start.x, point.y - self.start.y
        along, aside = x * self.east + y * self.north, x * self.north - y * self.east
        return along // self.axes if along > 0 and aside**2 <= radius**2 * self.axes else None


def trace(scene: Scene, lamp: Receiver) -> Beam | None:
    device, now = lamp.shape.device, body(scene, lamp)
    facing = direction(now.angle)
    if not (device.beam and facing and device.is_active(device.beam.part, now.state.status)):
        return None
    ray = Ray(now.position._replace(z=now.position.z + device.beam.height), *facing)
    source, length = lamp, lamp.beam_length
    points, lit, stretches = [ray.start], set[str](), []
    while len(points) <= _MOST_BOUNCES:
        steps, struck, passed = _shine(scene, ray, math.isqrt(length**2 // ray.axes), source)
        stretches.append(ray.ground(steps))
        lit.update(actor.id for actor in passed)
        glass = pane(scene, struck) if struck else None
        is_head_on = glass and ray.east * glass.east + ray.north * glass.north < 0
        if not (glass and is_head_on and glass.faces(ray.start._replace(z=glass.centre.z))):
            points.append(ray.at(steps))
            break
        # A beam that strikes a mirror anywhere leaves from its centre, which is what a player sees.
        ray = Ray(glass.centre._replace(z=ray.start.z), *glass.reflect(ray.east, ray.north))
        length -= math.isqrt((ray.start.x - points[-1].x) ** 2 + (ray.start.y - points[-1].y) ** 2)
        source, length = glass.mirror, max(length, 0)
        points.append(ray.start)
    return Beam(tuple(points), tuple(sorted(lit)), tuple(stretches))


def section(scene: Scene, now: Body, height: int) -> object:
    """Return all that a beam at this height can tell of a body's height and solids."""
    cut = [box[:4] for box in now.boxes if box.is_at(height)]
    return _is_level(scene, now.position, height), cut


def _is_level(scene: Scene, foot: Vector, height: int) -> bool:
    return foot.z <= height <= foot.z + scene.stage.tuning.player_height


def _shine(
    scene: Scene, ray: Ray, steps: int, source: Receiver
) -> tuple[int, Receiver | None, list[Actor]]:
    """Return how far one straight stretch gets, the receiver that stops it, and all it lights."""
    stage, steps, struck = scene.stage, _to_wall(scene.stage.tiles, ray, steps), None
    area = ray.ground(steps).grown(stage.tuning.receiver_radius)
    near = [it for it in stage.receiver_grid.overlapping(area) if it is not source]
    for receiver in sorted(near, key=lambda it: it.order):
        for box in body(scene, receiver).boxes:
            entry = ray.enters(box)
            if entry is not None and entry < steps:
                steps, struck = entry, receiver

    def is_passed(actor: Actor) -> bool:
        foot = position(scene, actor)
        nearest = ray.passes(foot, stage.tuning.receiver_radius)
        is_level = _is_level(scene, foot, ray.start.z)
        return is_level and nearest is not None and nearest <= steps + stage.tuning.receiver_radius

    runes = (*stage.rune_grid.overlapping(area), *dropped_runes(scene))
    triggers = stage.trigger_grid.overlapping(area)
    actors = (*near, *triggers, *(rune for rune in runes if rune.id != scene.puzzle.carrying))
    return steps, struck, [actor for actor in actors if actor is struck or is_passed(actor)]


@functools.lru_cache(maxsize=256)
def _to_wall(tiles: TileMap, ray: Ray, most_steps: int) -> int:
    steps = 0
    while steps < most_steps and not tiles.is_open_floor:
        x, y, z = ray.at(steps)
        column, row = tile_index(x), tile_index(y)
        top = tile_top(tiles, column, row)
        if steps and top is not None and top > z:
            return steps
        area = tile_area(column, row)
        to_edges = (
            (area.east - x if ray.east > 0 else x - area.west) if ray.east else most_steps,
            (area.north - y if ray.north > 0 else y - area.south) if ray.north else most_steps,
        )
        # Two past the edge: a diagonal through a corner then skips the tiles that it only grazes.
        steps += min(to_edges) + 2
    return most_steps
