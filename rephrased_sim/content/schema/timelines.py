"""A timeline is what a performance shows and sounds like, moment by moment. No rule reads one."""

import fnmatch
import functools
from collections.abc import Iterator
from typing import Literal, NewType

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.basics.units import Coordinate, Factor, Length, Ticks, Vector, format_thousandths
from rephrased_sim.content.schema.appearance import Colour
from rephrased_sim.content.schema.asset_paths import AssetPath
from rephrased_sim.content.schema.sounds import BuiltInSound, require_caption, require_sound_keys
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.vocabulary import Name, WordName

Ease = Literal["linear", "smooth", "in", "out", "back", "bounce"]
EffectKind = Literal["sparks", "dust", "ring", "halo", "motes", "gather", "rays", "pillar", "glyph"]
PartPatterns = NewType("PartPatterns", tuple[str, ...])
"""Names of parts, in which `*` stands for any letters."""

PLAYER = "player"
"""In the place of a thing's id."""

_ONE = Factor(1000)
_SECOND, _MOMENT = Ticks(60), Ticks(18)


@attrs.frozen(kw_only=True)
class Cue(Authored):
    start: Ticks = Ticks(0)
    length: Ticks = _SECOND
    ease: Ease = "smooth"


@attrs.frozen(kw_only=True)
class Placed(Cue):
    """With neither a part nor a thing, its place is the foot of the device."""

    part: PartPatterns = PartPatterns(())
    thing: Name | None = None
    at: Vector = Vector()

    def __attrs_post_init__(self) -> None:
        if self.part and self.thing:
            raise BadInput('a place is a "part" or a "thing", not both')


@attrs.frozen(kw_only=True)
class Shot(Placed):
    """Takes the camera from where it is to this, and holds it. With no length it is a cut."""

    zoom: Factor = _ONE

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _require_range(self, "zoom", 200, 4000)


@attrs.frozen(kw_only=True)
class Shake(Cue):
    strength: Length = Length(100)
    fade_in: Ticks = Ticks(0)
    fade_out: Ticks | None = None
    """With none, it dies away as soon as it has come."""

    def __attrs_post_init__(self) -> None:
        _require_range(self, "strength", 0, 2000)


@attrs.frozen(kw_only=True)
class Move(Cue):
    """Takes parts from where they are to their place in a look, changed by these, and holds."""

    part: PartPatterns
    stagger: Ticks = Ticks(0)
    look: Literal["old", "new"] = "new"
    offset: Vector = Vector()
    rotation: Vector = Vector()
    scale: Vector = Vector(1000, 1000, 1000)
    arc: Coordinate = Coordinate(0)
    orbits: int = 0
    spins: int = 0
    tremble: Length = Length(0)

    def __attrs_post_init__(self) -> None:
        if not 0 <= min(self.scale) <= max(self.scale) <= 100_000:
            raise BadInput((self.source / "scale").problem("expected three factors from 0 to 100"))


@attrs.frozen(kw_only=True)
class Light(Cue):
    """Takes the light of the whole picture from how it is to this, and holds it."""

    tint: Colour = Colour(0xFFFFFF)
    brightness: Factor = _ONE

    def __attrs_post_init__(self) -> None:
        _require_range(self, "brightness", 0, 2000)


@attrs.frozen(kw_only=True)
class Veil(Cue):
    """Takes a sheet of colour over the picture from how it is to this, and holds it."""

    colour: Colour = Colour(0x000000)
    opacity: Factor = _ONE

    def __attrs_post_init__(self) -> None:
        _require_range(self, "opacity", 0, 1000)


@attrs.frozen(kw_only=True)
class Glow(Placed):
    stagger: Ticks = Ticks(0)
    colour: Colour = Colour(0xFFC65C)
    radius: Length = Length(3000)
    brightness: Factor = _ONE
    fade_in: Ticks = _MOMENT
    fade_out: Ticks = _MOMENT

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _require_range(self, "radius", 10, 100_000)
        _require_range(self, "brightness", 0, 2000)


