"""Finds the values that name a thing or a place. The schema says where they can be."""

import contextlib
import typing
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.basics.units import format_number, parse_number
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.schema.conditions import Comparison, Condition, rewrite_condition
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sounds import THING_FIELDS, EventFields
from rephrased_sim.content.schema.vocabulary import Name
from rephrased_sim.engine.queries import QUERIES, Query, match_query
from rephrased_sim.engine.values import ID

_THING_KEYS = ("target", "thing")
"""The other keys of the type `Name` declare a name, or name a device's part."""


def renamed(table: Any, record: type, id: str, new_id: str) -> Iterator[tuple[Keys, str]]:
    """Yield each place in a record's table that names the thing, with what it should hold."""
    yield from _rewritten_conditions(table, record, lambda old: renamed_in(old, id, new_id))
    for wanted, thing_keys in ((Name, _THING_KEYS), (EventFields, (*THING_FIELDS, "id"))):
        for keys, text in _texts(table, record, wanted):
            if keys[-1] in thing_keys and fold(text) == fold(id):
                yield keys, new_id


def renamed_in(old: Comparison, id: str, new_id: str) -> Comparison:
    """A word, a flag or a status may be spelt as the id is, and stays."""

    def in_query(text: str) -> str:
        (owner, _, rest), query = text.partition("."), _query(text)
        is_of_it = query and query.pattern.startswith("ID.") and fold(owner) == fold(id)
        return f"{new_id}.{rest}" if is_of_it else text

    is_id = (query := _query(old.query)) and query.kind is ID and fold(old.value) == fold(id)
    return Comparison(in_query(old.query), old.operator, new_id if is_id else in_query(old.value))


def _query(text: str) -> Query | None:
    with contextlib.suppress(BadInput):
        return match_query(text, QUERIES)[0]
    return None


def shifted(level: Any, shift: tuple[int, int]) -> Iterator[tuple[Keys, str]]:
    """Yield each condition that compares a place with a number, as it reads once all has moved."""

    def comparison(old: Comparison) -> Comparison:
        axis = query.pattern.rpartition(".")[2] if (query := _query(old.query)) else None
        if distance := dict(zip("xy", shift, strict=True)).get(axis or ""):
            with contextlib.suppress(BadInput):
                return attrs.evolve(old, value=format_number(parse_number(old.value) + distance))
        return old

    return _rewritten_conditions(level, Level, comparison)


def _rewritten_conditions(
    table: Any, record: type, change: Callable[[Comparison], Comparison]
) -> Iterator[tuple[Keys, str]]:
    for keys, text in _texts(table, record, Condition):
        with contextlib.suppress(BadInput):  # The loader reports one that cannot be read.
            if (new := rewrite_condition(text, change)) != text:
                yield keys, new


def _texts(value: Any, kind: Any, wanted: object, keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """Yield each text in `value` that the schema reads as the wanted type."""
    if kind is wanted:
        if isinstance(value, str):
            yield keys, value
        elif kind is EventFields and isinstance(value, dict):
            yield from (((*keys, key), str(text)) for key, text in value.items())
    elif typing.get_origin(kind) is tuple:
        for index, item in enumerate(value if isinstance(value, list) else ()):
            yield from _texts(item, typing.get_args(kind)[0], wanted, (*keys, index))
    elif choices := typing.get_args(kind):
        for choice in choices:
            yield from _texts(value, choice, wanted, keys)
    elif isinstance(kind, type) and attrs.has(kind) and isinstance(value, dict):
        for key, field in authored_keys(kind).items():
            if key in value:
                yield from _texts(value[key], field.type, wanted, (*keys, key))
