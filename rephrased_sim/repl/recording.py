"""A session that notes the input of the running line, and can stop it between two ticks."""

import contextlib
import signal
from collections.abc import Callable, Iterator

from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.session import Line, Passage, Session

# Few enough to run in a blink, and enough that a long wait is still skipped.
_TICKS_BETWEEN_LOOKS = 3600


class Stopped(Exception):
    """The running line was stopped, on a whole tick."""


class RecordingSession(Session):
    def __init__(self, playthrough: NotingPlaythrough) -> None:
        super().__init__(playthrough)
        self.held = playthrough.held
        """The input of the running line so far, with how many ticks each was given for."""
        self.last_tick: int | None = None
        """A line that would go past this tick is stopped there."""

    def run(self, line: Line, passages: list[Passage]) -> None:
        self.held.clear()
        super().run(line, passages)

    def advance(self, input: Input, ticks: int) -> list[Event]:
        first_tick, last_tick = self.state.tick, self.last_tick
        if last_tick is not None:
            if first_tick >= last_tick:
                raise Stopped
            ticks = min(ticks, last_tick - first_tick)
        return super().advance(input, min(ticks, _TICKS_BETWEEN_LOOKS))

    def interrupt(self) -> None:
        """Have the running line stop soon. Asked a second time, give up on it at once."""
        if self.last_tick is not None:
            raise KeyboardInterrupt
        self.last_tick = self.state.tick


@contextlib.contextmanager
def on_interrupt(handle: Callable[[], None]) -> Iterator[None]:
    previous = signal.signal(signal.SIGINT, lambda *_: handle())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
