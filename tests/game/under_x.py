"""Prints what a real window is like. It needs a process of its own: GLX ends one that used EGL."""

import json
import sys
from pathlib import Path

import pygame
from players import THE_WINDOW, launched, xdotool

from rephrased_sim.content.schema.levels import OPEN_FLOOR

with launched(Path(sys.argv[1]), OPEN_FLOOR) as player:
    window = player.game.window
    player.tap("e")
    xdotool(*THE_WINDOW, "windowsize", "--sync", "600", "400")
    player.until(lambda: window.size == (600, 400))
    window.show_frame()
    player.wait(0.5)
    corner = player.picture()[2, -2].tolist()
    x, y = map(str, player.pixel_of_stroke("limb2"))
    xdotool(*THE_WINDOW, "mousemove", "--window", "%1", x, y, "click", "1")
    player.until(lambda: player.get("board.lit"))
    flags = pygame.display.gl_get_attribute(pygame.GL_CONTEXT_FLAGS)
    seen = {
        "title": xdotool(*THE_WINDOW, "getwindowname").decode().strip(),
        "is_core": window.context.info["GL_CONTEXT_PROFILE_MASK"] == 1,
        "is_forward_compatible": bool(flags & pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG),
        "walking_keys": player.game.prompts.caps_for("move"),
        "new_corner": corner,
        "clicked": player.get("board.selected"),
    }
print(json.dumps(seen))
