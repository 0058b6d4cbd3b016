"""TOML tables that remember where they were written, so that a problem can name its line."""

import functools
import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from rephrased_sim.basics.files import read_text
from rephrased_sim.basics.problems import BadInput, Problem, Severity
from rephrased_sim.content.schema.key_lines import Keys, key_lines

# What comes along with text from a web page or a word processor, and cannot be seen to be wrong.
_PASTED = {
    "```": "a Markdown fence",
    "\u00a0": "a no-break space",
    "\u201c": "a curly quote",
    "\u2018": "a curly quote",
}


@attrs.define(slots=False, eq=False)
class Document:
    file: str
    text: str = attrs.field(repr=False)

    @functools.cached_property
    def lines(self) -> dict[Keys, int]:
        return key_lines(self.text)


@attrs.frozen
class Source:
    """A place in a content file. What a scenario places has no document."""

    document: Document | None = None
    keys: Keys = ()
    writers: Mapping[str | int, "Source"] = attrs.field(default={}, eq=False, repr=False)
    """For a table merged from several: which of them wrote each key, the latest last."""

    def __truediv__(self, key: str | int) -> "Source":
        table = self.writers.get(key, self)
        return Source(table.document, (*table.keys, key))

    def last_to_write(self, *keys: str) -> "Source":
        """Return the place of the latest table that wrote one of these keys."""
        return next(
            (self.writers[key] for key in reversed(list(self.writers)) if key in keys), self
        )

    @property
    def path(self) -> str:
        """As in `words.Door.rules[2]`."""
        steps = (f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in self.keys)
        return "".join(steps).removeprefix(".")

    def problem(
        self, message: str, severity: Severity = Severity.ERROR, *, lines_down: int = 0
    ) -> Problem:
        if self.keys:
            message = f"{self.path}: {message}"
        if self.document is None:
            return Problem(message, severity=severity)
        keys = self.keys
        while keys not in self.document.lines:
            keys = keys[:-1]
        line = self.document.lines[keys] + lines_down
        return Problem(message, self.document.file, line, severity)

    def locate(self, error: BadInput) -> list[Problem]:
        """Return the error's problems, placing here those that have no place."""
        return [found if found.file else self.problem(found.message) for found in error.problems]


@attrs.frozen
class Authored:
    """A record that knows where it was written. That is no part of its value."""

    source: Source = attrs.field(default=Source(), eq=False, repr=False, kw_only=True)


class Table(dict[str, Any]):
    def __init__(self, values: dict[str, Any], source: Source) -> None:
        super().__init__(values)
        self.source = source


def merged(tables: Sequence[Table]) -> Table:
    """Lay each table over those before it. A key keeps the place where it was written."""
    values: dict[str, Any] = {}
    writers: dict[str | int, Source] = {}
    for table in tables:
        values |= table
        for key in table:
            writers.pop(key, None)
            writers[key] = table.source
    return Table(values, attrs.evolve(tables[-1].source, writers=writers))


def read_table(path: Path) -> Table:
    return parse_table(read_text(path), str(path))


def parse_table(text: str, file: str) -> Table:
    document = Document(file, text)
    try:
        table: Table = _with_sources(tomllib.loads(document.text), document, ())
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else document.text.count("\n") + 1
        written = document.text.split("\n")[line - 1]
        pasted = "".join(
            f"; the line holds {name}" for mark, name in _PASTED.items() if mark in written
        )
        hint = pasted or _hint_for(written)
        raise BadInput(Problem(f"is not valid TOML: {error}{hint}", file, line)) from None
    except RecursionError:
        raise BadInput(Problem("is nested too deeply", document.file)) from None
    return table


def _hint_for(line: str) -> str:
    """Know the two commonest slips by the line that does not parse."""
    if re.search(r'"[^"]*\\[^"btnfr\\]', line):
        return "; in a path, write / between folders"
    bare = re.search(r"=[\s\[]*(?!(?:true|false)\b)([^\W\d]\w*)", re.sub(r'".*?"', '""', line))
    return f'; text goes in quotes, as in "{bare[1]}"' if bare else ""


def _with_sources(value: Any, document: Document, keys: Keys) -> Any:
    """Turn each dict in a list or a dict, and that dict itself, into a `Table`."""
    is_table = isinstance(value, dict)
    for key, item in value.items() if is_table else enumerate(value):
        if isinstance(item, (list, dict)):
            value[key] = _with_sources(item, document, (*keys, key))
    return Table(value, Source(document, keys)) if is_table else value
