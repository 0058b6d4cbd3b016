"""What the three standard streams are joined to, which each system tells in its own way."""

import errno
import sys
from typing import TextIO


def is_terminal(stream: TextIO) -> bool:
    if not stream.isatty():
        return False
    if sys.platform == "win32":  # There NUL says that it is one too, but only a console has a mode.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def is_closed_pipe(error: Exception) -> bool:
    """Return whether a write failed because its reader has gone, as `head` does."""
    if not isinstance(error, OSError) or error.filename is not None:
        return False
    return error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32")
