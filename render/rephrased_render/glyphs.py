"""Glyphs as polylines, in rim radii from the centre of the base, with y up."""

import math
from collections.abc import Iterable, Sequence

from rephrased_sim.content.schema.board import BasePart, Board
from rephrased_sim.content.schema.words import Glyph

Point = tuple[float, float]
Polyline = list[Point]

_DEGREES_A_SEGMENT = 7.5
_CARVED_HEAD = 0.84


def part_line(part: BasePart, degrees: float = 0) -> Polyline:
    """Return a part of the base, turned anticlockwise about the centre."""
    if arc := part.arc:
        start, sweep = arc.start / 1000, (arc.end - arc.start) / 1000
        steps = max(1, math.ceil(abs(sweep) / _DEGREES_A_SEGMENT))
        spokes = (
            _turned((arc.radius, 0), start + sweep * step / steps) for step in range(steps + 1)
        )
        points = [(arc.centre.x + x, arc.centre.y + y) for x, y in spokes]
    else:
        points = [(point.x, point.y) for point in part.line]
    return [_turned((x / 1000, y / 1000), degrees) for x, y in points]


def stroke_lines(board: Board, strokes: Iterable[str]) -> list[Polyline]:
    """Return these strokes of the upright board."""
    lit: set[str] = {part for stroke in strokes for part in board.by_id[stroke].parts}
    return [part_line(part) for part in board.parts if part.id in lit]


def half_lines(board: Board, strokes: Sequence[str]) -> list[Polyline]:
    """Return the strokes of a half rune. One that is its own mirror image stops at the middle."""
    even = [stroke for stroke in strokes if board.by_id[stroke].mirror == stroke]
    lines = stroke_lines(board, (stroke for stroke in strokes if stroke not in even))
    side = math.copysign(1, sum(x for line in lines for x, _ in line))
    return lines + [
        [(x if x * side > 0 else 0, y) for x, y in line]
        for line in stroke_lines(board, even)
        if sum(x for x, _ in line) * side >= 0
    ]


def glyph_lines(board: Board, glyph: Glyph) -> list[Polyline]:
    """Return a word as it is carved, with its body and its small circle turned.

    The small circle is a little smaller than on the board, so that it stands clear of raised arms.
    """
    angles = {"body": glyph.body_angle, "small": glyph.small_angle, "frame": 0}
    circles = (part.arc.centre for part in board.parts if part.system == "small" and part.arc)
    x, y, _ = next(circles, (0, 0, 0))
    middle = _turned((x / 1000, y / 1000), glyph.small_angle / 1000)
    lines = []
    for part in board.lit_parts(glyph):
        line = part_line(part, angles[part.system] / 1000)
        lines.append(_shrunk(line, middle) if part.system == "small" else line)
    return lines


def extent(lines: Iterable[Polyline]) -> float:
    """Return the radius of the circle about the centre that holds these lines."""
    return max((math.hypot(*point) for line in lines for point in line), default=1.0)


def _shrunk(line: Polyline, middle: Point) -> Polyline:
    east, north = middle
    return [(east + (x - east) * _CARVED_HEAD, north + (y - north) * _CARVED_HEAD) for x, y in line]


def _turned(point: Point, degrees: float) -> Point:
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return point[0] * cosine - point[1] * sine, point[0] * sine + point[1] * cosine
