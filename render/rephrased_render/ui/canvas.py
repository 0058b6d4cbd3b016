"""Flat shapes and sprites, gathered and drawn in two calls.

Lengths are in units, from the top left. The canvas is at least 1280 by 720 of them at any size.
"""

import itertools
from array import array
from collections.abc import Hashable, Iterable

import moderngl
from PIL import Image

from rephrased_render.glyphs import Point
from rephrased_render.ui.atlas import Atlas, Sprite
from rephrased_render.ui.theme import Colour

SMALLEST = (1280, 720)

_VERTEX_HEAD = """#version 330 core
uniform vec2 pixels;
uniform float scale;
vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
vec4 clip(vec2 pixel) { return vec4((pixel / pixels * 2 - 1) * vec2(1, -1), 0, 1); }
"""

# Every shape is a rounded box laid along a segment, which it overshoots by `cap` at both ends.
_SHAPE_VERTEX = """
in vec4 ends; in vec4 form; in vec4 first; in float last_alpha;
out vec2 local; out float alpha; flat out vec4 box; flat out vec3 paint;
void main() {
    vec2 along = (ends.zw - ends.xy) * scale;
    vec2 axis = length(along) > 0.001 ? normalize(along) : vec2(1, 0);
    vec2 half_size = vec2(length(along) / 2 + form.x * scale, form.y * scale);
    local = (corner() * 2 - 1) * (half_size + 0.5);
    alpha = mix(first.a, last_alpha, corner().x);
    box = vec4(half_size - form.z * scale, form.z * scale, form.w > 0 ? form.w * scale : 1e5);
    paint = first.rgb;
    vec2 middle = (ends.xy + ends.zw) / 2 * scale;
    gl_Position = clip(middle + axis * local.x + vec2(-axis.y, axis.x) * local.y);
}"""
_SHAPE_FRAGMENT = """#version 330 core
in vec2 local; in float alpha; flat in vec4 box; flat in vec3 paint;
out vec4 colour;
void main() {
    vec2 beyond = abs(local) - box.xy;
    float outside = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - box.z;
    outside = max(outside, -outside - box.w);
    colour = vec4(paint, alpha * clamp(0.5 - outside, 0, 1));
}"""
_SPRITE_VERTEX = """
uniform sampler2D atlas;
in vec4 place; in vec4 source; in vec4 tint;
out vec2 uv; flat out vec4 paint;
void main() {
    uv = (source.xy + corner() * source.zw) / textureSize(atlas, 0);
    paint = tint;
    gl_Position = clip(place.xy + corner() * place.zw);
}"""
_SPRITE_FRAGMENT = """#version 330 core
uniform sampler2D atlas;
in vec2 uv; flat in vec4 paint;
out vec4 colour;
void main() { colour = vec4(paint.rgb, paint.a * texture(atlas, uv).r); }"""

_PICTURE_FRAGMENT = """#version 330 core
uniform sampler2D atlas;
in vec2 uv; flat in vec4 paint;
out vec4 colour;
void main() { colour = vec4(texture(atlas, uv).rgb, paint.a); }"""


class _Batch:
    def __init__(
        self, context: moderngl.Context, vertex: str, fragment: str, **inputs: int
    ) -> None:
        self.numbers: list[float] = []
        self._stride = sum(inputs.values())
        self._program = context.program(_VERTEX_HEAD + vertex, fragment)
        self._buffer = context.buffer(reserve=4, dynamic=True)
        layout = " ".join(f"{count}f" for count in inputs.values()) + "/i"
        self._array = context.vertex_array(self._program, [(self._buffer, layout, *inputs)])

    def draw(self, **uniforms: object) -> None:
        if self.numbers:
            for name, value in uniforms.items():
                self._program[name] = value
            self._buffer.orphan(4 * len(self.numbers))
            self._buffer.write(array("f", self.numbers))
            count = len(self.numbers) // self._stride
            self._array.render(moderngl.TRIANGLE_STRIP, 4, instances=count)
            self.numbers.clear()


def scale_for(pixels: tuple[int, int]) -> float:
    """Return the pixels in one unit."""
    return max(min(pixels[0] / SMALLEST[0], pixels[1] / SMALLEST[1]), 1e-3)


