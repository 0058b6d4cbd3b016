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
