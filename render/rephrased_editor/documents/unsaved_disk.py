"""Lets the loaders read the editor's unsaved texts in place of their files."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from rephrased_sim.basics.files import DISK, Disk, whole_path
from rephrased_sim.basics.problems import BadInput


class _UnsavedDisk(Disk):
    def __init__(self, texts: Mapping[Path, str]) -> None:
        self._texts = texts
        self._names = {path.name for path in texts}

    def text(self, path: Path) -> str:
        text = self._texts.get(whole_path(path)) if path.name in self._names else None
        return super().text(path) if text is None else text

    def content_files(self, folder: Path) -> list[Path]:
        """A file that was never saved counts too, even in a folder that is not made yet."""
        root = folder.resolve()
        new = [
            folder / path.relative_to(root)
            for path in self._texts
            if path.is_relative_to(root) and not path.exists()
        ]
        try:
            return [*super().content_files(folder), *new]
        except BadInput:
            if new:
                return new
            raise


@contextlib.contextmanager
def reading_unsaved(texts: Mapping[Path, str]) -> Iterator[None]:
    """The paths are whole, as `Document.path` is."""
    token = DISK.set(_UnsavedDisk(texts))
    try:
        yield
    finally:
        DISK.reset(token)
