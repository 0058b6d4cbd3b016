"""Tells the `expect` lines that a recorder wrote from those that a person has added or edited.

Before its lines the recorder writes a *tally*: a comment with a checksum of each. A line is the
recorder's if the nearest tally above it lists it, and no line since has used that entry up. Only
words count, so it makes no difference how the file was saved, and nothing has to be replayed.
"""

import re
import zlib
from collections.abc import Iterator, Sequence

from rephrased_sim.basics.problems import fold
from rephrased_sim.script.tokens import split_words

_LINES_A_TALLY = 12
_TALLY = re.compile(r"\s*#\s*recorded((?:\s+[0-9a-f]{6})+)(?:\s|$)", re.IGNORECASE)


def with_tallies(checks: Sequence[str]) -> Iterator[str]:
    for at in range(0, len(checks), _LINES_A_TALLY):
        part = checks[at : at + _LINES_A_TALLY]
        yield f"# recorded {' '.join(map(_checksum, part))}"
        yield from part


def recorded_lines(text: str) -> set[int]:
    """Return the numbers of the recorder's `expect` lines, in a text that is a valid scenario."""
    numbers, listed = set(), list[str]()
    for number, row in enumerate(text.split("\n"), 1):
        if tally := _TALLY.match(row):
            listed = tally[1].lower().split()
        elif listed and (checksum := _checksum(row)) in listed:
            listed.remove(checksum)
            numbers.add(number)
    return numbers


def _checksum(row: str) -> str:
    words = fold(" ".join(split_words(row)))
    if not words.startswith("expect "):
        return ""
    return f"{zlib.crc32(words.encode('utf-8', 'backslashreplace')) & 0xFFFFFF:06x}"
