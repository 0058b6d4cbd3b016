"""The names of what the renderer can draw. No rule reads them.

They are here so that `check` knows them without the renderer. Content with another name still
loads, and is drawn plainly.
"""

import re
from enum import StrEnum, auto
from typing import Generic, NewType, TypeVar

import attrs

MeshChoice = NewType("MeshChoice", str)
"""The name of a built-in mesh, in lower case, or the `AssetPath` of a model."""


def is_model_file(mesh: str) -> bool:
    return "." in mesh or "/" in mesh or "\\" in mesh


class MeshName(StrEnum):
    BOX = auto()
    SPHERE = auto()
    OVAL = auto()
    COLUMN = auto()
    NONE = auto()
    PANEL = auto()
    HATCH = auto()
    POST = auto()
    LINTEL = auto()
    LANTERN = auto()
    FRAME = auto()
    SLAB = auto()
    BOULDER = auto()
    TABLET = auto()
    POOL = auto()
    SPLIT_SLAB = auto()
    SPLIT_BOULDER = auto()
    SHARDS = auto()
    RUBBLE = auto()
    ICICLES = auto()
    REEDS = auto()
    STEPPING_STONES = auto()
    CRACKED_PANEL = auto()
    CAIRN = auto()
    ROBE = auto()
    HOOD = auto()
    EYES = auto()
    SLEEVES = auto()
    SUNBURST = auto()
    TRUNK = auto()
    FOLIAGE = auto()
    NEEDLES = auto()
    CANOPY = auto()
    ROSETTE = auto()
    SPROUT = auto()
    PLANTER = auto()
    DECK = auto()
    BROKEN_DECK = auto()
    RAILINGS = auto()
    BASIN = auto()
    FOUNTAIN = auto()


WATER = "water"
"""The one surface of a gap."""

COLOUR = re.compile("#[0-9a-f]{6}")
"""A material can also be a colour."""

Colour = NewType("Colour", int)
"""Written as `#80c0ff`, and kept as that number."""
ThemeColour = NewType("ThemeColour", str)
"""A colour as it is written, or one of `PALETTE_COLOURS`."""

Hue = TypeVar("Hue")


@attrs.frozen(eq=False, kw_only=True, slots=False)
class Hues(Generic[Hue]):
    """The colours that a theme names. The renderer holds the same in a form of its own."""

    zenith: Hue
    horizon: Hue
    haze: Hue
    """Of far towers, and of all that lies deep below the floor."""
    shade: Hue
    """What a colour is multiplied by where the sun does not reach."""
    floor: Hue
    wall: Hue
    trim: Hue
    accent: Hue
    rock: Hue
    cover: Hue
    """Of the grass, moss or snow that creeps over the floor."""
    leaf: Hue
    blossom: Hue
    water: Hue
    ink: Hue


PALETTE_COLOURS = tuple(attrs.fields_dict(Hues))
