"""Turns a theme, as content has it, into the palette and the paints of a picture."""

import colorsys
import zlib

import attrs

from rephrased_render.world.modelling.batch import Paint, Pattern
from rephrased_render.world.palette import WHITE, Colour, Palette, rgb
from rephrased_render.world.projection import mix
from rephrased_sim.basics import limits
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.appearance import COLOUR, PALETTE_COLOURS
from rephrased_sim.content.schema.themes import (
    HIGH_CONTRAST,
    STANDARD,
    Coat,
    Effect,
    Floor,
    Theme,
    Wall,
)

_USUAL_PATTERNS = {
    "materials": ("plain", "planks", "cracks", "glints", "ripples", "scum", "glow"),
    "floors": ("plain", "planks", "paving", "mosaic"),
    "walls": ("plain", "masonry"),
}
"""What the shader of each draws, unless it is compiled to draw them all."""


class Scheme:
    """All the colours and paints of one theme."""

    def __init__(self, content: Content, name: str, *, high_contrast: bool) -> None:
        theme = content.whole_theme(name)
        if high_contrast:
            theme = _in_high_contrast(theme, content.whole_theme(HIGH_CONTRAST))
        self.theme = theme
        self.palette = Palette(
            **{key: rgb(getattr(theme, key)) for key in PALETTE_COLOURS},
            overgrowth=theme.overgrowth / 1000,
            decay=theme.decay / 1000,
            is_plain=high_contrast,
        )
        self.light = mix((0, 0, 0), rgb(theme.light), theme.brightness / 1000)
        self.is_flooded = theme.surround in ("sea", "swamp")
        """Whether open water lies round the rooms, in place of a drop."""
        palette, is_misty = self.palette, theme.surround == "swamp"
        self.skyline = 0.7 if is_misty else 0.78
        """How far up the picture the backdrop's land or water ends."""
        self.far_water = mix(palette.haze if is_misty else palette.water, palette.horizon, 0.45)
        self.textured = [coat for coat in theme.coats if coat.texture][: limits.THEME_TEXTURES]
        """In the order of their layers on the card."""
        self.needs_every_pattern = bool(self.textured) or any(
            coat.pattern not in (None, *usual)
            for key, usual in _USUAL_PATTERNS.items()
            for coat in getattr(theme, key)
        )
        self._materials = {
            row.name: self.paint(row, "trim")._replace(sway=row.sway / 1000, foot=row.foot / 1000)
            for row in theme.materials
        }
        self._effects = {row.name: row.effect for row in theme.materials}
        self._floors = {row.name: (row, self.paint(row, "floor")) for row in theme.floors}
        self._walls = {row.name: row for row in theme.walls}

    def material(self, name: str) -> Paint:
        """A name such as `#80c0ff` is that colour. Any other gets a colour of its own."""
        if name not in self._materials:
            hue = zlib.crc32(name.encode()) % 360 / 360
            odd = Paint(colorsys.hsv_to_rgb(hue, 0.4, 0.78), foot=0.12)
            self._materials[name] = Paint(_rgb(name)) if COLOUR.fullmatch(name) else odd
        return self._materials[name]

    def effect(self, material: str) -> Effect | None:
        return self._effects.get(material)

    def floor(self, surface: str) -> tuple[Floor, Paint]:
        return self._floors.get(surface) or self._floors[STANDARD]

    def wall(self, surface: str) -> Wall:
        return self._walls.get(surface) or self._walls[STANDARD]

    def paint(self, coat: Coat, usual_colour: str) -> Paint:
        colour = (
            WHITE if coat.texture and not coat.colour else self._colour(coat.colour or usual_colour)
        )
        if coat.mix:
            colour = mix(colour, self._colour(coat.mix), coat.share / 1000)
        if coat.texture and coat in self.textured:
            return Paint(colour, Pattern.FIRST_TEXTURE + self.textured.index(coat))
        return Paint(colour, Pattern[(coat.pattern or "plain").upper()])

    def _colour(self, text: str) -> Colour:
        return _rgb(text) if text.startswith("#") else rgb(getattr(self.theme, text))


def _rgb(text: str) -> Colour:
    return rgb(int(text[1:], 16))


def _in_high_contrast(theme: Theme, plain: Theme) -> Theme:
    """A theme's own materials still tell its devices apart, and its walls keep their shapes."""
    shapes = tuple(Wall(wall.name, shape=wall.shape) for wall in theme.walls)
    return plain.over(attrs.evolve(theme, floors=(), walls=shapes))
