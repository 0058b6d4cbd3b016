"""Reads the text files that people write."""

import io
import itertools
import os
import re
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from rephrased_sim.basics import limits
from rephrased_sim.basics.file_names import (
    is_same_spelling,
    nearest_name,
    spelt_as_on_disk,
    windows_objection,
)
from rephrased_sim.basics.finding import find_content_files
from rephrased_sim.basics.problems import BadInput, Problem, printable, quoted
from rephrased_sim.basics.typed_paths import is_pattern

NOT_THERE = "cannot be read: there is no such file or folder"

_PIECE_BYTES = 1 << 16
_WINDOWS_DRIVE = re.compile(r"[A-Za-z]:")


class Disk:
    """Where authored files are read. A worker on another machine is given one made of copies."""

    def find(self, text: str, folder: Path) -> Path:
        """Return the path to read for one written in a file. It means the same on every system."""
        written = written_path(text, Path())
        if written.anchor:  # It holds on one machine only, which may judge its folders.
            folder, written = folder / written.parent, Path(written.name)
        spelt = spelt_as_on_disk(folder, written.parts)
        missing = written.parts[len(spelt) :]
        for step in missing:  # Windows would find something all the same, where Linux would not.
            if _WINDOWS_DRIVE.fullmatch(step):
                raise BadInput(f"{quoted(text)} is on a Windows drive; write it from this folder")
            if any(character < " " for character in step):  # TOML reads "a\new" as two lines.
                written_out = printable(quoted(text))
                raise BadInput(f"{written_out} holds a control character; write / between folders")
            if is_pattern(step):
                raise BadInput(f"{quoted(text)} is a pattern, and only one path can go here")
            if objection := windows_objection(step):
                raise BadInput(f"{quoted(text)} cannot be read: {objection}")
        if ".." in missing and not os.path.isdir(folder.joinpath(*spelt, missing[0])):  # noqa: PTH112
            raise BadInput(f"{quoted(text)} cannot be read: there is no folder {missing[0]}")
        found = folder.joinpath(*spelt, *missing)
        if not missing and not all(map(is_same_spelling, spelt, written.parts)):
            right = (found if Path(text).anchor else found.relative_to(folder)).as_posix()
            raise BadInput(f"{quoted(text)} is in the wrong letter case; write {quoted(right)}")
        return found

    def text(self, path: Path) -> str:
        try:
            with path.open("rb") as stream:
                return read_stream(stream, str(path))
        except (OSError, ValueError) as error:
            is_folder = os.path.isdir(path)  # noqa: PTH112 (Path's raises for some odd paths)
            message = (
                "is a folder, where a file is wanted" if is_folder else unreadable(path, error)
            )
            raise BadInput(Problem(message, str(path))) from None

    def content_files(self, folder: Path) -> list[Path]:
        try:
            paths = find_content_files(folder)
        except (OSError, ValueError) as error:
            is_file = os.path.isfile(folder)  # noqa: PTH113 (likewise)
            cause = "is a file, not a folder" if is_file else unreadable(folder, error)
            raise BadInput(f"the content folder {folder} {cause}") from None
        if len(paths) > limits.CONTENT_FILES:
            message = f"holds more than the limit of {limits.CONTENT_FILES} .toml files"
            raise BadInput(Problem(message, str(folder)))
        if not paths:
            raise BadInput(f"the content folder {folder} holds no .toml file")
        return paths

    def identity(self, folder: Path) -> str:
        """Return a text that is the same for every path to this folder."""
        return os.path.normcase(os.path.realpath(folder))


_OWN_DISK = Disk()
DISK = ContextVar("disk", default=_OWN_DISK)


def read_text(path: Path) -> str:
    return DISK.get().text(path)


def unreadable(path: Path, error: OSError | ValueError) -> str:
    """Say why, in words that do not depend on the system."""
    cause = error.strerror if isinstance(error, OSError) else error
    if is_pattern(str(path)) and not os.path.lexists(path):
        cause = "nothing matches this pattern"
    elif isinstance(error, FileNotFoundError | NotADirectoryError):
        nearest = nearest_name(path)
        return NOT_THERE + (f"; did you mean {nearest}?" if nearest else "")
    return f"cannot be read: {cause}"


def read_stream(stream: BinaryIO, name: str) -> str:
    """Return UTF-8 text with no byte-order mark, and with every line end as a newline."""
    # In pieces, since one read would set aside the whole limit even for a small file.
    pieces = iter(lambda: stream.read(_PIECE_BYTES), b"")
    data = b"".join(itertools.islice(pieces, limits.FILE_BYTES // _PIECE_BYTES + 1))
    if len(data) > limits.FILE_BYTES:
        raise BadInput(Problem(f"is larger than the limit of {limits.FILE_BYTES >> 20} MiB", name))
    try:
        return io.StringIO(data.decode("utf-8-sig"), newline=None).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(Problem("is not UTF-8 text; save it as UTF-8", name, line)) from None


def written_path(text: str, folder: Path) -> Path:
    """Join a path that is written with either slash to its folder, whether it is there or not."""
    if not text:
        raise BadInput("the path is empty; write . for this folder")
    return folder / text.replace("\\", "/")


def path_to_read(text: str, folder: Path) -> Path:
    return DISK.get().find(text, folder)


def whole_path(path: Path) -> Path:
    """Make a path absolute. A level is named by its file, so a link to one stays the link."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def path_as_written(path: Path, folder: Path) -> str:
    """Return what `written_path` reads as this path. It is relative unless the drives differ."""
    path, folder = whole_path(path), folder.resolve()
    text = Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()
    return text if "/" in text else f"./{text}"  # A level with no slash could be a name.


def short_path(path: Path) -> Path:
    """Return an absolute path as it is best shown: from the working folder, if it is inside."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
