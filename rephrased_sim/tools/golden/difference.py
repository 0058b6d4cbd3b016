"""Tells how a trace differs from its golden, starting with the first line that does."""

import difflib
import itertools
from collections.abc import Sequence

from rephrased_sim.content.problems import printable
from rephrased_sim.script.trace import TraceLine

_LINES_COMPARED = 200
_LINES_SHOWN = 40


def golden_text(trace: Sequence[TraceLine]) -> str:
    return "".join(f"{line.text}\n" for line in trace)


def describe_difference(file: str, golden: str, trace: Sequence[TraceLine]) -> list[str]:
    """Return the report for a trace that is not its golden."""
    expected, found = golden.removesuffix("\n").split("\n"), [line.text for line in trace]
    pairs = list(itertools.zip_longest(expected, found))
    first = next((index for index, (old, new) in enumerate(pairs) if old != new), None)
    if first is None:
        return [f"{file}: the golden lacks its last line end"]
    old, new = pairs[first]
    # An event that is no longer there belongs to the line before the one that took its place.
    is_lost_event = first > 0 and (old or "").startswith(" ") and not (new or "").startswith(" ")
    cause = trace[min(first - is_lost_event, len(trace) - 1)].cause
    place = f"{cause.file}:{cause.number}" if cause else file
    report = [
        f"{place}: the trace differs from its golden at line {first + 1}",
        f"  caused by: {cause.text if cause else 'the final statuses'}",
        f"  golden:    {'(nothing more)' if old is None else old.strip()}",
        f"  now:       {'(nothing more)' if new is None else new.strip()}",
        "",
    ]
    near = slice(max(0, first - 3), first + _LINES_COMPARED)
    diff = difflib.unified_diff(expected[near], found[near], lineterm="")
    shown = ["..." if line.startswith("@@") else line for line in list(diff)[3:]]
    return [
        *map(printable, (*report, *shown[:_LINES_SHOWN])),
        *["..."] * (len(shown) > _LINES_SHOWN),
    ]
