"""Tells the player something when there is no window to tell it in."""

import contextlib
import ctypes
import sys
import textwrap

_TITLE = "Rephrased"
_WARNING_IN_FRONT = 0x30 | 0x10000
_WRAPPER = textwrap.TextWrapper(80, break_long_words=False, break_on_hyphens=False)


def show_message(text: str) -> None:
    """Wait until the player has read it."""
    if sys.stderr:
        print(text, file=sys.stderr, flush=True)
    if sys.platform == "win32":  # Not by way of SDL, which may be what failed to load.
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _WARNING_IN_FRONT)
    else:
        with contextlib.suppress(ImportError, RuntimeError):  # There is no SDL, or no display.
            import pygame

            lines = (_WRAPPER.fill(line) for line in text.splitlines())  # SDL does not wrap them.
            pygame.display.message_box(_TITLE, "\n".join(lines), "warn")
