"""Where the strokes lie on the board, and which of them a click or a drag means.

Points are in rim radii from the middle of the board, with y up.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from rephrased_render.glyphs import Point, Polyline, extent, part_line
from rephrased_sim.content.schema.board import BasePart, Board

# The frame touches the rim in eight places. Drawn a little larger, each can be hit on its own.
_FRAME_SPREAD = 1.17
_REACH = 0.2
_DRAG_STEP = 0.06
"""Over less than this, a hand's tremor would hide which way it is going."""
_ALONG = math.cos(math.radians(40))
_ACROSS = math.cos(math.radians(60))
_MIDDLE_REACH = 0.08
_TRACED_SHARE = 0.55
_LONGEST_TRACE = 0.9
_SLIP, _OVERSHOOT = 0.1, 0.32
"""How far a click, and the end of a drag, may stray along a stroke without meaning it."""


class StrokeClick(NamedTuple):
    stroke: str
    is_first: bool
    """Whether it is the first stroke of its drag."""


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
        self._lengths = np.maximum(np.hypot(*self._spans.T), 1e-9)

    def middle(self, stroke: str) -> Point:
        points = [point for line in self.lines[stroke] for point in line]
        (x, y), (other_x, other_y) = points[(len(points) - 1) // 2], points[len(points) // 2]
        return (x + other_x) / 2, (y + other_y) / 2

    def length(self, stroke: str) -> float:
        return sum(sum(map(math.dist, line, line[1:])) for line in self.lines[stroke])

    def stroke_at(self, point: Point) -> str | None:
        return next(iter(self.strokes_near(point)), None)

    def strokes_near(self, point: Point) -> dict[str, Point]:
        """Return the strokes within reach, nearest first, each with the way that it runs there."""
        offsets = np.array(point) - self._starts
        shares = np.clip((offsets * self._spans).sum(axis=1) / self._lengths**2, 0, 1)
        distances = np.hypot(*(offsets - shares[:, np.newaxis] * self._spans).T)
        near: dict[str, Point] = {}
        for segment in distances.argsort(kind="stable")[: (distances <= _REACH).sum()]:
            x, y = self._spans[segment] / self._lengths[segment]
            near.setdefault(self._owners[segment], (float(x), float(y)))
        return near


class Drag:
    """Takes each stroke that the pointer follows or cuts in half, but none that it only brushes.

    Several strokes meet at a junction, so the press alone takes nothing: the way on from it tells.
    """

    def __init__(self, shape: BoardShape, start: Point) -> None:
        self._shape, self._at = shape, start
        self._pressed = shape.stroke_at(start)
        self._followed: dict[str, float] = {}
        """How far each stroke has been followed since the pointer came near it."""
        self._taken: list[str] = []

    def move_to(self, end: Point) -> list[StrokeClick]:
        """Return the strokes that are taken on the way."""
        already = len(self._taken)
        while (distance := math.dist(self._at, end)) >= _DRAG_STEP:
            x, y = self._at
            heading = ((end[0] - x) / distance, (end[1] - y) / distance)
            self._at = (x + heading[0] * _DRAG_STEP, y + heading[1] * _DRAG_STEP)
            self._step(heading)
        return [StrokeClick(stroke, index == 0) for index, stroke in enumerate(self._taken)][
            already:
        ]

    def release(self) -> list[StrokeClick]:
        """Return the stroke that the drag stopped part of the way along, or that a click means."""
        unfinished = [stroke for stroke in self._followed if stroke not in self._taken]
        last = max(unfinished, key=self._followed.__getitem__, default=None)
        if last and self._followed[last] > (_OVERSHOOT if self._taken else _SLIP):
            return [StrokeClick(last, is_first=not self._taken)]
        return (
            [StrokeClick(self._pressed, is_first=True)] if self._pressed and not self._taken else []
        )

    def _step(self, heading: Point) -> None:
        shape = self._shape
        alignments = {
            stroke: abs(x * heading[0] + y * heading[1])
            for stroke, (x, y) in shape.strokes_near(self._at).items()
        }
        self._followed = {stroke: self._followed.get(stroke, 0) for stroke in alignments}
        along = next((stroke for stroke in alignments if alignments[stroke] >= _ALONG), None)
        if along:
            self._followed[along] += _DRAG_STEP
            if self._followed[along] >= min(_TRACED_SHARE * shape.length(along), _LONGEST_TRACE):
                self._take(along)
        for stroke, alignment in alignments.items():
            if alignment <= _ACROSS and math.dist(self._at, shape.middle(stroke)) <= _MIDDLE_REACH:
                self._take(stroke)

    def _take(self, stroke: str) -> None:
        if stroke not in self._taken:
            self._taken.append(stroke)
