"""The drawing board: picking strokes, and how each kind of stroke looks."""

# ruff: noqa: E402

import math
import random

import attrs
import numpy as np
import pytest
from graphics import require_opengl
from support import write

require_opengl()

from hands import drags_for
from players import Pad
from rephrased_render.ui.board_panel import PANEL_WIDTH

from rephrased_sim.content.schema.levels import OPEN_FLOOR

WHITE, YELLOW, BLUE, INK = (255, 255, 255), (255, 210, 87), (98, 200, 255), (35, 27, 56)


def open_board(start, size=(1280, 720)):
    player = start(OPEN_FLOOR, size=size)
    player.arrange("learn Freeze Door")
    player.tap("e")
    player.wait(0.3)
    player.picture()
    return player


def lit(player):
    return player.game.pen.content.board.ids(player.state.scene.activity.board.lit)


def count(picture, colour):
    return int((np.abs(picture - colour).max(axis=-1) < 12).sum())


@pytest.mark.parametrize("size", [(640, 360), (1001, 333), (500, 700)])
def test_a_click_on_a_stroke_as_it_is_drawn_picks_it_at_any_scale(start, size):
    player = open_board(start, size)
    for stroke in player.game.pen.content.board.bits:
        player.click(player.pixel_of_stroke(stroke))
        assert lit(player) == [stroke]
        if stroke in ("rim3", "side4"):
            x, y = player.pixel_of_stroke(stroke)
            assert count(player.picture()[y - 1 : y + 2, x - 1 : x + 2], YELLOW)
        player.tap("backspace")


def test_a_drag_lights_what_it_follows_but_not_what_it_brushes(start):
    player = open_board(start, (640, 360))
    turns = [math.radians(degrees) for degrees in range(80, -85, -15)]
    round_the_rim = [player.pixel_on_board((math.cos(turn), math.sin(turn))) for turn in turns]
    player.drag(*round_the_rim)
    player.wait(0.2)
    assert lit(player) == ["rim1", "rim2", "rim3", "rim4"]

    player.drag(*round_the_rim[:6])
    player.wait(0.2)
    assert lit(player) == ["rim3", "rim4"]


@pytest.mark.parametrize("aside", [-0.03, 0, 0.03])
def test_the_small_circle_and_then_its_line_from_the_top(start, aside):
    player = open_board(start)
    turns = np.linspace(0, math.tau, 25)
    circle = [(0.28 * math.sin(turn), 0.56 + 0.28 * math.cos(turn)) for turn in turns]
    for points in (circle, [(aside, 0.84), (0, 0.28)]):
        player.drag(*map(player.pixel_on_board, points))
        player.wait(0.2)
    assert lit(player) == ["half1", "half2", "core"]


def test_every_word_is_drawn_by_dragging_along_its_lines(start):
    player, dice = open_board(start), random.Random(1)
    content, shape = player.game.pen.content, player.game.hud.board.shape
    player.arrange(f"learn {' '.join(content.words)}")
    for word in content.words:
        for path in drags_for(shape, content.board.ids(content.patterns[word]), dice):
            player.drag(*map(player.pixel_on_board, path))
            player.wait(0.15)
        assert player.get("pending") == word
        player.tap("backspace")


def test_a_drag_that_makes_a_word_does_not_go_on_to_break_it(start):
    player = open_board(start, (640, 360))
    player.click(player.pixel_of_stroke("diamond"))
    player.drag(*map(player.pixel_of_stroke, ("half2", "half1", "rim2")))
    player.wait(0.2)
    assert (player.get("board.match"), player.get("pending")) == ("Freeze", "Freeze")


def test_a_word_can_be_drawn_with_the_stick_and_the_d_pad(start):
    player = start(OPEN_FLOOR)
    player.arrange("learn Freeze")
    pad = Pad(player)
    pad.tap("y", "a", "dpad_left", "a", "dpad_right", "dpad_right", "a")
    for _ in range(3):
        for lean in (1, 0):
            pad.lean(0, lean)
            player.frame()
    pad.tap("a")
    assert player.get("pending") == "Freeze"


def test_selected_lit_and_matched_differ_in_colour_and_in_form_and_the_word_parks(start):
    player = open_board(start)

    def across_the_core():
        x, y = player.pixel_of_stroke("core")
        return player.picture()[y, x - 14 : x + 14]

    selected = across_the_core()
    player.tap("space", "a", "space", "d", "d", "space")
    solid = across_the_core()
    player.click(player.pixel_of_stroke("diamond"))
    hollow = across_the_core()
    assert (count(selected, WHITE), count(selected, YELLOW)) == (pytest.approx(7, abs=1), 0)
    assert (count(solid, YELLOW), count(solid, WHITE)) == (pytest.approx(8, abs=1), 0)
    assert count(hollow, BLUE) >= 7
    assert count(hollow[13:15], INK) == 2

    player.wait(1.2)
    parked = player.picture()
    assert count(across_the_core(), BLUE) == 0
    assert count(parked[40:140, 630:730], BLUE) > 200

    player.game.change_settings(attrs.evolve(player.game.pen.settings, high_contrast=True))
    assert tuple(player.picture()[5, -5]) == (0, 0, 0)


def test_only_learned_glyphs_are_beside_the_board(start):
    player = open_board(start, (640, 360))
    two_words = player.picture()[:, 550:].max(axis=-1) > 150
    player.arrange("learn Open Light")
    four_words = player.picture()[:, 550:].max(axis=-1) > 150
    assert 0 < two_words[:320].sum() < 0.7 * four_words[:320].sum()


@pytest.mark.parametrize("place", ["1 1", "16 16"])
def test_the_open_board_leaves_sol_in_sight(start, tmp_path, place):
    rows = "\\n".join(["." * 18] * 18)
    zone = 'zones = [{ id = "all", x = 8.5, y = 8.5, size = 18 }]'
    player = start(write(tmp_path / "room.toml", f'start = [8, 8]\nmap = "{rows}"\n{zone}'))
    player.arrange(f"teleport {place}")
    player.tap("e")
    player.wait(0.5, draw=True)
    x, _ = player.game._project(player.state.scene.player.position)
    assert 60 < x < player.game.pen.canvas.width - PANEL_WIDTH - 60
