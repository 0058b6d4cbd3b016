"""Finds each value that an author wrote in a record, by walking its schema.

So a new key is found with no change here. One that is only presentation says so with `eq=False`.
"""

import functools
import types
import typing
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import attrs

from rephrased_sim.basics.units import Size, Vector
from rephrased_sim.content.loading.folders import is_shipped
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.schema.added_behaviours import AddedBehaviour
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.devices import Device, Part, PartChange
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import Authored, Source
from rephrased_sim.content.schema.things import Rune, Zone
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.content.schema.words import Word

LEFT_ALONE: dict[type, tuple[str, ...]] = {
    Word: ("type", "glyph", "removed_rules"),
    Device: ("noun",),
    Part: ("materials",),
    PartChange: ("materials",),
    Tuning: ("camera_blend",),
    Level: ("chapter", "par"),
    Rune: ("form",),
    Zone: ("blend", "zoom"),
}
"""The keys that say what a record is, how it looks, or how it was merged, and not how it plays."""


class Row:
    """The kind of a site that is a whole row or table. Its change is to be taken out, as `None`."""


class Place(NamedTuple):
    """Where a value is written, in a form that means the same on every machine."""

    file: str
    """Empty for the shipped content."""
    keys: Keys

    @classmethod
    def of(cls, source: Source) -> "Place":
        is_a_teams = source.document and not is_shipped(source)
        return cls(source.document.file if source.document and is_a_teams else "", source.keys)


class Site(NamedTuple):
    source: Source
    kind: object
    """Its type in the schema."""
    value: Any
    owners: tuple[object, ...]
    """The records that it is in, the outermost first."""
    put: Callable[[Any], Any]
    """Returns the outermost with another value here."""


def sites(record: Authored, at: Place | None = None) -> Iterator[Site]:
    """Yield them all, or only those at one place. A key that was left out is no site."""
    whole = Site(record.source, type(record), record, (), lambda changed: changed)
    for site in _in_record(whole, at and at.keys):
        if at is None or (site.source.keys == at.keys and Place.of(site.source) == at):
            yield site


def _within(site: Site, goal: Keys | None) -> Iterator[Site]:
    source, value = site.source, site.value
    if value is None or not (_leads_to(goal, source) and _is_written(source)):
        return
    if isinstance(value, Vector | Size) and _is_written(source / 1):
        yield from _axes(site)
    elif _is_table(value):
        yield from _in_record(site, goal)
    else:
        yield site


def _in_record(site: Site, goal: Keys | None) -> Iterator[Site]:
    record = site.value
    if isinstance(record, AddedBehaviour):
        put = functools.partial(_put_motion, site)
        yield from _in_record(site._replace(value=record.motion, put=put), goal)
        return
    for key, field in keys_in_play(type(record)).items():
        value, put = getattr(record, field.name), functools.partial(_put_field, site, field.alias)
        inner = Site(site.source / key, kind_of(field), value, (*site.owners, record), put)
        if type(value) is tuple:
            yield from _rows(inner, goal)
            continue
        if _is_table(value) and field.default is None and _is_written(inner.source):
            yield inner._replace(kind=Row)
        yield from _within(inner, goal)


def _rows(site: Site, goal: Keys | None) -> Iterator[Site]:
    """A table knows its own place, as a list can hold those of several folders."""
    for index, row in enumerate(site.value):
        source = row.source if isinstance(row, Authored) else site.source / index
        if not _leads_to(goal, source):
            continue
        put = functools.partial(_put_row, site, index)
        inner = Site(source, type(row), row, site.owners, put)
        if isinstance(row, Vector):
            yield from _within(inner, goal)
        elif _is_written(source):
            yield inner._replace(kind=Row)
            if _is_table(row):
                yield from _within(inner, goal)


def _axes(site: Site) -> Iterator[Site]:
    for index, axis in enumerate(site.value._fields):
        if _is_written(site.source / index):
            put = functools.partial(_put_axis, site, axis)
            yield site._replace(source=site.source / index, value=site.value[index], put=put)


def keys_in_play(kind: type) -> dict[str, "attrs.Attribute[Any]"]:
    left_alone = LEFT_ALONE.get(kind, ())
    return {
        key: field
        for key, field in authored_keys(kind).items()
        if field.eq and key not in left_alone
    }


def kind_of(field: "attrs.Attribute[Any]") -> object:
    """Return its type, less any `| None`."""
    is_union = typing.get_origin(field.type) in (typing.Union, types.UnionType)
    return typing.get_args(field.type)[0] if is_union else field.type


def _leads_to(goal: Keys | None, source: Source) -> bool:
    return goal is None or goal[: len(source.keys)] == source.keys


def _is_table(value: object) -> bool:
    return attrs.has(type(value)) and not isinstance(value, Condition)


def _is_written(source: Source) -> bool:
    return source.document is not None and source.keys in source.document.lines


def _put_field(site: Site, name: str, value: object) -> object:
    return site.put(attrs.evolve(site.value, **{name: value}))


def _put_row(site: Site, index: int, row: object) -> object:
    rows = site.value
    return site.put((*rows[:index], *(() if row is None else (row,)), *rows[index + 1 :]))


def _put_axis(site: Site, axis: str, amount: int) -> object:
    return site.put(site.value._replace(**{axis: amount}))


def _put_motion(site: Site, motion: Any) -> object:
    return site.put(attrs.evolve(site.value, motion=motion, turn=motion.turn, reach=motion.reach))
