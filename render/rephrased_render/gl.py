"""OpenGL contexts: on the current window, or with no screen at all."""

import sys
from typing import Any

import moderngl

from rephrased_sim.basics.problems import BadInput

_VERSION = 330


def no_opengl(cause: object) -> BadInput:
    remedy = (
        "install Mesa (on Debian: libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri)"
        if sys.platform == "linux"
        else "install the latest driver for your graphics card"
    )
    return BadInput(f"this needs OpenGL 3.3: {remedy} ({' '.join(str(cause).split())})")


def window_context() -> moderngl.Context:
    """Adopt the context of the window that was just opened."""
    return _context()


def offscreen_context() -> moderngl.Context:
    # Only Linux has servers with no display, and only there does moderngl offer EGL.
    return _context(standalone=True, **({"backend": "egl"} if sys.platform == "linux" else {}))


def _context(**settings: Any) -> moderngl.Context:
    try:
        return moderngl.create_context(require=_VERSION, **settings)
    except Exception as error:  # The loader raises a bare Exception.
        raise no_opengl(error) from None
