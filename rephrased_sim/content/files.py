"""Reads the text files that people write."""

import io
from pathlib import Path
from typing import BinaryIO

from rephrased_sim.content import limits
from rephrased_sim.content.problems import BadInput, Problem


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadInput(Problem(f"cannot be read: {cause}", str(path))) from None


def read_stream(stream: BinaryIO, name: str) -> str:
    """Return UTF-8 text with no byte-order mark, and with every line end as a newline."""
    data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise BadInput(Problem(f"is larger than the limit of {limits.FILE_BYTES >> 20} MiB", name))
    try:
        return io.StringIO(data.decode("utf-8-sig"), newline=None).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(Problem("is not UTF-8 text; save it as UTF-8", name, line)) from None


def written_path(text: str, folder: Path) -> Path:
    """Resolve a path written in a file. Either slash divides folders, on every platform."""
    return folder / text.replace("\\", "/")
