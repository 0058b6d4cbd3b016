"""The pedestals of the Mind Palace: each a screen with four plaques, under its word."""

import math
from typing import NamedTuple

from rephrased_render.world import sigils
from rephrased_render.world.figures.medallions import Lettering, draw_medallion
from rephrased_render.world.modelling import scenery
from rephrased_render.world.modelling.batch import Batch, Geometry, Paint, place
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import GOLD, INK, Palette
from rephrased_render.world.projection import PITCH, Point, mix, raised, shifted
from rephrased_render.world.sprites import Pen, glow
from rephrased_sim.engine.world.actors import WorldRune

_UPRIGHT = 1 / math.cos(PITCH)
"""The height of a wall that fills one metre of the picture."""
_SCREEN_HEIGHT = 1.35
_LAYOUT = (
    (-0.33, 0, 0.96),
    *((0.99, up, 0.3) for up in (0.371, 0, -0.371)),
)
"""For each plaque: how far right of the screen's middle it is, how far up, and its half width."""


class Plaque(NamedTuple):
    middle: Point
    half_width: float

    @property
    def half_height(self) -> float:
        return self.half_width * 9 / 16


def plaques(foot: Point) -> list[Plaque]:
    middle = raised(foot, _SCREEN_HEIGHT)
    return [Plaque(shifted(middle, right, up, 0.75), half) for right, up, half in _LAYOUT]


def close_up(foot: Point) -> tuple[Point, float]:
    """Return the middle and half height of a view that leaves room for a caption below."""
    return shifted(raised(foot, _SCREEN_HEIGHT), 0, 0.17), 1.4


def pedestal_geometry(foot: Point, palette: Palette) -> Geometry:
    batch, stone, gilt = (
        Batch(is_rooted=False),
        Paint(palette.trim, foot=0.2),
        Paint(palette.accent),
    )

    def put(up: float, size: Point, paint: Paint, right: float = 0, nearer: float = 0) -> None:
        at = shifted(raised(foot, up), right, 0, nearer)
        batch.add(scenery.BOX, place(at, size, -45), paint)

    bottom, height = _SCREEN_HEIGHT - 0.63 * _UPRIGHT, 1.26 * _UPRIGHT
    batch.add(scenery.CORNICE, place(raised(foot, -0.02), (1.16, 1.16, 0.12)), gilt)
    put(0.1, (0.3, 0.5, bottom - 0.1), stone)
    put(bottom, (0.08, 2.72, height), Paint(mix(palette.wall, INK, 0.5)))
    for up in (bottom - 0.07, bottom + height):
        put(up, (0.12, 2.84, 0.07), gilt)
    return batch.build()


def draw_pedestal(moment: Moment, lettering: Lettering, rune: WorldRune, foot: Point) -> None:
    viewing = moment.state.viewing
    is_near = moment.scene.flight.candidate == rune.id
    at = shifted(raised(foot, _SCREEN_HEIGHT), 0, 1.1, 1)
    if viewing is None or viewing.pedestal == rune.id:
        mood = "candidate" if is_near and not viewing else "idle"
        draw_medallion(moment, lettering.word(rune.thing.word), at, 0.42, mood)  # type: ignore[arg-type]
    floor = raised(foot, -0.8)
    moment.effects.flat(sigils.ROSETTE, floor, 1.9, Pen(moment.palette.accent, 0.7, 0.012))
    if is_near:
        moment.effects.flat(sigils.DOT, floor, 2.4, glow(GOLD, 0.35))
