"""The names of what the renderer can draw. No rule reads them.

They are here so that `check` knows them without the renderer. Content with another name still
loads, and is drawn plainly.
"""

import re
from enum import StrEnum, auto
from typing import NewType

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
PALETTE_COLOURS = (
    *("zenith", "horizon", "haze", "shade"),
    *("floor", "wall", "trim", "accent", "rock"),
    *("cover", "leaf", "blossom", "water", "ink"),
)
