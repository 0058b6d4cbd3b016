"""Counts the solver's work, so that a limit bounds its time whatever that work is."""

import contextlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rephrased_sim.basics.wording import counted

_REPORT_EVERY = 20


class Progress(NamedTuple):
    explored: int
    states: int
    sentences: int
    """How many it takes to get to the states now being explored."""

    def __str__(self) -> str:
        depth = counted(self.sentences, "sentence")
        return f"met {counted(self.states, 'state')} and explored {self.explored}, {depth} deep"


Watcher = Callable[[Progress], bool | None]
"""It is told of progress, and stops the search by returning true."""


class GivingUp(Exception):
    """The search stops short. The message goes on from "gave up"."""


class Spent(Exception):
    """One part of the search has used up its allowance."""


class Budget:
    def __init__(self, limit: int, watch: Watcher | None) -> None:
        self._limit, self._watch = limit, watch
        self._next_report, self._allowance = 0, limit
        self.states = self.explored = self.sentences = 0

    @contextlib.contextmanager
    def at_most(self, states: int) -> Iterator[None]:
        self._allowance = self.states + states
        try:
            yield
        finally:
            self._allowance = self._limit

    def spend(self, states: int = 1) -> None:
        """Count states that have been met: at rest, in mid-motion, or in a trial."""
        self.states += states
        if self.states > self._limit:
            raise GivingUp(f"at the limit of {self._limit} states")
        if self.states > self._allowance:
            raise Spent
        if self._watch and self.states >= self._next_report:
            self._next_report = self.states + _REPORT_EVERY
            if self._watch(Progress(self.explored, self.states, self.sentences)):
                raise GivingUp("when it was told to stop")
