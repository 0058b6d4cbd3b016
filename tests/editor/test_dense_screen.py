"""The editor's size and mouse on a dense screen, and its clipboard."""

import pygame
import pytest
from dense_screen import make_dense


def test_the_menus_double_on_a_dense_screen_and_come_back_and_take_clicks_in_points(edit):
    designer = edit(from_above=True)
    window = designer.editor.window
    handle, (x, y) = window.handle, designer.place_of("Help")
    make_dense(window, 2)
    assert designer.place_of("Help") == pytest.approx((2 * x, 2 * y), rel=0.05)
    designer.click((x, y))
    assert designer.reads("Shortcuts")
    designer.press("escape")
    window.handle = handle
    assert designer.place_of("Help") == (x, y)


def test_text_is_copied_to_the_systems_clipboard_and_pasted_from_it(edit):
    designer = edit(from_above=True)
    designer.press("ctrl+o")
    designer.click("##name")
    pygame.scrap.put_text("caf\xe9")
    designer.press("ctrl+a", "ctrl+v")
    designer.type("s")
    designer.press("ctrl+a", "ctrl+c")
    assert pygame.scrap.get_text() == "caf\xe9s"
