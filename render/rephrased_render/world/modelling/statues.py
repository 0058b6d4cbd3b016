"""The pieces of a statue, which has Sol's cloak and hood, and of the suns that its people made."""

import math

from rephrased_render.world.modelling.mesh import (
    Mesh,
    ball,
    circle,
    hoop,
    lathe,
    loft,
    moved,
    plate,
)
from rephrased_sim.content.schema.appearance import MeshName

_HOOD = ((0.26, 0, 0), (0.46, 0.18, 0.02), (0.5, 0.42, 0), (0.34, 0.7, -0.1), (0, 1, -0.5))


def _robe() -> Mesh:
    return Mesh(
        lathe(((0.52, 0.08), (0.4, 0.5), (0.28, 0.9)), 10),
        lathe(((0.56, 0), (0.54, 0.1)), 10, 1),
        lathe(((0.5, 0.66), (0.37, 0.9), (0.18, 1)), 10),
        lathe(((0.52, 0.62), (0.5, 0.67)), 10, 1),
    )


def _hood() -> Mesh:
    rings = [[(x + ahead, y, z) for x, y in circle(radius, 10)] for radius, z, ahead in _HOOD]
    return Mesh(loft(rings), moved(ball(10, 1), (0.25, 0, 0.1), (0.6, 0.72, 0.56)))


def _sleeves() -> Mesh:
    """They reach up from the shoulders, so that a turn about y lowers or lifts them."""
    arm, hand = lathe(((0.3, 0), (0.5, 0.8)), 6), moved(ball(6, 1), (0, 0, 0.76), (0.6, 0.6, 0.28))
    return Mesh(
        *(
            moved(solid, (0, 0.34 * side, 0), (1, 0.3, 1), lean=(0, 0.16 * side))
            for side in (-1, 1)
            for solid in (arm, hand)
        )
    )


def _sunburst() -> Mesh:
    """A ring of rays that faces east, long and short by turns."""
    rays = []
    for index in range(12):
        corners = ((0.27, -0.26), (0.42 if index % 2 else 0.52, 0), (0.27, 0.26))
        angles = ((radius, math.tau * index / 12 + turn) for radius, turn in corners)
        outline = [(radius * math.cos(at), 0.5 + radius * math.sin(at)) for radius, at in angles]
        rays.append(plate(outline, -0.25, 0.25))
    return Mesh(*rays, moved(hoop(0.3, 0.07, 12, 1), (0, 0, 0.5)))


MESHES: dict[str, Mesh] = {
    MeshName.ROBE: _robe(),
    MeshName.HOOD: _hood(),
    MeshName.EYES: Mesh(
        *(moved(ball(6), (0.52, y, 0.33), (0.14, 0.17, 0.17)) for y in (-0.14, 0.14)), ink=0
    ),
    MeshName.SLEEVES: _sleeves(),
    MeshName.SUNBURST: _sunburst(),
}
