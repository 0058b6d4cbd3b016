"""Stops Python code that runs too long. A signal could not, on Windows or in a cluster's thread."""

import contextlib
import ctypes
import threading
import time
from collections.abc import Iterator
from typing import Self

_SECONDS_BETWEEN_LOOKS = 0.2


class Overdue(BaseException):
    """Like Ctrl-C, it passes any `except Exception` in the code that it stops."""


class Watchdog:
    """Watches the thread that makes it."""

    def __init__(self) -> None:
        self._watched = ctypes.c_ulong(threading.get_ident())
        self._lock, self._is_closed = threading.Lock(), threading.Event()
        self._due: float | None = None

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed.set()

    @contextlib.contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Raise `Overdue` in the block once it has taken that long."""
        self._due = time.monotonic() + seconds
        try:
            yield
        finally:
            with self._lock:
                self._due = None

    def _watch(self) -> None:
        while not self._is_closed.wait(_SECONDS_BETWEEN_LOOKS):
            with self._lock:
                if self._due is not None and time.monotonic() > self._due:
                    self._due = None
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        self._watched, ctypes.py_object(Overdue)
                    )
