"""Asks the solver for hints on a worker, and gives a plainer one each time the player asks."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State
from rephrased_sim.solver.hints import Hint, hints

_MAKE_STALE = (
    events.RuleApplied,
    events.RuneDropped,
    events.WorldReset,
    events.Unsaid,
    events.LevelStarted,
    events.PalaceEntered,
    events.Solved,
)


class Hinting:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "hints")
        self._cancelled = threading.Event()
        self._search: Future[list[Hint]] | None = None
        self._grade = 0

    @property
    def is_asked(self) -> bool:
        return self._search is not None

    @property
    def is_thinking(self) -> bool:
        return self._search is not None and not self._search.done()

    @property
    def hint(self) -> Hint | None:
        return self._found[self._grade] if self._found else None

    @property
    def has_more(self) -> bool:
        return self._grade + 1 < len(self._found)

    @property
    def _found(self) -> list[Hint]:
        return self._search.result() if self._search and self._search.done() else []

    def ask(self, state: State) -> None:
        """Asking past the plainest hint puts them away."""
        if self._search is None:
            self._cancelled, self._grade = threading.Event(), 0
            is_cancelled = self._cancelled.is_set
            self._search = self._worker.submit(hints, state.copy(), is_cancelled=is_cancelled)
        elif self.has_more:
            self._grade += 1
        elif not self.is_thinking:
            self.forget()

    def observe(self, happened: Sequence[Event]) -> None:
        if any(isinstance(event, _MAKE_STALE) for event in happened):
            self.forget()

    def forget(self) -> None:
        self._cancelled.set()
        self._search = None

    def close(self) -> None:
        self.forget()
        self._worker.shutdown(cancel_futures=True)
