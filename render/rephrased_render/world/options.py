"""How the world is drawn. A change applies from the next frame."""

from typing import Literal

import attrs

Quality = Literal["low", "medium", "high"]
QUALITIES: tuple[Quality, ...] = ("low", "medium", "high")
LONGEST_SIDE = 4096
"""Of a picture, in pixels."""


@attrs.frozen
class Options:
    quality: Quality = "high"
    reduced_flash: bool = False
    reduced_motion: bool = False
    high_contrast: bool = False
    debug: bool = False
    """Whether to show the three ranges, collision and camera zones."""
    whole_level: bool = False
    """Whether to frame the whole level, whoever owns the camera."""
    draft: bool = False
    """For a level that is being edited: its terrain is mended a little in each frame."""


DEFAULTS = Options()
