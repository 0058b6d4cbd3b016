"""The glowing, flat things of one frame, as a list of numbers for the card."""

import math
from typing import NamedTuple

from rephrased_render.world.palette import Colour
from rephrased_render.world.projection import RIGHT, UP, Point, on_screen
from rephrased_render.world.sigils import DOT, STRIPE, Sigil

_RIGHT_X, _RIGHT_Y, _ = RIGHT.tolist()
_UP_X, _UP_Y, _UP_Z = UP.tolist()
_ABOVE_FLOOR = 0.03


class Brush(NamedTuple):
    """Its lengths are shares of the sprite's radius."""

    colour: Colour
    opacity: float = 1
    weight: float = 0.03
    """Half of the line's width. For a dot, the radius."""
    blur: float = 0
    shine: float = 0
    """From 0 for paint, which covers, to 1 for light, which adds."""


def glow(colour: Colour, opacity: float) -> Brush:
    return Brush(colour, opacity, 0, 0.95, 0.6)


def fill(colour: Colour, opacity: float = 1) -> Brush:
    return Brush(colour, opacity, 0.92)


class Sprites:
    """Later ones cover earlier ones."""

    def __init__(self) -> None:
        self.sigils: list[Sigil] = []
        self.numbers: list[float] = []
        """For each: middle, two half axes, colour and opacity, then a gap, weight, blur, shine."""

    def extend(self, more: "Sprites") -> None:
        self.sigils += more.sigils
        self.numbers += more.numbers

    def card(self, sigil: Sigil, middle: Point, across: Point, along: Point, brush: Brush) -> None:
        colour, opacity, weight, blur, shine = brush
        self.sigils.append(sigil)
        self.numbers += (*middle, *across, *along, *colour, opacity, 0, weight, blur, shine)

    def upright(
        self, sigil: Sigil, middle: Point, radius: float, brush: Brush, turn: float = 0
    ) -> None:
        """Add one that faces the camera, turned by some radians."""
        sine, cosine = radius * math.sin(turn), radius * math.cos(turn)
        across, along = _on_glass(cosine, sine), _on_glass(-sine, cosine)
        self.card(sigil, middle, across, along, brush)

    def flat(
        self, sigil: Sigil, middle: Point, radius: float, brush: Brush, turn: float = 0
    ) -> None:
        """Add one that lies on the floor."""
        sine, cosine = radius * math.sin(turn), radius * math.cos(turn)
        middle = (middle[0], middle[1], middle[2] + _ABOVE_FLOOR)
        self.card(sigil, middle, (cosine, sine, 0), (-sine, cosine, 0), brush)

    def dot(self, middle: Point, radius: float, brush: Brush) -> None:
        self.upright(DOT, middle, radius, brush)

    def streak(self, start: Point, end: Point, radius: float, brush: Brush) -> None:
        along = ((end[0] - start[0]) / 2, (end[1] - start[1]) / 2, (end[2] - start[2]) / 2)
        right, up = on_screen(along)
        if length := math.hypot(right, up):
            middle = (start[0] + along[0], start[1] + along[1], start[2] + along[2])
            across = _on_glass(up * radius / length, -right * radius / length)
            self.card(STRIPE, middle, across, along, brush)


def _on_glass(right: float, up: float) -> Point:
    return right * _RIGHT_X + up * _UP_X, right * _RIGHT_Y + up * _UP_Y, up * _UP_Z
