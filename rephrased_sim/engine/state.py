"""The whole state of a simulation. It has five parts:

- the stage: the level and its indexes, which never changes (`Scene.stage`);
- how the puzzle differs from the stage (`Scene.puzzle`, `Scene.player`);
- what is under way (`Scene.activity`, and the camera, recording and viewing of `State`);
- knowledge (`State.knowledge`, `State.shelf`);
- the last save (`State.save`).

A field with `eq=False` is derived, lasts less than a tick, or is an earlier state. It stays out of
the hash.
"""

import typing
from collections.abc import Callable, Mapping
from typing import Concatenate, ParamSpec, Self

import attrs

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.caches import Caches, caches_of
from rephrased_sim.engine.dependencies import SOLVED, Aspect, Fact
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.records import (
    Beam,
    BoardState,
    Camera,
    Knowledge,
    Orb,
    Playing,
    ReceiverState,
    Recording,
    Shelf,
    Token,
    Viewing,
)
from rephrased_sim.engine.space.cells import Cell
from rephrased_sim.engine.space.geometry import NO_AREA, Box, Edges
from rephrased_sim.engine.stage import Stage

Fields = ParamSpec("Fields")

NO_SLACK = TICKS_PER_SECOND // 2
NEVER = 1 << 62
"""A clock that is never reached."""


class Changing:
    """A part of the state that changes in place, and so is copied for a snapshot."""

    __slots__ = ()

    def copy(self) -> Self:
        """Copy each field whose type can be copied, and share the rest, which is frozen."""
        raise NotImplementedError

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        # Written out from the fields, as attrs writes `__init__`: a loop is five times as slow.
        arguments = ", ".join(
            f"self.{field.name}{'.copy()' if _changes_in_place(field.type) else ''}"
            for field in attrs.fields(cls)  # type: ignore[arg-type]
            if field.init
        )
        cls.copy = eval(f"lambda self: cls({arguments})", {"cls": cls})  # type: ignore[method-assign]


def _changes_in_place(annotation: object) -> bool:
    kind = typing.get_origin(annotation) or annotation
    return isinstance(kind, type) and issubclass(kind, Changing | dict | list | set)


@attrs.define
class Player(Changing):
    x: int
    y: int
    z: int
    cell: Cell = attrs.field(eq=False, repr=False)
    # Sixtieths of a millimetre left over from walking, so that no speed is rounded.
    slack_x: int = NO_SLACK
    slack_y: int = NO_SLACK
    mount: tuple[str, Box] | None = None
    """The receiver underfoot, and where that part of it was when the player last moved with it."""
    refuge: Vector | None = None
    """Where they last stood on firm ground, which no solid can touch. None while they do."""
    pushed_at: int | None = None
    clearing: Edges = attrs.field(default=NO_AREA, eq=False, repr=False)
    """Where they can step with no further test, until they are next `put`."""

    @property
    def position(self) -> Vector:
        return Vector(self.x, self.y, self.z)


@attrs.define
class Puzzle(Changing):
    """What a save keeps of a level. It may name ids that the level no longer has."""

    receivers: dict[str, ReceiverState] = attrs.Factory(dict)
    dropped: dict[str, Vector] = attrs.Factory(dict)
    """Where portable runes were put down."""
    carrying: str | None = None
    flags: frozenset[str] = frozenset()
    checkpoint: str | None = None
    solved: bool = False


