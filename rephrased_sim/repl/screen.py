"""Where the REPL writes. Text is styled piece by piece, so nothing in it is read as markup."""

import shutil
import sys
from collections.abc import Iterable, Sequence

from rephrased_sim.basics.problems import printable
from rephrased_sim.basics.streams import is_terminal

Piece = tuple[str, str]
"""A style, then its text."""
Row = Sequence[Piece]

PLAIN = ""
FAINT = "ansibrightblack"
STRONG = "bold"
VERB = "ansiyellow"
NOUN = "ansigreen"
THING = "ansicyan"
ORB = "ansimagenta"
MATCH = "ansibrightblue"
MISTAKE = "ansired"

_SIZE = (100, 50)


class Screen:
    """Plain lines, for a pipe or a file."""

    has_colour = False

    @property
    def size(self) -> tuple[int, int]:
        columns, rows = (
            shutil.get_terminal_size((100, 50)) if is_terminal(sys.stdout) else (100, 50)
        )
        return columns, rows

    def say(self, *lines: str) -> None:
        self.draw([(PLAIN, line)] for line in lines)

    def draw(self, rows: Iterable[Row]) -> None:
        for row in rows:
            print(printable("".join(text for _, text in row)).rstrip())
        sys.stdout.flush()

    def complain(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)


def columns(rows: Sequence[Row]) -> list[Row]:
    """Return rows of equal length, with their pieces lined up."""
    widths = [max(len(text) for _, text in column) for column in zip(*rows, strict=True)]
    return [
        [
            *(
                (style, text.ljust(width + 2))
                for (style, text), width in zip(row[:-1], widths, strict=False)
            ),
            row[-1],
        ]
        for row in rows
    ]
