"""Seeded variation that depends on a place alone, and not on what was drawn before."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Whole = TypeVar("Whole", int, NDArray[np.int64])

_MASK = 0x7FFFFFFF


def scramble(seed: int, x: Whole, y: Whole) -> Whole:
    """Return 31 well-mixed bits."""
    bits = (x * 374761393 + y * 668265263 + seed) & _MASK
    bits = ((bits ^ bits >> 13) * 1274126177) & _MASK
    return ((bits ^ bits >> 16) * 1911520717) & _MASK


def chance(seed: int, x: int, y: int = 0) -> float:
    return scramble(seed, x, y) / _MASK


def drift(seed: int, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return a field from 0 to 1 that changes over about one unit. Its rows follow `y`."""

    def weights(along: NDArray[np.float64]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        knots = np.arange(np.floor(along[0]), along[-1] + 1).astype(np.int64)
        near = np.maximum(0, 1 - np.abs(along[:, None] - knots))
        return knots, near * near * (3 - 2 * near)

    (columns, across), (rows, along) = weights(x), weights(y)
    return along @ (scramble(seed, columns[None, :], rows[:, None]) / _MASK) @ across.T
