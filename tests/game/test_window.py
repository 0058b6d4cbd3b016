"""The window on a dense screen, where a point is several pixels."""

# ruff: noqa: E402

import pytest
from graphics import require_opengl

require_opengl()

from dense_screen import make_dense
from rephrased_render.app import sdl
from rephrased_render.app.window import _comfortable_size

from rephrased_sim.content.schema.levels import OPEN_FLOOR


@pytest.mark.parametrize("density", [1.25, 2])
def test_every_pixel_is_drawn_and_a_click_in_points_lands_on_its_stroke(start, density):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.tap("e")
    player.wait(0.6)
    player.frame(draw=True)  # How far the board slides the world depends on the frame before.
    before = player.picture()
    make_dense(player.game.window, density)
    assert (player.picture() == before).all()
    x, y = player.pixel_of_stroke("limb2")
    player.click((round(x / density), round(y / density)))
    player.wait(0.2)
    assert player.get("board.selected") == "limb2"


@pytest.mark.parametrize(
    ("desktop", "window"),
    [
        ((3840, 2160), (2560, 1440)),
        ((1920, 1080), (1280, 720)),
        ((1280, 672), (1072, 603)),  # 1920 by 1080 at 150 %, above the task bar.
        ((1024, 768), (1024, 576)),
    ],
)
def test_the_first_window_fits_the_desktop_with_its_bars(monkeypatch, desktop, window):
    monkeypatch.setattr(sdl, "usable_desktop", lambda: desktop)
    assert _comfortable_size() == window
