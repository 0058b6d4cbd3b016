"""Writes input down as scenario lines that give the same input again."""

import itertools
from collections.abc import Iterable

from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.engine.input import IDLE, Input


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
    runs = itertools.groupby(held, key=lambda it: it[0])
    return [input_line(input, sum(ticks for _, ticks in run)) for input, run in runs]
