"""The trace that a golden holds: that of each of the scenario's cases, one after another."""

from collections.abc import Mapping
from typing import NamedTuple

from rephrased_sim.content.library import Content
from rephrased_sim.script.parser import Scenario
from rephrased_sim.script.runner import Outcome, joined, play
from rephrased_sim.script.sightings import Placed


class GoldenLine(NamedTuple):
    """A line of the trace, with where it came from. It is plain, so a worker can send it back."""

    text: str
    place: str
    cause: str
    case: str
    nouns: Mapping[str, str]
    """For each thing of its case, its noun or else its kind."""


def golden_trace(scenario: Scenario, content: Content) -> list[GoldenLine]:
    """Raise the errors of the cases that fail, so that their traces can never be accepted."""
    trace, errors = list[GoldenLine](), []
    for case in scenario.cases:
        outcome = play(case, content)
        if outcome.error:
            errors.append(outcome.error)
        if trace:
            trace.append(trace[-1]._replace(text=""))
        nouns = _nouns(outcome)
        for text, line in outcome.text_trace():
            place = f"{line.file}:{line.number}" if line else scenario.file
            cause = line.text if line else "the end"
            trace.append(GoldenLine(text, place, cause, case.title, nouns))
    if errors:
        raise joined(errors)
    return trace


def _nouns(outcome: Outcome) -> dict[str, str]:
    """Of the levels before the last, it knows only the receivers that did something."""
    seen = (sighting for passage in outcome.passages for sighting in passage.sightings.values())
    earlier = [sighting.receiver for sighting in seen if not isinstance(sighting, Placed)]
    stage = outcome.state.world.stage
    receivers = (*earlier, *stage.receivers.values())
    kinds = {id: actor.kind for id, actor in stage.actors.items()}
    return kinds | {receiver.id: receiver.noun.name for receiver in receivers}


def golden_text(trace: list[GoldenLine]) -> str:
    return "".join(f"{line.text}\n" for line in trace)


def golden_lines(golden: str) -> list[str]:
    return golden.removesuffix("\n").split("\n") if golden else []
