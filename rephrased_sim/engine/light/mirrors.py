"""Mirrors reflect space and shape here, and light in `beams`."""

from typing import NamedTuple

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import around, direction, distance_squared
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actors import Receiver


class Pane(NamedTuple):
    """The plane of a mirror that is whole and stands on a 45 degree step."""

    mirror: Receiver
    centre: Vector
    east: int
    north: int

    def faces(self, point: Vector) -> bool:
        is_in_front = self._depth(point.x - self.centre.x, point.y - self.centre.y) > 0
        return is_in_front and distance_squared(point, self.centre) <= self.mirror.mirror_reach**2

    def reflect(self, x: int, y: int) -> tuple[int, int]:
        """Reflect a direction. On a 45 degree step the division is exact."""
        across = 2 * self._depth(x, y) // (self.east**2 + self.north**2)
        return x - across * self.east, y - across * self.north

    def image(self, point: Vector) -> Vector:
        x, y = self.reflect(point.x - self.centre.x, point.y - self.centre.y)
        return Vector(self.centre.x + x, self.centre.y + y, point.z)

    def _depth(self, x: int, y: int) -> int:
        return x * self.east + y * self.north


def pane(scene: Scene, receiver: Receiver) -> Pane | None:
    device = receiver.shape.device
    if device.mirror is None:
        return None
    now = body(scene, receiver)
    facing = direction(now.angle)
    if facing is None or not device.is_active(device.mirror.part, now.state.status):
        return None
    return Pane(receiver, now.position, *facing)


def panes_facing(scene: Scene, point: Vector) -> list[Pane]:
    near = scene.stage.mirror_grid.overlapping(around(point.x, point.y, 0))
    panes = (pane(scene, mirror) for mirror in sorted(near, key=lambda it: it.order))
    return [it for it in panes if it and it.faces(point)]
