"""The window's own menus, questions and banners."""

import pygame


def test_the_shortcuts_are_listed_from_the_menu(edit):
    designer = edit()
    designer.click("Help", "Shortcuts")
    designer.frame()
    assert designer.reads("Ctrl+Y, Ctrl+Shift+Z")
    designer.press("escape")
    assert not designer.reads("Ctrl+Y, Ctrl+Shift+Z")


def test_an_untouched_new_room_closes_with_no_question(edit):
    designer = edit()
    designer.post(pygame.QUIT)
    designer.frame()
    assert not designer.editor.is_running
