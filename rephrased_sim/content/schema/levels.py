"""A level: its ground, what stands on it, and what solves it."""

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.asset_paths import AssetPath
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.reactions import Reaction
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.things import (
    Checkpoint,
    Exit,
    Inscription,
    Mural,
    Object,
    Plate,
    Rune,
    Thing,
    Zone,
)
from rephrased_sim.content.schema.tile_map import Tile
from rephrased_sim.content.schema.vocabulary import FlagName, ThemeName, WordName


@attrs.frozen
class FlagRule(Authored):
    """Raises a progression flag for good, the first time that the condition holds."""

    flag: FlagName
    when: Condition


@attrs.frozen
class Level(Authored):
    name: str
    """The name of its file, without `.toml`."""
    title: str = ""
    chapter: int | None = None
    par: int | None = None
    """The fewest sentences that solve it."""
    needs: tuple[str, ...] = attrs.field(default=(), eq=False)
    """What its idea rests on. Without any of these, it is not solved at par."""
    music: AssetPath | None = attrs.field(default=None, eq=False)
    """Only presentation, so it is in no hash."""
    theme: ThemeName | None = attrs.field(default=None, eq=False)
    solved_theme: ThemeName | None = attrs.field(default=None, eq=False)
    map: str | None = None
    legend: tuple[Tile, ...] = ()
    start: Vector = Vector()
    known: tuple[WordName, ...] = ()
    offered: tuple[WordName, ...] = ()
    """Words that the board takes here though they are not learned yet."""
    interaction: bool = True
    board: bool = True
    goal: Condition | None = None
    flags: tuple[FlagRule, ...] = ()
    runes: tuple[Rune, ...] = ()
    objects: tuple[Object, ...] = ()
    checkpoints: tuple[Checkpoint, ...] = ()
    zones: tuple[Zone, ...] = ()
    exits: tuple[Exit, ...] = ()
    plates: tuple[Plate, ...] = ()
    inscriptions: tuple[Inscription, ...] = ()
    murals: tuple[Mural, ...] = ()
    reactions: tuple[Reaction, ...] = ()

    def __attrs_post_init__(self) -> None:
        for tile in self.legend:
            if len(tile.symbol) != 1 or tile.symbol in "^v<>" or tile.kind == "stairs":
                message = "a legend entry is one character for floor, wall or gap; ^v<> are stairs"
                raise BadInput(tile.source.problem(message))

    @property
    def things(self) -> tuple[Thing, ...]:
        return (
            *self.runes,
            *self.objects,
            *self.checkpoints,
            *self.zones,
            *self.exits,
            *self.plates,
            *self.inscriptions,
            *self.murals,
        )


OPEN_FLOOR = Level("open_floor")
