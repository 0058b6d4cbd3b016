"""Shows a scenario. Each line is rehearsed unseen, and its input is then played tick by tick."""

import itertools
from collections.abc import Iterator

from rephrased_sim.basics.problems import RephrasedError
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import OPEN_FLOOR, Level
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import Case
from rephrased_sim.script.session import Session


class _Rehearsal(Session):
    def __init__(self, content: Content, level: Level) -> None:
        super().__init__(Playthrough(content, level))
        self.held: list[tuple[State, Input, int]] = []
        """Each input, with the state that it began from and its number of ticks."""

    def advance(self, input: Input, ticks: int) -> list[Event]:
        before = self.state.copy()
        try:
            return super().advance(input, ticks)
        finally:
            self.held.append((before, input, self.state.tick - before.tick))


class Showing:
    def __init__(
        self, case: Case, content: Content, shown: Playthrough, level: Level = OPEN_FLOOR
    ) -> None:
        """The scenario starts in `level`, unless it names another."""
        self._shown = shown
        self.error: RephrasedError | None = None
        """Why the scenario stopped early, once the showing has got that far."""
        self._inputs = self._play(case, _Rehearsal(content, level))
        self._next = next(self._inputs, None)

    def next_input(self) -> Input | None:
        """Return none at the end. This also puts in place what the set-up lines before it did."""
        first, self._next = self._next, None
        return first or next(self._inputs, None)

    def _play(self, case: Case, rehearsal: _Rehearsal) -> Iterator[Input]:
        error = None
        for line in case.lines:
            try:
                rehearsal.run(line, [])
            except RephrasedError as failure:
                error = case.blame(failure)
            for state, input, ticks in rehearsal.held:
                self._shown.restore(state)
                yield from itertools.repeat(input, ticks)
            rehearsal.held.clear()
            if error:
                break
        self._shown.restore(rehearsal.state)
        self.error = error
