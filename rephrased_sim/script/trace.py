"""The trace of a scenario: each line with what it caused, as text for people or as JSON lines.

The text is what goldens hold, so it has nothing that an unrelated change would move: no line
numbers, comments or aligned columns, and ticks count from the start of their own line.
"""

import json
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rephrased_sim.basics.problems import printable
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State
from rephrased_sim.script import places
from rephrased_sim.script.churn import left_out
from rephrased_sim.script.session import Line, Passage
from rephrased_sim.script.sightings import Placed


class TraceLine(NamedTuple):
    text: str
    cause: Line | None


def passage_text(passage: Passage, is_told: Callable[[Event], bool]) -> Iterator[str]:
    yield printable(passage.line.text)
    previous = passage.first_tick
    for tick, story in _stories(passage, is_told):
        time = f"+{tick - passage.first_tick}t" if tick != previous else ""
        previous = tick
        yield f"{time:>8}  {story}"


def _stories(passage: Passage, is_told: Callable[[Event], bool]) -> list[tuple[int, str]]:
    stories = []
    for number, event in enumerate(passage.events):
        if is_told(event):
            stories.append((event.tick, event.story()))
        if number in passage.sightings:
            stories += [(event.tick, told) for told in places.tell(passage.sightings[number])]
    if passage.arrival:
        tick, position = passage.arrival
        stories += [(tick, told) for told in places.tell(Placed("Sol", position))]
        stories.sort(key=operator.itemgetter(0))
    return stories


def telling(lines: Iterable[Line]) -> Callable[[Passage], Iterator[str]]:
    """Return what gives the text of each passage, in the trace of these lines."""
    churn = left_out(lines)
    return lambda passage: passage_text(passage, lambda event: type(event) not in churn)


def ending_text(end: State) -> list[str]:
    return ["", "At the end", *(f"  {told}" for told in places.ending(end.world))]


def text_trace(passages: Sequence[Passage], end: State | None) -> list[TraceLine]:
    """A scenario that failed has no end."""
    tell = telling(passage.line for passage in passages)
    trace = [TraceLine(text, passage.line) for passage in passages for text in tell(passage)]
    return trace + [TraceLine(text, None) for text in (ending_text(end) if end else ())]


def json_trace(passages: Iterable[Passage], **labels: str) -> list[str]:
    """Return an object for each event. Labels tell apart the runs that share one stream."""
    events = (event for passage in passages for event in passage.events)
    return [json.dumps(event.as_dict() | labels) for event in events]
