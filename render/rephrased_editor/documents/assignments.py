"""Edits the value of one `key = value` through tomlkit, which keeps its comments and spacing."""

import difflib
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable, Item, String

from rephrased_editor.documents.values import (
    LINE_WIDTH,
    is_rows,
    is_same,
    written,
    written_key,
    written_rows,
)
from rephrased_sim.content.schema.key_lines import Keys


def with_value(text: str, own: Keys, inner: Keys, value: Any) -> str:
    """`own` is the key as `text` writes it, and `inner` leads on into its value. None removes."""
    document = tomlkit.parse(text)
    holder: Any = document
    for key in own[:-1]:
        holder = holder[key]
    old = tomlkit.item(holder[own[-1]])  # It gives true and false as plain values.
    new = _changed(old, inner, value)
    if new is not old:
        holder[own[-1]] = new
    return document.as_string()


def _changed(item: Item, keys: Keys, value: Any) -> Item:
    if not keys:
        return _replaced(item, value)
    key, rest = keys[0], keys[1:]
    if isinstance(item, InlineTable):
        return _changed_table(item, keys, value)
    assert isinstance(item, Array)
    assert isinstance(key, int)
    if key == len(item):
        return _with_row(item, value)
    if value is None and not rest:
        del item[key]
    else:
        item[key] = _changed(item.item(key), rest, value)
    return item


def _replaced(old: Item, value: Any) -> Item:
    """A list or a table is changed piece by piece, so that what stays is written as it was."""
    present = old.unwrap()
    if is_same(present, value):
        return old
    if isinstance(old, InlineTable) and isinstance(value, dict):
        for key in present | value:
            old = _changed(old, (key,), value.get(key))
        return old
    if isinstance(old, Array) and isinstance(value, list):
        return _replaced_list(old, present, value)
    if isinstance(old, String) and isinstance(value, str) and old.as_string().startswith("'"):
        quotes = "'''" if "\n" in value else "'"
        if "'" not in value and value.replace("\n", "").isprintable():
            return tomlkit.value(quotes + "\n" * ("\n" in value) + value + quotes)
    return tomlkit.value(written(value))


def _replaced_list(items: Item, old: list[Any], new: list[Any]) -> Item:
    matcher = difflib.SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), False)
    for kind, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        fresh = new[new_start:new_end]
        for index in reversed(range(start + len(fresh), end)):
            items = _changed(items, (index,), None)
        for index, value in enumerate(fresh, start) if kind != "equal" else ():
            assert isinstance(items, Array)
            if end <= index < len(items):
                items.insert(index, tomlkit.value(written(value)))
            else:
                items = _changed(items, (index,), value)
    return items


def _changed_table(table: InlineTable, keys: Keys, value: Any) -> Item:
    """tomlkit spaces an added or a removed key unevenly, so those write the row afresh."""
    name = str(keys[0])
    present = table.value.item(name) if name in table else None
    if isinstance(present, Item) and (keys[1:] or value is not None) and not _is_dotted(table):
        new = _changed(present, keys[1:], value)
        if new is not present:
            table[name] = new
        return table
    if _is_dotted(table):
        return _changed(tomlkit.value(written(table.unwrap(), _padding(table))), keys, value)
    pairs = [
        f"{key.as_string().strip()} = {item.as_string()}"
        for key, item in table.value.body
        if key and key.key != name
    ]
    if value is not None:
        for key in reversed(keys[1:]):
            value = [value] if isinstance(key, int) else {key: value}
        pairs.append(f"{written_key([name])} = {written(value, _padding(table))}")
    padding = _padding(table) if pairs else ""
    return tomlkit.value(f"{{{padding}{', '.join(pairs)}{padding}}}")


def _is_dotted(table: InlineTable) -> bool:
    return any(key and key.is_dotted() for key, _ in table.value.body)


def _padding(row: Item | None) -> str:
    is_tight = isinstance(row, InlineTable) and row and not row.as_string().startswith("{ ")
    return "" if is_tight else " "


def _with_row(rows: Array, value: Any) -> Item:
    """Rows that outgrow their one line are put one to a line."""
    rows.append(tomlkit.value(written(value, _padding(rows.item(-1) if rows else None))))
    text = rows.as_string()
    if is_rows([value]) and len(rows) > 1 and "\n" not in text and len(text) > LINE_WIDTH * 0.8:
        return tomlkit.value(written_rows([rows.item(at).as_string() for at in range(len(rows))]))
    return rows
