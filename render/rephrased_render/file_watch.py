"""Tells a window, without making it wait, which files of the content have changed on disk."""

import contextlib
import os
import queue
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

import watchfiles

from rephrased_sim.basics.files import DISK, whole_path
from rephrased_sim.basics.problems import BadInput

_QUIET_MS = 30
"""A text editor saves in several steps. They are one change, once there is a pause this long."""
_LONGEST_BURST_MS = 300


class FileWatch:
    """Watches the TOML in these content folders, and these other files, from now on."""

    def __init__(self, folders: Iterable[Path], files: Iterable[Path] = ()) -> None:
        self._folders, self._files = list(map(whole_path, folders)), list(map(whole_path, files))
        self._stamps = self._take_stamps()
        self._changes = queue.SimpleQueue[set[Path]]()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="file watch", daemon=True)
        self._thread.start()

    def follow(self, files: Iterable[Path]) -> None:
        """Watch these other files in place of the last. One that is new to it counts as changed."""
        self._files = list(map(whole_path, files))

    def changes(self) -> set[Path]:
        """Return the files that were written, made or removed since the last call."""
        return {path for _ in range(self._changes.qsize()) for path in self._changes.get()}

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._closing.is_set():
            with contextlib.suppress(FileNotFoundError):  # A folder went as it was being listed.
                self._watch_until_folders_change()

    def _watch_until_folders_change(self) -> None:
        files, folders, is_first = self._files, self._holding_folders(), True
        for events in watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            debounce=_LONGEST_BURST_MS,
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            stop_event=self._closing,
        ):
            if events or is_first:
                self._compare({Path(name) for _, name in events})
                if self._holding_folders() != folders:
                    return
            if self._files is not files:
                return
            is_first = False

    def _compare(self, touched: set[Path]) -> None:
        """Stamps catch what happens while no watch runs, and events what a coarse clock hides."""
        old, new = self._stamps, self._take_stamps()
        self._stamps = new
        changed = {path for path in new if new[path] != old.get(path) or path in touched}
        self._changes.put(changed | {path for path in old.keys() - new if not path.exists()})

    def _take_stamps(self) -> dict[Path, tuple[int, int]]:
        paths, stamps = list(self._files), {}
        for folder in self._folders:
            with contextlib.suppress(BadInput):  # Loading it will say so.
                paths += map(whole_path, DISK.get().content_files(folder))
        for path in paths:
            with contextlib.suppress(OSError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps

    def _holding_folders(self) -> set[Path]:
        """Folders are watched, since editors replace a file. A link's target has its own."""
        folders = {*self._folders, *(path.parent for path in (*self._files, *self._stamps))}
        folders.update(path.resolve().parent for path in self._stamps if path.is_symlink())
        folders.update(inner for folder in self._folders for inner in _folders_under(folder))
        return set(map(_nearest_there, folders))


def _folders_under(folder: Path) -> Iterator[Path]:
    """The empty ones too, since a file may come to be there."""
    for path, inner, _ in os.walk(folder):
        inner[:] = [name for name in inner if not name.startswith(".")]
        yield Path(path)


def _nearest_there(folder: Path) -> Path:
    return next((path for path in (folder, *folder.parents) if path.is_dir()), Path.cwd())
