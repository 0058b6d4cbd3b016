"""Changes one value of a TOML text, and leaves every other line as it is.

tomlkit edits within an assignment. Whole assignments and headings are added and removed here, by
line, since tomlkit files a comment under the table above it and regroups interleaved `[[rows]]`.
"""

import contextlib
import functools
import tomllib
from collections.abc import Collection
from typing import Any

from rephrased_editor.documents import assignments
from rephrased_editor.documents.values import is_rows, is_same, written_assignment, written_key
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.loading.sections import SECTIONS
from rephrased_sim.content.schema.key_lines import Keys, Statement, statements
from rephrased_sim.content.schema.sources import Source


@functools.lru_cache(8)
def parsed(text: str) -> dict[str, Any]:
    """The result is shared, so do not change it."""
    return tomllib.loads(text)


def value_at(data: Any, keys: Keys) -> Any:
    """Return None if there is nothing there."""
    for key in keys:
        if isinstance(data, dict):
            data = data.get(key)
        elif isinstance(data, list) and isinstance(key, int) and 0 <= key < len(data):
            data = data[key]
        else:
            return None
    return data


def with_value(text: str, keys: Keys, value: Any) -> str:
    """None removes. The number after a list's last adds a row, and missing tables are made."""
    data = parsed(text)
    old = value_at(data, keys)
    if is_same(old, value):
        return text
    if old is None:
        _require_room(data, keys)
    if not text.endswith("\n") and text:
        return with_value(text + "\n", keys, value).removesuffix("\n")
    outline = statements(text)
    for holder in outline:
        if not holder.is_heading and _starts(keys, holder.keys):
            return _within(text, outline, holder, keys, value)
    if old is None:
        return _added(text, outline, keys, value)
    if isinstance(old, dict) and isinstance(value, dict):
        for key in value | old:
            text = with_value(text, (*keys, key), value.get(key))
        return text if value else with_value(text, keys, value)
    if is_rows(value) and isinstance(old, list) and all(isinstance(row, dict) for row in value):
        for index in (*range(len(value)), *reversed(range(len(value), len(old)))):
            text = with_value(text, (*keys, index), value_at(value, (index,)))
        return text
    text = _without(text, outline, keys)
    return text if value is None else with_value(text, keys, value)


def _require_room(data: Any, keys: Keys) -> None:
    for depth, key in enumerate(keys):
        holder = value_at(data, keys[:depth])
        if isinstance(key, int):
            fits = isinstance(holder, list | None) and 0 <= key <= len(holder or ())
        else:
            fits = isinstance(holder, dict | None)
        if not fits:
            raise BadInput(Source(None, keys).problem("the file has no place for this"))


def _starts(keys: Keys, start: Keys) -> bool:
    return keys[: len(start)] == start


def _spliced(text: str, first: int, last: int, new: str) -> str:
    """Replace these lines, counted from 1. With `last` before `first`, only insert."""
    lines = [f"{line}\n" for line in text.split("\n")[:-1]]
    return "".join((*lines[: first - 1], new, *lines[last:]))


def _within(text: str, outline: list[Statement], holder: Statement, keys: Keys, value: Any) -> str:
    inner = keys[len(holder.keys) :]
    if value is None and not inner:
        return _without(text, outline, keys)
    lines = text.split("\n")[holder.first_line - 1 : holder.last_line]
    rows = value_at(parsed(text), holder.keys)
    edits = _edits_of_rows(rows, inner, value)
    if edits and (places := _lines_of_rows(lines, rows, edits)):
        # tomlkit is slow to read a long list, so it is given only the rows that change.
        for at, (within, new) in zip(places, edits.values(), strict=True):
            alone = assignments.with_value(_alone(lines[at]), ("rows",), (0, *within), new)
            lines[at] = alone.removeprefix("rows = [\n").removesuffix("\n]\n")
        return _spliced(text, holder.first_line, holder.last_line, "\n".join(lines) + "\n")
    old = "\n".join(lines) + "\n"
    new = assignments.with_value(old, holder.keys[len(holder.table) :], inner, value)
    return _spliced(text, holder.first_line, holder.last_line, new)


