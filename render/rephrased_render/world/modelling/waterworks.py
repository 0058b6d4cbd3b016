"""The pieces of bridges and pools. Their boards and tiles keep their size over any ground."""

import functools
import math
from collections.abc import Callable

from rephrased_render.world.modelling.mesh import (
    Mesh,
    Solid,
    ball,
    block,
    circle,
    lathe,
    loft,
    moved,
)
from rephrased_sim.content.schema.appearance import MeshName

_MOST_IN_A_ROW = 48


def _board(index: int, count: int) -> Solid:
    return block(((index + 0.5) / count - 0.5, 0, 0.3), (0.94 / count, 1, 0.76))


@functools.lru_cache(64)
def _deck(long: int, _: int) -> Mesh:
    count = min(2 * long, _MOST_IN_A_ROW)
    beams = (block((0, y, -0.2), (1, 0.1, 0.5), 1) for y in (-0.36, 0.36))
    boards = (_board(index, count) for index in range(count))
    return Mesh(*boards, block((0, 0, 0.5), (0.98, 0.9, 0.3), 1), *beams, ink=0.8)


@functools.lru_cache(64)
def _broken_deck(long: int, _: int) -> Mesh:
    """A board or two is left at each end, on snapped beams."""
    count = min(2 * long, _MOST_IN_A_ROW)
    stubs = ((-0.33, -0.36, 0.34), (-0.39, 0.36, 0.22), (0.42, -0.36, 0.16), (0.37, 0.36, 0.26))
    beams = (block((x, y, -0.2), (length, 0.1, 0.5), 1) for x, y, length in stubs)
    askew = moved(block(size=(0.9 / count, 0.6, 0.7)), (1.7 / count - 0.5, -0.2, 0.3), degrees=4)
    return Mesh(_board(0, count), _board(count - 1, count), askew, *beams, ink=0.8)


@functools.lru_cache(64)
def _railings(long: int, wide: int) -> Mesh:
    """A bowed rail on posts, down each side."""
    count, thick = min(2 * long, _MOST_IN_A_ROW), 0.04 / wide
    bow = [
        (0.96 * at / count - 0.48, 0.3 + 0.7 * math.sin(math.pi * at / count))
        for at in range(count + 1)
    ]
    solids: list[Solid] = []
    for y in (thick - 0.5, 0.5 - thick):
        section = ((-thick, -0.14), (thick, -0.14), (thick, 0), (-thick, 0))
        solids.append(loft([[(x, y + side, z + up) for side, up in section] for x, z in bow]))
        solids += (block((x, y, 0), (0.07 / long, 1.6 * thick, z - 0.1)) for x, z in bow)
    return Mesh(*solids, ink=0.6)


@functools.lru_cache(64)
def _basin(long: int, wide: int) -> Mesh:
    """Four thin walls under a chequered coping, with a knob at each corner."""
    solids: list[Solid] = []
    for degrees, along, across in ((0, long, wide), (90, wide, long)):
        count, thick = min(2 * along, _MOST_IN_A_ROW), 0.22 / across
        for side in (-1, 1):
            wall = block((0, side * (0.5 - thick / 4), 0), (0.998, thick / 2.1, 0.95))
            tiles = (
                block(
                    ((at + 0.5) / count - 0.5, side * (0.5 - thick / 3), 0.9),
                    (1 / count, thick, 0.1 + degrees / 20_000),
                    at % 2,
                )
                for at in range(count)
            )
            solids += (moved(solid, degrees=degrees) for solid in (wall, *tiles))
    knob = lathe(((0.2, 0.9), (0.2, 1.06), (0.1, 1.12), (0.14, 1.2), (0, 1.32)), 8, 1)
    solids += (moved(knob, (x, y, 0), (1 / long, 1 / wide, 1)) for x, y in circle(0.68, 4))
    return Mesh(*solids, ink=0.7)


def _fountain() -> Mesh:
    """A jet, and the drops that arc from it."""
    drops = (
        moved(ball(6, 1), (x, y, z), (size, size, 1.3 * size))
        for radius, z, size in ((0.2, 0.84, 0.13), (0.38, 0.62, 0.11), (0.48, 0.3, 0.09))
        for x, y in circle(radius, 5)
    )
    jet = lathe(((0.26, 0), (0.08, 0.1), (0.05, 0.8), (0, 0.95)), 8)
    return Mesh(jet, *drops, ink=0, casts_shadow=False)


SCATTERED: dict[str, Callable[[int, int], Mesh]] = {
    MeshName.DECK: _deck,
    MeshName.BROKEN_DECK: _broken_deck,
    MeshName.RAILINGS: _railings,
    MeshName.BASIN: _basin,
}
MESHES: dict[str, Mesh] = {MeshName.FOUNTAIN: _fountain()}
