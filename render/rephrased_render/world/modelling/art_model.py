"""An artist's model, ready to draw.

It can be far larger than a built-in mesh, so it is not merged into a batch: its faces go to the
graphics card once, and only its outline is worked out again as it moves.
"""

from typing import Any, NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.modelling.batch import CREASE_INK, EMPTY, Floats, Paint, ribbons
from rephrased_render.world.palette import Colour
from rephrased_render.world.projection import TOWARDS_CAMERA

_MOST_LINES = 3000
_SHORTEST_CREASE = 0.04
"""In metres. Inking finer ones would blacken a detailed model."""
_INK_HUE = (0.6, 0.55, 0.5)


class Finish(NamedTuple):
    """All that triangles must share to be drawn in one call."""

    image: int | None
    repeats: tuple[bool, bool]
    mirrors: tuple[bool, bool]
    is_blocky: bool
    cutoff: float
    """Where alpha is below this, nothing is drawn."""
    is_blended: bool
    is_double_sided: bool


class Piece(NamedTuple):
    finish: Finish
    vertices: NDArray[Any]
    """Position, normal, colour and alpha, glow, and place in the texture."""
    triangles: NDArray[Any]


class Edges(NamedTuple):
    ends: Floats
    sides: NDArray[np.intp]
    """The triangle on each side. The rim of an open surface has the same one twice."""
    creases: NDArray[np.bool_]
    normals: Floats
    is_double_sided: NDArray[np.bool_]
    """These two are by triangle."""


@attrs.frozen(eq=False)
class ArtModel:
    pieces: list[Piece]
    images: dict[int, NDArray[np.uint8]]
    edges: Edges | None
    size: list[float]
    """As it was modelled: east to west, north to south, and in height."""

    def lines(self, placement: NDArray[np.float64]) -> Floats:
        """Return its outline and its creases, as a batch would ink them."""
        if (edges := self.edges) is None:
            return EMPTY.lines
        axes, origin = placement[:, :3].astype(np.float32), placement[:, 3]
        is_seen = edges.normals @ (np.linalg.pinv(axes) @ TOWARDS_CAMERA).astype(np.float32) > 0
        one, other = edges.sides.T
        is_rim = (one == other) & (is_seen | edges.is_double_sided)[one]
        is_outline = is_seen[one] != is_seen[other]
        chosen = np.flatnonzero(is_outline | is_rim | (is_seen[one] & edges.creases))
        points = (edges.ends[chosen].reshape(-1, 3) @ axes.T).reshape(-1, 2, 3)
        lengths = np.linalg.norm(points[:, 1] - points[:, 0], axis=1)
        is_strong = is_outline[chosen] | is_rim[chosen]
        kept = np.flatnonzero(is_strong | (lengths >= _SHORTEST_CREASE))
        if len(kept) > _MOST_LINES:
            kept = kept[np.argpartition(-lengths[kept], _MOST_LINES)[:_MOST_LINES]]
        ends = np.zeros((len(kept), 2, 8), np.float32)
        ends[..., :3], ends[..., 4:7] = points[kept] + origin, _INK_HUE
        ends[..., 7] = np.where(is_strong[kept], 1, CREASE_INK)[:, None]
        return ribbons(ends)


class PlacedModel(NamedTuple):
    model: ArtModel
    placement: NDArray[np.float64]
    paint: Paint
    wash: float
    """How far the paint covers the model's own colours."""
    tint: tuple[Colour, float]
    lowest_shown: float = 0
    """For its ghost: the height below which it has sunk into the floor."""
