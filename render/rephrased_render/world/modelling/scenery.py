"""The pieces that ruins and their plants are put together from."""

import math
import random

from rephrased_render.world.modelling.mesh import (
    Face,
    Mesh,
    Solid,
    ball,
    block,
    lathe,
    lump,
    moved,
    plate,
    tiers,
)

TOP = Mesh([Face(((-0.5, -0.5, 1), (0.5, -0.5, 1), (0.5, 0.5, 1), (-0.5, 0.5, 1)))])
SIDE = Mesh([Face(((0.5, -0.5, 0), (0.5, 0.5, 0), (0.5, 0.5, 1), (0.5, -0.5, 1)))])
"""The east face of a cube."""
BOX = Mesh(block())
FAINT_BOX = Mesh(block(), ink=0.55)


def half_arch(pier: float, spring: float, crown: float) -> Solid:
    """Return a pier on the south, and the half of a round arch that springs north from it."""
    angles = [math.pi / 2 * step / 6 for step in range(7)]
    curve = [
        (0.5 - (1 - pier) * math.cos(angle), spring + (crown - spring) * math.sin(angle))
        for angle in angles
    ]
    return plate([(-0.5, 1), (-0.5, 0), (pier - 0.5, 0), *curve, (0.5, 1)])


HALF_ARCH = Mesh(half_arch(0.24, 0.56, 0.86))
HALF_VAULT = Mesh(half_arch(0.26, 0.88, 0.97))
_ROUND_HEAD = [
    (math.cos(step * math.pi / 6) / 2, 0.8 + math.sin(step * math.pi / 6) / 5) for step in range(7)
]
NICHE = Mesh(plate([(-0.5, 0), (0.5, 0), *_ROUND_HEAD]), ink=0.5, casts_shadow=False)
BANNER = Mesh(
    plate([(0, 0.16), (0.5, 0), (0.5, 1), (-0.5, 1), (-0.5, 0)]),
    plate([(0, 0.45), (0.26, 0.58), (0, 0.71), (-0.26, 0.58)], 0.5, 0.7, slot=1),
    ink=0.5,
)

COLUMN = Mesh(
    tiers(((0.5, 0), (0.5, 0.06)), 1),
    lathe(((0.38, 0.06), (0.31, 0.88), (0.46, 0.94)), 10),
    tiers(((0.52, 0.94), (0.52, 1)), 1),
)
STUMPS = [
    Mesh(
        tiers(((0.5, 0), (0.5, 0.14)), 1),
        [
            Face(tuple((x, y, z + (z > 0.5) * tilt * (x + y)) for x, y, z in face.corners))
            for face in lathe(((0.38, 0.14), (0.35, 0.9)), 10)
        ],
    )
    for tilt in (-0.2, 0.12)
]
BALUSTER = Mesh(lathe(((0.3, 0), (0.5, 0.3), (0.25, 1)), 5)[1:-1], ink=0.5)
CORNICE = Mesh(tiers(((0.42, 0), (0.5, 0.5), (0.5, 1))))
DOME = Mesh(
    lathe(((0.44, 0), (0.5, 0.16), (0.46, 0.36), (0.3, 0.58), (0.08, 0.74), (0, 0.88))),
    moved(ball(6, 1), (0, 0, 0.84), (0.13, 0.13, 0.13)),
)
SPIRE = Mesh(tiers(((0.5, 0), (0.2, 0.4), (0, 1))))
URN = Mesh(lathe(((0.24, 0), (0.16, 0.12), (0.5, 0.55), (0.3, 0.86), (0.4, 1)), 8, top=1))

ROCKS = [Mesh(lump(seed, ((0.44, 0), (0.52, 0.45), (0.3, 1)), 6), ink=0.7) for seed in range(3)]
CRAGS = [
    Mesh(lump(seed, ((0.3, 0), (0.5, 0.7), (0.52, 0.93), (0.47, 1)), 6, 0.1, top=1), ink=0.7)
    for seed in range(4)
]
_PUFF = ((0.3, 0), (0.5, 0.3), (0.46, 0.62), (0.26, 0.9), (0, 1))
BUSHES = [Mesh(lump(seed, _PUFF, 9, 0.05), ink=0.7) for seed in range(3)]
CYPRESS = Mesh(
    lump(5, ((0.2, 0.04), (0.48, 0.2), (0.5, 0.4), (0.3, 0.74), (0, 1)), 8, 0.05), ink=0.7
)
TRUNK = Mesh(
    moved(lathe(((0.5, 0), (0.3, 0.3), (0.22, 1)), 5), lean=(0.5, 0.5)),
    moved(lathe(((0.22, 0), (0.12, 1)), 5), (0.2, 0.2, 0.45), (1, 1, 0.5), lean=(-1.6, -1.6)),
    ink=0.7,
)


def blade(x: float, y: float, height: float, width: float, lean: float, slot: int = 0) -> Solid:
    """Return one triangle that faces the camera."""
    corners = ((x - width, y - width, 0), (x + width, y + width, 0), (x + lean, y + lean, height))
    return [Face(corners, slot)]


def _tuft(seed: int) -> Mesh:
    dice = random.Random(seed)
    spread = (-0.25, -0.1, 0.08, 0.24)
    blades = (blade(offset, offset, dice.uniform(0.55, 1), 0.09, offset * 1.1) for offset in spread)
    return Mesh(*blades, casts_shadow=False)


TUFTS = [_tuft(seed) for seed in range(3)]
PETAL = Mesh(lathe(((0, 0), (0.5, 0.5), (0, 1)), 4), ink=0, casts_shadow=False)
LEAF = Mesh(
    [Face(((0, 0, 0), (0.35, 0.35, 0.6), (0, 0, 1), (-0.35, -0.35, 0.6)))], casts_shadow=False
)
LILY = Mesh(lathe(((0.5, 0), (0.5, 1)), 8)[-1:], casts_shadow=False)
