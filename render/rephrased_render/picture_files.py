"""Writes pictures and animations, whole or not at all."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.whole_files import write_whole

_FORMATS = {".png": "PNG", ".gif": "GIF", ".webp": "WEBP"}


def format_of(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise BadInput(Problem("a picture's name ends in .png, .gif or .webp", str(path)))
    return _FORMATS[path.suffix.lower()]


def write_picture(path: Path, frames: Sequence[Image.Image], milliseconds_each: int = 0) -> None:
    """Write one frame as a still, or more as an animation that loops."""
    kind, stream, settings = format_of(path), io.BytesIO(), dict[str, Any]()
    if kind == "GIF":
        frames = _with_one_palette(frames)
    if len(frames) > 1:
        settings.update(save_all=True, append_images=frames[1:], duration=milliseconds_each, loop=0)
    if len(frames) > 1 and kind == "WEBP":
        settings.update(kmin=0, kmax=0, quality=70)  # With no key frames, only changes are stored.
    frames[0].save(stream, kind, **settings)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole({path: stream.getvalue()})
    except OSError as error:
        raise BadInput(Problem(f"cannot be written: {error.strerror}", str(path))) from None


def _with_one_palette(frames: Sequence[Image.Image]) -> list[Image.Image]:
    """With a palette for each frame, still ground would flicker and be stored again every time."""
    samples, (width, height) = frames[:: len(frames) // 12 + 1], frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, height * index))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    return [it.quantize(palette=palette, dither=Image.Dither.NONE) for it in frames]
