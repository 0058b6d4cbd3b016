"""Mirrors reflect space and shape here, and light in `rays`."""

from typing import NamedTuple

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.space.geometry import around, direction, distance_squared
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver


class Pane(NamedTuple):
    """The plane of a mirror that is whole and stands on a 45 degree step."""

    mirror: Receiver
    centre: Vector
    east: int
    north: int

    def is_in_front(self, x: int, y: int) -> bool:
        return self._depth(x - self.centre.x, y - self.centre.y) > 0

    def faces(self, point: Vector) -> bool:
        is_in_front = self.is_in_front(point.x, point.y)
        # With `&`, a point can also be three arrays.
        return is_in_front & (distance_squared(point, self.centre) <= self.mirror.mirror_reach**2)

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
    return pane_of(receiver, body(scene, receiver)) if receiver.shape.device.mirror else None


def pane_of(receiver: Receiver, now: Body) -> Pane | None:
    device, facing = receiver.shape.device, direction(now.angle)
    if not (device.mirror and facing and device.is_active(device.mirror.part, now.state.status)):
        return None
    return Pane(receiver, now.position, *facing)


def panes_facing(scene: Scene, point: Vector) -> list[Pane]:
    if not scene.stage.mirror_grid:
        return []
    near = scene.stage.mirror_grid.overlapping(around(point.x, point.y, 0))
    panes = (pane(scene, mirror) for mirror in sorted(near, key=lambda mirror: mirror.order))
    return [glass for glass in panes if glass and glass.faces(point)]
