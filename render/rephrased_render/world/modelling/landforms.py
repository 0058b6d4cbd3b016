"""The pieces of the places beyond the arcades: roofs, turrets, peaks, crystals and their trees."""

import math

from rephrased_render.world.modelling.mesh import (
    Face,
    Mesh,
    Solid,
    circle,
    lathe,
    lump,
    moved,
    plate,
    tiers,
)

DRUM = Mesh(lathe(((0.5, 0), (0.5, 1)), 10))
CONE = Mesh(lathe(((0.5, 0), (0.22, 0.42), (0, 1)), 10))
CUPOLA = Mesh(lathe(((0.5, 0), (0.46, 0.4), (0.28, 0.82), (0, 1)), 10))
GABLE = Mesh(plate([(-0.5, 0), (0.5, 0), (0, 1)]))
"""Its ridge runs east."""
BOLLARD = Mesh(lathe(((0.36, 0), (0.3, 0.65), (0.5, 0.75), (0.3, 1)), 6), ink=0.7)
PAGODA_ROOF = Mesh(tiers(((0.5, 0), (0.5, 0.14), (0.3, 0.45), (0.2, 1))))
PRISM = Mesh(lathe(((0.5, 0), (0.5, 1)), 6, top=1), ink=0.7)
BUTTRESS = Mesh(tiers(((0.5, 0), (0.5, 0.8), (0.2, 1))), ink=0.7)
DISC = Mesh([Face(tuple((x, y, 1) for x, y in circle(0.5, 11)))], casts_shadow=False)

_SPIKE = ((0.5, 0), (0.36, 0.3), (0.26, 0.62), (0.04, 1))
SPIKES = [Mesh(lump(seed, _SPIKE, 6), ink=0.7) for seed in range(3)]
_STACK = ((0.5, 0), (0.38, 0.25), (0.42, 0.6), (0.3, 0.9), (0.12, 1))
STACKS = [Mesh(lump(seed, _STACK, 6, 0.18, top=1), ink=0.7) for seed in range(3)]
CRYSTAL = Mesh(
    *(
        moved(lathe(((0.3, 0), (0.5, 0.75), (0, 1)), 5), (x, y, 0), size, lean=(x * 1.5, y * 1.5))
        for x, y, size in (
            (-0.03, 0.03, (0.5, 0.5, 1)),
            (0.2, 0.12, (0.36, 0.36, 0.6)),
            (-0.1, -0.22, (0.32, 0.32, 0.45)),
        )
    ),
    ink=0.7,
)
TOADSTOOL = Mesh(
    lathe(((0.14, 0), (0.1, 0.65)), 4, slot=1),
    lathe(((0.5, 0.6), (0.36, 0.88), (0, 1)), 7),
    ink=0.7,
)
FIR = Mesh(
    *(
        lathe(((radius * wide, foot + low), (radius * narrow, foot + high)), 7, slot)[1:-1]
        for foot, radius in ((0.06, 0.5), (0.34, 0.39), (0.6, 0.27))
        for slot, (wide, low, narrow, high) in enumerate(((1, 0, 0.68, 0.13), (0.68, 0.13, 0, 0.4)))
    ),
    ink=0.7,
)
ICICLE = Mesh([Face(((0, 0, 0), (0.35, 0.35, 1), (-0.35, -0.35, 1)))], casts_shadow=False)


def _frond(degrees: float) -> Solid:
    root, left, right, tip = (0, 0, 0.55), (0.27, 0.09, 0.8), (0.27, -0.09, 0.8), (0.55, 0, 0)
    spine = (0.27, 0, 1)
    faces = ((root, spine, left), (root, right, spine), (spine, tip, left), (spine, right, tip))
    both = [Face(corners[::way]) for corners in faces for way in (1, -1)]
    return moved(both, degrees=degrees)


FRONDS = Mesh(*(_frond(360 * leaf / 7) for leaf in range(7)), ink=0)
STEM = Mesh(lathe(((0.5, 0), (0.34, 0.25), (0.26, 1)), 6), ink=0.7)
STILTED_TRUNK = Mesh(
    lump(3, ((0.2, 0.12), (0.14, 0.45), (0.17, 1)), 6, 0.08),
    *(
        moved(lathe(((0.06, 0), (0.1, 1)), 4), (x, y, 0), (1, 1, 0.26), lean=(-x * 0.8, -y * 0.8))
        for x, y in ((0.5 * math.cos(turn), 0.5 * math.sin(turn)) for turn in (0.4, 2.9, 4.2, 5.4))
    ),
    ink=0.7,
)
