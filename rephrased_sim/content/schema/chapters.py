"""A chapter of the campaign: its areas, their rooms, and what each waits for."""

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.schema.asset_paths import AssetPath
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.vocabulary import FlagName, LevelName, Name, ThemeName


@attrs.frozen(kw_only=True)
class Gated(Authored):
    """What a room, an area and a chapter share."""

    optional: bool = False
    """Whether what comes next opens without it."""
    after: tuple[str, ...] | None = None
    """The rooms, areas and chapters that must be done first. With none, the one before it."""
    flags: tuple[FlagName, ...] = ()


@attrs.frozen
class Listing(Gated):
    """A room as its area lists it. A level's name alone will do."""

    level: LevelName


@attrs.frozen
class Area(Gated):
    name: Name
    rooms: tuple[Listing, ...]
    title: str = ""


@attrs.frozen
class Chapter(Gated):
    name: Name
    title: str = ""
    areas: tuple[Area, ...] = ()
    number: int | None = None
    """What a level's `chapter` calls it. Chapters that have one are played in its order."""
    follows: str | None = None
    precedes: str | None = None
    theme: ThemeName | None = None
    ending: str = ""
    """A line for the last screen."""
    music: AssetPath | None = attrs.field(default=None, eq=False)
    """Only presentation, so it is in no hash."""

    def __attrs_post_init__(self) -> None:
        if self.follows and self.precedes:
            raise BadInput("a chapter follows another or precedes one, but not both")
