"""The learned words beside the board, and the one that keys or a pad have chosen among them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rephrased_render.controls.actions import DIRECTIONS


class Recall(NamedTuple):
    word: str


ROWS_A_COLUMN = 3


def columns_for(count: int) -> int:
    """The grid holds 12 words, then 27, and so on. Until it is full, no button moves."""
    return max(2, math.ceil(math.sqrt(count / ROWS_A_COLUMN)))


class WordList:
    """It keeps the focus and the choice when the board closes, for the next sentence."""

    def __init__(self) -> None:
        self.words: Sequence[str] = ()
        self.practised: Sequence[str] = ()
        self.has_focus = False
        self.chosen: str | None = None

    def show(self, words: Sequence[str], practised: Sequence[str]) -> None:
        """A word that is new to the list goes at its end."""
        kept = (word for word in self.words if word in words)
        self.words, self.practised = [*dict.fromkeys((*kept, *words))], practised
        self.has_focus &= bool(practised)
        if self.chosen not in words or not self.has_focus:
            self.chosen = self.chosen if self.chosen in practised else next(iter(practised), None)

    def switch_focus(self) -> None:
        self.has_focus = not self.has_focus and bool(self.practised)

    def move(self, direction: str) -> None:
        """The list wraps round at every edge."""
        if self.chosen is None:
            return
        (right, up), count = DIRECTIONS[direction], len(self.words)
        index, columns = self.words.index(self.chosen), columns_for(count)
        column = range(index % columns, count, columns)
        index = column[(index // columns - up) % len(column)]
        self.chosen = self.words[(index + right) % count]
