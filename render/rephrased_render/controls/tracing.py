"""Where the strokes lie on the board, and which of them a click or a drag means.

Points are in rim radii from the middle of the board, with y up.
"""

import itertools
import math

import numpy as np

from rephrased_render.glyphs import Point, Polyline, extent, part_line
from rephrased_sim.content.schema.board import BasePart, Board

# The frame touches the rim in eight places. Drawn a little larger, each can be hit on its own.
_FRAME_SPREAD = 1.17
_CLICK_REACH = 0.2
_DRAG_REACH = 0.11
_MIDDLE_REACH = 0.08
_TRACED_LENGTH = 0.32
_DRAG_STEP = 0.03


class BoardShape:
    def __init__(self, board: Board) -> None:
        parts: dict[str, BasePart] = {part.id: part for part in board.parts}
        self.lines: dict[str, list[Polyline]] = {}
        for stroke in board.strokes:
            lines = self.lines[stroke.id] = []
            for part in (parts[name] for name in stroke.parts):
                spread = _FRAME_SPREAD if part.system == "frame" else 1
                lines.append([(x * spread, y * spread) for x, y in part_line(part)])
        self.reach = extent(line for lines in self.lines.values() for line in lines)
        segments = [
            (stroke, segment)
            for stroke, lines in self.lines.items()
            for line in lines
            for segment in itertools.pairwise(line)
        ]
        self._owners = [stroke for stroke, _ in segments]
        self._starts, ends = np.array([segment for _, segment in segments]).transpose(1, 0, 2)
        self._spans = ends - self._starts

    def middle(self, stroke: str) -> Point:
        points = [point for line in self.lines[stroke] for point in line]
        (x, y), (other_x, other_y) = points[(len(points) - 1) // 2], points[len(points) // 2]
        return (x + other_x) / 2, (y + other_y) / 2

    def stroke_at(self, point: Point, reach: float = _CLICK_REACH) -> str | None:
        offsets = np.array(point) - self._starts
        lengths = np.maximum((self._spans**2).sum(axis=1), 1e-9)
        shares = np.clip((offsets * self._spans).sum(axis=1) / lengths, 0, 1)
        distances = np.hypot(*(offsets - shares[:, np.newaxis] * self._spans).T)
        nearest = int(distances.argmin())
        return self._owners[nearest] if distances[nearest] <= reach else None


class Drag:
    """Takes each stroke that the pointer follows or cuts in half, but none that it only brushes."""

    def __init__(self, shape: BoardShape, start: Point) -> None:
        self._shape, self._at = shape, start
        self._followed: str | None = None
        self._length = 0.0
        self._taken = {shape.stroke_at(start)}

    def move_to(self, end: Point) -> list[str]:
        (x, y), taken = self._at, []
        distance = math.dist(self._at, end)
        steps = math.ceil(distance / _DRAG_STEP)
        for step in range(1, steps + 1):
            point = (x + (end[0] - x) * step / steps, y + (end[1] - y) * step / steps)
            stroke = self._shape.stroke_at(point, _DRAG_REACH)
            self._length = self._length + distance / steps if stroke == self._followed else 0
            self._followed = stroke
            if stroke and stroke not in self._taken:
                is_cut = math.dist(point, self._shape.middle(stroke)) <= _MIDDLE_REACH
                if is_cut or self._length >= _TRACED_LENGTH:
                    self._taken.add(stroke)
                    taken.append(stroke)
        self._at = end
        return taken
