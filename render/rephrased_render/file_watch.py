"""Tells a window, without making it wait, that content may have changed on disk."""

import contextlib
import os
import queue
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

import watchfiles

from rephrased_sim.basics.files import DISK
from rephrased_sim.basics.problems import BadInput, fold

_QUIET_MS = 30
"""A text editor saves in several steps. They are one change, once there is a pause this long."""
_LONGEST_BURST_MS = 300


class FileWatch:
    """Watches the TOML in these content folders, and these other files."""

    def __init__(self, folders: Iterable[Path], files: Iterable[Path] = ()) -> None:
        self._folders, self._files = list(folders), list(files)
        self._changes = queue.SimpleQueue[Path]()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="file watch", daemon=True)
        self._thread.start()

    def follow(self, files: Iterable[Path]) -> None:
        """Watch these other files in place of the last."""
        self._files = list(files)

    def changes(self) -> set[Path]:
        """Return the files and folders that may have changed since the last call.

        The other files are among them as their watch begins, so that no change to one is missed.
        """
        return {self._changes.get() for _ in range(self._changes.qsize())}

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._closing.is_set():
            with contextlib.suppress(FileNotFoundError):  # A folder went as it was being listed.
                self._watch_until_folders_change()

    def _watch_until_folders_change(self) -> None:
        files, folders, is_first = self._files, self._holding_folders(), True
        for changes in watchfiles.watch(
            *folders,
            watch_filter=lambda _, name: self._matters(Path(name), folders),
            recursive=False,
            step=_QUIET_MS,
            debounce=_LONGEST_BURST_MS,
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            stop_event=self._closing,
        ):
            for path in (*(Path(name) for _, name in changes), *(files if is_first else ())):
                self._changes.put(path)
            is_first = False
            if self._files is not files or (changes and self._holding_folders() != folders):
                return

    def _matters(self, path: Path, watched: set[Path]) -> bool:
        if path.name.startswith("."):
            return False
        if path.is_dir():
            return path not in watched
        return fold(path.suffix) == ".toml" or path in watched

    def _holding_folders(self) -> set[Path]:
        """Folders are watched, since editors replace a file. A link's target has its own."""
        files, folders = list(self._files), set(self._folders)
        for folder in self._folders:
            with contextlib.suppress(BadInput):  # Loading it will say so.
                files += DISK.get().content_files(folder)
            folders.update(_folders_under(folder))
        folders.update(path.parent for file in files for path in (file, file.resolve()))
        return {_nearest_there(folder.resolve()) for folder in folders}


def _folders_under(folder: Path) -> Iterator[Path]:
    """The empty ones too, since a file may come to be there."""
    for path, inner, _ in os.walk(folder):
        inner[:] = [name for name in inner if not name.startswith(".")]
        yield Path(path)


def _nearest_there(folder: Path) -> Path:
    return next(path for path in (folder, *folder.parents) if path.is_dir())
