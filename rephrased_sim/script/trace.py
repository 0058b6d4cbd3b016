"""The trace of a scenario: each line with what it caused, as text for people or as JSON lines.

The text is what goldens hold, so it has nothing that an unrelated change would move: no line
numbers, comments or aligned columns, and ticks count from the start of their own line.
"""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rephrased_sim.basics.problems import printable
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.state import State
from rephrased_sim.script.session import Line, Passage


class TraceLine(NamedTuple):
    text: str
    cause: Line | None


def passage_text(passage: Passage) -> Iterator[str]:
    yield printable(passage.line.text)
    previous = passage.first_tick
    for event in passage.events:
        time = f"+{event.tick - passage.first_tick}t" if event.tick != previous else ""
        previous = event.tick
        yield f"{time:>8}  {event.story()}"


def final_statuses(state: State) -> list[str]:
    world, lines = state.world, []
    for receiver in sorted(world.stage.receivers.values(), key=lambda receiver: receiver.order):
        busy = ", still performing" if receiver.id in world.activity.performances else ""
        lines.append(f"  {receiver.id} is {receiver_state(world, receiver).status}{busy}")
    return ["", "At the end", *(lines or ["  there is no receiver"])]


def text_trace(passages: Iterable[Passage], ending: Iterable[str]) -> list[TraceLine]:
    told = [TraceLine(text, passage.line) for passage in passages for text in passage_text(passage)]
    return [*told, *(TraceLine(text, None) for text in ending)]


def json_trace(passages: Iterable[Passage], **labels: str) -> list[str]:
    """Return an object for each event. Labels tell apart the runs that share one stream."""
    events = (event for passage in passages for event in passage.events)
    return [json.dumps(event.as_dict() | labels) for event in events]
