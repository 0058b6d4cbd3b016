"""Turns tables into frozen records with cattrs, and reports every mistake with its place."""

import functools
import typing
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Literal, TypeVar

import attrs
import cattrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Problem, unknown
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.loading import fields
from rephrased_sim.content.schema.behaviours import BEHAVIOURS, Behaviour
from rephrased_sim.content.schema.sources import Table
from rephrased_sim.content.schema.vocabulary import Vocabulary

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_converter = cattrs.BaseConverter()
_vocabulary: ContextVar[Vocabulary | None] = ContextVar("vocabulary")


def structure(value: object, kind: type[T], vocabulary: Vocabulary | None) -> T:
    """Read `value` as `kind`. With no vocabulary its form is checked, but not its names."""
    token = _vocabulary.set(vocabulary)
    try:
        return _converter.structure(value, kind)
    finally:
        _vocabulary.reset(token)


@functools.cache
def authored_keys(kind: type) -> dict[str, "attrs.Attribute[Any]"]:
    """Return the keys that an author may write for a record. `from_` is written `from`."""
    return {it.name.rstrip("_"): it for it in attrs.fields(kind) if it.init and it.name != "source"}


def _record_hook(kind: type) -> Hook:
    """A loop, since generating code for each record takes longer than reading all content."""
    keys, has_source = authored_keys(kind), "source" in attrs.fields_dict(kind)
    types: dict[str, Any] = {key: field.type for key, field in keys.items()}

    def read(table: object, _: object) -> object:
        if not isinstance(table, Table):
            raise fields.mismatch("a table", table)
        problems: list[Problem] = []
        for key in table:
            if key not in keys and len(problems) < limits.PROBLEMS_REPORTED:
                problems += (table.source / key).locate(unknown("key", key, keys))
        unknown_keys = len(problems)
        values: dict[Any, object] = {"source": table.source} if has_source else {}
        for key, field in keys.items():
            if key in table:
                try:
                    values[field.alias] = _converter.structure(table[key], types[key])
                except BadInput as error:
                    problems += (table.source / key).locate(error)
            elif field.default is attrs.NOTHING:
                problems.append(table.source.problem(f'the key "{key}" is missing'))
        if len(problems) > unknown_keys:
            raise BadInput(*problems)
        try:
            record = kind(**values)
        except BadInput as error:
            problems += table.source.locate(error)
        if problems:
            raise BadInput(*problems)
        return record

    return read


def _list_hook(kind: type) -> Hook:
    item_kind = typing.get_args(kind)[0]
    read_item = _converter.get_structure_hook(item_kind)
    separator = ";" if item_kind is Vector else ","

    def read(value: object, _: object) -> tuple[object, ...]:
        results: list[object] = []
        problems: list[Problem] = []
        for item in fields.items(value, separator):
            try:
                results.append(read_item(item, item_kind))
            except BadInput as error:
                problems += error.problems
                if len(problems) >= limits.PROBLEMS_REPORTED:
                    break
        if problems:
            raise BadInput(*problems)
        return tuple(results)

    return read


def _choice_hook(kind: type) -> Hook:
    choices = Names("value", typing.get_args(kind))
    return lambda value, _: choices.find(fields.text(value))


def _plain_hook(read: Callable[[object], object]) -> Hook:
    return lambda value, _: read(value)


def _reference_hook(find: Callable[[Vocabulary, str], str]) -> Hook:
    def read(value: object, _: object) -> str:
        vocabulary, name = _vocabulary.get(), fields.text(value)
        return find(vocabulary, name) if vocabulary else name

    return read


def _read_behaviour(table: object, _: object) -> Behaviour:
    if not isinstance(table, Table) or "kind" not in table:
        raise fields.mismatch('a table such as { kind = "move" }', table)
    kind = BEHAVIOURS[Names("behaviour", BEHAVIOURS).find(fields.text(table["kind"]))]
    settings = {key: value for key, value in table.items() if key != "kind"}
    return _converter.structure(Table(settings, table.source), kind)


def is_generic(*origins: object) -> Callable[[object], bool]:
    return lambda kind: typing.get_origin(kind) in origins


def _register(kind: object, hook: Hook) -> None:
    _converter.register_structure_hook_func(lambda it: it is kind, hook)


_converter.register_structure_hook_factory(attrs.has, _record_hook)
_converter.register_structure_hook_factory(is_generic(tuple), _list_hook)
_converter.register_structure_hook_factory(is_generic(Literal), _choice_hook)
_register(Behaviour, _read_behaviour)
for _kind, _read in fields.PLAIN_FIELDS.items():
    _converter.register_structure_hook(_kind, _plain_hook(_read))
for _kind, _find in fields.REFERENCE_FIELDS.items():
    _register(_kind, _reference_hook(_find))
