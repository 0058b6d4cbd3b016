"""Copies of the user's files, for another process, which may not share their disk.

A copy keeps the path by which it was read, and a file that could not be read keeps its error, so
a worker's messages are those that the user's own machine would give.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import attrs

from rephrased_sim.basics.files import DISK, Disk, read_text
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, load_content

T = TypeVar("T")


@attrs.define
class FileCopies:
    """Paths are text with forward slashes, since the worker may be on another platform."""

    texts: dict[str, str | BadInput] = attrs.Factory(dict)
    folders: dict[str, list[str] | BadInput] = attrs.Factory(dict)
    identities: dict[str, str | BadInput] = attrs.Factory(dict)
    paths: dict[str, str | BadInput] = attrs.Factory(dict)
    """Where each path that is written in a file leads."""

    def __or__(self, other: "FileCopies") -> "FileCopies":
        return FileCopies(
            self.texts | other.texts,
            self.folders | other.folders,
            self.identities | other.identities,
            self.paths | other.paths,
        )

    def copying(self) -> contextlib.AbstractContextManager[None]:
        """Copy all that is read meanwhile."""
        return _reading_from(_DiskOfCopies(self, is_copying=True))

    def in_place_of_disk(self) -> contextlib.AbstractContextManager[None]:
        """Read only from the copies meanwhile, and from the shipped content."""
        return _reading_from(_DiskOfCopies(self, is_copying=False))


def copies_of(content: Content) -> FileCopies:
    """Return the team's files as this content has them, though they have since been edited."""
    copies, levels = FileCopies(), {path: name for name, path in content.level_files.items()}
    for folder, files in content.team_files.items():
        copies.identities[folder.as_posix()] = folder.as_posix()
        copies.folders[folder.as_posix()] = [path.as_posix() for path in files]
        for path, text in files.items():
            try:
                text = content.level_text(levels[path]) if path in levels else text
                copies.texts[path.as_posix()] = text or ""
            except BadInput as error:
                copies.texts[path.as_posix()] = error
    return copies


def content_from_copies(folders: Iterable[Path], copies: FileCopies) -> Content:
    """The team's levels are read at once, since later there is only the disk to read from."""
    with copies.in_place_of_disk():
        content = load_content(folders)
        for name, path in content.level_files.items():
            if path.as_posix() in copies.texts:
                read_level_file(content, name, Path())
    return content


def read_content_folder(folder: Path) -> None:
    """Read every file of a content folder. Loading it would leave out the levels."""
    DISK.get().identity(folder)
    with contextlib.suppress(BadInput):
        for path in DISK.get().content_files(folder):
            with contextlib.suppress(BadInput):
                read_text(path)


def read_level_file(content: Content, name_or_path: str, folder: Path) -> None:
    """A name may be that of a level which a scenario's own content folder adds."""
    with contextlib.suppress(BadInput):
        content.level(name_or_path, folder)


@attrs.frozen
class _DiskOfCopies(Disk):
    copies: FileCopies
    is_copying: bool

    def find(self, text: str, folder: Path) -> Path:
        def read() -> str:
            return Disk.find(self, text, folder).as_posix()

        # Joined as text, since only Windows knows that C:/a does not start from the folder.
        name = f"{folder.as_posix()}/{text}".replace("\\", "/")
        return Path(self._named_copy(self.copies.paths, name, read))

    def text(self, path: Path) -> str:
        return self._copy(self.copies.texts, path, lambda: Disk.text(self, path))

    def content_files(self, folder: Path) -> list[Path]:
        def read() -> list[str]:
            return [path.as_posix() for path in Disk.content_files(self, folder)]

        return [Path(name) for name in self._copy(self.copies.folders, folder, read)]

    def identity(self, folder: Path) -> str:
        return self._copy(self.copies.identities, folder, lambda: Disk.identity(self, folder))

    def _copy(self, copies: dict[str, T | BadInput], path: Path, read: Callable[[], T]) -> T:
        if not self.is_copying and path.is_relative_to(SHIPPED_FOLDER):
            return read()
        return self._named_copy(copies, path.as_posix(), read)

    def _named_copy(self, copies: dict[str, T | BadInput], name: str, read: Callable[[], T]) -> T:
        if name not in copies:
            if not self.is_copying:
                raise BadInput(Problem("was not sent to the worker", name))
            try:
                copies[name] = read()
            except BadInput as error:
                copies[name] = error
        if isinstance(copy := copies[name], BadInput):
            raise BadInput(*copy.problems)
        return copy


@contextlib.contextmanager
def _reading_from(disk: Disk) -> Iterator[None]:
    token = DISK.set(disk)
    try:
        yield
    finally:
        DISK.reset(token)
