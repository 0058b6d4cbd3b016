"""A scenario as a run that can be stopped at any tick, also in the middle of a line."""

from collections import deque
from collections.abc import Sequence

from rephrased_sim.basics.problems import Failure
from rephrased_sim.content.library import Content
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.lines import name_of
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.session import Line, Session


class _Scout(Session):
    """Plays a line ahead of the run, to learn what input it gives."""

    def __init__(self, content: Content) -> None:
        playthrough = NotingPlaythrough(content)
        super().__init__(playthrough)
        self.held = playthrough.held

    def see(self, events: list[Event]) -> None:
        """No check is run, so no event is kept."""


class Run:
    """Checks are passed over: one that fails is no reason to stop comparing."""

    def __init__(self, content: Content, lines: Sequence[Line]) -> None:
        played = (line for line in lines if line.command.group != "check")
        self._lines = deque(line for line in played if name_of(line) != "case")
        self._scout = _Scout(content)
        self._playthrough = Playthrough(content)
        self._next: Line | None = None
        self.line: Line | None = None
        """The one that is being played, or was played last."""
        self.failure: Failure | None = None
        """That of an action. The run ends where that gave up."""

    @property
    def state(self) -> State:
        return self._playthrough.state

    @property
    def held(self) -> tuple[Input, int] | None:
        """The coming input, and for how many ticks. There is none once the run has ended."""
        return self._scout.held[0] if self._scout.held else None

    @property
    def next_line(self) -> Line | None:
        return self._next if self.held else None

    def prepare(self) -> bool:
        """Play up to the next input. Return whether lines that take no time changed anything."""
        scout, has_changed, before = self._scout, False, None
        while self._lines and not scout.held and not self.failure:
            self._next = line = self._lines.popleft()
            is_action = line.command.group == "action"
            before = scout.state.copy() if has_changed and is_action else None
            try:
                scout.run(line, [])
            except Failure as failure:
                self.failure = failure
            if not scout.held:
                self.line, before = line, None
                has_changed |= not is_action or bool(scout.caused) or _saves(line)
        if has_changed:
            self._playthrough.restore(before or scout.state)
        return has_changed

    def advance(self, ticks: int) -> list[Event]:
        """Give the coming input until a tick has events, or else for all of these ticks."""
        held, first_tick = self._scout.held, self.state.tick
        input, left = held.popleft()
        events = self._playthrough.advance(input, ticks)
        if left := left - (self.state.tick - first_tick):
            held.appendleft((input, left))
        self.line = self._next
        return events

    def go_back(self, state: State, input: Input) -> None:
        """Return to an earlier tick of the last `advance`."""
        held, ticks = self._scout.held, self.state.tick - state.tick
        if held and held[0][0] == input:
            ticks += held.popleft()[1]
        held.appendleft((input, ticks))
        self._playthrough.restore(state)


def _saves(line: Line) -> bool:
    return name_of(line) in ("save", "restart")
