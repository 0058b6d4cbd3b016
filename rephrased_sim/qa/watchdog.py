"""Stops Python code that runs too long. A signal could not, on Windows or in a cluster's thread.

It counts processor time, so a busy machine or one that sleeps raises no false alarm.
"""

import contextlib
import ctypes
import threading
from collections.abc import Iterator
from time import process_time, sleep

_SECONDS_BETWEEN_LOOKS = 0.2


class Overdue(BaseException):
    """Like Ctrl-C, it passes any `except Exception` in the code that it stops."""


class _Watchdog:
    """One thread watches all the others, for as long as any has a limit."""

    def __init__(self) -> None:
        self._lock, self._is_watching = threading.Lock(), False
        self._limits: dict[int, tuple[float, float]] = {}
        """By thread: since when, and for how many seconds."""

    @contextlib.contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Raise `Overdue` in the block once it has taken that long.

        A block inside it has its own limit, after which the count starts again.
        """
        thread = threading.get_ident()
        outer = self._limits.get(thread)
        try:
            self._limit(thread, seconds)
            yield
        finally:
            self._limit(thread, outer and outer[1])

    def _limit(self, thread: int, seconds: float | None) -> None:
        with self._lock:
            if seconds is None:
                self._limits.pop(thread, None)
                return
            self._limits[thread] = process_time(), seconds
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            sleep(_SECONDS_BETWEEN_LOOKS)
            with self._lock:
                for thread, (since, seconds) in list(self._limits.items()):
                    if process_time() - since > seconds:
                        del self._limits[thread]
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(
                            ctypes.c_ulong(thread), ctypes.py_object(Overdue)
                        )
                if not self._limits:
                    self._is_watching = False
                    return


allowing = _Watchdog().allowing
