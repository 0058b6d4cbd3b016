"""Traces one lamp's beam: level, in one of eight directions, from mirror to mirror."""

import functools
import math

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.tile_map import TileMap, tile_index
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.engine.devices.bodies import body, is_swinging
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.light.mirrors import pane
from rephrased_sim.engine.records import Beam, Stretch
from rephrased_sim.engine.space.cells import tile_area
from rephrased_sim.engine.space.geometry import Ray, direction
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import dropped_runes

# In a crowd a beam soon strikes something, so it looks this far ahead before it looks further.
_FIRST_LOOK_MM = 3_000
_CROWD = 24
_MOST_BOUNCES = 64


def trace(scene: Scene, lamp: Receiver) -> Beam | None:
    device, now = lamp.shape.device, body(scene, lamp)
    facing, (x, y, z) = direction(now.angle), now.position
    if not (device.beam and facing and device.is_active(device.beam.part, now.state.status)):
        return None
    ray = Ray(Vector(x, y, z + device.beam.height), *facing)
    source, length = lamp, lamp.beam_length
    points, lit, stretches = [ray.start], set[str](), []
    while len(points) <= _MOST_BOUNCES:
        steps, struck, passed = _shine(scene, ray, math.isqrt(length**2 // ray.axes), source)
        area = ray.ground(steps, 2 * scene.stage.tuning.receiver_radius)
        stretches.append(Stretch(ray, steps, source.id, area))
        lit.update(passed)
        glass = pane(scene, struck) if struck else None
        is_head_on = glass and ray.east * glass.east + ray.north * glass.north < 0
        if not (glass and is_head_on and glass.faces(Vector(*ray.start[:2], glass.centre.z))):
            points.append(ray.at(steps))
            break
        # A beam that strikes a mirror anywhere leaves from its centre, which is what a player sees.
        ray = Ray(Vector(*glass.centre[:2], ray.start.z), *glass.reflect(ray.east, ray.north))
        length -= math.isqrt((ray.start.x - points[-1].x) ** 2 + (ray.start.y - points[-1].y) ** 2)
        source, length = glass.mirror, max(length, 0)
        points.append(ray.start)
    return Beam(tuple(points), tuple(sorted(lit)), tuple(stretches))


def optics(receiver: Receiver, now: Body) -> object:
    """Return all of a body that light, or the image of an orb, can tell."""
    device, status = receiver.shape.device, now.state.status
    shines = device.beam and device.is_active(device.beam.part, status)
    reflects = device.mirror and device.is_active(device.mirror.part, status)
    return now.position, now.boxes, shines, reflects, (shines or reflects) and direction(now.angle)


def is_passed(tuning: Tuning, ray: Ray, steps: int, foot: Vector) -> bool:
    """Return whether a stretch of beam lights, in passing, what stands at a point."""
    if not foot.z <= ray.start.z <= foot.z + tuning.player_height:
        return False
    nearest = ray.passes(foot, tuning.receiver_radius)
    return nearest is not None and nearest <= steps + tuning.receiver_radius


def _shine(
    scene: Scene, ray: Ray, most_steps: int, source: Receiver
) -> tuple[int, Receiver | None, list[str]]:
    """Return how far one straight stretch gets, the receiver that stops it, and all it lights."""
    stage, most_steps = scene.stage, _to_wall(scene.stage.tiles, ray, most_steps)
    look = _FIRST_LOOK_MM if stage.size > _CROWD else most_steps
    while True:
        steps, struck, first_order = min(look, most_steps), None, ""
        area = ray.ground(steps, 2 * stage.tuning.receiver_radius)
        near = [other for other in stage.receiver_grid.overlapping(area) if other is not source]
        for receiver in near:
            now, is_brief = body(scene, receiver), is_swinging(scene, receiver)
            entry = ray.strikes(now.boxes_near(ray.span(steps)) if is_brief else now.boxes, steps)
            if entry is not None and (entry, receiver.order) < (steps, first_order):
                steps, struck, first_order = entry, receiver, receiver.order
        if struck or look >= most_steps:
            break
        look *= 2
    runes = (*stage.rune_grid.overlapping(area), *dropped_runes(scene))
    lying = (rune for rune in runes if rune.id != scene.puzzle.carrying)
    lit = [
        actor.id
        for actor in (*near, *stage.trigger_grid.overlapping(area), *lying)
        if actor is struck or is_passed(stage.tuning, ray, steps, actor.position(scene))
    ]
    return steps, struck, lit


@functools.lru_cache(maxsize=256)
def _to_wall(tiles: TileMap, ray: Ray, most_steps: int) -> int:
    steps = 0
    while steps < most_steps and not tiles.is_open_floor:
        x, y, z = ray.at(steps)
        column, row = tile_index(x), tile_index(y)
        top = tiles.top(column, row)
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
