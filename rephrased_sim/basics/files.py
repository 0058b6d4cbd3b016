"""Reads the text files that people write."""

import io
import itertools
import os
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from rephrased_sim.basics import limits
from rephrased_sim.basics.finding import find_content_files
from rephrased_sim.basics.problems import BadInput, Problem

_PIECE_BYTES = 1 << 16


class Disk:
    """Where authored files are read. A worker on another machine is given one made of copies."""

    def text(self, path: Path) -> str:
        try:
            with path.open("rb") as stream:
                return read_stream(stream, str(path))
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BadInput(Problem(f"cannot be read: {cause}", str(path))) from None

    def content_files(self, folder: Path) -> list[Path]:
        try:
            paths = find_content_files(folder)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BadInput(f"the content folder {folder} cannot be read: {cause}") from None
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
    """Resolve a path written in a file."""
    if not text:
        raise BadInput("the path is empty; write . for this folder")
    return folder / text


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
