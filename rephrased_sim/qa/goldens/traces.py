"""The trace that a golden holds: that of each of the scenario's cases, one after another."""

from typing import NamedTuple

from rephrased_sim.content.library import Content
from rephrased_sim.script.parser import Scenario
from rephrased_sim.script.runner import joined, play


class GoldenLine(NamedTuple):
    """A line of the trace, with where it came from. It is plain, so a worker can send it back."""

    text: str
    place: str
    cause: str
    case: str


def golden_trace(scenario: Scenario, content: Content) -> list[GoldenLine]:
    """Raise the errors of the cases that fail, so that their traces can never be accepted."""
    trace, errors = list[GoldenLine](), []
    for case in scenario.cases:
        outcome = play(case, content)
        if outcome.error:
            errors.append(outcome.error)
        if trace:
            trace.append(trace[-1]._replace(text=""))
        for text, line in outcome.text_trace():
            place = f"{line.file}:{line.number}" if line else scenario.file
            cause = line.text if line else "the end"
            trace.append(GoldenLine(text, place, cause, case.title))
    if errors:
        raise joined(errors)
    return trace


def golden_text(trace: list[GoldenLine]) -> str:
    return "".join(f"{line.text}\n" for line in trace)
