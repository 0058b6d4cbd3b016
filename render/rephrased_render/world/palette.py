"""A theme's small palette, and the colours that carry meaning, which are the same in all."""

import attrs

Colour = tuple[float, float, float]


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


RUNE = rgb(0xFFF3C4)
GOLD = rgb(0xFFC65C)
PENDING = rgb(0x7FE3FF)
REFUSED = rgb(0xFF5A5A)
ORB = rgb(0x3FD0FF)
WARD = rgb(0xB45CFF)
FIRE = rgb(0xFF7A2E)
INK = rgb(0x2B2140)
WHITE = rgb(0xFFFFFF)


@attrs.frozen(eq=False)
class Palette:
    zenith: Colour
    horizon: Colour
    haze: Colour
    """Of far towers, and of all that lies deep below the floor."""
    shade: Colour
    """What a colour is multiplied by where the sun does not reach."""
    floor: Colour
    wall: Colour
    trim: Colour
    accent: Colour
    rock: Colour
    cover: Colour
    """Of the grass, moss or snow that creeps over the floor."""
    leaf: Colour
    blossom: Colour
    water: Colour
    ink: Colour
    overgrowth: float
    decay: float
    is_plain: bool
    """Whether to leave out patterns and scenery in the sky, and to draw heavier outlines."""
