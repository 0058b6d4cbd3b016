"""Keeps a copy of unsaved work on disk, so that it survives a crash.

Each editor has a folder of its own, which it holds locked while it runs. So a folder that can be
locked was left by one that has ended.
"""

import contextlib
import json
import shutil
import uuid
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import attrs
import filelock
import platformdirs

from rephrased_sim.basics.whole_files import write_whole

_DRAFTS = "drafts.json"


@attrs.frozen
class Draft:
    """The unsaved text of one file."""

    file: str
    is_level: bool
    text: str = attrs.field(repr=False)
    base: str | None = attrs.field(repr=False)
    """What the file held when it was last read or saved. None if it never was."""
    seconds: float = attrs.field(eq=False)
    """When it was last edited, as `time.time` counts."""

    def __attrs_post_init__(self) -> None:
        if not all(isinstance(text, str) for text in (self.file, self.text, self.base or "")):
            raise TypeError("a draft holds text")


class Recovery:
    """It takes over the drafts that ended editors left, and keeps them until told otherwise."""

    def __init__(self, folder: Path | None = None) -> None:
        root = folder or platformdirs.user_state_path("Rephrased", appauthor=False) / "unsaved"
        self._folder = root / uuid.uuid4().hex
        self._lock = _lock_of(self._folder)
        self._writer = ThreadPoolExecutor(1, "drafts")
        self._writing: Future[None] | None = None
        self._kept: list[Draft] = []
        self.failure: str | None = None
        """Why the last copy could not be written."""
        self.found: list[Draft] = []
        for left in sorted(root.glob("*/")):
            with contextlib.suppress(OSError, ValueError, TypeError):  # It is in use, or damaged.
                self._take_over(left)

    def keep(self, drafts: Sequence[Draft]) -> None:
        """Have these be all that is kept. The writing is done on another thread."""
        if list(drafts) != self._kept:
            self._kept = list(drafts)
            if self._writing:
                self._writing.cancel()
            self._writing = self._writer.submit(self._write_or_tell, self._kept)

    def close(self) -> None:
        self._writer.shutdown()
        self._lock.release()
        if not self._kept:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _take_over(self, left: Path) -> None:
        if not (left / _DRAFTS).exists():
            return
        with _lock_of(left):
            drafts = [Draft(**row) for row in json.loads((left / _DRAFTS).read_bytes())]
            self._write([*self.found, *drafts])
            self.found = [*self.found, *drafts]
            self._kept = list(self.found)
            (left / _DRAFTS).unlink()
        shutil.rmtree(left, ignore_errors=True)

    def _write_or_tell(self, drafts: list[Draft]) -> None:
        try:
            self._write(drafts)
            self.failure = None
        except OSError as error:
            self.failure = f"{self._folder} cannot be written: {error.strerror}"

    def _write(self, drafts: list[Draft]) -> None:
        if not self._lock.is_locked:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        text = json.dumps([attrs.asdict(draft) for draft in drafts])
        write_whole({self._folder / _DRAFTS: text.encode()})


def _lock_of(folder: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(folder / "lock", timeout=0, thread_local=False)
