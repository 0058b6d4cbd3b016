"""Finds the line of each key in a valid TOML text, which tomllib does not report."""

import re
from collections import Counter
from typing import NamedTuple

Keys = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|\#[^\n]*'''
    r"|[\[\]{},=\n]|[^\s\[\]{},=.#\"']+",
    re.DOTALL,
)


class Statement(NamedTuple):
    """A heading or an assignment. Its lines are counted from 1."""

    keys: Keys
    table: Keys
    """The heading that it is, or that it stands under."""
    first_line: int
    last_line: int

    @property
    def is_heading(self) -> bool:
        return self.keys == self.table


def key_lines(text: str) -> dict[Keys, int]:
    return _Scanner(text).scan()


def statements(text: str) -> list[Statement]:
    scanner = _Scanner(text)
    scanner.scan()
    return scanner.statements


class _Scanner:
    def __init__(self, text: str) -> None:
        self._lines: dict[Keys, int] = {(): 1}
        self._rows: Counter[Keys] = Counter()
        self.statements: list[Statement] = []
        # Reversed, so that the next token is popped from the end.
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in _TOKEN.findall(text + "\n"):
            if token[0] != "#":
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens.reverse()

    def scan(self) -> dict[Keys, int]:
        table: Keys = ()
        while self._tokens:
            line = self._tokens[-1][1]
            if self._take("\n"):
                continue
            if self._take("["):
                keys = table = self._header()
            else:
                self._value(keys := self._key(table, "="))
            self.statements.append(Statement(keys, table, line, self._tokens[-1][1]))
        return self._lines

    def _take(self, *tokens: str) -> bool:
        found = self._tokens[-1][0] in tokens
        if found:
            self._tokens.pop()
        return found

    def _header(self) -> Keys:
        is_row = self._take("[")
        keys = self._key((), "]")
        if is_row:
            self._rows[keys] += 1
            keys = (*keys, self._rows[keys] - 1)
            self._lines[keys] = self._tokens.pop()[1]
        return keys

    def _key(self, keys: Keys, end: str) -> Keys:
        while not self._take(end):
            if keys in self._rows:
                keys = (*keys, self._rows[keys] - 1)
            name, line = self._tokens.pop()
            keys = (*keys, name.strip("\"'"))
            self._lines.setdefault(keys, line)
        return keys

    def _value(self, keys: Keys) -> None:
        self._lines.setdefault(keys, self._tokens[-1][1])
        if self._take("["):
            index = 0
            while not self._take("]"):
                if not self._take(",", "\n"):
                    self._value((*keys, index))
                    index += 1
        elif self._take("{"):
            while not self._take("}"):
                if not self._take(",", "\n"):
                    self._value(self._key(keys, "="))
        else:
            while self._tokens[-1][0] not in (",", "]", "}", "\n"):
                self._tokens.pop()
