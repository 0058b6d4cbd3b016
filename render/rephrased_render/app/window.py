"""The window, and its OpenGL context."""

import os
import time
import warnings

import pygame
from PIL import ImageOps

from rephrased_render.gl import no_opengl, window_context
from rephrased_render.glyphs import glyph_lines
from rephrased_render.ui import theme
from rephrased_render.ui.atlas import lines_mask
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content

_FLAGS = pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE
_CONTEXT = {
    pygame.GL_CONTEXT_MAJOR_VERSION: 3,
    pygame.GL_CONTEXT_MINOR_VERSION: 3,
    pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    # macOS gives a core context only when it is forward-compatible.
    pygame.GL_CONTEXT_FLAGS: pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,
    pygame.GL_DEPTH_SIZE: 0,
}


class Window:
    def __init__(self, content: Content, size: tuple[int, int] | None = None) -> None:
        # Windows would otherwise stretch the picture, and blur it, on a scaled display.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        try:
            pygame.display.init()
            if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
                raise BadInput(
                    "there is no display to open a window on; this draws a level without one: "
                    "rephrased render second_playable -o picture.png"
                )
            pygame.display.set_icon(_icon(content))
            self._frame_seconds = _open(size or _comfortable_size())
        except pygame.error as error:
            raise no_opengl(error) from None
        self.context = window_context()
        with warnings.catch_warnings(action="ignore"):
            # Only the display module has vsync. Only this class goes full screen with one context.
            self.handle = pygame.Window.from_display_module()
        self.handle.title = "Rephrased"
        pygame.key.stop_text_input()
        self.is_minimised = False
        self._is_full_screen = False
        self._last_frame = time.perf_counter()

    @property
    def size(self) -> tuple[int, int]:
        return (0, 0) if self.is_minimised else self.handle.size

    def take(self, event: pygame.Event) -> None:
        if event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            self.is_minimised = event.type == pygame.WINDOWMINIMIZED

    def set_full_screen(self, is_full: bool) -> None:
        if is_full != self._is_full_screen:
            self._is_full_screen = is_full
            self.handle.set_fullscreen(desktop=True) if is_full else self.handle.set_windowed()

    def show_frame(self) -> float:
        """Show what was drawn, wait for the next frame, and return the seconds since the last."""
        if not self.is_minimised:
            pygame.display.flip()
        shortest = 1 / 30 if self.is_minimised else self._frame_seconds
        time.sleep(max(0, self._last_frame + shortest - time.perf_counter()))
        before, self._last_frame = self._last_frame, time.perf_counter()
        return self._last_frame - before

    def close(self) -> None:
        self.context.release()


def _open(size: tuple[int, int]) -> float:
    """Return the shortest time that a frame should take."""
    for attribute, value in _CONTEXT.items():
        pygame.display.gl_set_attribute(attribute, value)
    try:
        pygame.display.set_mode(size, _FLAGS, vsync=1)
    except pygame.error:
        pygame.display.set_mode(size, _FLAGS)
        return 1 / 60
    return 1 / 250


def _comfortable_size() -> tuple[int, int]:
    """Return 16:9 at two thirds of a large desktop, and otherwise 1280 by 720 or what fits."""
    width, height = pygame.display.get_desktop_sizes()[0]
    largest = min(width // 16, height // 9)
    unit = min(largest, max(80, largest * 2 // 3))
    return 16 * unit, 9 * unit


def _icon(content: Content) -> pygame.Surface:
    glyph = next(iter(content.words.values())).glyph
    mask = lines_mask(glyph_lines(content.board, glyph), 1.5, 28, 4)
    ink, gold = (
        [round(255 * channel) for channel in colour[:3]]
        for colour in (theme.STANDARD.ink, theme.STANDARD.lit)
    )
    picture = ImageOps.colorize(mask, tuple(ink), tuple(gold))
    return pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")