@attrs.frozen(kw_only=True)
class Effect(Placed):
    kind: EffectKind
    ease: Ease = "out"
    stagger: Ticks = Ticks(0)
    colour: Colour | None = None
    radius: Length = Length(1500)
    count: int = 16
    word: WordName | None = None

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _require_range(self, "radius", 10, 100_000)
        if not 1 <= self.count <= limits.PARTICLES:
            message = f"expected from 1 to {limits.PARTICLES}, found {self.count}"
            raise BadInput((self.source / "count").problem(message))
        if (self.kind == "glyph") != (self.word is not None):
            raise BadInput('a glyph has the key "word", and no other kind of effect does')


@attrs.frozen(kw_only=True)
class Sound(Cue):
    """With no length, it plays to its own end."""

    length: Ticks = Ticks(0)
    sound: BuiltInSound | None = None
    """With a file too, it stands in if that cannot be played."""
    file: AssetPath | None = None
    volume: Factor = _ONE
    caption: str | None = None
    fade_in: Ticks = Ticks(0)
    fade_out: Ticks = _MOMENT

    def __attrs_post_init__(self) -> None:
        if not (self.sound or self.file):
            raise BadInput('a sound needs the key "sound", for a built-in one, or "file"')
        require_sound_keys(self.source, self.volume, self.caption)


@attrs.frozen(kw_only=True)
class Caption(Cue):
    text: str
    length: Ticks = Ticks(180)
    style: Literal["line", "title"] = "line"
    fade_in: Ticks = _MOMENT
    fade_out: Ticks = _MOMENT

    def __attrs_post_init__(self) -> None:
        require_caption(self.source / "text", self.text)


@attrs.frozen(cache_hash=True)
class Timeline(Authored):
    name: Name
    shots: tuple[Shot, ...] = ()
    shakes: tuple[Shake, ...] = ()
    moves: tuple[Move, ...] = ()
    lights: tuple[Light, ...] = ()
    veils: tuple[Veil, ...] = ()
    glows: tuple[Glow, ...] = ()
    effects: tuple[Effect, ...] = ()
    sounds: tuple[Sound, ...] = ()
    captions: tuple[Caption, ...] = ()
    bars: bool = True
    """Whether black bars frame the picture while its shots have the camera."""
    release: Ticks = _SECOND
    """Over this last stretch, the camera, the light and the veil go back to the game's own."""

    def __attrs_post_init__(self) -> None:
        if sum(1 for _ in self.cues()) > limits.CUES:
            raise BadInput(f"has more than the limit of {limits.CUES} cues")

    def cues(self) -> Iterator[Cue]:
        yield from (*self.shots, *self.shakes, *self.moves, *self.lights, *self.veils)
        yield from (*self.glows, *self.effects, *self.sounds, *self.captions)


@functools.lru_cache(4096)
def matching(patterns: tuple[str, ...], names: tuple[str, ...]) -> tuple[int, ...]:
    """Return which of a device's parts are meant: by pattern, then in the device's own order."""
    found = (
        index
        for pattern in patterns
        for index, name in enumerate(names)
        if fnmatch.fnmatchcase(fold(name), fold(pattern))
    )
    return tuple(dict.fromkeys(found))


def part_starts(cue: Move | Glow | Effect, names: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Yield each part that a cue names, and when the cue starts for that part."""
    for turn, index in enumerate(matching(cue.part, names)):
        yield index, cue.start + turn * cue.stagger


@functools.lru_cache(256)
def moves_by_part(timeline: Timeline, names: tuple[str, ...]) -> dict[int, list[tuple[int, Move]]]:
    """Return each part's moves, with when they start for it, the earliest first."""
    moves: dict[int, list[tuple[int, Move]]] = {}
    for move in timeline.moves:
        for index, start in part_starts(move, names):
            moves.setdefault(index, []).append((start, move))
    return {index: sorted(own, key=lambda timed: timed[0]) for index, own in moves.items()}


def _require_range(cue: Cue, key: str, least: int, most: int) -> None:
    if not least <= (value := getattr(cue, key)) <= most:
        low, high, found = map(format_thousandths, (least, most, value))
        raise BadInput((cue.source / key).problem(f"expected from {low} to {high}, found {found}"))
