"""Commands that look at the world. They take no time."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.basics.units import Value, format_value
from rephrased_sim.content.loading import fields
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.engine import values
from rephrased_sim.engine.comparisons import Binder, BoundComparison, BoundCondition
from rephrased_sim.engine.events import EVENTS, Event, Reacted, Shown
from rephrased_sim.engine.queries import bind_query, match_query
from rephrased_sim.engine.values import Kind
from rephrased_sim.script.explain.standing import values_read
from rephrased_sim.script.explain.why import why_query, why_thing
from rephrased_sim.script.queries import QUERIES
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.writing import event_text

table = CommandTable()

EVENT_KINDS = Names("event kind", (kind for kind in EVENTS if kind != Shown.kind))
FIELD_KINDS = {
    **dict.fromkeys(("tick", "clip", "seconds"), values.NUMBER),
    **dict.fromkeys(("rune", "target", "id", "owner"), values.ID),
    **dict.fromkeys(("from", "to", "status"), values.STATUS),
    "word": values.WORD,
    "verb": values.VERB,
    "noun": values.NOUN,
    "stroke": values.STROKE,
    "lit": values.SWITCH,
    "flag": values.FLAG,
    "level": values.LEVEL,
    "by": values.WEIGHT,
}

_MOST_EVENTS_QUOTED = 5
_MOST_COMPARISONS_EXPLAINED = 5

Wanted = Mapping[str, fields.Typed]


def field_kind(event: type[Event], field: str) -> Kind:
    return values.REACTION if (event, field) == (Reacted, "id") else FIELD_KINDS[field]


def _parse_value(session: Session, kind: Kind, text: str) -> Value:
    try:
        return kind.parse(session.state.world.stage, text)
    except BadInput:
        if kind is not values.ID:
            raise
        # An id can also be a pedestal's, or one from the level before that an event still names.
        named = (pair for event in session.seen_events() for pair in event.fields().items())
        ids = (str(id) for field, id in named if FIELD_KINDS.get(field) is values.ID)
        if id := Names("id", (*session.scene.stage.ids, *ids)).get(text):
            return id
        raise


def check_condition(written: Condition) -> None:
    for comparison in written.comparisons:
        match_query(comparison.query, QUERIES)


def bind(session: Session, written: Condition) -> BoundCondition:
    parse = functools.partial(_parse_value, session)
    return Binder(session.state.world.stage, QUERIES, parse).bind(written)


@table.command(
    "expect CONDITION...",
    "Checks that a condition, such as `gate.status == Open`, holds now",
    "check",
    check_condition,
)
def expect(session: Session, written: Condition) -> None:
    session.is_checking = True
    condition = bind(session, written)
    if not condition.holds(session.state):
        raise Failure(f"expected {shortfall(session, condition)}")


def shortfall(session: Session, condition: BoundCondition) -> str:
    """Return a condition that does not hold, with what was found, and why."""
    state, failing = session.state, list(condition.deciding(session.state))
    if isinstance(condition, BoundComparison) and not condition.other:
        found = f"found {format_value(condition.query.read(state))}"
    else:
        found = f"but {values_read(state, failing)}"
    reasons = (
        line
        for comparison in failing[:_MOST_COMPARISONS_EXPLAINED]
        for query in comparison.queries
        for line in why_query(session, query, comparison.expected)
    )
    return f"{condition}, {found}{_indented(dict.fromkeys(reasons))}"


def _indented(lines: Iterable[str]) -> str:
    return "".join(f"\n  {line}" for line in lines)


def check_event(kind: str, wanted: Wanted, *, can_count: bool = True) -> type[Event]:
    event = EVENTS[EVENT_KINDS.find(kind)]
    known = Names(f"{event.kind} field", [*event.field_names(), *["count"] * can_count])
    for field, value in wanted.items():
        if known.find(field) == "reason":
            Names("reason", event.reasons).find(value)
        elif field == "count":
            _read_count(value)
    return event


class EventPattern(NamedTuple):
    event: type[Event]
    fields: Mapping[str, Value]

    def matches(self, event: Event) -> bool:
        return type(event) is self.event and self.fields.items() <= event.fields().items()


def event_pattern(session: Session, kind: str, wanted: Wanted) -> EventPattern:
    event, filters = check_event(kind, wanted), dict[str, Value]()
    for field, text in wanted.items():
        if field == "reason":
            filters[field] = Names("reason", event.reasons).find(text)
        elif field != "count":
            filters[field] = _parse_value(session, field_kind(event, field), text)
    return EventPattern(event, filters)


def _read_count(text: str) -> int:
    count = fields.whole_number(fields.Typed(text))
    if count < 0:
        raise fields.mismatch("a count of zero or more", text)
    return count


@table.command(
    "expect event KIND [FIELD=VALUE...]",
    "Checks that it happened since the previous block of checks; `count=N` says how often",
    "check",
    check_event,
)
def expect_event(session: Session, kind: str, wanted: Wanted) -> None:
    session.is_checking = True
    event, filters = pattern = event_pattern(session, kind, wanted)
    of_kind = [seen for seen in session.seen_events() if type(seen) is event][::-1]
    found = [seen for seen in of_kind if pattern.matches(seen)]
    count = _read_count(wanted["count"]) if "count" in wanted else None
    if len(found) == count or (found and count is None):
        return
    amount = "an" if count is None else "no" if count == 0 else f"exactly {count} of"
    message = (
        f"expected {amount} event {event_text(event.kind, filters)}, found {len(found) or 'none'}"
    )
    if quotable := found or of_kind:
        message += ":" if found else "; these came instead:"
        message += _listed(quotable[:_MOST_EVENTS_QUOTED])
    if (target := str(filters.get("target"))) in session.state.world.stage.actors:
        message += _indented(why_thing(session, target))
    raise Failure(message)


@table.command(
    "expect no event KIND [FIELD=VALUE...]",
    "Checks that it did not happen since the previous block of checks",
    "check",
    functools.partial(check_event, can_count=False),
)
def expect_no_event(session: Session, kind: str, wanted: Wanted) -> None:
    expect_event(session, kind, {**wanted, "count": fields.Typed("0")})


@table.command(
    "expect events COUNT",
    "Checks the number of events of all kinds since the previous block of checks",
    "check",
    _read_count,
)
def expect_events(session: Session, count: str) -> None:
    session.is_checking = True
    found = [event for event in session.seen_events() if type(event) is not Shown][::-1]
    if len(found) != (wanted := _read_count(count)):
        message = f"expected {wanted} event{'s' * (wanted != 1)}, found {len(found) or 'none'}"
        quotable = found[: wanted + _MOST_EVENTS_QUOTED]
        raise Failure(f"{message}:{_listed(quotable)}" if found else message)


def _listed(events: Sequence[Event]) -> str:
    return _indented(event_text(event.kind, event.fields()) for event in events)


@table.command(
    "show QUERY", "Prints the value in the trace", "check", lambda text: match_query(text, QUERIES)
)
def show(session: Session, text: str) -> None:
    query = bind_query(text, session.state.world.stage, QUERIES)
    session.state.emit(Shown, query.text, query.read(session.state))
