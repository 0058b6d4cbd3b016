"""What the window needs of SDL and pygame does not offer."""

import ctypes
import sys

import pygame

# Both name the SDL that pygame has loaded: by itself, or through a module that links to it.
library = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.display.__file__)
library.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p


def start_vsync() -> bool:
    """Return whether the driver will hold each frame until the screen refreshes."""
    return bool(library.SDL_GL_SetSwapInterval(1) == 0)


def usable_desktop() -> tuple[int, int]:
    """Return its size in points, less the task bar. On Windows pygame's own figure is in pixels."""
    left_top_width_height = (ctypes.c_int * 4)()
    if library.SDL_GetDisplayUsableBounds(0, left_top_width_height):
        raise pygame.error(pygame.get_error())
    return left_top_width_height[2], left_top_width_height[3]


def drawable_size() -> tuple[int, int]:
    """Return the size of the OpenGL window in pixels. `Window.size` is in points."""
    window = ctypes.c_void_p(library.SDL_GL_GetCurrentWindow())
    width, height = ctypes.c_int(), ctypes.c_int()
    library.SDL_GL_GetDrawableSize(window, ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value
