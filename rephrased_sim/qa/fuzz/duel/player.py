"""Plays scenario lines as a quick player would, and counts the sentences."""

from collections import deque
from typing import NamedTuple

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND, Value, Vector
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.events import CommandAccepted, Event, Solved
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.queries import BoundQuery, bind_query
from rephrased_sim.script.lines import made_line
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.session import Session, Snapshot

PRESS_TICKS = TICKS_PER_SECOND // 5
"""The least time from one press or click to the next."""
# A walk or `settle` can go on for minutes in a world that never rests.
_LONGEST_LINE_TICKS = 20 * TICKS_PER_SECOND


class Moment(NamedTuple):
    snapshot: Snapshot
    last_press: int
    sentences: tuple[str, ...]
    lines: tuple[str, ...]


class _PacedPlaythrough(NotingPlaythrough):
    """Holds each press back until it is due, whichever command asks for it. It ends at a win."""

    def __init__(self, content: Content, level: Level) -> None:
        super().__init__(content, level)
        self.last_press = -PRESS_TICKS
        self.sentences: tuple[str, ...] = ()
        self.has_won = False

    def advance(self, input: Input, ticks: int) -> list[Event]:
        if self.has_won:
            raise Failure("the room is won")
        if sum(held for _, held in self.held) > _LONGEST_LINE_TICKS:
            raise Failure("that takes too long")
        if not input.pressed:
            return self._give(input, ticks)
        happened: list[Event] = []
        while (wait := self.last_press + PRESS_TICKS - 1 - self.state.tick) > 0:
            happened += self._give(IDLE, wait)
            if self.has_won:
                return happened
        happened += self._give(input, 1)
        self.last_press = self.state.tick
        return happened

    def arrive(self) -> None:
        """The level that an exit leads to is no part of the duel."""

    def _give(self, input: Input, ticks: int) -> list[Event]:
        happened = super().advance(input, ticks)
        for event in happened:
            if isinstance(event, CommandAccepted):
                self.sentences += (f"{event.verb} {event.noun}",)
            elif isinstance(event, Solved):
                self.has_won = True
        return happened


class Player:
    def __init__(self, content: Content, level: Level) -> None:
        self.content, self.level = content, level
        self._playthrough = _PacedPlaythrough(content, level)
        self.session = Session(self._playthrough)
        self.lines: tuple[str, ...] = ()
        """Those that took any time. Another `Player` who does them gets to the same state."""
        self._queries: dict[str, BoundQuery] = {}

    @property
    def sentences(self) -> tuple[str, ...]:
        return self._playthrough.sentences

    @property
    def has_won(self) -> bool:
        return self._playthrough.has_won

    @property
    def held(self) -> deque[tuple[Input, int]]:
        """All the input of the last line, with its waits."""
        return self._playthrough.held

    def do(self, line: str) -> bool:
        """Return whether the line got to its end. A walk with no way through does not."""
        self.held.clear()
        lines = self.lines
        self.lines += (line,)
        try:
            self.session.run(made_line(line), [])
            is_done = True
        except Failure:
            is_done = False
        if not self.held:
            self.lines = lines
        return is_done

    def get(self, query: str) -> Value:
        if query not in self._queries:
            self._queries[query] = bind_query(query, self.session.state.world.stage)
        return self._queries[query].read(self.session.state)

    def position(self, id: str = "player") -> Vector:
        x, y, z = (self.get(f"{id}.{axis}") for axis in "xyz")
        assert isinstance(x, float)
        assert isinstance(y, float)
        assert isinstance(z, float)
        return Vector(round(x * 1000), round(y * 1000), round(z * 1000))

    def moment(self) -> Moment:
        playthrough = self._playthrough
        return Moment(self.session.snapshot(), playthrough.last_press, self.sentences, self.lines)

    def restore(self, moment: Moment) -> None:
        playthrough = self._playthrough
        snapshot, playthrough.last_press, playthrough.sentences, self.lines = moment
        playthrough.has_won = False
        self.session.restore(snapshot)
