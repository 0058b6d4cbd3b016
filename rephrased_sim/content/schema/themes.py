"""How a place looks and sounds: its palette, scenery, weather and music. No rule reads a theme."""

from typing import Literal, Self, TypeVar

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Factor, Length
from rephrased_sim.content.schema.appearance import Colour, Hues, ThemeColour
from rephrased_sim.content.schema.asset_paths import AssetPath
from rephrased_sim.content.schema.scores import Score
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.vocabulary import AnyCase, Name

COMMON = "common"
"""The theme of a level that has no other. Every theme has its materials and surfaces."""
HIGH_CONTRAST = "high_contrast"
STANDARD = "standard"
"""The surface of a tile that names none."""

PatternName = Literal[
    "plain", "masonry", "planks", "paving", "mosaic", "cracks", "glints", "ripples", "scum", "glow"
]
WallShape = Literal["ruin", "block", "column", "tower", "tree", "hedge", "rock"]
Effect = Literal["flame", "smoke", "sparkle"]
Surround = Literal["clouds", "woods", "sea", "swamp", "cavern", "snow"]
Architecture = Literal["arcades", "harbour", "temple", "hewn", "citadel"]
Plants = Literal["orchard", "palms", "mangroves", "crystals", "firs"]
Weather = Literal[
    "petals", "spray", "gulls", "waves", "rain", "ripples", "fireflies", "dust", "shafts", "snow"
]
MOST_BEACONS = 8
ROW_KEYS = ("materials", "floors", "walls")


def _share(record: Authored, field: "attrs.Attribute[Factor]", value: Factor) -> None:
    least = -1 if field.name == "growth" else 0
    if not least * 1000 <= value <= 1000:
        raise BadInput((record.source / field.name).problem(f"expected {least} to 1"))


def _beacon_count(record: Authored, field: "attrs.Attribute[int]", value: int) -> None:
    if not 0 <= value <= MOST_BEACONS:
        raise BadInput((record.source / field.name).problem(f"expected 0 to {MOST_BEACONS}"))


@attrs.frozen
class Coat(Authored):
    """What covers a face."""

    name: AnyCase
    colour: ThemeColour | None = None
    mix: ThemeColour | None = None
    share: Factor = attrs.field(default=Factor(500), validator=_share)
    """How much of `mix` goes into the colour."""
    pattern: PatternName | None = None
    texture: AssetPath | None = None
    width: Length = Length(2000)
    """Of one copy of the texture."""

    def __attrs_post_init__(self) -> None:
        if self.pattern and self.texture:
            raise BadInput("it has a pattern or a texture, but not both")
        if not self.width:
            raise BadInput("a texture's width is above zero")


@attrs.frozen
class Material(Coat):
    foot: Factor = attrs.field(default=Factor(0), validator=_share)
    """How much darker the bottom of a part is than its top."""
    sway: Length = Length(0)
    effect: Effect | None = None


@attrs.frozen
class Floor(Coat):
    growth: Factor = attrs.field(default=Factor(-1000), validator=_share)
    """How much more overgrown it is than the theme's standard floor."""
    litter: bool = False


@attrs.frozen
class Wall(Coat):
    shape: WallShape = "ruin"


Row = TypeVar("Row", bound=Coat)


@attrs.frozen
class Theme(Authored, Hues[Colour]):
    name: Name
    ink: Colour = Colour(0x2B2140)
    overgrowth: Factor = attrs.field(default=Factor(500), validator=_share)
    decay: Factor = attrs.field(default=Factor(500), validator=_share)
    stars: Factor = attrs.field(default=Factor(0), validator=_share)
    sun: Factor = attrs.field(default=Factor(1000), validator=_share)
    clouds: Factor = attrs.field(default=Factor(1000), validator=_share)
    towers: Factor = attrs.field(default=Factor(1000), validator=_share)
    afterglow: Factor = attrs.field(default=Factor(0), validator=_share)
    aurora: Factor = attrs.field(default=Factor(0), validator=_share)
    peak: Factor = attrs.field(default=Factor(0), validator=_share)
    """How near the mountain's summit is. At 0 there is none."""
    beacons: int = attrs.field(default=0, validator=_beacon_count)
    """The lights on the way up it."""
    sky: AssetPath | None = None
    light: Colour = Colour(0xFFFFFF)
    brightness: Factor = attrs.field(default=Factor(1000), validator=_share)
    surround: Surround = "clouds"
    architecture: Architecture = "arcades"
    plants: Plants = "orchard"
    weather: tuple[Weather, ...] = ()
    score: Score = Score()
    materials: tuple[Material, ...] = ()
    floors: tuple[Floor, ...] = ()
    walls: tuple[Wall, ...] = ()

    @property
    def coats(self) -> tuple[Coat, ...]:
        return (*self.materials, *self.floors, *self.walls)

    def over(self, older: "Theme") -> Self:
        """Return this theme, with those rows of an older one that it has no row to replace."""
        return attrs.evolve(
            self,
            materials=_laid_over(self.materials, older.materials),
            floors=_laid_over(self.floors, older.floors),
            walls=_laid_over(self.walls, older.walls),
        )


def _laid_over(rows: tuple[Row, ...], older: tuple[Row, ...]) -> tuple[Row, ...]:
    names = {row.name for row in rows}
    return (*(row for row in older if row.name not in names), *rows)
