"""Passes over a scenario's lines. What a shorter scenario must keep is left to a subclass."""

import abc
import functools
from collections.abc import Iterator

from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.engine.state import State
from rephrased_sim.qa.shrinking.reducing import drop_parts, shorten_hold
from rephrased_sim.script.tokens import join_words, split_words

# A sentence and its wait: such a group must go whole, wherever it starts.
_LONGEST_GROUP = 3


class LinePasses(abc.ABC):
    @property
    @abc.abstractmethod
    def lines(self) -> tuple[str, ...]:
        """The best so far."""

    @abc.abstractmethod
    def with_lines(self, *lines: str) -> bool:
        """Play these lines, and keep them if they will do and are smaller than the best."""

    @abc.abstractmethod
    def state_before(self, index: int) -> State:
        """Return the state before one of the best lines, or after the last."""

    def drop_lines(self) -> None:
        drop_parts(lambda: self.lines, lambda kept: self.with_lines(*kept))
        for count in range(2, _LONGEST_GROUP + 1):
            for index, _ in self.each_line():
                self.replace(index, count)

    def only_wait(self) -> None:
        """Many lines matter only for the time that they take."""
        for index, _ in self.each_line():
            if index + 2 <= len(self.lines):
                ticks = self.state_before(index + 2).tick - self.state_before(index).tick
                self.replace(index, 2, f"wait {ticks}t")

    def drop_arguments(self) -> None:
        for index, words in self.each_line():
            for spare in [word for word in words[1:] if "=" in word or words[0] == "learn"]:
                fewer = [word for word in words if word != spare]
                if self.replace(index, 1, join_words(fewer)):
                    words = fewer

    def shorten_holds(self) -> None:
        for index, _ in self.each_line():
            shorten_hold(self.lines[index], functools.partial(self.replace, index, 1))

    def each_line(self) -> Iterator[tuple[int, list[str]]]:
        """From the last to the first, since a change can cut off the lines after it."""
        for index in reversed(range(len(self.lines))):
            if index < len(self.lines):
                yield index, split_words(self.lines[index])

    def replace(self, index: int, count: int, *lines: str) -> bool:
        return self.with_lines(*self.lines[:index], *lines, *self.lines[index + count :])


def set_up_lines(state: State, knowing: State) -> Iterator[str]:
    """Yield lines that come near to a state, with the words that another one knows."""
    if words := sorted(word for word, memory in knowing.knowledge.items() if memory.learned):
        yield join_words(["learn", *words])
    for id, receiver in sorted(state.world.puzzle.receivers.items()):
        yield f"set {id}.status {receiver.status}"
    yield teleport_line(state)


def teleport_line(state: State) -> str:
    return f"teleport {player_point(state)}"


def player_point(state: State) -> str:
    player = state.world.player
    return f"{format_thousandths(player.x)} {format_thousandths(player.y)}"
