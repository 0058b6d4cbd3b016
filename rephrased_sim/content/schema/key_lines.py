"""Finds the line of each key in a valid TOML text, which tomllib does not report."""

import re
from collections import Counter

Keys = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|\#[^\n]*'''
    r"|[\[\]{},=\n]|[^\s\[\]{},=.#\"']+",
    re.DOTALL,
)


def key_lines(text: str) -> dict[Keys, int]:
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._lines: dict[Keys, int] = {(): 1}
        self._rows: Counter[Keys] = Counter()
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
            if self._take("["):
                table = self._header()
            elif not self._take("\n"):
                self._value(self._key(table, "="))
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
