"""The picture of the world."""

from collections.abc import Iterable

import moderngl
import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.options import Options
from rephrased_render.world.projection import AXES
from rephrased_sim.content.units import Vector
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State


class WorldView:
    def __init__(self, context: moderngl.Context, options: Options = Options()) -> None:
        self.options = options
        self._centre = Vector()
        self._size = (1, 1)

    def observe(self, state: State, events: Iterable[Event] = ()) -> None:
        self._centre = state.scene.player.position

    def cut(self) -> None:
        pass

    def draw(self, target: moderngl.Framebuffer, fraction: float = 1.0) -> None:
        self._size = target.size
        target.use()
        target.clear(0.9, 0.7, 0.6, 1)

    def project(self, point: Vector) -> tuple[float, float]:
        x, y, _ = AXES @ np.subtract(point, self._centre) / 14_000 * self._size[1]
        return self._size[0] / 2 + x, self._size[1] / 2 - y

    def pick(self, x: float, y: float) -> Vector | None:
        offset = np.array((x - self._size[0] / 2, self._size[1] / 2 - y)) * 14_000 / self._size[1]
        east, north = np.linalg.solve(AXES[:2, :2], offset)
        return Vector(self._centre.x + int(east), self._centre.y + int(north), self._centre.z)

    def set_plaque(self, word: str, plaque: int, image: NDArray[np.uint8] | None) -> None:
        pass

    def release(self) -> None:
        pass
