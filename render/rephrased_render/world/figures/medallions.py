"""A glyph as the world shows it. Each state has a shape and a motion, as well as a colour."""

import functools
import math
from typing import Literal, NamedTuple

from rephrased_render import glyphs
from rephrased_render.world import sigils
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import GOLD, INK, PENDING, REFUSED, RUNE, WHITE, Colour, rgb
from rephrased_render.world.projection import Point, mix, shifted
from rephrased_render.world.sigils import Sigil
from rephrased_render.world.sprites import Brush, fill, glow
from rephrased_sim.content.library import Content

Mood = Literal["idle", "candidate", "pending", "active", "rejected", "broken", "asleep"]

_ASH = rgb(0x9C94AD)
_COLOURS = {"pending": PENDING, "active": WHITE, "rejected": REFUSED, "broken": _ASH}
_WEIGHT = 0.034


class Medallion(NamedTuple):
    middle: Point
    radius: float
    clearness: float = 0
    """From 0 to 1, how far it has turned to glass so that Sol shows through it."""


class Lettering:
    """The sigils of one game's words."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.word = functools.cache(self._word)
        self.half = functools.cache(self._half)

    def _lines(self, word: str) -> list[glyphs.Polyline]:
        return glyphs.glyph_lines(self.content.board, self.content.words[word].glyph)

    def _extent(self, word: str) -> float:
        return max(1.1, glyphs.extent(self._lines(word)))

    def _word(self, word: str) -> Sigil:
        return sigils.fitted(self._lines(word), self._extent(word))

    def _half(self, word: str, mask: int) -> Sigil:
        """Return half of a word, at the size that it has in the whole of it."""
        board = self.content.board
        return sigils.fitted(glyphs.half_lines(board, board.ids(mask)), self._extent(word))


def draw_medallion(moment: Moment, glyph: Sigil, medallion: Medallion, mood: Mood) -> None:
    at, radius, clearness = medallion
    signs, time, colour = moment.signs, moment.time, _COLOURS.get(mood, RUNE)
    if mood == "asleep":
        signs.dot(at, radius, fill(INK, 0.6))
        signs.upright(sigils.DASHES, at, radius * 1.15, Brush(INK, 0.7, 0.02))
        signs.upright(glyph, at, radius * 0.98, Brush(mix(_ASH, WHITE, 0.3), 0.8, 0.024))
        return
    halo = GOLD if colour is RUNE or colour is WHITE else colour
    if mood != "broken" and (mood != "idle" or moment.options.quality != "low"):
        strength = {"idle": 0.5, "active": 0.5 + 0.5 * moment.flash}.get(mood, 0.7)
        signs.dot(
            at, radius * 1.9, glow(halo, (strength + 0.06 * math.sin(time * 2)) * (1 - clearness))
        )

    def ornament(sigil: Sigil, size: float, weight: float, turn: float) -> None:
        signs.upright(sigil, at, radius * size, Brush(INK, 0.9, weight + 0.028), turn)
        signs.upright(sigil, at, radius * size, Brush(colour, 1, weight), turn)

    if mood == "candidate":
        ornament(sigils.POINTERS, 1.58 + 0.06 * math.sin(time * 5), 0.026, math.pi / 4)
    elif mood == "pending":
        ornament(sigils.RING, 1.42, 0.012, 0)
        ornament(sigils.BEADS, 1.42, 0.055, -time * 1.6)
    elif mood == "active":
        ornament(sigils.RAYS, 1.8, 0.02, time * 0.8)
    elif mood == "rejected":
        ornament(sigils.THORNS, 1.56, 0.02, 0)

    rim = INK if mood == "broken" else mix(halo, INK, 0.12)
    signs.dot(at, radius * 0.99, fill(INK, 1 - 0.72 * clearness))
    signs.upright(sigils.RING, at, radius * 0.934 / sigils.FILL, Brush(rim, 1, 0.014))
    if mood == "broken":
        signs.upright(glyph, at, radius * 0.94, Brush(colour, 0.9, _WEIGHT), 0.2)
        signs.upright(sigils.CRACK, shifted(at, 0.02), radius * 1.2, Brush(INK, 1, 0.06))
        signs.upright(
            sigils.CRACK, shifted(at, 0.02), radius * 1.2, Brush(moment.palette.wall, 1, 0.022)
        )
    else:
        draw_strokes(moment, glyph, at, radius, colour, halo)


def draw_strokes(
    moment: Moment, glyph: Sigil, at: Point, radius: float, colour: Colour, halo: Colour
) -> None:
    moment.signs.upright(glyph, at, radius * 0.96, Brush(halo, 0.45, 0.02, 0.16, 0.8))
    moment.signs.upright(glyph, at, radius * 0.96, Brush(colour, 1, _WEIGHT))
