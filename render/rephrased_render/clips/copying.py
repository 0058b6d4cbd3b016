"""Copies part of a texture over a whole framebuffer."""

import moderngl

_VERTEX = """#version 330 core
uniform vec4 part;
out vec2 uv;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = mix(part.xy, part.zw, corner);
    gl_Position = vec4(corner * 2 - 1, 0, 1);
}"""
_FRAGMENT = """#version 330 core
uniform sampler2D picture;
in vec2 uv;
out vec4 colour;
void main() {
#if SHRINKS
    vec2 apart = vec2(dFdx(uv.x), dFdy(uv.y)) / 4, across = apart * vec2(1, -1);
    colour = (texture(picture, uv + apart) + texture(picture, uv - apart)
        + texture(picture, uv + across) + texture(picture, uv - across)) / 4;
#else
    colour = texture(picture, uv);
#endif
}"""


class Copier:
    def __init__(self, context: moderngl.Context, shrinks: bool = False) -> None:
        """One that shrinks averages what falls in each pixel, so that thin lines do not crawl."""
        self._program = context.program(_VERTEX, _FRAGMENT.replace("SHRINKS", str(int(shrinks))))
        self._array = context.vertex_array(self._program, [])
        self._filter = moderngl.LINEAR if shrinks else moderngl.NEAREST

    def copy(
        self,
        picture: moderngl.Texture,
        target: moderngl.Framebuffer,
        part: tuple[float, float, float, float],
    ) -> None:
        """`part` is what lands on the target's bottom left and top right, from 0 to 1."""
        picture.filter = self._filter, self._filter
        picture.repeat_x = picture.repeat_y = False
        picture.use(0)
        target.use()
        self._program["part"] = part
        self._array.render(moderngl.TRIANGLE_STRIP, 4)
