"""Runs lines against a playthrough, and remembers the events that `expect` and `why` ask about."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, Failure, RephrasedError
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.events import Event, LevelStarted, OrbStarted, Reacted, Unsaid, WorldReset
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.records import Playing
from rephrased_sim.engine.resting import Vigil
from rephrased_sim.engine.state import NEVER, Scene, State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.explain.sentence import LastSentence
from rephrased_sim.script.sightings import Sighting, sightings
from rephrased_sim.script.table import Command

_NEW_STARTS = (LevelStarted, WorldReset, Unsaid)


@attrs.frozen
class Line:
    text: str
    """As it was written, less its comment and spare spaces."""
    command: Command
    arguments: tuple[object, ...]
    file: str
    number: int
    folder: Path
    """What its paths are relative to."""


@attrs.define
class Passage:
    """A line that ran, and what it caused."""

    line: Line
    first_tick: int
    events: list[Event] = attrs.Factory(list)
    sightings: dict[int, Sighting] = attrs.Factory(dict)
    """By the number of their event."""
    arrival: tuple[int, Vector] | None = None
    """When the player last moved and to where, if the line left them somewhere else."""


Seen = tuple[tuple[Event, ...], "Seen"] | None
"""Batches of events, newest first. Snapshots share the chain, so none has to copy it."""


def newest_first(seen: Seen) -> Iterator[Event]:
    while seen:
        events, seen = seen
        yield from reversed(events)


class Snapshot(NamedTuple):
    state: State
    seen: Seen
    is_checking: bool
    sentence: LastSentence | None
    since_sentence: Seen
    since_start: Seen


class Session:
    def __init__(self, playthrough: Playthrough) -> None:
        self.playthrough = playthrough
        self.folder = Path()
        self.seen: Seen = None
        """The events since the previous block of `expect` lines."""
        self.is_checking = False
        """Whether such a block is open."""
        self.sentence: LastSentence | None = None
        """The last one that started an orb."""
        self.since_sentence: Seen = None
        """The events from its tick on, or from the start."""
        self.since_start: Seen = None
        """Those since the level last began. They are kept only where they can form a chain."""
        self.caused: list[Event] = []
        """The events of the line that is running."""
        self._sightings: dict[int, Sighting] = {}
        self._moved_at = 0
        self.save_parts: list[str] = []
        """The text of the `resume` lines so far."""

    @property
    def state(self) -> State:
        return self.playthrough.state

    @property
    def scene(self) -> Scene:
        return self.playthrough.state.scene

    def run(self, line: Line, passages: list[Passage]) -> None:
        """Run a line and add its passage. That is kept, as far as it got, if the line fails."""
        passage, first_place = Passage(line, self.state.tick), self._place()
        passages.append(passage)
        self.folder, self.caused, self._sightings = line.folder, passage.events, passage.sightings
        self._moved_at = passage.first_tick
        try:
            if self.save_parts and line.command.group == "action":
                missing, self.save_parts = len(self.save_parts) + 1, []
                raise BadInput(f"part {missing} of the save to resume is missing")
            if line.command.group in ("set-up", "action"):
                self.end_checks()
                self.playthrough.arrive()
            line.command.run(self, *line.arguments)
            if self.sentence and line.command.group == "set-up":
                self.sentence = self.sentence.rearranged(self.state.world)
        except RephrasedError as error:
            raise error.at(line.file, line.number) from None
        finally:
            self._tell(self.playthrough.take_events(), {})
            if (place := self._place()) != first_place:
                passage.arrival = (self._moved_at, Vector(*place))

    def hold(self, input: Input, ticks: int = 1, until: Callable[[], bool] | None = None) -> None:
        """Give one input for some ticks. `until` is asked after each tick that has events."""
        last_tick = self.state.tick + ticks
        while self.state.tick < last_tick:
            self.advance(input, last_tick - self.state.tick)
            if len(self.caused) > limits.EVENTS_PER_COMMAND:
                raise Failure(f"stopped at the limit of {limits.EVENTS_PER_COMMAND} events a line")
            if until and until():
                return

    def wait_for(self, is_over: Callable[[], bool]) -> None:
        """Wait for something that comes, at the latest, when the world settles."""
        vigil = Vigil()
        while not is_over():
            vigil.see(self.state, self.advance(IDLE, NEVER))

    def advance(self, input: Input, ticks: int) -> list[Event]:
        """Give one input for at least one of these ticks, and for none after one with events."""
        place, playing = self._place(), self.playthrough.state.world.activity.performances.copy()
        events = self.playthrough.advance(input, ticks)
        if self._place() != place:
            self._moved_at = self.playthrough.state.tick
        self._tell(events, playing)
        return events

    def end_checks(self) -> None:
        if self.is_checking:
            self.seen, self.is_checking = None, False

    def see(self, events: list[Event]) -> None:
        state, batch = self.playthrough.state, tuple(events)
        world = state.parked or state.scene
        orb = world.activity.orb
        if orb and orb.start == world.clock and any(type(event) is OrbStarted for event in batch):
            self.sentence = LastSentence(orb, state.tick, (world.copy(),))
            self.since_sentence = None
        if world.stage.reactions or world.stage.plates:
            self._keep_causes(batch)
        else:
            self.since_start = None
        self.seen, self.since_sentence = (batch, self.seen), (batch, self.since_sentence)

    def _keep_causes(self, batch: tuple[Event, ...]) -> None:
        starts = [at for at, event in enumerate(batch) if type(event) in _NEW_STARTS]
        earlier = None if starts else self.since_start or self.since_sentence
        self.since_start = (batch[starts[-1] if starts else 0 :], earlier)
        if self.sentence and any(type(event) is Reacted for event in batch):
            self.sentence = self.sentence.rearranged(self.state.world)

    def seen_events(self) -> Iterator[Event]:
        """Yield the events since the previous block of `expect` lines, newest first."""
        return newest_first(self.seen)

    def snapshot(self) -> Snapshot:
        state = self.playthrough.state.copy()
        return Snapshot(
            state, self.seen, self.is_checking, self.sentence, self.since_sentence, self.since_start
        )

    def restore(self, snapshot: Snapshot) -> None:
        _, self.seen, self.is_checking, self.sentence, self.since_sentence, self.since_start = (
            snapshot
        )
        self.playthrough.restore(snapshot.state)

    def _place(self) -> tuple[int, int, int]:
        """In the world: where the player stands in the Mind Palace has no bearing on it."""
        state = self.playthrough.state
        player = (state.parked or state.scene).player
        return player.x, player.y, player.z

    def _tell(self, events: list[Event], were_playing: Mapping[str, Playing]) -> None:
        if events:
            world = self.playthrough.state.world
            self._sightings.update(sightings(world, events, were_playing, len(self.caused)))
            self.caused += events
            self.see(events)
