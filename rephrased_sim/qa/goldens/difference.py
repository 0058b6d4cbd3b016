"""Tells how a trace differs from its golden, starting with the first line that does."""

import difflib
import itertools
from collections.abc import Sequence

from rephrased_sim.basics.problems import printable
from rephrased_sim.qa.goldens.traces import GoldenLine, golden_lines

_LINES_BEFORE = 3
# difflib's cost grows faster than its input, so a long trace is compared a stretch at a time.
_LINES_COMPARED = 400

Start = tuple[int, int]
"""The indexes, in a golden and in its trace, of lines that belong together, to look on from."""


def describe_difference(
    golden: str, trace: Sequence[GoldenLine], start: Start = (0, 0)
) -> list[str]:
    """Return the first difference of a trace that is not its golden, and the line behind it."""
    expected, found = golden_lines(golden), [line.text for line in trace]
    expected, found, trace = expected[start[0] :], found[start[1] :], trace[start[1] :]
    first = _first_difference(expected, found)
    if first is None:
        return [printable(f"{trace[-1].place}: the golden lacks its last line end")]
    old, new = (lines[first] if first < len(lines) else None for lines in (expected, found))
    # An event that is no longer there belongs to the line before the one that took its place.
    is_lost_event = first > 0 and (old or "").startswith(" ") and not (new or "").startswith(" ")
    line = trace[min(first - is_lost_event, len(trace) - 1)]
    # Where only spaces differ, as after an editor's tidying, quotes let them be seen.
    show = repr if old is not None and new is not None and old.strip() == new.strip() else _trimmed
    report = [
        f"{line.place}: the trace differs from its golden at line {start[0] + first + 1}",
        *([f"  in:        {line.case}"] if line.case else []),
        f"  caused by: {line.cause}",
        f"  golden:    {'(nothing more)' if old is None else show(old)}",
        f"  now:       {'(nothing more)' if new is None else show(new)}",
    ]
    return list(map(printable, report))


def diff(
    golden: str, trace: Sequence[GoldenLine], most_lines: int | None = 40, start: Start = (0, 0)
) -> list[str]:
    """Return the changed lines in their context. One that is cut short says so in its last."""
    expected, found = golden_lines(golden), [line.text for line in trace]
    first = _first_difference(expected[start[0] :], found[start[1] :]) or 0
    back = min(_LINES_BEFORE, first + min(start))
    expected, found = expected[start[0] + first - back :], found[start[1] + first - back :]
    end = None if most_lines is None else _LINES_COMPARED
    hunks = difflib.unified_diff(expected[:end], found[:end], lineterm="")
    shown = ["..." if line.startswith("@@") else printable(line) for line in list(hunks)[3:]]
    if most_lines is not None and (len(shown) > most_lines or expected[end:] != found[end:]):
        return [*shown[:most_lines], "... and more"]
    return shown


def _trimmed(line: str) -> str:
    return line.strip() or "(a blank line)"


def _first_difference(expected: list[str], found: list[str]) -> int | None:
    pairs = itertools.zip_longest(expected, found)
    return next((index for index, (old, new) in enumerate(pairs) if old != new), None)
