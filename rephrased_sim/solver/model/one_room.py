"""Plays lines in one room. A ride or a dash can reach an exit in the middle of one."""

import contextlib
from collections.abc import Iterator

from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State
from rephrased_sim.script.lines import made_line
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.session import Passage, Session
from rephrased_sim.script.writing import input_lines


class _Leaving(Exception):
    pass


class OneRoom(NotingPlaythrough):
    """It never starts the level that an exit leads to."""

    def arrive(self) -> None:
        if self.state.scene.activity.leaving_for:
            raise _Leaving

    @contextlib.contextmanager
    def playing(self, state: State) -> Iterator[None]:
        """Play on this state, and stop at an exit."""
        self.state = state
        self.held.clear()
        with contextlib.suppress(_Leaving):
            yield

    @property
    def lines_held(self) -> list[str]:
        """The input that has been given since `playing` began."""
        return input_lines(self.held)

    def run(self, session: Session, state: State, text: str) -> tuple[list[str], list[Event]]:
        """Return the line and its events. One that went past an exit gives way to its input."""
        passages: list[Passage] = []
        with self.playing(state):
            session.run(made_line(text), passages)
            return [text], passages[0].events
        return self.lines_held, passages[0].events
