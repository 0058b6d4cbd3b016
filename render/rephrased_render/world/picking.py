"""Finds the rune, the exit, the inscription, the plate or the floor that a pixel shows."""

import itertools
import math

import numpy as np

from rephrased_render.world.figures.cast import Cast
from rephrased_render.world.figures.markers import STAR_HEIGHT
from rephrased_render.world.figures.plates import RAISED
from rephrased_render.world.modelling.batch import Geometry
from rephrased_render.world.projection import (
    AXES,
    Lens,
    Point,
    at_height,
    metres,
    on_screen,
    raised,
)
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import around
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.inscription import WorldInscription

_STAR_RADIUS = 0.5
_STEP_MM = 40
_WELL_INSIDE_MM = 400
_READING_STEP_MM = 1000
_SEARCH_MM = 20_000
_NEAR_MISSES = 0.1 * np.array(((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)))
"""A stand is thin, so a click this many metres beside one still counts."""


def pick(scene: Scene, lens: Lens, cast: Cast, x: float, y: float) -> Vector | None:
    """Return the foot of the rune whose glyph or stone is there, or of the exit whose star is.

    Those are seen through walls. Failing them, return the floor.
    """
    ray, runes = lens.unproject(x, y), scene.stage.runes
    for id, medallion in reversed(cast.medallions.items()):
        is_hit = math.dist(on_screen(medallion.middle), on_screen(ray)) < medallion.radius
        if is_hit and id in runes:
            return runes[id].position(scene)
    for way_out in cast.exits():
        star = on_screen(raised(metres(way_out.home), STAR_HEIGHT))
        is_hit = math.dist(star, on_screen(ray)) < _STAR_RADIUS
        if is_hit and way_out.id not in scene.activity.asleep:
            return way_out.home
    floor = _floor_along(scene, lens, ray)
    floor = _plate_along(cast, ray, floor) or floor
    hits = [
        (_highest_hit(stone, ray), runes[id].position(scene))
        for id, stone in cast.stones()
        if id in runes
    ]
    hits += (
        (_highest_hit(slab.geometry, ray), _in_front_of(scene, actor))
        for actor, slab in cast.slabs.items()
    )
    # The camera looks down, so of two things in one pixel the higher is in front.
    height, spot = max(hits, default=(-math.inf, Vector()))
    return spot if height > (floor.z / 1000 if floor else -math.inf) else floor


def _in_front_of(scene: Scene, actor: WorldInscription) -> Vector:
    """Return where to stand to read it: a step before its face, if there is floor there."""
    (x, y, z), step = actor.home, min(_READING_STEP_MM, actor.radius // 2)
    is_level = scene.stage.tiles.floor(x + step, y - step) == z
    return Vector(x + step, y - step, z) if is_level else actor.home


def _plate_along(cast: Cast, ray: Point, floor: Vector | None) -> Vector | None:
    """Return a point well inside the plate whose top or side is there, so that Sol presses it."""
    for plate, height in itertools.product(cast.mechanisms.plates, (RAISED, 0)):
        x, y, _ = (round(axis * 1000) for axis in at_height(ray, plate.home.z / 1000 + height))
        is_covered = floor is not None and floor.z > plate.standing.high
        if plate.area.holds(x, y) and not is_covered:
            west, south, east, north = plate.area
            inside = plate.area.grown(-min(_WELL_INSIDE_MM, (min(east - west, north - south)) // 2))
            return Vector(*inside.nearest(x, y), plate.home.z)
    return None


def _highest_hit(geometry: Geometry, ray: Point) -> float:
    """Return the top, in metres, of the faces that a line of sight passes through."""
    triangles = geometry.faces[:, :3].reshape(-1, 3, 3)
    aims = on_screen(ray) + _NEAR_MISSES
    corners = triangles @ AXES[:2].T - aims[:, np.newaxis, np.newaxis]
    following = np.roll(corners, -1, axis=2)
    turns = corners[..., 0] * following[..., 1] - corners[..., 1] * following[..., 0]
    is_hit = (turns > 0).all(axis=2).any(axis=0)
    return float(triangles[is_hit, :, 2].max(initial=-math.inf))


def _floor_along(scene: Scene, lens: Lens, ray: Point) -> Vector | None:
    def point_at(height: int) -> Vector:
        east, north, _ = at_height(ray, height / 1000)
        return Vector(round(east * 1000), round(north * 1000), height)

    level = round(lens.centre[2] * 1000)
    for height in range(level + _SEARCH_MM, level - _SEARCH_MM, -_STEP_MM):
        point = point_at(height)
        floor = _floor(scene, point)
        if floor is not None and floor >= height:
            # On the face of a ledge, the place meant is the top of it.
            exact = point_at(floor)
            return exact if _floor(scene, exact) == floor else point._replace(z=floor)
    return None


def _floor(scene: Scene, point: Vector) -> int | None:
    tops = [
        box.top
        for receiver in scene.stage.receiver_grid.overlapping(around(point.x, point.y, 0))
        for box in body(scene, receiver).boxes
        if box.walkable
        and box.bottom <= point.z
        and box.west <= point.x <= box.east
        and box.south <= point.y <= box.north
    ]
    ground = scene.stage.tiles.floor(point.x, point.y)
    return max(tops, default=ground)
