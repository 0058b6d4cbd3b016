"""Which strokes a drag takes."""

# ruff: noqa: E402

import itertools
import random

import numpy as np
import pytest
from graphics import require_opengl

require_opengl()

from hands import drags_for
from rephrased_render.controls.tracing import BoardShape, Drag

from rephrased_sim.content.loading.folders import load_content

CONTENT = load_content(())
SHAPE = BoardShape(CONTENT.board)


def taken_by(points):
    drag = Drag(SHAPE, points[0])
    clicks = [click for point in points[1:] for click in drag.move_to(point)]
    return [click.stroke for click in clicks + drag.release()]


@pytest.mark.parametrize("word", CONTENT.words)
def test_an_unsteady_hand_takes_each_stroke_of_a_word_once_and_no_other(word):
    strokes, dice = CONTENT.board.ids(CONTENT.patterns[word]), random.Random(word)
    for _ in range(25):
        taken = [stroke for path in drags_for(SHAPE, strokes, dice) for stroke in taken_by(path)]
        assert sorted(taken) == sorted(strokes)


@pytest.mark.parametrize("stroke", SHAPE.lines)
def test_a_short_drag_from_either_end_of_a_line_takes_the_stroke_that_it_sets_out_along(stroke):
    for line, way in itertools.product(SHAPE.lines[stroke], (1, -1)):
        points = np.concatenate([np.linspace(*ends) for ends in itertools.pairwise(line[::way])])
        near_the_end = points[np.hypot(*(points - points[0]).T) < 0.35]
        assert taken_by(near_the_end.tolist()) == [stroke]


def test_a_click_that_slips_is_still_a_click_and_one_on_nothing_takes_nothing():
    assert taken_by([(0.35, -0.36), (0.39, -0.33), (0.42, -0.3)]) == ["limb2"]
    assert taken_by([(0.6, 0), (0.62, 0)]) == []
