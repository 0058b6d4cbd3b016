"""One texture that holds every piece of text and every glyph on the screen, each drawn once."""

import functools
import itertools
import math
from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

import font_source_sans_pro as fonts
import moderngl
from PIL import Image, ImageDraw, ImageFont

from rephrased_render.glyphs import Polyline

Face = Literal["light", "regular", "bold", "italic"]

FONT_FILES: dict[Face, str] = {
    "light": fonts.SourceSansProLight,
    "regular": fonts.SourceSansPro,
    "bold": fonts.SourceSansProSemibold,
    "italic": fonts.SourceSansProIt,
}
_SIDE = 4096
_SUPERSAMPLING = 4


class Sprite(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Atlas:
    def __init__(self, context: moderngl.Context, before_emptying: Callable[[], None]) -> None:
        self.texture = context.texture((_SIDE, _SIDE), 1)
        self._before_emptying = before_emptying
        self._sprites: dict[Hashable, Sprite] = {}
        self._left = self._top = self._bottom = 0

    def sprite(self, key: Hashable, draw: Callable[[], Image.Image]) -> Sprite:
        if key not in self._sprites:
            sprite = self._add(draw())
            self._sprites[key] = sprite
        return self._sprites[key]

    def _add(self, mask: Image.Image) -> Sprite:
        """Fill rows from the top. When there is no room, start again: what is in use comes back."""
        width, height = min(mask.width, _SIDE - 2), min(mask.height, _SIDE - 2)
        framed = mask.crop((-1, -1, width + 1, height + 1))
        if self._left + framed.width > _SIDE:
            self._left, self._top = 0, self._bottom
        if self._top + framed.height > _SIDE:
            self._before_emptying()
            self._sprites.clear()
            self._left = self._top = self._bottom = 0
        self.texture.write(framed.tobytes(), (self._left, self._top, *framed.size))
        sprite = Sprite(self._left + 1, self._top + 1, width, height)
        self._left += framed.width
        self._bottom = max(self._bottom, self._top + framed.height)
        return sprite


@functools.lru_cache(64)
def _font(face: Face, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[face], pixels)


@functools.lru_cache(4096)
def text_width(text: str, face: Face, pixels: int, tracking: float) -> float:
    font = _font(face, pixels)
    if not tracking:
        return font.getlength(text)
    return sum(map(font.getlength, text)) + tracking * pixels * (len(text) - 1)


def text_mask(text: str, face: Face, pixels: int, tracking: float) -> Image.Image:
    """Return a line whose capitals are centred in the picture, with a margin for overhangs."""
    font, width = _font(face, pixels), math.ceil(text_width(text, face, pixels, tracking))
    mask = Image.new("L", (width + 2 * (pixels // 4), 2 * math.ceil(pixels * 0.7)))
    draw, left = ImageDraw.Draw(mask), float(pixels // 4)
    baseline = mask.height // 2 + round(pixels * 0.32)
    for piece in text if tracking else (text,):
        draw.text((left, baseline), piece, 255, font, anchor="ls")
        left += font.getlength(piece) + tracking * pixels
    return mask


def lines_mask(lines: list[Polyline], reach: float, radius: int, width: float) -> Image.Image:
    """Return round-ended lines, scaled so that `reach` is `radius` pixels."""
    middle = (radius + math.ceil(width)) * _SUPERSAMPLING
    scale, half = radius / reach * _SUPERSAMPLING, max(width * _SUPERSAMPLING, 1) / 2
    mask = Image.new("L", (2 * middle, 2 * middle))
    draw = ImageDraw.Draw(mask)
    for line in lines:
        points = [(middle + x * scale, middle - y * scale) for x, y in line]
        for segment in itertools.pairwise(points):
            draw.line(segment, 255, round(2 * half))
        for x, y in points:
            draw.ellipse((x - half, y - half, x + half - 0.9, y + half - 0.9), 255)
    return mask.reduce(_SUPERSAMPLING)
