"""Decodes an artist's sound file. It needs no audio device, so `check` uses it too."""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, quoted
from rephrased_sim.content.assets import find_asset

_BLOCK_FRAMES = 1 << 16
_LFS_POINTER = b"version https://git-lfs"
_CUT_SHORT = re.compile(r"^ *(?:data|SSND) : (\d+) \(should be (\d+)\)", re.MULTILINE)
_STREAMED = 0x7FFF_0000
"""A program that writes a WAV to a pipe cannot know its size, and gives one at least this large."""


class Recording(NamedTuple):
    blocks: list[NDArray[np.int16]]
    """Rows of left and right."""
    rate: int

    def write_wav(self, file: Path) -> None:
        with soundfile.SoundFile(file, "w", self.rate, 2, format="WAV") as sound:
            for block in self.blocks:
                sound.write(block)


def read_recording(folders: Sequence[Path], path: str, most_seconds: int) -> Recording:
    """The error has no place, which is the caller's to give."""
    file = find_asset(folders, path, limits.SOUND_BYTES)
    try:
        data = file.read_bytes()
        return _decode(data, most_seconds)
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except soundfile.LibsndfileError as error:
        cause = _why_not_sound(data, error)
    except BadInput as error:
        cause = str(error)
    raise BadInput(f"{quoted(path)} {cause}")


def _decode(data: bytes, most_seconds: int) -> Recording:
    with soundfile.SoundFile(io.BytesIO(data)) as sound:
        rate, (slowest, fastest) = sound.samplerate, limits.SOUND_HERTZ
        if not slowest <= rate <= fastest:
            raise BadInput(f"has a rate of {rate} Hz; the limits are {slowest} and {fastest}")
        if sound.channels > limits.SOUND_CHANNELS:
            raise BadInput(f"has {sound.channels} channels; the limit is {limits.SOUND_CHANNELS}")
        if _is_cut_short(sound):
            raise BadInput("is damaged: it is cut short")
        # A small file can hold hours, so its length is judged before any of it is decoded.
        most = min(most_seconds * rate, limits.SOUND_FRAMES)
        if sound.frames > most:
            raise BadInput(f"lasts {sound.frames / rate:.1f} s; the limit is {most // rate} s")
        blocks = []
        while len(block := sound.read(_BLOCK_FRAMES, "float32", always_2d=True)):
            blocks.append(_as_stereo(block))
        # The length of an MP3 may be only a guess.
        if sound.format != "MP3" and sum(map(len, blocks)) < 0.99 * sound.frames:
            raise BadInput("is damaged: part of it cannot be decoded")
    if not blocks:
        raise BadInput("holds no sound")
    return Recording(blocks, rate)


def _is_cut_short(sound: soundfile.SoundFile) -> bool:
    """The decoder reads what there is, and tells of the rest only in its log."""
    log = sound.extra_info
    if "lacks an end-of-stream bit" in log and "Junk after the last page" in log:
        return True
    sizes = _CUT_SHORT.search(log)
    return bool(sizes and int(sizes[2]) + 8 < int(sizes[1]) < _STREAMED)


def _as_stereo(block: NDArray[np.float32]) -> NDArray[np.int16]:
    """Formats differ on which channel is which speaker, so more than two become one."""
    block, channels = np.clip(np.nan_to_num(block), -1, 1), block.shape[1]
    if channels != 2:
        block = np.clip(block.sum(axis=1, keepdims=True) / channels**0.5, -1, 1).repeat(2, axis=1)
    return np.rint(block * 32767).astype(np.int16)


def _why_not_sound(data: bytes, error: soundfile.LibsndfileError) -> str:
    if not data:
        return "is empty"
    if data.startswith(_LFS_POINTER):
        return "is a Git LFS pointer, not the sound; run git lfs pull"
    return f"is damaged, or is not OGG, WAV, FLAC, MP3 or AIFF ({error.error_string.rstrip('.')})"
