"""The window, and its OpenGL context.

The system measures a window and the mouse in points, and a dense screen has several pixels to a
point. A window is opened at a size in points; all that it tells after that is in pixels.
"""

import os
import time

import pygame

from rephrased_render.app import sdl
from rephrased_render.app.icon import draw_icon
from rephrased_render.gl import no_opengl, window_context
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_SIZE_STATES = (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED)
# In points: the title bar, and as much again below, since the window is centred.
_MARGINS = 64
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
        # Windows then measures in points too, and does not stretch and blur the picture.
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
        try:
            pygame.display.init()
            if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
                raise BadInput(
                    "there is no display to open a window on; this draws a level without one: "
                    "rephrased render second_playable -o picture.png"
                )
            self.handle = _open(size or _comfortable_size())
        except pygame.error as error:
            raise no_opengl(error) from None
        self.handle.set_icon(_icon(content))
        self.context = window_context()
        self._frame_seconds = 1 / 250 if sdl.start_vsync() else 1 / 60
        pygame.key.stop_text_input()
        self.is_minimised = False
        self._is_full_screen = False
        self._last_frame = time.perf_counter()

    @property
    def size(self) -> tuple[int, int]:
        return (0, 0) if self.is_minimised else sdl.drawable_size()

    @property
    def density(self) -> float:
        """The pixels across one point. It changes when the window goes to another screen."""
        return sdl.drawable_size()[0] / self.handle.size[0]

    def events(self) -> list[pygame.Event]:
        """Return what has happened since the last call, with the mouse's place in pixels."""
        events, density = pygame.event.get(), self.density
        for event in events:
            if event.type in _MOUSE:
                event.pos = round(event.pos[0] * density), round(event.pos[1] * density)
            elif event.type in _SIZE_STATES:
                self.is_minimised = event.type == pygame.WINDOWMINIMIZED
        return events

    def set_full_screen(self, is_full: bool) -> None:
        if is_full != self._is_full_screen:
            self._is_full_screen = is_full
            self.handle.set_fullscreen(desktop=True) if is_full else self.handle.set_windowed()

    def show_frame(self) -> float:
        """Show what was drawn, wait for the next frame, and return the seconds since the last."""
        if not self.is_minimised:
            self.handle.flip()
        shortest = 1 / 30 if self.is_minimised else self._frame_seconds
        time.sleep(max(0, self._last_frame + shortest - time.perf_counter()))
        before, self._last_frame = self._last_frame, time.perf_counter()
        return self._last_frame - before

    def close(self) -> None:
        self.context.release()
        self.handle.destroy()


def _open(size: tuple[int, int]) -> pygame.Window:
    for attribute, value in _CONTEXT.items():
        pygame.display.gl_set_attribute(attribute, value)
    middle = pygame.WINDOWPOS_CENTERED
    return pygame.Window(
        "Rephrased", size, middle, opengl=True, resizable=True, allow_high_dpi=True
    )


def _comfortable_size() -> tuple[int, int]:
    """Return 16:9 at two thirds of a large desktop, and otherwise 1280 by 720 or what fits."""
    width, height = sdl.usable_desktop()
    usual = max(80, min(width // 16, height // 9) * 2 // 3)
    unit = min(usual, width // 16, (height - _MARGINS) // 9)
    return 16 * unit, 9 * unit


def _icon(content: Content) -> pygame.Surface:
    picture = draw_icon(content, 64)
    return pygame.image.frombytes(picture.tobytes(), picture.size, "RGBA")