def _edits_of_rows(rows: Any, inner: Keys, value: Any) -> dict[int, tuple[Keys, Any]]:
    """Return what changes within each row, if no row is added, removed or put elsewhere."""
    if not is_rows(rows):
        return {}
    if inner:
        index, is_kept = inner[0], bool(inner[1:]) or isinstance(value, dict)
        is_there = isinstance(index, int) and index < len(rows)
        return {int(index): (inner[1:], value)} if is_there and is_kept else {}
    ids = [value_at(row, ("id",)) for row in rows]
    if None in ids or not is_rows(value) or ids != [value_at(row, ("id",)) for row in value]:
        return {}
    return {index: ((), row) for index, row in enumerate(value) if not is_same(rows[index], row)}


def _lines_of_rows(lines: list[str], rows: list[Any], wanted: Collection[int]) -> list[int]:
    """Return which lines they are, if each row of the list has one of its own."""
    starts = [at for at, line in enumerate(lines) if line.lstrip().startswith("{")]
    with contextlib.suppress(ValueError):
        if len(starts) == len(rows) and all(
            tomllib.loads(_alone(lines[starts[index]]))["rows"] == [rows[index]] for index in wanted
        ):
            return [starts[index] for index in wanted]
    return []


def _alone(row: str) -> str:
    return f"rows = [\n{row}\n]\n"


def _without(text: str, outline: list[Statement], keys: Keys) -> str:
    """A comment on a line of its own stays. The gap that is left does not grow."""
    lines = text.split("\n")
    for found in reversed([found for found in outline if _starts(found.keys, keys)]):
        at = found.first_line - 1
        del lines[at : found.last_line]
        if not lines[at].strip() and at and not lines[at - 1].strip():
            del lines[at - 1]
    return "\n".join(lines)


def _added(text: str, outline: list[Statement], keys: Keys, value: Any) -> str:
    data = parsed(text)
    # Fold what is missing into the value, as far up as a row number needs it.
    while missing := [
        depth
        for depth, key in enumerate(keys)
        if isinstance(key, int) and value_at(data, keys[: depth + 1]) is None
    ]:
        if missing[0] == len(keys) - 1 and keys[-1] != 0:
            return _with_table(text, outline, keys, value)
        keys, value = keys[:-1], [value] if isinstance(keys[-1], int) else {keys[-1]: value}
    headings = [found.keys for found in outline if found.is_heading and _starts(keys, found.keys)]
    table = max(headings, key=len, default=())
    own = [found for found in outline if found.table == table and not found.is_heading]
    kin = [found for found in own if found.keys[len(table)] == keys[len(table)]]
    if not table and not kin and (keys[1:] or isinstance(value, dict)):
        depth = 2 if keys[0] in SECTIONS else 1
        if keys[depth:]:
            return with_value(_with_table(text, outline, keys[:depth], {}), keys, value)
        if isinstance(value, dict):
            return _with_table(text, outline, keys, value)
    new = written_assignment(keys[len(table) :], value)
    if not own:
        line = _line_of_first_key(text, outline, table)
        return _spliced(text, line, line - 1, new)
    # Short keys stay together, above the rows and the map.
    is_short = not is_rows(value) and new.count("\n") == 1
    short = next((at for at, found in enumerate(own) if _is_long(data, found)), len(own))
    line = (kin or (is_short and own[:short]) or own)[-1].last_line
    return _spliced(text, line + 1, line, new)


def _is_long(data: dict[str, Any], found: Statement) -> bool:
    return found.last_line > found.first_line or is_rows(value_at(data, found.keys))


def _line_of_first_key(text: str, outline: list[Statement], table: Keys) -> int:
    if table:
        return next(found.last_line + 1 for found in outline if found.keys == table)
    return 1 if outline else text.count("\n") + 1


def _with_table(text: str, outline: list[Statement], keys: Keys, value: Any) -> str:
    """Add a `[table]` or a `[[row]]` after the last of its kind, or else at the end."""
    if not isinstance(value, dict):
        raise BadInput(Source(None, keys).problem("a row here is a table"))
    heading = f"[[{written_key(keys)}]]" if isinstance(keys[-1], int) else f"[{written_key(keys)}]"
    body = "".join(written_assignment((key,), item) for key, item in value.items())
    kin = [found for found in outline if keys[:-1] and _starts(found.table, keys[:-1])]
    line = kin[-1].last_line if kin else text.count("\n")
    gap = "\n" if line and text.split("\n")[line - 1].strip() else ""
    return _spliced(text, line + 1, line, f"{gap}{heading}\n{body}")
