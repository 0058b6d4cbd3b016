"""Writes values in TOML as a person would."""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

from rephrased_sim.basics.problems import BadInput, quoted

LINE_WIDTH = 100
_DECIMALS = 3
_LARGEST = 1e15


def plain(value: Any) -> Any:
    """Return a value as it will read back: 2.0 is 2, 0.1 + 0.2 is 0.3, and a tuple is a list."""
    if isinstance(value, bool | int | str):
        return value
    if isinstance(value, float) and abs(value) < _LARGEST:
        number = round(float(value), _DECIMALS)
        return int(number) if number.is_integer() else number
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, Sequence):
        return [plain(item) for item in value]
    raise BadInput(f"{quoted(value)} cannot be written in a content file")


def is_same(one: Any, other: Any) -> bool:
    """As `==`, but true is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(is_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(is_same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def is_rows(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def written_key(keys: Sequence[str | int]) -> str:
    """A heading has no numbers of rows, so they are left out."""
    return ".".join(tomlkit.key(key).as_string() for key in keys if isinstance(key, str))


def written(value: Any, padding: str = " ") -> str:
    """On one line, unless it is text of several. `padding` goes inside a table's braces."""
    if isinstance(value, dict):
        pairs = (f"{written_key([key])} = {written(item, padding)}" for key, item in value.items())
        return f"{{{padding}{', '.join(pairs)}{padding}}}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(written(item, padding) for item in value)}]"
    if isinstance(value, str) and "\n" in value:
        # It starts on a line of its own. The dot keeps tomlkit from adding a line end too.
        return tomlkit.string(f".{value}", multiline=True).as_string().replace(".", "\n", 1)
    return str(tomlkit.item(value).as_string())


def written_rows(rows: Sequence[str]) -> str:
    return "[\n" + "".join(f"    {row},\n" for row in rows) + "]"


def written_assignment(keys: Sequence[str | int], value: Any) -> str:
    """Several rows go one to a line, and a table that holds a list goes key by key."""
    if isinstance(value, dict) and any(isinstance(item, list) for item in value.values()):
        return "".join(written_assignment((*keys, key), item) for key, item in value.items())
    if is_rows(value) and len(value) > 1:
        return f"{written_key(keys)} = {written_rows(list(map(written, value)))}\n"
    return f"{written_key(keys)} = {written(value)}\n"