class Canvas:
    """Sprites lie over the shapes of their layer, and `flush` ends a layer."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._shapes = _Batch(
            context, _SHAPE_VERTEX, _SHAPE_FRAGMENT, ends=4, form=4, first=4, last_alpha=1
        )
        self._sprites = _Batch(context, _SPRITE_VERTEX, _SPRITE_FRAGMENT, place=4, source=4, tint=4)
        self._pictures = _Batch(
            context, _SPRITE_VERTEX, _PICTURE_FRAGMENT, place=4, source=4, tint=4
        )
        self._slots: dict[Hashable, tuple[Image.Image, moderngl.Texture]] = {}
        self.atlas = Atlas(context, self.flush)
        self.opacity = 1.0
        self.resize(SMALLEST)

    def resize(self, pixels: tuple[int, int]) -> None:
        self.pixels, self.scale = pixels, scale_for(pixels)
        self.width, self.height = pixels[0] / self.scale, pixels[1] / self.scale

    def at_pixel(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def box(
        self,
        left: float,
        top: float,
        width: float,
        height: float,
        colour: Colour,
        radius: float = 0,
        outline: float = 0,
    ) -> None:
        middle = top + height / 2
        ends = (left, middle, left + width, middle)
        self._shape(ends, (0, height / 2, min(radius, height / 2, width / 2), outline), colour)

    def disc(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        self._shape((*centre, *centre), (radius, radius, radius, outline), colour)

    def diamond(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        (x, y), half = centre, radius / 2
        form = (0, radius * 0.707, 0, outline)
        self._shape((x - half, y - half, x + half, y + half), form, colour)

    def fade(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        """A band that fades along its length."""
        alpha = colour[3] * self.opacity
        form = (0, width / 2, 0, 0)
        self._shapes.numbers += (*start, *end, *form, *colour[:3], alpha, 0)

    def line(self, points: Iterable[Point], width: float, colour: Colour) -> None:
        alpha, half, numbers = colour[3] * self.opacity, width / 2, self._shapes.numbers
        rest = (half, half, half, 0, *colour[:3], alpha, alpha)
        for start, end in itertools.pairwise(points):
            numbers += start + end + rest

    def sprite(self, sprite: Sprite, centre: Point, colour: Colour) -> None:
        # On whole pixels, so that text stays as sharp as it was drawn.
        left = round(centre[0] * self.scale - sprite.width / 2)
        top = round(centre[1] * self.scale - sprite.height / 2)
        tint = (*colour[:3], colour[3] * self.opacity)
        self._sprites.numbers += (left, top, sprite.width, sprite.height, *sprite, *tint)

    def picture(
        self,
        image: Image.Image,
        left: float,
        top: float,
        width: float,
        height: float | None = None,
        slot: Hashable = None,
    ) -> None:
        """Draw an RGB picture over all that came before it. That ends a layer.

        Each `slot` keeps its last picture on the card, so pictures seen together need their own.
        """
        self.flush()
        last, texture = self._slots.get(slot, (None, None))
        if texture is None or texture.size != image.size:
            if texture:
                texture.release()
            texture = self._context.texture(image.size, 3)
            texture.repeat_x = texture.repeat_y = False
        if last is not image:
            texture.write(image.tobytes())
            texture.build_mipmaps()
            self._slots[slot] = image, texture
        place = (left, top, width, height or width * image.height / image.width)
        pixels = (round(units * self.scale) for units in place)
        self._pictures.numbers += (*pixels, 0, 0, *image.size, 1, 1, 1, self.opacity)
        texture.use(0)
        self._context.enable_only(moderngl.BLEND)
        self._pictures.draw(pixels=self.pixels)
        self._context.disable(moderngl.BLEND)

    def flush(self) -> None:
        self._context.enable_only(moderngl.BLEND)
        self._shapes.draw(pixels=self.pixels, scale=self.scale)
        self.atlas.texture.use(0)
        self._sprites.draw(pixels=self.pixels)
        self._context.disable(moderngl.BLEND)

    def _shape(self, ends: tuple[float, ...], form: tuple[float, ...], colour: Colour) -> None:
        alpha = colour[3] * self.opacity
        self._shapes.numbers += (*ends, *form, *colour[:3], alpha, alpha)
