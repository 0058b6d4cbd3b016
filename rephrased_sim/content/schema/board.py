"""The shared base of all glyphs, and the strokes of the drawing board.

A set of strokes is an integer with one bit for each, in the board's order.
"""

import functools
from collections.abc import Iterable
from typing import Literal

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Angle, Length, Vector
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.vocabulary import GlyphPartName, Name, StrokeName
from rephrased_sim.content.schema.words import Glyph


@attrs.frozen
class Arc:
    """Part of a circle, anticlockwise from `start` to `end`."""

    centre: Vector
    radius: Length
    start: Angle
    end: Angle


@attrs.frozen
class BasePart(Authored):
    """A line or an arc of the base, in rim radii from its centre, with y up."""

    id: Name
    system: Literal["body", "small", "frame"]
    line: tuple[Vector, ...] = ()
    arc: Arc | None = None

    def __attrs_post_init__(self) -> None:
        if (self.arc is None) == (len(self.line) < 2):
            raise BadInput("a part is either an arc or a line of two or more points")


@attrs.frozen
class Stroke(Authored):
    id: Name
    parts: tuple[GlyphPartName, ...]
    up: StrokeName
    down: StrokeName
    left: StrokeName
    right: StrokeName
    mirror: StrokeName
    """The stroke that this one becomes in a mirror."""


@attrs.frozen
class Board(Authored):
    parts: tuple[BasePart, ...]
    strokes: tuple[Stroke, ...]
    first_selected: StrokeName
    verb_signature: tuple[StrokeName, ...]

    @functools.cached_property
    def by_id(self) -> dict[str, Stroke]:
        return {stroke.id: stroke for stroke in self.strokes}

    @functools.cached_property
    def bits(self) -> dict[str, int]:
        return {stroke.id: 1 << index for index, stroke in enumerate(self.strokes)}

    def mask(self, strokes: Iterable[str]) -> int:
        return sum(self.bits[stroke] for stroke in set(strokes))

    def ids(self, mask: int) -> list[str]:
        return [stroke for stroke, bit in self.bits.items() if mask & bit]

    def mirrored(self, mask: int) -> int:
        return self.mask(self.by_id[stroke].mirror for stroke in self.ids(mask))

    def lit_parts(self, glyph: Glyph) -> list[BasePart]:
        """Return the parts that a glyph lights. A stroke's name stands for all of its parts."""
        lit: set[str] = set()
        for name in glyph.parts:
            lit.update(self.by_id[name].parts if name in self.by_id else (name,))
        return [part for part in self.parts if part.id in lit]

    def pattern(self, glyph: Glyph) -> int:
        """Return the glyph stood upright: the strokes of which it lights any part."""
        lit = {part.id for part in self.lit_parts(glyph)}
        return self.mask(stroke.id for stroke in self.strokes if lit.intersection(stroke.parts))

    def has_verb_signature(self, glyph: Glyph) -> bool:
        signature = self.mask(self.verb_signature)
        is_lit = self.pattern(glyph) & signature == signature
        return is_lit and glyph.body_angle == glyph.small_angle
