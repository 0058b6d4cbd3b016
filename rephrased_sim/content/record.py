"""Equality, hash and repr for frozen attrs classes, written once.

attrs would generate them for each class, and compiling those slows every start. So a
subclass is declared with `@attrs.frozen(eq=False, repr=False)`, and still compares by value.
"""

import functools
import operator
from collections.abc import Callable

import attrs


class Record:
    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        kind: type = type(self)
        value = _value_getter(kind)
        return type(other) is kind and value(self) == value(other)

    def __hash__(self) -> int:
        kind: type = type(self)
        return hash(_value_getter(kind)(self))

    def __repr__(self) -> str:
        kind: type = type(self)
        shown = (f"{it.name}={getattr(self, it.name)!r}" for it in attrs.fields(kind) if it.repr)
        return f"{kind.__name__}({', '.join(shown)})"


@functools.cache
def compared_fields(kind: type) -> list[str]:
    return [field.name for field in attrs.fields(kind) if field.eq]


@functools.cache
def _value_getter(kind: type) -> Callable[[object], object]:
    return operator.attrgetter("__class__", *compared_fields(kind))
