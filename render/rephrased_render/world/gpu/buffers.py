"""Vertex arrays on the card."""

from typing import Protocol

import moderngl
import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.modelling.batch import EMPTY, Floats, Geometry

_FACES = {"position": 4, "paint": 4, "normal": 3, "grain": 3}
_LINES = {"position": 4, "paint": 4, "outward": 3}
_CASTERS = {"position": 3}
SPRITES = {"middle": 3, "across": 3, "along": 3, "tint": 4, "shape": 4}


class Resource(Protocol):
    def release(self) -> None: ...


def release_all(*resources: Resource | None) -> None:
    for resource in resources:
        if resource is not None:
            resource.release()


class Stream:
    """Rows of floats: each a vertex of a triangle, or with `are_cards` a whole rectangle."""

    def __init__(
        self,
        context: moderngl.Context,
        layout: dict[str, int],
        *,
        are_cards: bool = False,
        indices: NDArray[np.uint32] | None = None,
    ) -> None:
        """With `indices`, triangles are made of the rows that those name."""
        self._indices = None if indices is None else context.buffer(np.ascontiguousarray(indices))
        self._context, self._layout, self._are_cards = context, layout, are_cards
        self._buffer = context.buffer(reserve=4, dynamic=True)
        self._arrays: dict[int, moderngl.VertexArray] = {}
        self._count = 0

    def fill(self, rows: Floats) -> None:
        self._count = len(rows)
        if self._count:
            self._buffer.orphan(rows.nbytes)
            self._buffer.write(np.ascontiguousarray(rows))

    def draw(self, program: moderngl.Program) -> None:
        if not self._count:
            return
        array = self._arrays.get(program.glo) or self._bind(program)
        if self._are_cards:
            array.render(moderngl.TRIANGLE_STRIP, 4, instances=self._count)
        else:
            array.render(
                moderngl.TRIANGLES, self._indices.size // 4 if self._indices else self._count
            )

    def release(self) -> None:
        release_all(*self._arrays.values(), self._buffer, self._indices)

    def _bind(self, program: moderngl.Program) -> moderngl.VertexArray:
        # The compiler drops the inputs that a program has no use for.
        used = [name for name in self._layout if name in set(program)]
        sizes = (f"{size}f" if name in used else f"{size}x4" for name, size in self._layout.items())
        layout = " ".join(sizes) + "/i" * self._are_cards
        array = self._context.vertex_array(program, [(self._buffer, layout, *used)], self._indices)
        self._arrays[program.glo] = array
        return array


class Model:
    def __init__(self, context: moderngl.Context, geometry: Geometry = EMPTY) -> None:
        self._streams = [Stream(context, layout) for layout in (_FACES, _LINES, _CASTERS)]
        self.faces, self.lines, self.casters = self._streams
        self.fill(geometry)

    def fill(self, geometry: Geometry) -> None:
        for stream, rows in zip(self._streams, geometry, strict=True):
            stream.fill(rows)

    def release(self) -> None:
        release_all(*self._streams)
