"""Splits a line into words, and joins words into a line.

Quotes hold spaces, and between double quotes `""` stands for one. A single quote opens only at the
start of a word or a value, so `don't` is one plain word. Likewise `#` starts a comment only where a
word would start. A backslash is an ordinary character.
"""

import re
from typing import NamedTuple

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput

_DOUBLE_QUOTED = r'"(?:[^"]|"")*+"?'
_SINGLE_QUOTED = r"(?<![^\s=])'[^']*'?"
_QUOTATION = re.compile(f"{_DOUBLE_QUOTED}|{_SINGLE_QUOTED}")
_PIECE = re.compile(rf"\s+|#.*|(?P<word>(?:{_QUOTATION.pattern}|\S)+)")


class Piece(NamedTuple):
    """A word, a run of spaces or a comment."""

    written: str
    word: str | None
    """Without its quotes. Spaces and comments have none."""

    @property
    def is_comment(self) -> bool:
        return self.written.startswith("#")


def split_pieces(text: str) -> list[Piece]:
    """Return all of a line. It may be half typed, so its last quote need not be closed."""
    return [
        Piece(found[0], found["word"] and _QUOTATION.sub(_unquoted, found["word"]))
        for found in _PIECE.finditer(text)
    ]


def split_words(text: str) -> list[str]:
    if len(text) > limits.LINE_CHARACTERS:
        raise BadInput(f"the line is longer than the limit of {limits.LINE_CHARACTERS} characters")
    if "\0" in text:
        raise BadInput("the line holds a NUL byte; save the file as UTF-8 text")
    if '"' not in text and "'" not in text and "#" not in text:
        return text.split()  # Most lines of a long recording are this plain.
    pieces = split_pieces(text)
    if pieces[-1].word is not None:
        for quotation in _QUOTATION.findall(pieces[-1].written):
            if not _is_closed(quotation):
                raise BadInput(f"the quote {quotation[0]} is never closed")
    return [piece.word for piece in pieces if piece.word is not None]


def join_words(words: list[str]) -> str:
    """Return a line that `split_words` reads back as these words."""
    return " ".join(map(_quoted, words))


def _is_closed(quotation: str) -> bool:
    return quotation.count(quotation[0]) % 2 == 0


def _unquoted(found: re.Match[str]) -> str:
    quotation = found[0]
    inside = quotation[1:-1] if _is_closed(quotation) else quotation[1:]
    return inside.replace('""', '"') if quotation[0] == '"' else inside


def _quoted(word: str) -> str:
    if word and not re.search(r"""[\s"'#]""", word):
        return word
    key = found[0] if (found := re.match(r"\w+=", word)) else ""
    value = word.removeprefix(key)
    if '"' in value and "'" not in value:
        return f"{key}'{value}'"
    doubled = value.replace('"', '""')
    return f'{key}"{doubled}"'
