"""Finds the floor that a pixel shows."""

import math
from collections.abc import Mapping

from rephrased_render.world.figures.medallions import Medallion
from rephrased_render.world.projection import Lens, at_height, on_screen
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body, rune_position
from rephrased_sim.engine.space.geometry import around
from rephrased_sim.engine.state import Scene

_STEP_MM = 40
_SEARCH_MM = 20_000


def pick(
    scene: Scene, lens: Lens, medallions: Mapping[str, Medallion], x: float, y: float
) -> Vector | None:
    """Return the foot of the rune whose glyph is there, or else the floor, seen through walls."""
    ray = lens.unproject(x, y)
    for id, (middle, radius) in reversed(list(medallions.items())):
        if id in scene.stage.runes and math.dist(on_screen(middle), on_screen(ray)) < radius:
            return rune_position(scene, scene.stage.runes[id])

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
