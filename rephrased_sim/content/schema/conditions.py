"""The form of a condition: comparisons joined by `not`, `and` and `or`. The engine gives them
meaning.

A keyword counts only where one can stand, so a thing can still be called `not` or `or`.
"""

import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, fold, quoted
from rephrased_sim.content.schema.vocabulary import has_tag

OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "has": has_tag,
}

SELF = "self"
"""In a device's reaction, the object that has it."""

Joiner = Literal["and", "or"]

_SIGNS = "|".join(sign for sign in OPERATORS if not sign.isalpha())
_OPERATOR = rf"(?: ?({_SIGNS}) ?| (has) )"
# A level's name may hold brackets, so a value takes those that pair up.
_COMPARISON = re.compile(
    rf" ?([^\s=!<>()]+){_OPERATOR}((?:[^\s=!<>()]|\([^\s=!<>()]*\))+)", re.IGNORECASE
)
_KEYWORDS = {
    keyword: re.compile(rf" ?{keyword}(?=[ (]|$)", re.IGNORECASE)
    for keyword in ("not", "and", "or")
} | {bracket: re.compile(rf" ?\{bracket}") for bracket in "()"}


@attrs.frozen
class Comparison:
    query: str
    operator: str
    value: str
    """A value, or another query."""

    def __str__(self) -> str:
        return f"{self.query} {self.operator} {self.value}"


@attrs.frozen
class Condition:
    parts: "tuple[Comparison | Condition, ...]"
    joiner: Joiner = "and"
    is_negated: bool = False

    @property
    def comparisons(self) -> Iterator[Comparison]:
        for part in self.parts:
            yield from [part] if isinstance(part, Comparison) else part.comparisons

    def __str__(self) -> str:
        def bracketed(part: Comparison | Condition) -> str:
            is_loose = isinstance(part, Condition) and part.joiner == "or" and not part.is_negated
            return f"({part})" if is_loose else str(part)

        text = f" {self.joiner} ".join(map(bracketed, self.parts))
        return f"not ({text})" if self.is_negated else text


def parse_condition(text: str) -> Condition:
    if len(text) > limits.LINE_CHARACTERS:
        raise BadInput(f"a condition is at most {limits.LINE_CHARACTERS} characters long")
    reader = _Reader(" ".join(text.split()))
    condition = reader.either(depth=0)
    if reader.takes(")"):
        raise BadInput(f"a bracket is closed that was not opened, in {quoted(text)}")
    if reader.rest:
        raise reader.mistake('"and", "or" or the end')
    return _as_condition(condition)


def rewrite_condition(text: str, change: Callable[[Comparison], Comparison]) -> str:
    """Change the queries and values that are compared, and leave the rest as it was typed."""
    parse_condition(text)
    reader = _Reader(" ".join(text.split()))
    reader.either(depth=0)
    # Where each character that the reader saw stands in the text.
    places = [found.start() for found in re.finditer(r"\S|(?<=\S)\s", text)]
    for found in reversed(reader.found):
        new = change(_comparison(found))
        for group, word in ((4, new.value), (1, new.query)):
            start = places[found.start(group)]
            text = text[:start] + word + text[start + len(found[group]) :]
    return text


def _comparison(found: re.Match[str]) -> Comparison:
    return Comparison(found[1], fold(found[2] or found[3]), found[4])


@attrs.define
class _Reader:
    text: str
    position: int = 0
    found: list[re.Match[str]] = attrs.Factory(list)
    """The comparisons so far."""

    @property
    def rest(self) -> str:
        return self.text[self.position :].lstrip()

    def takes(self, keyword: str) -> bool:
        found = _KEYWORDS[keyword].match(self.text, self.position)
        self.position = found.end() if found else self.position
        return bool(found)

    def mistake(self, expected: str) -> BadInput:
        if self.rest or not self.text:
            return BadInput(f"expected {expected}, found {quoted(self.rest)}")
        return BadInput(f"expected {expected} after {quoted(self.text)}")

    def either(self, depth: int) -> Comparison | Condition:
        return self._joined("or", lambda: self._joined("and", lambda: self._single(depth)))

    def _joined(
        self, joiner: Joiner, read: Callable[[], Comparison | Condition]
    ) -> Comparison | Condition:
        parts = [read()]
        while self.takes(joiner):
            parts.append(read())
        return Condition(tuple(parts), joiner) if parts[1:] else parts[0]

    def _single(self, depth: int) -> Comparison | Condition:
        if depth > limits.CONDITION_DEPTH:
            raise BadInput(f"a condition is nested past the limit of {limits.CONDITION_DEPTH} deep")
        if found := _COMPARISON.match(self.text, self.position):
            self.position = found.end()
            self.found.append(found)
            return _comparison(found)
        if self.takes("not"):
            inner = _as_condition(self._single(depth + 1))
            return attrs.evolve(inner, is_negated=not inner.is_negated)
        if not self.takes("("):
            raise self.mistake(f"QUERY OP VALUE, where OP is one of {' '.join(OPERATORS)}")
        inside = self.either(depth + 1)
        if not self.takes(")"):
            raise self.mistake('"and", "or" or a closing bracket')
        return inside


def _as_condition(part: Comparison | Condition) -> Condition:
    return part if isinstance(part, Condition) else Condition((part,))
