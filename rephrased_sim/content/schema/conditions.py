"""The form of a `when` condition: comparisons joined by `and`. The engine gives them meaning."""

import operator
import re
from collections.abc import Callable
from typing import Any

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, quoted

OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}

_COMPARISON = re.compile(rf"([^\s=!<>]+) ?({'|'.join(OPERATORS)}) ?([^\s=!<>]+)")


@attrs.frozen
class Comparison:
    query: str
    operator: str
    value: str

    def __str__(self) -> str:
        return f"{self.query} {self.operator} {self.value}"


@attrs.frozen
class Condition:
    comparisons: tuple[Comparison, ...]

    def __str__(self) -> str:
        return " and ".join(map(str, self.comparisons))


def parse_comparison(text: str) -> Comparison:
    match = _COMPARISON.fullmatch(text)
    if not match:
        raise BadInput(
            f"expected QUERY OP VALUE, where OP is one of {' '.join(OPERATORS)}, "
            f"found {quoted(text)}"
        )
    return Comparison(*match.groups())


def parse_condition(text: str) -> Condition:
    if len(text) > limits.LINE_CHARACTERS:
        raise BadInput(f"a condition is at most {limits.LINE_CHARACTERS} characters long")
    clauses = re.split(" and ", " ".join(text.split()), flags=re.IGNORECASE)
    return Condition(tuple(map(parse_comparison, clauses)))
