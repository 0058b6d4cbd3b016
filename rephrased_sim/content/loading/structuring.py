"""Turns tables into frozen records with cattrs, and reports every mistake with its place.

cattrs generates the hook for each record and list, and gathers their errors into groups. The hooks
here wrap those, and turn each group into one `BadInput`, placed by the table's `source`.
"""

import functools
import itertools
import typing
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, Literal, TypeVar

import attrs
import cattrs
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_structure_fn

from rephrased_sim.basics import limits
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Problem, fold, unknown
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.loading import fields
from rephrased_sim.content.schema.added_behaviours import AddedBehaviour
from rephrased_sim.content.schema.behaviours import BEHAVIOURS, Behaviour
from rephrased_sim.content.schema.chapters import Listing
from rephrased_sim.content.schema.sources import Source, Table
from rephrased_sim.content.schema.vocabulary import AnyCase, LevelName, Vocabulary

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

# cattrs reads a list to its end, and each mistake costs a search for the name that was meant.
# So a long list is read in batches, and left once it has given as many problems as are reported.
_ITEMS_IN_A_BATCH = 20

_converter = cattrs.Converter()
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
    authored = (field for field in attrs.fields(kind) if field.init and field.name != "source")
    return {_key(field.name): field for field in authored}


def is_generic(*origins: object) -> Callable[[object], bool]:
    return lambda kind: typing.get_origin(kind) in origins


def _key(field_name: str) -> str:
    return field_name.rstrip("_")


@functools.cache
def _record_hook(kind: type) -> Hook:
    keys = authored_keys(kind)
    renames: dict[str, Any] = {
        field.name: cattrs.override(rename=key) for key, field in keys.items() if key != field.name
    }
    read_fields: Hook = make_dict_structure_fn(kind, _converter, **renames)

    def read(table: object, _: object) -> object:
        if not isinstance(table, Table):
            raise fields.mismatch("a table", table)
        problems = _unknown_keys(table, kind)
        try:
            record = read_fields({**table, "source": table.source}, kind)
        except cattrs.ClassValidationError as group:
            problems += _problems_of_record(group, table)
        if problems:
            raise BadInput(*problems)
        return record

    return read


def _unknown_keys(table: Table, kind: type) -> list[Problem]:
    """cattrs can forbid them too, but would then skip the record's own checks of its values."""
    keys = authored_keys(kind)
    strays = itertools.islice((key for key in table if key not in keys), limits.PROBLEMS_REPORTED)
    return [
        problem
        for key in strays
        for problem in (table.source / key).locate(unknown("key", key, _to_offer(keys, table)))
    ]


def _to_offer(keys: Iterable[str], table: Table) -> list[str]:
    """A record that its heading or its file names has a name, but may not write one."""
    place = table.source / "name"
    is_given = "name" in table and place.document and place.keys not in place.document.lines
    return [key for key in keys if not (key == "name" and is_given)]


def _problems_of_record(group: cattrs.ClassValidationError, table: Table) -> Iterator[Problem]:
    of_fields, of_the_whole = group.group_exceptions()
    for error, note in of_fields:
        key = _key(note.name)
        if key in table:
            yield from (table.source / key).locate(_bad_input(error))
        else:
            yield table.source.problem(f'the key "{key}" is missing')
    for error in of_the_whole:
        yield from table.source.locate(_bad_input(error))


def _list_hook(kind: type) -> Hook:
    read_items = list_structure_factory(kind, _converter)
    separator = ";" if typing.get_args(kind)[0] is Vector else ","

    def read(value: object, _: object) -> tuple[object, ...]:
        items, results, problems = fields.items(value, separator), list[object](), list[Problem]()
        for start in range(0, len(items), _ITEMS_IN_A_BATCH):
            try:
                results += read_items(items[start : start + _ITEMS_IN_A_BATCH], kind)
            except cattrs.IterableValidationError as group:
                for error in group.exceptions:
                    problems += _bad_input(error).problems
                if len(problems) >= limits.PROBLEMS_REPORTED:
                    break
        if problems:
            raise BadInput(*problems[: limits.PROBLEMS_REPORTED])
        return tuple(results)

    return read


def _bad_input(error: Exception) -> BadInput:
    """cattrs gathers every exception. Any other kind is a bug of ours, and no author's mistake."""
    if not isinstance(error, BadInput):
        raise RuntimeError(f"a hook raised {error!r}") from error
    return error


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
    kind = fields.text(table["kind"])
    settings = Table({key: value for key, value in table.items() if key != "kind"}, table.source)
    if fold(kind) in BEHAVIOURS:
        return _converter.structure(settings, BEHAVIOURS[fold(kind)])
    return _read_added_behaviour(kind, settings)


def _read_added_behaviour(kind: str, settings: Table) -> Behaviour:
    # Imported late, since importlib.metadata would slow the start of every command.
    from rephrased_sim.content.loading.packages import find_behaviour

    offer, motion_class = find_behaviour(kind)
    with offer.blamed("cannot be set up"):
        motion = _converter.structure(settings, motion_class)
        return AddedBehaviour(offer, motion, motion.turn, motion.reach, settings.source)


def _read_listing(value: object, _: object) -> object:
    if isinstance(value, Table):
        return _record_hook(Listing)(value, Listing)
    return Listing(_converter.structure(value, LevelName))


def _register(kind: object, hook: Hook) -> None:
    """For that very type, and none of its subclasses."""
    _converter.register_structure_hook_func(lambda other: other == kind, hook)


_converter.register_structure_hook_factory(attrs.has, _record_hook)
_converter.register_structure_hook_factory(is_generic(tuple), _list_hook)
_converter.register_structure_hook_factory(is_generic(Literal), _choice_hook)
_register(Source, lambda source, _: source)
_register(AnyCase, lambda value, _: fold(fields.text(value)))
_register(Behaviour, _read_behaviour)
_register(Listing, _read_listing)
for _kind, _read in fields.PLAIN_FIELDS.items():
    _converter.register_structure_hook(_kind, _plain_hook(_read))
for _kind, _find in fields.REFERENCE_FIELDS.items():
    _register(_kind, _reference_hook(_find))
