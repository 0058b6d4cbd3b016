"""A clip slot: a ZIP archive of `clip.json` and one JPEG file a frame, each with its checksum."""

import contextlib
import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.storage import documents
from rephrased_sim.storage.clips import Clip, Frame

CLIP_VERSION = 2

_INDEX = "clip.json"


@attrs.frozen
class _Index:
    id: int
    ticks: int
    frame_size: tuple[int, ...]
    frames_per_second: float
    frame_seconds: tuple[float, ...]


def clip_to_bytes(clip: Clip) -> bytes:
    times = tuple(frame.seconds for frame in clip.frames)
    index = _Index(clip.id, clip.ticks, clip.frame_size, clip.frames_per_second, times)
    stream = io.BytesIO()
    # A bare ZipInfo has a fixed date, so that equal clips are equal files.
    with zipfile.ZipFile(stream, "w") as archive:
        text = documents.to_text(documents.to_document(index, CLIP_VERSION))
        archive.writestr(zipfile.ZipInfo(_INDEX), text)
        for number, frame in enumerate(clip.frames):
            archive.writestr(zipfile.ZipInfo(_frame_name(number)), frame.jpeg)
    return stream.getvalue()


def read_clip_ticks(path: Path, id: int) -> int:
    """Return a clip's length, without reading its frames."""
    with _open(path, id) as (_, index):
        return index.ticks


def read_clip(path: Path, id: int) -> Clip:
    with _open(path, id) as (archive, index):
        frames = tuple(
            Frame(seconds, archive.read(_frame_name(number)))
            for number, seconds in enumerate(index.frame_seconds)
        )
        width, height = index.frame_size
        return Clip(id, index.ticks, (width, height), index.frames_per_second, frames)


@contextlib.contextmanager
def _open(path: Path, id: int) -> Iterator[tuple[zipfile.ZipFile, _Index]]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.FILE_BYTES:
                raise BadInput(f"is larger than the limit of {limits.FILE_BYTES >> 20} MiB")
            document = documents.from_text(archive.read(_INDEX).decode("utf-8-sig"))
            index = documents.from_document(document, _Index, CLIP_VERSION)
            _check(index, id)
            yield archive, index
    except BadInput:
        raise
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror or error}") from None
    except Exception as error:  # Damage makes zipfile and its codecs raise a dozen kinds of error.
        raise BadInput(f"is damaged: {error}") from None


def _check(index: _Index, id: int) -> None:
    if index.id != id:
        raise BadInput(f"holds clip {index.id}, not clip {id}")
    if index.ticks < 1 or len(index.frame_size) != 2:
        raise BadInput("expected a length of at least 1 tick, and a frame_size of 2 numbers")
    if list(index.frame_seconds) != sorted(index.frame_seconds):
        raise BadInput("expected frame_seconds in rising order")


def _frame_name(number: int) -> str:
    return f"{number:03}.jpg"
