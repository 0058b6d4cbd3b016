"""The game's icon: the first verb on its rune's disc, as it hangs in the world."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from rephrased_render.glyphs import extent, glyph_lines
from rephrased_render.ui import theme
from rephrased_render.ui.atlas import lines_mask
from rephrased_sim.content.library import Content

_OVERSAMPLING = 4


def draw_icon(content: Content, side: int) -> Image.Image:
    large = side * _OVERSAMPLING
    # A small icon needs strokes that are thicker for its size.
    stroke = max(0.045 * side, 1.1) * _OVERSAMPLING
    verb = min(content.words.values(), key=lambda word: word.type != "verb")
    lines = glyph_lines(content.board, verb.glyph)
    drawn = lines_mask(lines, extent(lines), round(0.37 * large), stroke)
    glyph = ImageOps.expand(drawn, (large - drawn.width) // 2)
    glow = glyph.filter(ImageFilter.GaussianBlur(0.03 * large))
    halo = ImageChops.multiply(glow, Image.new("L", glow.size, 150))

    ink, gold, pale = map(_bytes, (theme.STANDARD.ink, theme.STANDARD.lit, theme.STANDARD.text))
    icon = Image.new("RGBA", (large, large), (*gold[:3], 0))
    ImageDraw.Draw(icon).ellipse((0, 0, large - 1, large - 1), ink, gold, round(0.8 * stroke))
    icon.paste(gold, mask=halo)
    icon.paste(pale, mask=glyph)
    return icon.reduce(_OVERSAMPLING)


def _bytes(colour: theme.Colour) -> tuple[int, ...]:
    return tuple(round(255 * channel) for channel in colour)
