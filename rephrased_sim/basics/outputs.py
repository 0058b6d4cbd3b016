"""Writes the files that commands make for people. It never replaces what a person has written.

A file that is there may be replaced when nothing is lost by that: it is empty, it holds what the
caller knows it to hold, or its seal shows that the same command made it and nobody has edited it.
Whatever is refused or fails, every file stays as it was.
"""

import codecs
import contextlib
import hashlib
import os
import re
import sys
import uuid
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import attrs

from rephrased_sim.basics.file_names import windows_objection
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.whole_files import PARTIAL_SUFFIX, write_whole

_CHECKSUM_DIGITS = 12


class FileInTheWay(BadInput):
    """A file is there that the command may not replace."""


@attrs.frozen
class Seal:
    """A note at the end of a file, which names its maker and gives a checksum of all before it.

    Being inside the file, it goes wherever the file is copied or checked out.
    """

    maker: str
    ending: Callable[[str], bytes]
    """Returns the bytes that end a file with this note, in a form that its readers pass over."""
    is_text: bool = False

    def note(self, body: bytes) -> str:
        """Its length is the same for any body."""
        checksum = hashlib.sha256(self._compared(body)).hexdigest()[:_CHECKSUM_DIGITS]
        return f"Made by {self.maker}, which replaces it only while unedited: {checksum}"

    def require_replaceable(self, path: Path) -> None:
        """Call this before long work, so that a refusal comes at once."""
        data = self._compared(_present_bytes(path))
        body = data[: -len(self.ending(self.note(b"")))]
        if not data or data == self._sealed(body):
            return
        is_edited = re.search(f"Made by {re.escape(self.maker)},".encode(), data)
        reason = "was edited after {} made it" if is_edited else "was not made by {}"
        advice = "so it is left alone; write somewhere else, or delete it first"
        raise FileInTheWay(Problem(f"{reason.format(self.maker)}, {advice}", str(path)))

    def write(self, bodies: Mapping[Path, bytes], *, overwrite: bool = False) -> None:
        """Seal and write all of these files, or none. Only the user may ask to `overwrite`."""
        for path in () if overwrite else bodies:
            self.require_replaceable(path)
        overwrite_files({path: self._sealed(body) for path, body in bodies.items()})

    def _sealed(self, body: bytes) -> bytes:
        return body + self.ending(self.note(body))

    def _compared(self, data: bytes) -> bytes:
        return _plain_text(data) if self.is_text else data


def text_seal(maker: str, comment: str = "# {}") -> Seal:
    """Return the seal for text files in which a comment has this form."""
    return Seal(maker, lambda note: f"{comment.format(note)}\n".encode(), is_text=True)


def is_free_for(path: Path, *texts: str) -> bool:
    """Return whether a file that has no seal is absent or empty, or holds one of these texts."""
    present = _plain_text(_present_bytes(path))
    return not present or any(present == _plain_text(text.encode()) for text in texts)


def overwrite_files(files: Mapping[Path, bytes]) -> None:
    """Write files of one folder, which the caller has shown to be free or was told to replace."""
    if not files:
        return
    for path in files:
        require_writable(path)
    with reporting_write_errors(next(iter(files))):
        targets = {path.resolve(): data for path, data in files.items()}  # A link stays a link.
        for target in targets:
            target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(targets, _unused_name)


def require_writable(path: Path) -> None:
    """Refuse a path at which no file can be made, as far as that shows without making one."""
    with reporting_write_errors(path):
        _require_lawful_names(path)
        if path.exists() and not path.is_file():
            raise ValueError("it is not a plain file")
        if path.exists() and not os.access(path, os.W_OK):
            raise ValueError("it is read-only")
        _require_open_folder(path.parent)


def require_writable_folder(folder: Path) -> None:
    with reporting_write_errors(folder):
        _require_lawful_names(folder)
        _require_open_folder(folder)


@contextlib.contextmanager
def reporting_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:  # The last is for a loop of links.
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadInput(Problem(f"cannot be written: {cause}", str(path))) from None


def _require_lawful_names(path: Path) -> None:
    """Windows would write to a device, to a hidden part of a file, or under another name."""
    for name in path.parts[bool(path.anchor) :] if sys.platform == "win32" else ():
        if objection := windows_objection(name):
            raise ValueError(objection)


def _require_open_folder(folder: Path) -> None:
    """Missing folders are made, so the nearest one that is there decides."""
    nearest = next((path for path in (folder, *folder.parents) if path.exists()), folder)
    if not nearest.is_dir():
        raise ValueError(f"{nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise ValueError(f"the folder {nearest} is read-only")


def _present_bytes(path: Path) -> bytes:
    require_writable(path)
    with reporting_write_errors(path):
        return path.read_bytes() if path.exists() else b""


def _plain_text(data: bytes) -> bytes:
    """Undo what version control and editors do unasked: line ends and a byte-order mark."""
    return b"".join(line + b"\n" for line in data.removeprefix(codecs.BOM_UTF8).splitlines())


def _unused_name(path: Path) -> Path:
    """The folder is the user's, and other commands may be writing in it too."""
    return path.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
