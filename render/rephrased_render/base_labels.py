"""Where the names of the base's parts go, so that each lies by its own line and clear of others."""

import functools
import math
from collections.abc import Iterator

import numpy as np

from rephrased_render.glyphs import Point, Polyline, part_line
from rephrased_sim.content.schema.board import Board

LETTER_WIDTH, LETTER_HEIGHT = 0.045, 0.09
"""In rim radii. Labels of this size or less do not overlap."""

_SAMPLES = 24
_ENOUGH_ROOM = 0.012


@functools.lru_cache(maxsize=4)
def part_labels(board: Board) -> dict[str, Point]:
    """Return the middle of each part's label, on the upright base."""
    lines = {str(part.id): along(part_line(part)) for part in board.parts}
    taken = np.array([point for line in lines.values() for point in line])
    labels = {}
    for name, line in lines.items():
        half = np.array([LETTER_WIDTH * len(name), LETTER_HEIGHT]) / 2
        places = np.array(list(_beside(line, *half)))
        room = (np.abs(places[:, None] - taken) - half).max(axis=2).min(axis=1)
        x, y = places[np.minimum(room, _ENOUGH_ROOM).argmax()].tolist()
        labels[name] = x, y
        box = [(x + across * half[0], y + up * half[1]) for across in (-1, 0, 1) for up in (-1, 1)]
        taken = np.concatenate([taken, box])
    return labels


def stroke_labels(board: Board) -> dict[str, Point]:
    """A stroke takes the place of its first part."""
    return {stroke.id: part_labels(board)[stroke.parts[0]] for stroke in board.strokes}


def along(line: Polyline) -> Polyline:
    """Return points that are evenly spaced along a line."""
    points = np.array(line)
    lengths = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    wanted = np.linspace(0, lengths[-1], _SAMPLES + 1)
    xs, ys = (np.interp(wanted, lengths, axis).tolist() for axis in points.T)
    return list(zip(xs, ys, strict=True))


def _beside(line: Polyline, half_width: float, half_height: float) -> Iterator[Point]:
    """Yield places on either side of a line, those by its middle first."""
    for index in sorted(range(2, _SAMPLES - 1), key=lambda index: abs(2 * index - _SAMPLES)):
        (x, y), (next_x, next_y) = line[index], line[index + 1]
        length = math.hypot(next_x - x, next_y - y) or 1
        out_x, out_y = (next_y - y) / length, (x - next_x) / length
        away = abs(out_x) * half_width + abs(out_y) * half_height + 0.025
        for side in (away, -away):
            yield x + side * out_x, y + side * out_y
