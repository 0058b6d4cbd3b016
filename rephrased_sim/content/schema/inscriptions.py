"""The lines of an inscription, in which `{Open}` stands for that word's glyph."""

import re
from typing import NamedTuple

_PIECE = re.compile(r"(\s*)(?:\{([^{}]*)\}|([^\s{]+|\{))")


class Piece(NamedTuple):
    text: str
    is_glyph: bool
    """Whether `text` is the name of a word."""
    follows_space: bool


def read_lines(text: str) -> list[list[Piece]]:
    """Return each line that is not blank, cut at spaces and round glyphs."""
    return [
        [Piece(plain or word.strip(), not plain, bool(space)) for space, word, plain in found]
        for line in text.splitlines()
        if (found := _PIECE.findall(line.strip()))
    ]


def glyphs_in(text: str) -> list[str]:
    """Return the words in braces, as they are spelt there."""
    return [piece.text for line in read_lines(text) for piece in line if piece.is_glyph]


def has_stray_brace(text: str) -> bool:
    plain = (piece.text for line in read_lines(text) for piece in line if not piece.is_glyph)
    return any("{" in run or "}" in run for run in plain)
