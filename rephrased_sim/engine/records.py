"""The frozen parts of the state. They change only on events, so snapshots share them."""

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.devices import Performance
from rephrased_sim.content.schema.poses import Pose
from rephrased_sim.engine.space.geometry import Ray, Rect

if TYPE_CHECKING:
    from rephrased_sim.engine.devices.shapes import Track, TrackPlan
    from rephrased_sim.engine.state import Before


@attrs.frozen(cache_hash=True)
class ReceiverState:
    """A receiver as it is once settled."""

    status: str
    turn: int = 0
    """How far it has turned from its authored angle."""
    held: Pose | None = None
    """Where its motion was stopped. This pose has no styles: those come from the look."""


@attrs.frozen
class Playing:
    """A performance under way. Its pose is a function of the clock, so it is never updated."""

    plan: "TrackPlan"
    start: int
    end: int
    clip: int | None
    track: "Track" = attrs.field(eq=False, repr=False)

    @property
    def performance(self) -> Performance:
        return self.plan.performance


@attrs.frozen
class Token:
    word: str
    origin: Literal["physical", "environmental", "drawn"]
    rune: str | None = None


class Arrival(NamedTuple):
    """When an orb reaches a receiver. Arrivals sort in the order of contact."""

    clock: int
    distance_squared: int
    order: str
    target: str


@attrs.frozen
class Orb:
    verb: Token
    noun: Token
    centres: tuple[Vector, ...]
    """Where it started, then its mirror images."""
    range: int
    start: int
    end: int
    clip: int | None = None
    arrivals: tuple[Arrival, ...] = ()
    delivered: int = 0
    """How many of the arrivals are past."""
    before: "Before | None" = attrs.field(default=None, eq=False, repr=False)

    def radius(self, clock: int) -> int:
        return self.range * (clock - self.start) // (self.end - self.start)


@attrs.frozen
class BoardState:
    selected: str
    open: bool = False
    lit: int = 0
    match: str | None = None
    parks_at: int = 0


class Stretch(NamedTuple):
    """A straight part of a beam, up to where it strikes."""

    ray: Ray
    steps: int
    source: str
    """The lamp or mirror that it leaves."""
    area: Rect
    """The ground on which a thing can affect it, or be lit by it."""


@attrs.frozen
class Beam:
    points: tuple[Vector, ...]
    lit: tuple[str, ...]
    stretches: tuple[Stretch, ...] = attrs.field(eq=False, repr=False)


@attrs.frozen
class Camera:
    owner: str | None = None
    """A zone, a receiver in a cinematic or a pedestal. With none, it follows the player."""
    since: int = 0
    blend: int = 0


@attrs.frozen
class WordMemory:
    used: bool = False
    learned: bool = False
    first_clip: int | None = None
    recent_clips: tuple[int, ...] = ()
    """Newest first."""

    @functools.cached_property
    def clips(self) -> tuple[int, ...]:
        first = () if self.first_clip is None else (self.first_clip,)
        return tuple(dict.fromkeys((*first, *self.recent_clips)))


Knowledge = Mapping[str, WordMemory]


@attrs.frozen
class Shelf:
    """The clips that have been kept. Their frames are storage's business."""

    lengths: Mapping[int, int] = attrs.Factory(dict)
    """In ticks, by clip id."""
    next_clip: int = 1
    in_backup: tuple[int, ...] = ()
    """The clips that the save before the last one refers to."""
    guarded: bool = False
    """Whether a save that could not be read may refer to any clip, so that none is swept."""


@attrs.frozen
class Recording:
    clip: int
    start: int
    end: int
    held: bool = True
    keep: bool = False


@attrs.frozen
class Viewing:
    """The player is zoomed in on a pedestal of the Mind Palace."""

    word: str
    pedestal: str
    since: int
    clips: tuple[int, ...]
    """Those that are playing."""
