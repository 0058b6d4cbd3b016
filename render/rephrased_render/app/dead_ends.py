"""Notices that a room can no longer be won, by a search that runs behind the game."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State
from rephrased_sim.solver.hints import Hint, hints

_WAYS_OUT = ("unsay", "reset", "replay")
_MOMENT_TICKS = 3 * TICKS_PER_SECOND
_MOST_STATES = 10_000
_REST_FOR_WORK = 2
"""The search shares the interpreter with the frames, and nobody is waiting for it."""
_LONGEST_REST_SECONDS = 0.2
_CAN_STRAND = (
    events.RuleApplied,
    events.RuneDropped,
    events.PlayerPushed,
    events.PlayerReturned,
    events.PerformanceEnded,
    events.FlagRaised,
    events.Slept,
    events.PendingChanged,
)


class DeadEndWatch:
    """No walk leads out of a dead end. So a finding holds until a sentence or a save changes it."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "dead ends")
        self._cancelled = threading.Event()
        self._search: Future[Hint | None] | None = None
        self._about: tuple[object, ...] = (None, None, None)
        self._due: int | None = None

    @property
    def is_settled(self) -> bool:
        return self._due is None and (self._search is None or self._search.done())

    @property
    def way_out(self) -> Hint | None:
        return self._search.result() if self._search and self._search.done() else None

    def observe(self, state: State, happened: Sequence[Event]) -> None:
        """Call it every tick."""
        scene, puzzle = state.scene, state.scene.puzzle
        if state.parked:
            return
        about = (scene, state.past, state.save)
        is_new = any(now is not was for now, was in zip(about, self._about, strict=True))
        if is_new or puzzle.solved:
            self._forget()
            self._about = about
        is_touched = puzzle.receivers or puzzle.dropped or puzzle.flags or state.past
        has_changed = is_new or any(isinstance(event, _CAN_STRAND) for event in happened)
        if has_changed and is_touched and self._due is None and not puzzle.solved:
            self._due = state.tick + _MOMENT_TICKS
        # While anything moves, a quick sentence might still save the day.
        is_moving = scene.activity.orb or scene.activity.performances
        if self._due is None or state.tick < self._due or is_moving:
            return
        if self.way_out:
            self._due = None
        elif self._search is None or self._search.done():
            self._due, self._cancelled = None, threading.Event()
            self._search = self._worker.submit(_way_out, state.copy(), self._cancelled)

    def close(self) -> None:
        self._forget()
        self._worker.shutdown(cancel_futures=True)

    def _forget(self) -> None:
        self._cancelled.set()
        self._search = self._due = None


def _way_out(state: State, cancelled: threading.Event) -> Hint | None:
    rested_at = time.thread_time()

    def rest() -> bool:
        nonlocal rested_at
        before, rested_at = rested_at, time.thread_time()
        return cancelled.wait(min((rested_at - before) * _REST_FOR_WORK, _LONGEST_REST_SECONDS))

    found = hints(state, limit=_MOST_STATES, is_cancelled=rest)
    return next((hint for hint in found if hint.kind in _WAYS_OUT), None)
