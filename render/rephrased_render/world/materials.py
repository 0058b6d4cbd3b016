"""The materials that a device's parts can name."""

import colorsys
import functools
import zlib

from rephrased_render.world.modelling.batch import Paint, Pattern
from rephrased_render.world.palette import FIRE, Palette, rgb
from rephrased_render.world.projection import mix
from rephrased_sim.content.schema.appearance import COLOUR, Material

FIXED: dict[str, Paint] = {
    Material.WOOD: Paint(rgb(0x2F7F8C), Pattern.PLANKS, foot=0.15),
    Material.BRONZE: Paint(rgb(0xDB9F45)),
    Material.GLASS: Paint(rgb(0xA5DCE8), Pattern.GLINTS),
    Material.DULL_GLASS: Paint(rgb(0x5A6480)),
    Material.BOG: Paint(rgb(0x4A6B35), Pattern.SCUM),
    Material.MURK: Paint(rgb(0x4A3833), Pattern.SCUM),
    Material.WATER: Paint(rgb(0x5FC7D4), Pattern.RIPPLES),
    Material.REED: Paint(rgb(0x9DB04E), sway=0.05, foot=0.45),
    Material.ICE: Paint(rgb(0x8FD0F0), Pattern.GLINTS),
    Material.FLAME: Paint(rgb(0xFFC24D), Pattern.GLOW),
    Material.EMBER: Paint(mix(FIRE, rgb(0x801818), 0.45), Pattern.GLOW),
}


@functools.lru_cache(256)
def material(name: str, palette: Palette) -> Paint:
    """A name such as `#80c0ff` is that colour. Any other unknown name gets a colour of its own."""
    if name == Material.STONE:
        return Paint(rgb(0xE6E6E6) if palette.is_plain else palette.trim, foot=0.12)
    if name == Material.GRANITE:
        return Paint(mix(rgb(0x9FAECB), palette.rock, 0.15), foot=0.25)
    if name == Material.CRACKED:
        return Paint(mix(palette.trim, rgb(0x857A85), 0.7), Pattern.CRACKS, foot=0.15)
    if COLOUR.fullmatch(name):
        return Paint(rgb(int(name[1:], 16)))
    hue = zlib.crc32(name.encode()) % 360 / 360
    return FIXED.get(name) or Paint(colorsys.hsv_to_rgb(hue, 0.4, 0.78), foot=0.12)
