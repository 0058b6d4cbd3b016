"""Glyphs and the board, drawn in Braille characters, each of which has two by four dots."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

from rephrased_sim.content.board import BasePart
from rephrased_sim.content.library import Content
from rephrased_sim.content.units import FULL_TURN
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.world.geometry import turned
from rephrased_sim.tools.repl.screen import FAINT, MATCH, NOUN, PLAIN, STRONG, THING, VERB, Row

_BLANK = 0x2800
_DOT_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_DOTS_FROM_CENTRE = 30
_SAMPLES = 120

Layer = tuple[str, Iterable[tuple[BasePart, int]]]
"""A style, and parts with the angle that each is turned by."""


def draw_word(content: Content, name: str, *, has_colour: bool) -> list[Row]:
    word, board = content.words[name], content.board
    angles = {"body": word.glyph.body_angle, "small": word.glyph.small_angle, "frame": 0}
    style = VERB if word.type == "verb" else NOUN
    lit = board.lit_parts(word.glyph)
    base = _parts(content, board.by_id) if has_colour else []
    layers = [
        (it, [(part, angles[part.system]) for part in parts])
        for it, parts in ((FAINT, base), (style, lit))
    ]
    return [
        *_draw(layers),
        [(style, name), (PLAIN, f", a {word.type}. {word.definition}")],
        [(PLAIN, f"strokes: {' '.join(board.ids(content.patterns[name]))}")],
    ]


def draw_board(scene: Scene, *, has_colour: bool) -> list[Row]:
    content, board = scene.stage.content, scene.flight.board
    if not board.open:
        return [[(PLAIN, "the board is shut; `board open` opens it")]]
    lit = content.board.ids(board.lit)
    # Without colour an unlit stroke would look lit, so it is left out.
    unlit = [(FAINT, list(content.board.by_id)), (THING, [board.selected])] if has_colour else []
    layers = [
        (style, [(part, 0) for part in _parts(content, strokes)])
        for style, strokes in (*unlit, (MATCH if board.match else STRONG, lit))
    ]
    return [
        *_draw(layers),
        [(PLAIN, f"lit: {' '.join(lit) or 'none'}")],
        [(PLAIN, "selected: "), (THING, board.selected)],
        *([[(PLAIN, "match: "), (MATCH, board.match)]] if board.match else []),
    ]


def _parts(content: Content, strokes: Iterable[str]) -> list[BasePart]:
    ids = {str(part) for stroke in strokes for part in content.board.by_id[stroke].parts}
    return [part for part in content.board.parts if part.id in ids]


def _draw(layers: Sequence[Layer]) -> list[Row]:
    """A character has one colour, so it shows only the last layer that touches it."""
    traced = [
        (style, [it for part, angle in parts for it in _points(part, angle)])
        for style, parts in layers
    ]
    extent = max((abs(it) for _, points in traced for point in points for it in point), default=1)
    scale = (_DOTS_FROM_CENTRE - 1) / max(extent, 1414)
    cells: dict[tuple[int, int], tuple[str, int]] = {}
    for style, points in traced:
        bits: dict[tuple[int, int], int] = {}
        for x, y in points:
            column, across = divmod(_DOTS_FROM_CENTRE + round(x * scale), 2)
            row, down = divmod(_DOTS_FROM_CENTRE - round(y * scale), 4)
            bits[row, column] = bits.get((row, column), 0) | _DOT_BITS[across][down]
        cells |= {place: (style, it) for place, it in bits.items()}
    rows = [row for row, _ in cells]
    return [
        [
            (cell[0], chr(_BLANK + cell[1])) if (cell := cells.get((row, column))) else (PLAIN, " ")
            for column in range(_DOTS_FROM_CENTRE)
        ]
        for row in range(min(rows, default=0), max(rows, default=-1) + 1)
    ]


def _points(part: BasePart, angle: int) -> Iterator[tuple[int, int]]:
    for along in (sample / _SAMPLES for sample in range(_SAMPLES + 1)):
        if arc := part.arc:
            at = math.tau * (arc.start + along * (arc.end - arc.start)) / FULL_TURN
            x, y = arc.radius * math.cos(at), arc.radius * math.sin(at)
            yield turned(arc.centre.x + round(x), arc.centre.y + round(y), angle)
        for start, end in itertools.pairwise(part.line):
            x, y = along * (end.x - start.x), along * (end.y - start.y)
            yield turned(start.x + round(x), start.y + round(y), angle)
