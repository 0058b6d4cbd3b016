"""A theme's small palette, and the colours that carry meaning, which are the same in all."""

import attrs

from rephrased_sim.content.schema.appearance import Hues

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
class Palette(Hues[Colour]):
    overgrowth: float
    decay: float
    is_plain: bool
    """Whether to leave out patterns and scenery in the sky, and to draw heavier outlines."""
