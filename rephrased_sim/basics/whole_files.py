"""Writes files so that a crash or a power cut leaves each one whole: the old, or the new."""

import contextlib
import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

PARTIAL_SUFFIX = ".partial"

# Windows refuses to replace a file while another program, such as a virus scanner, has it open.
_PAUSES_SECONDS = (0.02, 0.1, 0.5)


def _beside(path: Path) -> Path:
    return path.with_name(path.name + PARTIAL_SUFFIX)


def write_whole(
    files: Mapping[Path, bytes], partial_path: Callable[[Path], Path] = _beside
) -> None:
    """Replace files of one folder, in order. If the disk cannot hold them all, none changes."""
    partials = {path: partial_path(path) for path in files}
    try:
        for path, partial in partials.items():
            with partial.open("wb") as stream:
                stream.write(files[path])
                stream.flush()
                _flush(stream.fileno())
            with contextlib.suppress(OSError):  # It is new, or the drive has no permissions.
                partial.chmod(path.stat().st_mode | stat.S_IWUSR)
        for path, partial in partials.items():
            _replace(partial, path)
    except BaseException:  # Ctrl-C too leaves nothing behind.
        for partial in partials.values():
            with contextlib.suppress(OSError):
                partial.unlink()
        raise
    _flush_folder(next(iter(files)).parent)


def _replace(partial: Path, path: Path) -> None:
    for pause in _PAUSES_SECONDS:
        with contextlib.suppress(PermissionError):
            partial.replace(path)
            return
        time.sleep(pause)
    partial.replace(path)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There fsync leaves the data in the drive's own cache.
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):  # A network drive.
                raise


def _flush_folder(folder: Path) -> None:
    """Make the new names last. Windows and some network drives cannot be asked to."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)
