"""Unsay leads to how the receivers stood before the last sentence that one of them answered."""

import itertools
from collections.abc import Mapping, Sequence

from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.state import State
from rephrased_sim.qa.fuzz.invariants.violation import Violation

Standing = Mapping[str, ReceiverState]


class SentenceLedger:
    def __init__(self) -> None:
        self._answered: list[Standing] = []
        self._in_flight: Standing | None = None

    def forget(self) -> None:
        self._answered, self._in_flight = [], None

    def follow(self, before: State, after: State, happened: Sequence[Event], replays: bool) -> None:
        for earlier, event in itertools.pairwise([None, *happened]):
            match event:
                case events.LevelStarted():
                    self.forget()
                case events.WorldReset() if replays:
                    self.forget()
                case events.CommandAccepted():
                    self._in_flight = dict(before.world.puzzle.receivers)
                case events.RuleApplied() if isinstance(earlier, events.OrbContact):
                    self._answered += [] if self._in_flight is None else [self._in_flight]
                    self._in_flight = None
                case events.OrbEnded() | events.WorldReset():
                    self._in_flight = None
                case events.UnsayRefused() if self._answered:
                    raise Violation("unsay", "it was refused, though a sentence was answered")
                case events.Unsaid():
                    self._take_back(before, after, happened)

    def _take_back(self, before: State, after: State, happened: Sequence[Event]) -> None:
        # Whether an orb in flight was bound to be answered is the engine's to say.
        is_in_flight = self._in_flight is not None and after.past is before.past
        if not (is_in_flight or self._answered):
            raise Violation("unsay", "a sentence was taken back that nothing answered")
        expected = self._in_flight if is_in_flight else self._answered.pop()
        self._in_flight = None
        has_reacted = any(isinstance(event, events.Reacted) for event in happened)
        if not has_reacted and after.world.puzzle.receivers != expected:
            raise Violation("unsay", "the receivers are not as they were before that sentence")
