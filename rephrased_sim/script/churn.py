"""The events that a text trace leaves out, unless the scenario's own lines are about them.

They change with every small edit, such as a longer walk, and would bury the changes that matter.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rephrased_sim.basics.problems import fold
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.engine.events import EVENTS, Event
from rephrased_sim.engine.queries import match_query
from rephrased_sim.script.queries import QUERIES
from rephrased_sim.script.session import Line


class _Subject(NamedTuple):
    kinds: tuple[str, ...]
    signs: tuple[str, ...]
    """The queries and commands that are about it, beside an `expect` of one of those kinds."""


_SUBJECTS = (
    _Subject(("candidate",), ("candidate",)),
    _Subject(("board.stroke",), ("toggle", "board toggle", "board.lit")),
    _Subject(
        tuple(kind for kind in EVENTS if kind.startswith(("clip.", "playback."))),
        (
            *(pattern for pattern, query in QUERIES.items() if "clips" in query.reads),
            "palace.playing",
            "palace focus",
        ),
    ),
)


def left_out(lines: Iterable[Line]) -> set[type[Event]]:
    signs = {sign for line in lines for sign in _signs(line)}
    if "expect events" in signs:  # It counts them all.
        return set()
    return {
        EVENTS[kind]
        for subject in _SUBJECTS
        if signs.isdisjoint((*subject.kinds, *subject.signs))
        for kind in subject.kinds
    }


def _signs(line: Line) -> Iterator[str]:
    match line.command.usage.split(), line.arguments:
        case ["expect", *_], [Condition() as condition]:
            yield from (_pattern(comparison.query) for comparison in condition.comparisons)
        case ["show", _], [str(query)]:
            yield _pattern(query)
        case ["expect", "event" | "no", *_], [str(kind), _]:
            yield fold(kind)
        case ["board", _], [button]:
            yield f"board {button}"
        case [name, *rest], _:
            yield from (name, " ".join([name, *rest[:1]]))


def _pattern(query: str) -> str:
    return match_query(query, QUERIES)[0].pattern
