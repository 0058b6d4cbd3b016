"""One small palette a chapter. The colours that carry meaning are the same in all of them."""

import attrs

from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.knowledge import palace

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
    ink: Colour = attrs.field(default=INK, kw_only=True)
    overgrowth: float = attrs.field(default=0.5, kw_only=True)
    decay: float = attrs.field(default=0.5, kw_only=True)
    stars: float = attrs.field(default=0, kw_only=True)
    is_plain: bool = attrs.field(default=False, kw_only=True)
    """Whether to leave out patterns and scenery in the sky, and to draw heavier outlines."""


def _colours(sky: str, stone: str, nature: str) -> Palette:
    """Each text follows the order of the fields: zenith to shade, floor to rock, cover to water."""
    return Palette(*(rgb(int(code, 16)) for code in f"{sky} {stone} {nature}".split()))


_WAKING_RUINS = _colours(
    sky="4f9aa8 f7c9a3 d98f92 a892bd",
    stone="e9c9a0 e59a7a f3dcb8 2f9c9a b9726e",
    nature="93b56b 3f8a6c f08fa0 45b5b8",
)
_HEIGHTS = _colours(
    sky="2f74c0 b5dbe8 7fa6d6 949bcc",
    stone="e6d5ae e3b15c f0e4c6 c9553f b88659",
    nature="b4b862 5c8f5a eb8f3c 4aa6d6",
)
_MARSH = _colours(
    sky="27504f b5c793 5f8f7c 86a0ad",
    stone="bfbc98 8c9f86 d4d4b0 c46c3c 5d7268",
    nature="86a85a 33705a d9a8cf 3d8a80",
)
_HALL_OF_MIRRORS = _colours(
    sky="171542 8a5a9e 4b3a82 8c86c2",
    stone="b0a9d6 7366b5 cfc9ea e0a85a 534a8f",
    nature="5f93a8 3a6f8f e58fc4 4a7fd0",
)
_SUMMIT = _colours(
    sky="3a3a7c f5a583 b0709a 9a9ed4",
    stone="bfb7c7 8681a8 e0dbe6 c2404f 625f88",
    nature="e6e6f0 2f6470 e2dfee 6ab3d4",
)
_PALACE = _colours(
    sky="0c1030 2f4f86 1f3468 b0b0d4",
    stone="3c4a8a 38447c c9c6dc e0b45e 2a3566",
    nature="4d86a6 3f7fa0 b9a3ea 3f6fc4",
)
_PLAIN = _colours(
    sky="05060c 11131f 05060c b8b8c4",
    stone="8a8d99 30323f 454858 ffb000 23242e",
    nature="8a8d99 2a4a3a 3a5a4a 1450c8",
)

CHAPTERS = (
    _WAKING_RUINS,
    attrs.evolve(_HEIGHTS, overgrowth=0.36, decay=0.4),
    attrs.evolve(_MARSH, overgrowth=0.6, decay=0.66),
    attrs.evolve(_HALL_OF_MIRRORS, overgrowth=0.26, decay=0.25, stars=1),
    attrs.evolve(_SUMMIT, overgrowth=0.64, stars=0.4),
)
PALACE = attrs.evolve(_PALACE, overgrowth=0.15, decay=0, stars=1)
HIGH_CONTRAST = attrs.evolve(_PLAIN, overgrowth=0, ink=rgb(0), is_plain=True)


def palette_of(level: Level, high_contrast: bool) -> Palette:
    if high_contrast:
        return HIGH_CONTRAST
    if level.name == palace.LEVEL_NAME:
        return PALACE
    return CHAPTERS[((level.chapter or 1) - 1) % len(CHAPTERS)]
