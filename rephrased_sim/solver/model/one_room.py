"""Plays lines in one room. A ride or a dash can reach an exit in the middle of one."""

import contextlib
import functools
from collections.abc import Iterator

from rephrased_sim.content.library import Content
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.session import Line, Passage, Session
from rephrased_sim.script.writing import input_lines


class _Leaving(Exception):
    pass


class OneRoom(Playthrough):
    """It never starts the level that an exit leads to."""

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._held: list[tuple[Input, int]] = []

    def advance(self, input: Input, ticks: int) -> list[Event]:
        start = self.state.tick
        happened = super().advance(input, ticks)
        self._held.append((input, self.state.tick - start))
        return happened

    def arrive(self) -> None:
        if self.state.scene.activity.leaving_for:
            raise _Leaving

    @contextlib.contextmanager
    def playing(self, state: State) -> Iterator[None]:
        """Play on this state, and stop at an exit."""
        self.state, self._held = state, []
        with contextlib.suppress(_Leaving):
            yield

    @property
    def lines_held(self) -> list[str]:
        """The input that has been given since `playing` began."""
        return input_lines(self._held)

    def run(self, session: Session, state: State, text: str) -> tuple[list[str], list[Event]]:
        """Return the line and its events. One that went past an exit gives way to its input."""
        passages: list[Passage] = []
        with self.playing(state):
            session.run(_parsed(text), passages)
            return [text], passages[0].events
        return self.lines_held, passages[0].events


@functools.lru_cache(maxsize=2_000)
def _parsed(text: str) -> Line:
    return parse_scenario(text).lines[0]