@attrs.define
class Activity(Changing):
    """What a save leaves out: it is either lost or worked out again."""

    board: BoardState
    candidate: str | None = None
    pending: Token | None = None
    orb: Orb | None = None
    performances: dict[str, Playing] = attrs.Factory(dict)
    beams: dict[str, Beam] = attrs.Factory(dict)
    asleep: set[str] = attrs.Factory(set)
    """The things whose `when` does not hold."""
    due: dict[str, int] = attrs.Factory(dict)
    """For each reaction whose condition holds, the clock from which it is due."""
    inside: tuple[str, ...] = ()
    """The checkpoints and exits that the player is in."""
    leaving_for: str | None = None
    doubted: frozenset[Fact] = frozenset({SOLVED})
    """The facts whose conditions the next tick must test, whatever happens in it."""

    next_end: int = attrs.field(default=0, eq=False)
    """No performance ends before this clock."""
    looks: Mapping[str, int] = attrs.field(factory=dict, eq=False)
    """For each performer, the clock at which its motion next matters to a beam or a condition."""
    next_look: int = attrs.field(default=NEVER, eq=False)
    lit: dict[str, int] = attrs.field(factory=dict, eq=False)
    """How many beams fall on each thing that any does."""
    lamps_over: dict[tuple[int, int], frozenset[str]] = attrs.field(factory=dict, eq=False)
    """The lamps whose beams cross each block of ground."""
    pressed: dict[str, frozenset[str]] = attrs.field(factory=dict, eq=False)
    """The weights on each plate that has any."""
    resting: dict[str, tuple[str, ...]] = attrs.field(factory=dict, eq=False)
    """The plates under each weight that is on any."""
    ready: dict[str, int] = attrs.field(factory=dict, eq=False)
    """The clock at which each reaction will act that holds, and would be accepted."""
    agenda: list[tuple[int, str]] = attrs.field(factory=list, eq=False)
    """The same as a heap, which may also have entries that no longer hold."""


@attrs.define
class Scene(Changing):
    """One level being played. Its timers read its own clock, which stops while it is parked."""

    stage: Stage
    caches: Caches = attrs.field(eq=False, repr=False)
    player: Player
    puzzle: Puzzle
    activity: Activity
    clock: int = 0

    def cell(self, x: int, y: int) -> Cell:
        return self.caches.cells[tile_index(x), tile_index(y)]

    def restage(self, stage: Stage) -> None:
        self.stage, self.caches, player = stage, caches_of(stage), self.player
        player.cell, player.clearing = self.cell(player.x, player.y), NO_AREA


@attrs.frozen
class Save:
    level: str
    player: Vector | None
    """With none, the player is at the level's start."""
    puzzle: Puzzle
    knowledge: Knowledge
    finished_clips: tuple[int, ...]
    """The clips it refers to that had been kept by then. Any other was still being recorded."""
    next_clip: int


@attrs.frozen(eq=False, repr=False)
class Before:
    """How things stood just before a sentence. Nothing here is ever changed."""

    verb: str
    noun: str
    first: Token
    """The word that was pending."""
    scene: Scene
    touched: tuple[str, ...]
    """The scene is from the middle of a tick, and what follows from these is yet to come."""
    save: Save | None
    earlier: "Before | None"


@attrs.define
class State(Changing):
    """A copy is a snapshot. Its cost follows what has changed, not the size of the level."""

    scene: Scene
    tick: int = 0
    parked: Scene | None = None
    """The world, while `scene` is the Mind Palace. It is shared, and never changed."""
    camera: Camera = Camera()
    recording: Recording | None = None
    viewing: Viewing | None = None
    knowledge: Knowledge = attrs.Factory(dict)
    shelf: Shelf = Shelf()
    save: Save | None = None
    past: Before | None = attrs.field(default=None, eq=False, repr=False)
    """The last sentence that changed something, and by way of it all that unsay can take back."""

    events: list[Event] = attrs.field(factory=list, init=False, eq=False, repr=False)
    changed: list[Fact] = attrs.field(factory=list, init=False, eq=False, repr=False)
    """The facts that conditions have yet to follow."""
    touched: dict[str, Body | None] = attrs.field(factory=dict, init=False, eq=False, repr=False)
    """The things that plates and light have yet to follow, each with the body that it had."""
    jolted: dict[str, Body] = attrs.field(factory=dict, init=False, eq=False, repr=False)
    """Those that have answered since the player last found their footing, and their bodies then."""

    @property
    def world(self) -> Scene:
        return self.parked or self.scene

    def note(self, aspect: Aspect, subject: str | None = None) -> None:
        """Say that a fact may have changed."""
        self.changed.append((aspect, subject))

    def touch(self, id: str, before: Body | None = None) -> None:
        """Say that a thing has a new place or look."""
        self.touched.setdefault(id, before)
        self.changed.append(("place", id))

    def emit(
        self,
        kind: Callable[Concatenate[int, Fields], Event],
        *args: Fields.args,
        **kwargs: Fields.kwargs,
    ) -> None:
        self.events.append(kind(self.tick, *args, **kwargs))

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events
