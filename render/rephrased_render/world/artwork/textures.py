"""Decodes the picture files that lie on models, surfaces and skies."""

import contextlib
import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, quoted
from rephrased_sim.content.assets import read_asset

_FORMATS = ("PNG", "JPEG", "WEBP")
_PIXEL_ART = 64
_KTX = b"\xabKTX"


class Texture(NamedTuple):
    texels: NDArray[np.uint8]
    """A square of RGBA, from the top row down."""
    aspect: float
    """The width of the picture over its height."""


def read_texture(folders: Sequence[Path], path: str, side: int) -> Texture:
    data, name = read_asset(folders, path, limits.TEXTURE_BYTES), quoted(path)
    image = decoded(open_texture(data, name), name, limits.TEXTURE_PIXELS_ACROSS)
    # A photograph may be stored on its side, with a note of which way is up.
    with contextlib.suppress(Exception):  # A damaged note is no reason to refuse the picture.
        ImageOps.exif_transpose(image, in_place=True)
    is_pixel_art = max(image.size) <= _PIXEL_ART
    method = Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.BILINEAR
    square = image.resize((side, side), method)
    return Texture(np.asarray(square), image.width / image.height)


def open_texture(data: bytes, name: str) -> Image.Image:
    """Read no further than its size."""
    side = limits.TEXTURE_PIXELS_ACROSS
    too_large = BadInput(f"{name} is larger than the limit of {side} by {side} pixels")
    if data.startswith(_KTX):
        raise BadInput(f"{name} is compressed as KTX2, which is not supported; use PNG or JPEG")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadInput(f"{name} is not a PNG, JPEG or WebP picture") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{name} is damaged: {error}") from None
    if max(image.size) > side:
        raise too_large
    return image


def decoded(image: Image.Image, name: str, side: int) -> Image.Image:
    """Return it as RGBA, shrunk to at most `side` pixels across."""
    try:
        if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey, and not scale them.
            image = image.point(lambda grey: grey / 257)
        image = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError) as error:
        raise BadInput(f"{name} is damaged: {error}") from None
    if max(image.size) <= side:
        return image
    # Band by band, since an opaque material shows the colour under its texture's clear parts.
    size = (min(image.width, side), min(image.height, side))
    return Image.merge("RGBA", [band.resize(size, Image.Resampling.BOX) for band in image.split()])
