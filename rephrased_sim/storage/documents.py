"""Records as versioned JSON. A value of the wrong type or an unknown key is refused, never cast."""

import json
import re
import typing
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import cattrs
from cattrs.cols import list_structure_factory

from rephrased_sim.basics.problems import BadInput, Problem, quoted
from rephrased_sim.basics.units import Vector, within
from rephrased_sim.content.loading import fields
from rephrased_sim.content.loading.structuring import is_generic
from rephrased_sim.content.schema.poses import Pose

T = TypeVar("T")

_LARGEST_NUMBER = 10**12
_LIST_OF_NUMBERS = re.compile(r"\[\n[-\d,\s]+\]")


class NewerVersion(BadInput):
    """A later release wrote this. It is not damaged, so it must be left as it is."""


def to_document(record: object, version: int) -> dict[str, Any]:
    return {"version": version, **_converter.unstructure(record)}


def from_document(document: object, kind: type[T], version: int, oldest: int | None = None) -> T:
    """Versions from `oldest` on are read too. What they lack takes its default."""
    values = dict(_table(document))
    found = values.pop("version", None)
    if type(found) is int and found > version:
        raise NewerVersion(f"is version {quoted(found)}, and this release reads version {version}")
    if type(found) is not int or found < (oldest or version):
        raise BadInput(f'expected "version": {version}')
    try:
        return _converter.structure(values, kind)
    except cattrs.BaseValidationError as group:
        raise BadInput(
            cattrs.transform_error(group, "", _explain)[0].replace("@ .", "at ")
        ) from None


def to_text(document: object) -> str:
    """Return JSON for people to read: a key a line, and a list of numbers on one."""
    text = json.dumps(document, indent=2, ensure_ascii=False)
    return _LIST_OF_NUMBERS.sub(_on_one_line, text) + "\n"


def from_text(text: str) -> object:
    if not text.strip():
        raise BadInput("is empty")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(Problem(f"is not valid JSON: {error.msg}", line=error.lineno)) from None
    except (ValueError, RecursionError):
        raise BadInput("holds a number that is too long, or is nested too deeply") from None


def _on_one_line(numbers: re.Match[str]) -> str:
    return f"[{' '.join(numbers[0][1:-1].split())}]"


def _explain(error: BaseException, _: object) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return f"unknown key {quoted(min(error.extra_fields))}"
    if isinstance(error, KeyError):
        return "a key is missing"
    return str(error) if isinstance(error, BadInput) else "expected a table"


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise fields.mismatch("a table", value)
    return value


def _whole_number(value: object) -> int:
    if type(value) is not int:
        raise fields.mismatch("a whole number", value)
    return int(within(value, _LARGEST_NUMBER))


def _vector(value: object) -> Vector:
    if len(numbers := fields.items(value)) != 3:
        raise BadInput(f"expected 3 numbers, found {len(numbers)}")
    return Vector(*map(_whole_number, numbers))


def _collection_hook(kind: Any) -> Callable[[object, object], object]:
    collect, read = typing.get_origin(kind), list_structure_factory(kind, _converter)
    return lambda value, _: collect(read(fields.items(value), kind))


def _register(kind: type, read: Callable[[object], object]) -> None:
    _converter.register_structure_hook(kind, lambda value, _: read(value))


_converter = cattrs.Converter(forbid_extra_keys=True)
_register(str, fields.text)
_register(bool, fields.switch)
_register(int, _whole_number)
_register(float, lambda value: float(within(fields.number(value), _LARGEST_NUMBER)))
_register(Vector, _vector)
_converter.register_structure_hook_factory(is_generic(tuple, frozenset), _collection_hook)
# Sets and tables are written in order, so that equal records are equal files.
_converter.register_unstructure_hook_func(is_generic(frozenset), sorted)
_converter.register_unstructure_hook_func(
    is_generic(dict, Mapping),
    lambda table: {key: _converter.unstructure(table[key]) for key in sorted(table)},
)
# Only a stopped pose is ever stored, and its styles come from the look.
_converter.register_unstructure_hook(
    Pose, cattrs.gen.make_dict_unstructure_fn(Pose, _converter, styles=cattrs.override(omit=True))
)
_read_pose = _converter.get_structure_hook(Pose)
_register(Pose, lambda value: _read_pose({**_table(value), "styles": []}, Pose))
