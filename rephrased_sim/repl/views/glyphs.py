"""Glyphs and the board, drawn in Braille characters, each of which has two by four dots."""

import itertools
import math
from collections.abc import Iterator, Sequence

from rephrased_render.glyphs import Polyline, extent, glyph_lines, stroke_lines

from rephrased_sim.content.library import Content
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.state import Scene
from rephrased_sim.repl.screen import FAINT, MATCH, NOUN, PLAIN, STRONG, THING, VERB, Row

_BLANK = 0x2800
_DOT_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_DOTS_FROM_CENTRE = 34

Layer = tuple[str, list[Polyline]]


def draw_word(content: Content, name: str) -> list[Row]:
    word, board = content.words[name], content.board
    style, lines = VERB if word.type == "verb" else NOUN, glyph_lines(board, word.glyph)
    return [
        *_draw([(style, lines)], extent([*lines, *stroke_lines(board, board.by_id)])),
        [(style, name), (PLAIN, f", a {word.type}. {word.definition}")],
        [(PLAIN, f"strokes: {' '.join(board.ids(content.patterns[name]))}")],
    ]


def draw_board(scene: Scene, *, has_colour: bool) -> list[Row]:
    layout, board = scene.stage.content.board, scene.activity.board
    if not has_board(scene):
        return [[(PLAIN, "the player has no board here")]]
    lit, base = layout.ids(board.lit), stroke_lines(layout, layout.by_id)
    # Without colour an unlit stroke would look lit, so it is left out.
    unlit = [(FAINT, base), (THING, stroke_lines(layout, [board.selected]))] if has_colour else []
    layers = [*unlit, (MATCH if board.match else STRONG, stroke_lines(layout, lit))]
    return [
        *_draw(layers, extent(base)),
        [(PLAIN, f"the board is {'open' if board.open else 'shut'}")],
        [(PLAIN, f"lit: {' '.join(lit) or 'none'}")],
        [(PLAIN, "selected: "), (THING, board.selected)],
        *([[(PLAIN, "match: "), (MATCH, board.match)]] if board.match else []),
    ]


def _draw(layers: Sequence[Layer], radius: float) -> list[Row]:
    """A character has one colour, so it shows only the last layer that touches it."""
    cells: dict[tuple[int, int], tuple[str, str]] = {}
    for style, lines in layers:
        bits: dict[tuple[int, int], int] = {}
        for x, y in _dots(lines, (_DOTS_FROM_CENTRE - 1) / (radius or 1)):
            column, across = divmod(_DOTS_FROM_CENTRE + x, 2)
            row, down = divmod(_DOTS_FROM_CENTRE - y, 4)
            bits[row, column] = bits.get((row, column), 0) | _DOT_BITS[across][down]
        cells |= {place: (style, chr(_BLANK + dots)) for place, dots in bits.items()}
    rows = [row for row, _ in cells]
    return [
        [cells.get((row, column), (PLAIN, " ")) for column in range(_DOTS_FROM_CENTRE)]
        for row in range(min(rows, default=0), max(rows, default=-1) + 1)
    ]


def _dots(lines: list[Polyline], scale: float) -> Iterator[tuple[int, int]]:
    for start, end in (pair for line in lines for pair in itertools.pairwise(line)):
        steps = math.ceil(math.dist(start, end) * scale) + 1
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            yield round(x * scale), round(y * scale)
