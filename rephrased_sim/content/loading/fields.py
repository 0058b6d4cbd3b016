"""How each type of field is read. A value of another type is refused, never cast."""

import unicodedata
from collections.abc import Callable
from typing import Any

from rephrased_sim.basics import limits, units
from rephrased_sim.basics.names import Names, valid_name
from rephrased_sim.basics.problems import BadInput, fold, quoted
from rephrased_sim.content.schema import vocabulary
from rephrased_sim.content.schema.appearance import (
    COLOUR,
    PALETTE_COLOURS,
    Colour,
    MeshChoice,
    ThemeColour,
    is_model_file,
)
from rephrased_sim.content.schema.asset_paths import AssetPath, asset_path
from rephrased_sim.content.schema.conditions import Condition, parse_condition
from rephrased_sim.content.schema.sounds import EventFields
from rephrased_sim.content.schema.sources import Table
from rephrased_sim.content.schema.timelines import PartPatterns
from rephrased_sim.content.schema.vocabulary import Vocabulary

_SWITCHES = {"on": True, "true": True, "off": False, "false": False}


class Typed(str):
    """A value from a scenario line. It has no type of its own: the field gives it one."""


def mismatch(expected: str, value: object) -> BadInput:
    if isinstance(value, dict | list):
        found = "a table" if isinstance(value, dict) else "a list"
    else:
        found = str(value).lower() if isinstance(value, bool) else quoted(value)
    return BadInput(f"expected {expected}, found {found}")


def text(value: object) -> str:
    if not isinstance(value, str):
        raise mismatch("text in quotes", value)
    return unicodedata.normalize("NFC", str(value))  # However the editor stored its accents.


def switch(value: object) -> bool:
    if isinstance(value, Typed) and fold(value) in _SWITCHES:
        return _SWITCHES[fold(value)]
    if not isinstance(value, bool):
        raise mismatch(
            "true or false (or on or off)" if isinstance(value, Typed) else "true or false", value
        )
    return value


def items(value: object, separator: str = ",") -> list[Any]:
    if isinstance(value, Typed):
        return [Typed(item.strip()) for item in value.split(separator)]
    if isinstance(value, dict):
        hint = "under a heading, each item needs two brackets, as in [[objects]]"
        raise BadInput(f"{mismatch('a list', value)}; {hint}")
    if not isinstance(value, list):
        raise mismatch("a list", value)
    return value


def number(value: object) -> float:
    if isinstance(value, Typed):
        return units.parse_number(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise mismatch("a number", value)
    return value


def whole_number(value: object) -> int:
    amount = units.within(number(value), limits.NUMBER)
    if amount != int(amount):
        raise mismatch("a whole number", value)
    return int(amount)


def coordinate(value: object) -> int:
    return units.millimetres(number(value))


def _length(value: object) -> int:
    length = coordinate(value)
    if length < 0:
        raise mismatch("a length of zero or more", value)
    return length


def _duration(value: object) -> int:
    if isinstance(value, str) and value[-1:].isalpha():
        return units.parse_duration(value)
    return units.ticks(units.within(number(value), limits.DURATION_SECONDS, " s"))


def _thousandths(value: object) -> int:
    return round(units.within(number(value), limits.NUMBER) * 1000)


def _angle_step(value: object) -> int:
    angle = _thousandths(value)
    if angle % units.ANGLE_STEP:
        raise mismatch("degrees in steps of 45", value)
    return angle % units.FULL_TURN


def _vector(value: object) -> units.Vector:
    numbers = items(value)
    if len(numbers) not in (2, 3):
        raise BadInput(f"expected 2 or 3 numbers, found {len(numbers)}")
    return units.Vector(*map(coordinate, numbers))


def _size(value: object) -> units.Size:
    sides = items(value) if isinstance(value, list | Typed) else [value]
    if len(sides) not in (1, 2):
        raise BadInput(f"expected 1 or 2 lengths, found {len(sides)}")
    return units.Size(_length(sides[0]), _length(sides[-1]))


def _mesh(value: object) -> str:
    mesh = text(value)
    return asset_path(mesh) if is_model_file(mesh) else fold(mesh)


def _colour(value: object) -> int:
    if not (isinstance(value, str) and COLOUR.fullmatch(fold(value))):
        raise mismatch('a colour such as "#80c0ff"', value)
    return int(value[1:], 16)


def _theme_colour(value: object) -> str:
    if text(value).startswith("#"):
        return f"#{_colour(value):06x}"
    return Names("colour", PALETTE_COLOURS).find(text(value))


def _part_patterns(value: object) -> tuple[str, ...]:
    patterns = value if isinstance(value, list) else [value]
    if not (patterns and all(isinstance(pattern, str) for pattern in patterns)):
        raise mismatch("the name of a part, or a list of names", value)
    return tuple(map(text, patterns))


def _event_fields(table: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(table, Table):
        raise mismatch('a table such as { verb = "Open" }', table)
    for key, value in table.items():
        if not isinstance(value, str | int | float):
            raise BadInput(*(table.source / key).locate(mismatch("one value", value)))
    return tuple((key, units.format_value(value)) for key, value in table.items())


PLAIN_FIELDS: dict[Any, Callable[[object], object]] = {
    str: text,
    bool: switch,
    int: whole_number,
    units.Coordinate: coordinate,
    units.Length: _length,
    units.Ticks: _duration,
    units.Angle: _thousandths,
    units.AngleStep: _angle_step,
    units.Factor: _thousandths,
    units.Vector: _vector,
    units.Size: _size,
    vocabulary.Name: lambda value: valid_name(text(value)),
    MeshChoice: _mesh,
    ThemeColour: _theme_colour,
    Colour: _colour,
    PartPatterns: _part_patterns,
    EventFields: _event_fields,
    AssetPath: lambda value: asset_path(text(value)),
    Condition: lambda value: parse_condition(text(value)),
}

REFERENCE_FIELDS: dict[Any, Callable[[Vocabulary, str], str]] = {
    vocabulary.WordName: lambda known, name: known.words.find(name),
    vocabulary.VerbName: lambda known, name: known.verbs.find(name),
    vocabulary.NounName: lambda known, name: known.nouns.find(name),
    vocabulary.DeviceName: lambda known, name: known.devices.find(name),
    vocabulary.StrokeName: lambda known, name: known.strokes.find(name),
    vocabulary.GlyphPartName: lambda known, name: known.glyph_parts.find(name),
    vocabulary.LevelName: lambda known, name: known.levels.find(name),
    vocabulary.FlagName: lambda known, name: known.flags.find(name),
    vocabulary.TimelineName: lambda known, name: known.timelines.find(name),
    vocabulary.ThemeName: lambda known, name: known.themes.find(name),
    vocabulary.Status: Vocabulary.status,
}
