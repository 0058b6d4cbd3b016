"""Writes pictures and animations. Each has its seal in a comment that viewers pass over."""

import io
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs
from PIL import Image

from rephrased_sim.basics.outputs import Seal
from rephrased_sim.basics.problems import BadInput, Problem

_FORMATS = {".png": "PNG", ".gif": "GIF", ".webp": "WEBP"}


@attrs.frozen
class PictureFile:
    path: Path
    format: str
    seal: Seal
    overwrite: bool

    def write(self, frames: Sequence[Image.Image], milliseconds_each: int = 0) -> None:
        """Write one frame as a still, or more as an animation that loops."""
        stream, settings = io.BytesIO(), dict[str, Any]()
        if self.format == "GIF":
            frames = _with_one_palette(frames)
            frames[0].info["version"] = b"89a"  # The older version has no comments.
        if len(frames) > 1:
            settings.update(
                save_all=True, append_images=frames[1:], duration=milliseconds_each, loop=0
            )
        if len(frames) > 1 and self.format == "WEBP":
            # With no key frames, only changes are stored.
            settings.update(kmin=0, kmax=0, quality=70)

        # The seal takes the place of the file's own ending. A WebP starts with its whole length,
        # so it is given a stand-in of the same size.
        ending = {"PNG": _png_chunk(b"IEND", b""), "GIF": b";"}.get(self.format)
        if ending is None:
            ending = settings["xmp"] = _webp_ending(self.seal.note(b""))
        frames[0].save(stream, self.format, **settings)
        body = stream.getvalue().removesuffix(ending)
        self.seal.write({self.path: body}, overwrite=self.overwrite)


def picture_file(path: Path, maker: str, *, overwrite: bool = False) -> PictureFile:
    """Refuse a path that this maker may not write, before anything is drawn."""
    format = _FORMATS.get(path.suffix.lower())
    if format is None:
        raise BadInput(Problem("a picture's name ends in .png, .gif or .webp", str(path)))
    seal = Seal(maker, _ENDINGS[format])
    if not overwrite:
        seal.require_replaceable(path)
    return PictureFile(path, format, seal, overwrite)


def _png_chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


def _png_ending(note: str) -> bytes:
    return _png_chunk(b"tEXt", b"Comment\0" + note.encode()) + _png_chunk(b"IEND", b"")


def _gif_ending(note: str) -> bytes:
    """A comment extension of one block, and the trailer."""
    return b"!\xfe" + bytes([len(note)]) + note.encode() + b"\0;"


def _webp_ending(note: str) -> bytes:
    """The data of the XMP chunk, which comes last. With an even length it needs no padding."""
    packet = f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><!-- {note} --></x:xmpmeta>'.encode()
    return packet + b" " * (len(packet) % 2)


_ENDINGS: dict[str, Callable[[str], bytes]] = {
    "PNG": _png_ending,
    "GIF": _gif_ending,
    "WEBP": _webp_ending,
}


def _with_one_palette(frames: Sequence[Image.Image]) -> list[Image.Image]:
    """With a palette for each frame, still ground would flicker and be stored again every time."""
    samples, (width, height) = frames[:: len(frames) // 12 + 1], frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, height * index))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
