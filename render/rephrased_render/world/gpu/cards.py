"""Draws rectangles, whose corners the vertex shader works out."""

import moderngl

from rephrased_render.world.gpu.buffers import release_all
from rephrased_render.world.gpu.programs import Programs, set_uniforms


class Cards:
    def __init__(self, context: moderngl.Context, programs: Programs) -> None:
        self._context, self._programs = context, programs
        self._arrays: dict[str, moderngl.VertexArray] = {}

    def draw(self, vertex: str, fragment: str, copies: int = 1, /, **uniforms: object) -> None:
        program = self._programs.get(vertex, fragment)
        if fragment not in self._arrays:
            self._arrays[fragment] = self._context.vertex_array(program, [])
        # A driver drops what a shader does not read, and no backdrop reads all that it is given.
        set_uniforms(program, **{name: uniforms[name] for name in uniforms.keys() & set(program)})
        self._arrays[fragment].render(moderngl.TRIANGLE_STRIP, 4, instances=copies)

    def release(self) -> None:
        release_all(*self._arrays.values())
