"""What the tests of pictures and of the window share."""

import functools
import os
import sys

import pytest
from rephrased_render.extra import needing_play_extra

from rephrased_sim import BadInput


@functools.cache
def _obstacle():
    try:
        with needing_play_extra():
            from rephrased_render.gl import offscreen_context
        offscreen_context().release()
    except BadInput as error:
        return str(error)
    return None


def require_opengl():
    """Without the play extra or OpenGL, fail in CI and skip elsewhere. Call it before importing."""
    if obstacle := _obstacle():
        if os.environ.get("CI"):
            pytest.fail(obstacle, pytrace=False)
        pytest.skip(obstacle, allow_module_level=True)


def keep_windows_off_the_screen(monkeypatch):
    """So that no real mouse moves over one, and none takes the focus from another."""
    import pygame

    if sys.platform == "linux":
        monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    else:  # SDL has no such driver there.
        monkeypatch.setattr(pygame, "Window", functools.partial(pygame.Window, hidden=True))
