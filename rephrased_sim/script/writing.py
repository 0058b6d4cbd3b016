"""Writes input, values and events down as scenario lines."""

import itertools
from collections.abc import Iterable, Mapping

from rephrased_sim.basics.units import Value, format_thousandths, format_value
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.script.tokens import join_words


def input_line(input: Input, ticks: int) -> str:
    x, y = map(format_thousandths, input.move)
    if not input.pressed:
        return f"move {x} {y} {ticks}t" if input.moving else f"wait {ticks}t"
    pairs = [f"move={x},{y}"] if input.moving else []
    for field in authored_keys(Input):
        value = getattr(input, field)
        if field != "move" and value != getattr(IDLE, field):
            pairs.append(f"{field}={'on' if value is True else value}")
    return f"input {' '.join(pairs)} {ticks}t"


def input_lines(held: Iterable[tuple[Input, int]]) -> list[str]:
    """Return lines for inputs and their numbers of ticks, with runs of one input joined."""
    runs = itertools.groupby(held, key=lambda pair: pair[0])
    return [input_line(input, sum(ticks for _, ticks in run)) for input, run in runs]


def query_check(query: str, value: Value) -> str:
    return join_words(["expect", query, "==", format_value(value)])


def event_check(kind: str, fields: Mapping[str, Value]) -> str:
    return f"expect event {event_text(kind, fields)}"


def event_text(kind: str, fields: Mapping[str, Value]) -> str:
    return join_words([kind, *(f"{name}={format_value(value)}" for name, value in fields.items())])
