"""The whole state of a simulation. It has five parts:

- the stage: the level and its indexes, which no tick changes (`Scene.stage`);
- how the puzzle differs from the stage (`Scene.puzzle`, `Scene.player`);
- what is in flight (`Scene.activity`, and the camera, recording and viewing of `State`);
- knowledge (`State.knowledge`, `State.shelf`);
- the last save (`State.save`).

A field with `eq=False` is derived or lasts less than a tick, and stays out of the hash.
"""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

import attrs

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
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
from rephrased_sim.engine.stage import Stage

Fields = ParamSpec("Fields")

NO_SLACK = TICKS_PER_SECOND // 2


@attrs.define
class Player:
    x: int
    y: int
    z: int
    cell: Cell = attrs.field(eq=False, repr=False)
    # Sixtieths of a millimetre left over from walking, so that no speed is rounded.
    slack_x: int = NO_SLACK
    slack_y: int = NO_SLACK
    mount: tuple[str, Vector] | None = None
    """The receiver underfoot, and where it was when the player last moved with it."""
    pushed_at: int | None = None

    @property
    def position(self) -> Vector:
        return Vector(self.x, self.y, self.z)

    def copy(self) -> "Player":
        return Player(
            self.x,
            self.y,
            self.z,
            self.cell,
            self.slack_x,
            self.slack_y,
            self.mount,
            self.pushed_at,
        )


@attrs.define
class Puzzle:
    """What a save keeps of a level. It may name ids that the level no longer has."""

    receivers: dict[str, ReceiverState] = attrs.Factory(dict)
    dropped: dict[str, Vector] = attrs.Factory(dict)
    """Where portable runes were put down."""
    carrying: str | None = None
    flags: frozenset[str] = frozenset()
    checkpoint: str | None = None
    solved: bool = False

    def copy(self) -> "Puzzle":
        return Puzzle(
            self.receivers.copy(),
            self.dropped.copy(),
            self.carrying,
            self.flags,
            self.checkpoint,
            self.solved,
        )


@attrs.define
class Activity:
    """What a save leaves out: it is either lost or worked out again."""

    board: BoardState
    candidate: str | None = None
    pending: Token | None = None
    orb: Orb | None = None
    performances: dict[str, Playing] = attrs.Factory(dict)
    next_end: int = 0
    """No performance ends before this clock."""
    beams: dict[str, Beam] = attrs.Factory(dict)
    asleep: set[str] = attrs.Factory(set)
    """The things whose `when` does not hold."""
    inside: tuple[str, ...] = ()
    """The checkpoints and exits that the player is in."""
    leaving_for: str | None = None
    stirred: bool = True
    """Whether anything has happened that conditions and the camera have yet to see."""

    def copy(self) -> "Activity":
        return Activity(
            self.board,
            self.candidate,
            self.pending,
            self.orb,
            self.performances.copy(),
            self.next_end,
            self.beams.copy(),
            self.asleep.copy(),
            self.inside,
            self.leaving_for,
            self.stirred,
        )


@attrs.define
class Scene:
    """One level being played. Its timers read its own clock, which stops while it is parked."""

    stage: Stage
    player: Player
    puzzle: Puzzle
    activity: Activity
    clock: int = 0

    def copy(self) -> "Scene":
        self.stage.shared = True
        return Scene(
            self.stage, self.player.copy(), self.puzzle.copy(), self.activity.copy(), self.clock
        )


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


@attrs.define
class State:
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

    events: list[Event] = attrs.field(factory=list, eq=False, repr=False)
    touched: list[str] = attrs.field(factory=list, eq=False, repr=False)
    """The things that changed in this tick, for beams and conditions to follow."""

    @property
    def world(self) -> Scene:
        return self.parked or self.scene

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

    def copy(self) -> "State":
        """Return a snapshot. Its cost follows what has changed, not the size of the level."""
        return State(
            self.scene.copy(),
            self.tick,
            self.parked,
            self.camera,
            self.recording,
            self.viewing,
            self.knowledge,
            self.shelf,
            self.save,
        )
