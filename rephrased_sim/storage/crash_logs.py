"""The logs that a built game leaves in the player's profile when it does not end well.

A fault in a driver ends the process with no chance to open a file. So every run has its log open
from the start, and deletes it after a clean quit.
"""

import contextlib
import datetime
import faulthandler
import os
import platform
from pathlib import Path

MOST_KEPT = 20
_RUNNING, _CRASHED = "running-", "crash-"
_FATAL_HEADINGS = (b"Fatal Python error", b"Windows fatal exception")


class CrashLog:
    def __init__(self, folder: Path, version: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        now = datetime.datetime.now().astimezone()
        self._path = folder / f"{_RUNNING}{now:%Y-%m-%d-%H%M%S}-{os.getpid()}.log"
        self.file = self._path.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")
        self.file.write(f"Rephrased {version}, started {now:%Y-%m-%d %H:%M:%S %z}\n")
        faulthandler.enable(self.file)

    def keep(self, report: str) -> Path:
        """End the log with this report, and return where it is."""
        system = f"{platform.platform()}, Python {platform.python_version()}"
        faulthandler.disable()
        with self.file:
            self.file.write(f"{system}\n\n{report}")
        return _marked_as_crash(self._path)

    def discard(self) -> None:
        faulthandler.disable()
        with contextlib.suppress(OSError):
            self.file.close()
            self._path.unlink()


def tidy(folder: Path) -> Path | None:
    """Keep only the newest logs. Return that of a run which died before it could say so, once."""
    logs = [log for start in (_RUNNING, _CRASHED) for log in folder.glob(f"{start}*.log")]
    logs.sort(key=lambda log: log.name.partition("-")[2])
    untold = None
    for place, log in enumerate(logs):
        with contextlib.suppress(OSError):  # Windows lets nobody move the log of a running game.
            if place < len(logs) - MOST_KEPT:
                log.unlink()
            elif log.name.startswith(_RUNNING) and _tells_of_a_fault(log.read_bytes()):
                untold = _marked_as_crash(log)
    return untold


def _tells_of_a_fault(text: bytes) -> bool:
    return any(heading in text for heading in _FATAL_HEADINGS)


def _marked_as_crash(log: Path) -> Path:
    return log.rename(log.with_name(_CRASHED + log.name.removeprefix(_RUNNING)))
