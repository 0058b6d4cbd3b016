"""A condition with its names resolved on a stage, ready to be tested."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

import attrs

from rephrased_sim.basics.problems import BadInput, fold, quoted
from rephrased_sim.basics.units import Value, format_value
from rephrased_sim.content.schema.conditions import OPERATORS, SELF, Comparison, Condition
from rephrased_sim.content.schema.vocabulary import NORMAL
from rephrased_sim.engine.dependencies import Fact
from rephrased_sim.engine.queries import QUERIES, BoundQuery, Query, bind_query, match_query
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.values import ID, NUMBER, STATUS, Kind

_ORDERINGS = ("<", "<=", ">", ">=")


@attrs.frozen
class BoundComparison:
    query: BoundQuery
    operator: str
    expected: Value = None
    other: BoundQuery | None = None
    """The query on its right, in place of an expected value."""
    is_negated: bool = False

    @property
    def queries(self) -> tuple[BoundQuery, ...]:
        return (self.query, self.other) if self.other else (self.query,)

    @property
    def reads(self) -> list[Fact]:
        return list(dict.fromkeys(fact for query in self.queries for fact in query.reads))

    @property
    def comparisons(self) -> Iterator[BoundComparison]:
        yield self

    def holds(self, state: State) -> bool:
        found = self.query.query.read(state, self.query.subject)
        return self.accepts(found, self.other.read(state) if self.other else self.expected)

    def accepts(self, found: Value, expected: Value) -> bool:
        """None is neither more nor less than anything."""
        if (found is None or expected is None) and self.operator in _ORDERINGS:
            return self.is_negated
        return OPERATORS[self.operator](found, expected) != self.is_negated

    def deciding(self, state: State) -> Iterator[BoundComparison]:
        yield self

    def __str__(self) -> str:
        expected = self.expected
        value = f"{expected:.15g}" if isinstance(expected, float) else format_value(expected)
        text = f"{self.query.text} {self.operator} {self.other.text if self.other else value}"
        return f"not ({text})" if self.is_negated else text


@attrs.frozen
class Junction:
    """Each `not` has been moved inwards to the comparisons, so a junction has none."""

    parts: tuple[BoundCondition, ...]
    needs_all: bool

    @property
    def comparisons(self) -> Iterator[BoundComparison]:
        for part in self.parts:
            yield from part.comparisons

    def holds(self, state: State) -> bool:
        for part in self.parts:
            if part.holds(state) != self.needs_all:
                return not self.needs_all
        return self.needs_all

    def deciding(self, state: State) -> Iterator[BoundComparison]:
        """Yield the comparisons that make it hold; or if it fails, those that make it fail."""
        holds = self.holds(state)
        for part in self.parts:
            if part.holds(state) == holds:
                yield from part.deciding(state)

    def __str__(self) -> str:
        parts = (f"({part})" if isinstance(part, Junction) else str(part) for part in self.parts)
        return (" and " if self.needs_all else " or ").join(parts)


BoundCondition = BoundComparison | Junction


@attrs.frozen
class Binder:
    stage: Stage
    table: Mapping[str, Query] = QUERIES
    parse: Callable[[Kind, str], Value] | None = None
    """Reads a value, if the stage alone cannot."""
    own_id: str | None = None
    """What `self` stands for."""

    def bind(self, written: Condition | Comparison, is_negated: bool = False) -> BoundCondition:
        if isinstance(written, Comparison):
            return self.comparison(written, is_negated)
        is_negated ^= written.is_negated
        needs_all, parts = (written.joiner == "and") != is_negated, list[BoundCondition]()
        if len(written.parts) == 1:
            return self.bind(written.parts[0], is_negated)
        for part in (self.bind(part, is_negated) for part in written.parts):
            is_alike = isinstance(part, Junction) and part.needs_all == needs_all
            parts += part.parts if isinstance(part, Junction) and is_alike else [part]
        return Junction(tuple(parts), needs_all)

    def comparison(self, written: Comparison, is_negated: bool = False) -> BoundComparison:
        query, operator = self._query(written.query), written.operator
        kind = query.query.kind
        if operator == "has":
            return BoundComparison(query, operator, self._tag(query, written), None, is_negated)
        try:
            expected, other = self._value(kind, written.value), None
        except BadInput:
            if not self._is_query(written.value):
                raise
            expected, other = None, self._query(written.value)
        if other and other.query.kind is not kind:
            kinds = f"{query.text} is {_a(kind)}, and {other.text} is {_a(other.query.kind)}"
            raise BadInput(f"{written} compares unlike things: {kinds}") from None
        if operator in _ORDERINGS and (kind is not NUMBER or not (other or expected is not None)):
            raise BadInput(f"{operator} compares numbers; use == or != for {written}")
        return BoundComparison(query, operator, expected, other, is_negated)

    def _query(self, text: str) -> BoundQuery:
        head, dot, attribute = text.partition(".")
        if self.own_id and dot and fold(head) == SELF:
            text = f"{self.own_id}.{attribute}"
        return bind_query(text, self.stage, self.table)

    def _value(self, kind: Kind, text: str) -> Value:
        if self.own_id and kind is ID and fold(text) == SELF:
            return self.own_id
        return self.parse(kind, text) if self.parse else kind.parse(self.stage, text)

    def _is_query(self, text: str) -> bool:
        """A mistyped query is one too, so that its error is about queries."""
        try:
            match_query(text, self.table)
        except BadInput:
            head, dot, _ = fold(text).partition(".")
            return bool(dot and (head in ("player", SELF) or self.stage.ids.get(head)))
        return True

    def _tag(self, query: BoundQuery, written: Comparison) -> Value:
        if query.query.kind is not STATUS:
            raise BadInput(f"has asks for a tag of a status; use == or != for {written}")
        tag = str(STATUS.parse(self.stage, written.value))
        if tag == NORMAL or "+" in tag:
            advice = f"{NORMAL} is no tags; use ==" if tag == NORMAL else "join two with and"
            raise BadInput(f"has takes one tag, found {quoted(written.value)}; {advice}")
        return tag


def _a(kind: Kind) -> str:
    return kind.name if " or " in kind.name else f"a{'n' * (kind is ID)} {kind.name}"
