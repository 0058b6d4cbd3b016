"""The pieces of the trees that answer to words, which are trimmer than those of the ruins."""

from rephrased_render.world.modelling.mesh import (
    Mesh,
    Solid,
    ball,
    circle,
    lathe,
    lump,
    moved,
    slab,
    tiers,
)
from rephrased_sim.content.schema.appearance import MeshName

_PUFF = ((0.3, 0), (0.5, 0.25), (0.47, 0.6), (0.28, 0.9), (0, 1))
_LEAF = ((0, 0), (0.3, -0.26), (0.65, -0.26), (1, 0), (0.65, 0.26), (0.3, 0.26))


def _leaf(z: float, length: float, degrees: float, slope: float, slot: int = 0) -> Solid:
    flat = slab(_LEAF, 0, 0.04, slot)
    tilted = [
        face._replace(corners=tuple((x, y, up + slope * x) for x, y, up in face.corners))
        for face in flat
    ]
    return moved(tilted, (0, 0, z), (length, length, 1), degrees)


def _foliage() -> Mesh:
    puffs = [moved(lump(1, _PUFF, 9, 0.05), (0, 0, 0.3), (0.72, 0.72, 0.7))]
    puffs += (
        moved(lump(seed, _PUFF, 8, 0.05), (x, y, 0.04 * (seed % 2)), (0.54, 0.54, 0.5))
        for seed, (x, y) in enumerate(circle(0.26, 5))
    )
    fruit = (
        moved(ball(6, 1), (x, y, z), (0.09, 0.09, 0.09))
        for radius, count, z in ((0.5, 5, 0.2), (0.33, 6, 0.66))
        for x, y in circle(radius, count)
    )
    return Mesh(*puffs, *fruit, ink=0.8)


def _needles() -> Mesh:
    """Tiers of ragged spikes, like a flame."""
    skirts = []
    for index, (radius, z) in enumerate(((0.54, 0), (0.42, 0.26), (0.28, 0.52))):
        star = [(x, y) if at % 2 else (x * 0.6, y * 0.6) for at, (x, y) in enumerate(circle(1, 14))]
        cone = [
            face._replace(
                corners=tuple((x * (1 - up), y * (1 - up), up) for x, y, up in face.corners)
            )
            for face in slab(star, slot=index % 2)
        ]
        skirts.append(moved(cone, (0, 0, z), (radius, radius, 0.48), 13 * index))
    return Mesh(*skirts, ink=0.8)


def _canopy() -> Mesh:
    """A level top, fringed with leaves that hang below its box."""
    fringe = (
        moved(
            lump(seed, _PUFF, 7, 0.05),
            (min(0.42, max(-0.42, x)), min(0.42, max(-0.42, y)), -1.2),
            (0.32, 0.32, 2.1),
            slot=1,
        )
        for seed, (x, y) in enumerate(circle(0.55, 12))
    )
    return Mesh(tiers(((0.44, 0), (0.48, 1.05))), *fringe, ink=0.8)


def _rosette() -> Mesh:
    leaves = (_leaf(0.6, 0.68, 45 + 90 * index, 0.6, 1) for index in range(4))
    return Mesh(tiers(((0.48, 0), (0.48, 0.6))), *leaves, ink=0.8)


def _sprout() -> Mesh:
    leaves = (_leaf(0.4 + 0.12 * index, 0.6, 45 + 180 * index, 0.3) for index in range(2))
    bud = moved(ball(6, 1), (0, 0, 0.78), (0.22, 0.22, 0.24))
    return Mesh(lathe(((0.06, 0), (0.04, 0.8)), 5), *leaves, bud)


def _planter() -> Mesh:
    """A bed of earth in a kerb, whose point is the way that the tree will fall."""
    round_ = [point for point in circle(0.5, 12) if point[0] < 0.4]
    return Mesh(slab([(1.05, 0), *round_]), lathe(((0.4, 1), (0.36, 1.2)), 12, 1))


MESHES: dict[str, Mesh] = {
    MeshName.TRUNK: Mesh(
        lathe(((0.56, 0), (0.42, 0.08), (0.36, 0.4), (0.33, 1)), 8, top=1),
        moved(lathe(((0.16, 0), (0.08, 1)), 5), (0, 0.2, 0.55), (1, 1, 0.2), lean=(0, 0.5)),
        moved(lathe(((0.16, 0), (0.08, 1)), 5), (0, -0.2, 0.72), (1, 1, 0.2), lean=(0, -0.5)),
    ),
    MeshName.FOLIAGE: _foliage(),
    MeshName.NEEDLES: _needles(),
    MeshName.CANOPY: _canopy(),
    MeshName.ROSETTE: _rosette(),
    MeshName.SPROUT: _sprout(),
    MeshName.PLANTER: _planter(),
}
