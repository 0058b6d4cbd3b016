"""What bears a rune, by its form. Runes do not block walking, so each is slight."""

import random

from rephrased_render.world.modelling import scenery
from rephrased_render.world.modelling.batch import Batch, Geometry, Paint, Pattern, place
from rephrased_render.world.modelling.mesh import Mesh, hoop, lathe, moved, tiers
from rephrased_render.world.modelling.parts import MESHES
from rephrased_render.world.palette import GOLD, Palette
from rephrased_render.world.projection import Point, mix, raised, shifted
from rephrased_render.world.terrain.plants import Garden
from rephrased_sim.engine.things.rune import WorldRune

_FACING_CAMERA = -45
_STAND = Mesh(
    tiers(((0.3, 0), (0.3, 0.1))),
    tiers(((0.19, 0.1), (0.13, 0.56), (0.24, 0.68), (0.24, 0.74))),
    tiers(((0.17, 0.3), (0.16, 0.38)), 1),
    tiers(((0.13, 0.74), (0, 0.95)), 2),
)
_GEM = Mesh(lathe(((0, 0), (0.5, 0.5), (0.36, 0.85), (0, 1)), 6))
_GATE = Mesh(
    moved(hoop(0.98, 0.16, 24), (0, 0, 1.9), (0.22, 1, 1.2)),
    *(
        moved(tiers(((0.2, 0), (0.2, 0.14), (0.13, 0.16), (0.1, 1.15))), (0, y, 0))
        for y in (-0.62, 0.62)
    ),
    moved(tiers(((0.09, 0), (0.16, 0.2), (0, 0.42)), 1), (0, 0, 2.92)),
)


def mount_geometry(rune: WorldRune, foot: Point, palette: Palette) -> Geometry:
    batch = Batch(is_rooted=False)
    stone, accent = Paint(palette.trim, foot=0.1), Paint(palette.accent)
    if rune.thing.portable:
        batch.add(_GEM, place(raised(foot, 0.12), (0.46, 0.46, 0.55)), Paint(GOLD))
    elif rune.form == "structure":
        batch.add(_GATE, place(foot, degrees=_FACING_CAMERA), Paint(palette.trim), accent)
    elif rune.form == "natural":
        _grow(batch, rune, foot, palette)
    elif rune.receiver or rune.form == "shadow":
        pass  # One has its device to bear it, and the other has no body.
    elif rune.form == "carving":
        batch.add(scenery.BOX, place(foot, (0.44, 0.9, 0.14), _FACING_CAMERA), stone)
        batch.add(MESHES["tablet"], place(foot, (0.22, 0.68, 1.05), _FACING_CAMERA), stone, accent)
    else:
        batch.add(_STAND, place(foot), stone, accent, Paint(GOLD, Pattern.GLOW))
    return batch.build()


def _grow(batch: Batch, rune: WorldRune, foot: Point, palette: Palette) -> None:
    dice = random.Random(rune.id)
    garden, bark = Garden(batch, palette, dice), Paint(mix(palette.rock, palette.ink, 0.4))
    batch.add(scenery.ROCKS[0], place(foot, (0.75, 0.75, 0.3)), Paint(palette.rock))
    batch.add(scenery.TRUNK, place(foot, (0.34, 0.34, 1.25)), bark)
    for right, up, size in (
        (-0.62, 0.9, 0.6),
        (0.6, 0.8, 0.66),
        (-0.72, 1.5, 0.5),
        (0.7, 1.4, 0.46),
    ):
        garden.bush(shifted(foot, right, up, 0.4), size, palette.blossom if up > 1 else None)
    garden.shrubs(shifted(foot, -0.4), 0.45)
    garden.flowers(foot, 0.6, 0.03)
