"""What stands in a level. A level file and a scenario's `place` both make these."""

from typing import Literal

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.basics.units import AngleStep, Coordinate, Factor, Length, Size, Ticks, Vector
from rephrased_sim.content.schema.asset_paths import AssetPath
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.devices import require_beam_length
from rephrased_sim.content.schema.inscriptions import read_lines
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.vocabulary import (
    NORMAL,
    DeviceName,
    LevelName,
    Name,
    NounName,
    Status,
    StrokeName,
    VerbName,
    WordName,
)

# `player.x` and `flag.x` would otherwise have two meanings.
_RESERVED_IDS = ("player", "flag")


@attrs.frozen(kw_only=True)
class Thing(Authored):
    """A key that is left out takes its default from the tuning, or `z` from the floor."""

    id: Name
    x: Coordinate
    y: Coordinate
    z: Coordinate | None = None

    def __attrs_post_init__(self) -> None:
        if fold(self.id) in _RESERVED_IDS:
            raise BadInput(f'the id "{self.id}" is reserved for queries; choose another')


@attrs.frozen(kw_only=True)
class ConditionalThing(Thing):
    when: Condition | None = None


@attrs.frozen(kw_only=True)
class ReceiverThing(ConditionalThing):
    status: Status | None = None
    device: DeviceName | None = None
    radius: Length | None = None
    angle: AngleStep = AngleStep(0)
    path: tuple[Vector, ...] | None = None
    drawn: Literal["on", "verbs", "nouns", "off"] = "on"
    enabled: bool = True
    collision: bool = True


@attrs.frozen(kw_only=True)
class Object(ReceiverThing):
    noun: NounName
    size: Size | None = None
    beam: Length | None = None
    reach: Length | None = None

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        require_beam_length(self.beam or 0)


@attrs.frozen(kw_only=True)
class Rune(ReceiverThing):
    word: WordName
    origin: Literal["physical", "environmental"] = "physical"
    form: Literal["carving", "object", "structure", "shadow", "natural"] | None = None
    noun: NounName | None = None
    interaction: Length | None = None
    command: Length | None = None
    deactivation: Length | None = None
    portable: bool = False
    carved: tuple[StrokeName, ...] | None = None
    """The strokes of a partly carved rune, which a mirror must complete."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.origin == "environmental":
            if self.portable:
                raise BadInput("only a physical rune is portable")
            return
        receiver_keys = (
            "status",
            "noun",
            "device",
            "radius",
            "path",
            "drawn",
            "enabled",
            "collision",
        )
        for key in receiver_keys:
            if getattr(self, key) not in (attrs.fields_dict(Rune)[key].default, NORMAL):
                raise BadInput(f"only a rune whose origin is environmental has the key {key}")


@attrs.frozen(kw_only=True)
class Checkpoint(ConditionalThing):
    radius: Length | None = None


@attrs.frozen(kw_only=True)
class Exit(ConditionalThing):
    """Reaching it solves the level. With a `to`, it leads on to that level."""

    radius: Length | None = None
    to: LevelName | None = None


@attrs.frozen(kw_only=True)
class Zone(Thing):
    """A rectangle, of any height, that frames the view while the player is in it."""

    size: Size | None = None
    priority: int = 0
    blend: Ticks | None = None
    zoom: Factor = Factor(1000)


@attrs.frozen(kw_only=True)
class Plate(Thing):
    """A rectangle of floor that conditions can ask about: is anything resting on it?"""

    size: Size | None = None

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.size and min(self.size) <= 0:
            raise BadInput("a plate's size is above zero")


@attrs.frozen(kw_only=True)
class Inscription(ConditionalThing):
    """A row of glyphs and lines of story, which the player reads on coming near."""

    words: tuple[WordName, ...] = ()
    text: str = ""
    radius: Length | None = None

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if len(self.words) > limits.INSCRIPTION_WORDS:
            raise BadInput(f"its card holds at most {limits.INSCRIPTION_WORDS} words")
        characters, lines = limits.INSCRIPTION_CHARACTERS, limits.INSCRIPTION_LINES
        if len(self.text) > characters or len(read_lines(self.text)) > lines:
            raise BadInput(f"its card holds at most {characters} characters, on {lines} lines")
        if not (self.words or self.text.strip() or isinstance(self, Mural)):
            raise BadInput("an inscription needs words or text")


@attrs.frozen(kw_only=True)
class Mural(Inscription):
    """It has a picture too: an artist's file, or a noun's device before and after."""

    picture: AssetPath | None = None
    noun: NounName | None = None
    device: DeviceName | None = None
    before: Status | None = None
    verb: VerbName | None = None
    after: Status | None = None

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if (self.picture is None) == (self.noun is None):
            raise BadInput("a mural shows either a picture or a noun")
        if self.verb and self.after:
            raise BadInput("a mural has a verb or after, but not both")
        for key in ("device", "before", "verb", "after"):
            if getattr(self, key) and not self.noun:
                raise BadInput(f"only a mural with a noun has the key {key}")


THING_KINDS: dict[str, type[Thing]] = {
    "rune": Rune,
    "object": Object,
    "checkpoint": Checkpoint,
    "zone": Zone,
    "exit": Exit,
    "plate": Plate,
    "inscription": Inscription,
    "mural": Mural,
}
THING_LISTS = tuple(f"{kind}s" for kind in THING_KINDS)
"""The keys of a level that list them."""
