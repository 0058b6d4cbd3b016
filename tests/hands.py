"""Draws on the board as a hand would: along the lines in any order, and never quite on them."""

import itertools
import math

import numpy as np


def drags_for(shape, strokes, dice, error=0.05):
    """Yield the points of drags that cover these strokes. `error` is in rim radii."""
    lines = [line for stroke in strokes for line in _whole_lines(shape.lines[stroke])]
    dice.shuffle(lines)
    while lines:
        path = lines.pop()[:: dice.choice((1, -1))]
        while dice.random() < 0.7 and (onward := _take_line_from(path[-1], lines)):
            path += onward
        yield _shaken(path, dice, error)


def _whole_lines(parts):
    """Join the parts of a stroke, since it is lit as a whole."""
    parts = list(parts)
    while parts:
        line = list(parts.pop())
        while onward := _take_line_from(line[-1], parts):
            line += onward
        line.reverse()
        while onward := _take_line_from(line[-1], parts):
            line += onward
        yield line


def _take_line_from(point, lines):
    for line, way in itertools.product(lines, (1, -1)):
        if math.dist(point, line[::way][0]) < 0.01:
            lines.remove(line)
            return line[::way]
    return None


def _shaken(path, dice, error):
    """Start and stop early or late, drift from side to side, tremble, and go at any speed."""
    reached = np.cumsum([0, *map(math.dist, path, path[1:])])
    start, end = dice.uniform(0, 2 * error), reached[-1] - dice.uniform(0, 2 * error)
    stops = np.append(np.arange(start, end, dice.choice((0.01, 0.04, 0.12))), end)
    columns = []
    for values in zip(*path, strict=True):
        drift = error * np.sin(stops * dice.uniform(1, 4) + dice.uniform(0, math.tau))
        tremor = [dice.uniform(-0.008, 0.008) for _ in stops]
        columns.append(np.interp(stops, reached, values) + drift + tremor)
    return [tuple(point) for point in np.transpose(columns).tolist()]
