"""What the content schema says of a key, in the terms of a form. It names no kind of record."""

import re
import tomllib
import types
import typing
from typing import Any, Literal

import attrs

from rephrased_editor.documents.values import plain, written
from rephrased_sim.basics import units
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.fields import REFERENCE_FIELDS
from rephrased_sim.content.loading.structuring import authored_keys, structure
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.sources import Source, Table
from rephrased_sim.content.schema.vocabulary import DeviceName, Status

_THOUSANDTHS: dict[Any, str] = {
    **dict.fromkeys((units.Coordinate, units.Length, units.Vector, units.Size), "metres"),
    **dict.fromkeys((units.Angle, units.AngleStep), "degrees"),
    units.Factor: "",
}
_HOW_TO_WRITE = {
    units.Vector: "x, y, in metres",
    units.Size: "metres: one length, or two",
    units.Ticks: "seconds, or ticks as in 30t",
    Condition: "a condition, such as: gate.status == Open and not step.pressed == true",
}


@attrs.frozen
class Key:
    name: str
    kind: Any
    """Of its value, or of each item if it is a list."""
    is_list: bool
    default: Any
    """As an author would write it. None if there is none, or the engine fills it in."""
    is_required: bool

    @property
    def is_record(self) -> bool:
        return isinstance(self.kind, type) and attrs.has(self.kind) and self.kind is not Condition

    @property
    def is_text(self) -> bool:
        base = self.kind
        while hasattr(base, "__supertype__"):
            base = base.__supertype__
        if typing.get_origin(base) is typing.Annotated:
            base = typing.get_args(base)[0]
        return not self.is_list and base in (str, Condition)

    @property
    def explanation(self) -> str:
        form = _HOW_TO_WRITE.get(self.kind) or _THOUSANDTHS.get(self.kind) or ""
        return f"a list, each item [{form}]" if form and self.is_list else form

    def choices(self, content: Content, row: dict[str, Any]) -> list[Any] | None:
        """Return the values that it can have, if they can be listed. A row's noun narrows them."""
        vocabulary = content.vocabulary
        noun = content.words.get(vocabulary.nouns.get(str(row.get("noun"))) or "")
        if typing.get_origin(self.kind) is Literal:
            return list(typing.get_args(self.kind))
        if self.kind is units.AngleStep:
            return list(range(0, 360, units.ANGLE_STEP // 1000))
        if self.kind is Status:
            return list((noun or content.words[content.tuning.rune_noun]).statuses)
        if self.kind is DeviceName and noun:
            return [
                name for name, device in content.devices.items() if device.noun == str(noun.name)
            ]
        if self.kind in REFERENCE_FIELDS:  # A `GlyphPartName` is one of the `glyph_parts`.
            words = re.findall("[A-Z][a-z]*", self.kind.__name__)[:-1]
            return sorted(getattr(vocabulary, "_".join(words).lower() + "s"), key=str.casefold)
        return None

    def as_written(self, value: Any) -> Any:
        """Turn a loaded value back into the author's units."""
        if isinstance(value, units.Vector) and not value.z:
            value = value[:2]
        if isinstance(value, tuple):
            return [self.as_written(item) for item in value]
        if isinstance(value, bool) or not isinstance(value, int):
            return value if value is None or isinstance(value, bool | str) else str(value)
        if self.kind is units.Ticks:
            return plain(units.seconds(value))
        return plain(value / 1000) if self.kind in _THOUSANDTHS else value

    def to_text(self, value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(item if isinstance(item, str) else written(item) for item in value)
        return value if isinstance(value, str) else written(value)

    def from_text(self, text: str) -> Any:
        """Nothing removes the key. What cannot be read stays text, for the loader to refuse."""
        if not text.strip() or self.is_text:
            return text if text.strip() else None
        listed = re.sub(r"(?<=[\d\]])\s+(?=[-\d\[])", ", ", text.strip())
        try:
            items = tomllib.loads(f"items = [{listed}]")["items"]
        except (ValueError, RecursionError):
            return [item.strip() for item in text.split(",")] if self.is_list else text.strip()
        is_nested = self.is_list and self.kind is units.Vector
        if is_nested and items and not isinstance(items[0], list):
            return [items]
        return items[0] if len(items) == 1 and not self.is_list else items


def keys_of(record: type) -> dict[str, Key]:
    """The keys that must be written come first, then its own, those it inherits, and rows."""

    def rank(key: Key) -> tuple[bool, int]:
        bases = (base for base in record.__mro__ if attrs.has(base))
        sharers = sum(key.name in attrs.fields_dict(base) for base in bases)
        return key.is_record, 0 if key.is_required else sharers

    keys = [_key(name, field) for name, field in authored_keys(record).items()]
    return {key.name: key for key in sorted(keys, key=rank)}


def _key(name: str, field: "attrs.Attribute[Any]") -> Key:
    kind: Any = field.type
    if typing.get_origin(kind) in (typing.Union, types.UnionType):
        kind = next(choice for choice in typing.get_args(kind) if choice is not types.NoneType)
    is_list = typing.get_origin(kind) is tuple
    kind = typing.get_args(kind)[0] if is_list else kind
    key = Key(name, kind, is_list, None, field.default is attrs.NOTHING)
    return key if key.is_required else attrs.evolve(key, default=key.as_written(field.default))


def completed(record: type, row: dict[str, Any], content: Content) -> dict[str, Any]:
    """Return a new row with a value for each key that it cannot load without."""
    keys = keys_of(record).values()

    def example(key: Key) -> Any:
        value = (key.choices(content, row) or ["..." if key.is_text else 1])[0]
        return [value] if key.is_list else value

    row = row | {key.name: example(key) for key in keys if key.is_required and key.name not in row}
    # A record may want one key of several, which only its own check can tell.
    by_choice = sorted(keys, key=lambda key: key.is_list or key.choices(content, row) is None)
    for attempt in (row, *(row | {key.name: example(key)} for key in by_choice)):
        try:
            structure(Table(attempt, Source()), record, content.vocabulary)
        except BadInput:
            continue
        return attempt
    return row
