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


class Material(StrEnum):
    STONE = auto()
    GRANITE = auto()
    CRACKED = auto()
    WOOD = auto()
    BRONZE = auto()
    GLASS = auto()
    DULL_GLASS = auto()
    REED = auto()
    BOG = auto()
    MURK = auto()
    WATER = auto()
    ICE = auto()
    EMBER = auto()
    FLAME = auto()


class FloorSurface(StrEnum):
    GRASS = auto()
    SNOW = auto()
    MOSS = auto()
    PAVING = auto()
    MOSAIC = auto()
    SAND = auto()
    PLANKS = auto()
    WATER = auto()
    PEDESTAL = auto()


class WallSurface(StrEnum):
    COLUMN = auto()
    TOWER = auto()
    TREE = auto()
    HEDGE = auto()
    ROCK = auto()


class GapSurface(StrEnum):
    WATER = auto()


SURFACES: dict[str, type[StrEnum]] = {"floor": FloorSurface, "wall": WallSurface, "gap": GapSurface}
"""By the kind of tile."""

COLOUR = re.compile("#[0-9a-f]{6}")
"""A material can also be a colour."""

Colour = NewType("Colour", int)
"""Written as `#80c0ff`, and kept as that number."""
