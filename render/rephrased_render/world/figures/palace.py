"""The pedestals of the Mind Palace: each a shrine with four plaques, under its word."""

import math
from typing import NamedTuple

from rephrased_render.world import sigils
from rephrased_render.world.figures.medallions import Lettering, Medallion, Mood, draw_medallion
from rephrased_render.world.modelling import scenery
from rephrased_render.world.modelling.batch import Batch, Geometry, Paint, place
from rephrased_render.world.modelling.mesh import Mesh, plate
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import GOLD, Palette
from rephrased_render.world.projection import PITCH, Point, mix, raised, shifted
from rephrased_render.world.sprites import Brush, glow
from rephrased_sim.engine.things.rune import WorldRune

_UPRIGHT = 1 / math.cos(PITCH)
"""The height of a wall that fills one metre of the picture."""
_MIDDLE = 0.98
_LAYOUT = ((-0.275, 0, 0.8), *((0.825, up, 0.25) for up in (0.309, 0, -0.309)))
"""For each plaque: how far right of the shrine's middle it is, how far up, and its half width."""
_GLYPH_UP = 0.87
_CREST = [
    (0.52 * math.cos(math.radians(degrees)), 1.4 + 0.52 * math.sin(math.radians(degrees)))
    for degrees in range(-15, 196, 15)
]
_SHOULDER = [(1.16, 1.06), (0.8, 1.1), (0.6, 1.18)]
_STELE = Mesh(
    plate(
        [(0, 0), (1.16, 0), *_SHOULDER, *_CREST, *((-y, z) for y, z in _SHOULDER[::-1]), (-1.16, 0)]
    )
)


class PlaquePlace(NamedTuple):
    middle: Point
    half_width: float

    @property
    def half_height(self) -> float:
        return self.half_width * 9 / 16


def plaques(foot: Point) -> list[PlaquePlace]:
    middle = raised(foot, _MIDDLE)
    return [
        PlaquePlace(shifted(middle, right, up - 0.03, 0.5), half) for right, up, half in _LAYOUT
    ]


def close_up(foot: Point) -> tuple[Point, float]:
    """Return the middle and half height of a view that leaves room for a caption below."""
    return shifted(raised(foot, _MIDDLE), 0, 0.17), 1.3


def pedestal_geometry(foot: Point, palette: Palette) -> Geometry:
    batch, gilt = Batch(is_rooted=False), Paint(palette.accent)
    marble = Paint(mix(palette.trim, (1, 1, 1), 0.35))
    bottom = _MIDDLE - 0.55 * _UPRIGHT
    batch.add(scenery.CORNICE, place(raised(foot, -0.02), (1.16, 1.16, 0.12)), marble)
    batch.add(scenery.CORNICE, place(raised(foot, 0.1), (0.3, 2.76, bottom - 0.1), -45), gilt)
    batch.add(_STELE, place(raised(foot, bottom), (0.08, 1, _UPRIGHT), -45), marble)
    for side in (-1.26, 1.26):
        at = shifted(raised(foot, bottom), side)
        batch.add(scenery.COLUMN, place(at, (0.2, 0.2, 1.36), -45), marble, gilt)
        batch.add(scenery.DOME, place(raised(at, 1.36), (0.2, 0.2, 0.32)), gilt)
    return batch.build()


def draw_pedestal(moment: Moment, lettering: Lettering, rune: WorldRune, foot: Point) -> Medallion:
    is_near = moment.scene.activity.candidate == rune.id
    mood: Mood = "candidate" if is_near and not moment.state.viewing else "idle"
    medallion = Medallion(shifted(raised(foot, _MIDDLE), 0, _GLYPH_UP, 1), 0.42)
    draw_medallion(moment, lettering.word(rune.thing.word), medallion, mood)
    floor = raised(foot, -0.8)
    moment.effects.flat(sigils.ROSETTE, floor, 1.9, Brush(moment.palette.accent, 0.5, 0.01))
    if is_near:
        moment.effects.flat(sigils.DOT, floor, 2.4, glow(GOLD, 0.35))
    return medallion
