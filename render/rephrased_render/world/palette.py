"""One small palette a chapter. The colours that carry meaning are the same in all of them."""

import attrs

from rephrased_sim.content.levels import Level
from rephrased_sim.engine.memory import palace

Colour = tuple[float, float, float]


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


RUNE = rgb(0xFFF3C4)
GOLD = rgb(0xFFC65C)
PENDING = rgb(0x7FE3FF)
REFUSED = rgb(0xFF5A5A)
WARD = rgb(0xC77DFF)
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
    ink: Colour = INK
    overgrowth: float = 0.5
    decay: float = 0.5
    stars: float = 0
    is_plain: bool = False
    """Whether to leave out patterns and scenery in the sky, and to draw heavier outlines."""


def _palette(sky: str, stone: str, nature: str, **character: float) -> Palette:
    colours = [rgb(int(code, 16)) for code in f"{sky} {stone} {nature}".split()]
    names = (field.name for field in attrs.fields(Palette))
    return Palette(**dict(zip(names, colours, strict=False)), **character)  # type: ignore[arg-type]


# Each line follows the order of the fields: zenith to shade, floor to rock, cover to water.
CHAPTERS = (
    _palette(  # The waking ruins, at dawn.
        "4f9aa8 f7c9a3 d98f92 a892bd",
        "e9c9a0 e59a7a f3dcb8 2f9c9a b9726e",
        "93b56b 3f8a6c f08fa0 45b5b8",
    ),
    _palette(  # Height and time, at noon.
        "3d7fc4 cfe6ea 8fb4d9 8f9bcc",
        "e6d5ae e3b15c f0e4c6 c9553f b88659",
        "b4b862 5c8f5a eb8f3c 4aa6d6",
        overgrowth=0.36,
        decay=0.4,
    ),
    _palette(  # The marsh, in mist.
        "27504f b5c793 5f8f7c 7f9cab",
        "b9b795 8c9f86 cfd0ac b8683f 5d7268",
        "6f9a4f 33705a d9a8cf 3d8a80",
        overgrowth=0.68,
        decay=0.66,
    ),
    _palette(  # The hall of mirrors, by night.
        "171542 8a5a9e 4b3a82 7f7cbd",
        "a9a3d1 7d72bb cbc5e8 e0a85a 534a8f",
        "5f93a8 3a6f8f e58fc4 4a7fd0",
        overgrowth=0.26,
        decay=0.25,
        stars=1,
    ),
    _palette(  # The summit, at sunset.
        "3a3a7c f5a583 b0709a 9399d1",
        "b9b4c9 9a95b8 e0dbe6 c2404f 6b6890",
        "e6e6f0 2f6470 e2dfee 6ab3d4",
        overgrowth=0.56,
        stars=0.4,
    ),
)

PALACE = _palette(
    "0c1030 2f4f86 1f3468 7a86c2",
    "5568a8 45558f 9fb0dc d9b062 313d73",
    "4d86a6 3f7fa0 b9a3ea 3f6fc4",
    overgrowth=0.15,
    decay=0.1,
    stars=1,
)

HIGH_CONTRAST = attrs.evolve(
    _palette(
        "05060c 11131f 05060c b8b8c4",
        "8a8d99 30323f 454858 ffb000 23242e",
        "8a8d99 2a4a3a 3a5a4a 1450c8",
        overgrowth=0,
    ),
    ink=rgb(0),
    is_plain=True,
)


def palette_of(level: Level, high_contrast: bool) -> Palette:
    if high_contrast:
        return HIGH_CONTRAST
    if level.name == palace.LEVEL_NAME:
        return PALACE
    return CHAPTERS[((level.chapter or 1) - 1) % len(CHAPTERS)]
