"""The colours of the interface."""

from typing import NamedTuple

Colour = tuple[float, float, float, float]


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * opacity


def blended(first: Colour, last: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(first, last, strict=True))
    return red, green, blue, alpha


def _colour(code: str) -> Colour:
    red, green, blue, alpha = bytes.fromhex(code.ljust(8, "f"))
    return red / 255, green / 255, blue / 255, alpha / 255


class Theme(NamedTuple):
    ink: Colour
    card: Colour
    """Behind text that lies over the world."""
    text: Colour
    quiet: Colour
    faint: Colour
    selected: Colour
    lit: Colour
    matched: Colour
    rejected: Colour


_STANDARD = "231b38 231b38e0 fbf1de b9abc9 574a73 ffffff ffd257 62c8ff ff6b6b"
_HIGH_CONTRAST = "000000 000000ff ffffff e6e6e6 808080 ffffff ffee00 2fb4ff ff4040"

STANDARD, HIGH_CONTRAST = (
    Theme(*map(_colour, codes.split())) for codes in (_STANDARD, _HIGH_CONTRAST)
)
