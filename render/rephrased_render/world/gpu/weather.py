"""What drifts in a theme's air and on its water. The card works out where each speck is."""

import enum
import math
from typing import NamedTuple

import moderngl

from rephrased_render.world.gpu.cards import Cards
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import Colour
from rephrased_sim.content.schema.themes import Weather

_FIELD = (36, 22)
"""The metres of the picture after which the specks repeat."""
_PALE: Colour = (0.86, 0.91, 0.95)


class Shape(enum.IntEnum):
    """In the order in which weather.frag draws them."""

    OVAL = 0
    GLOW = 1
    RING = 2
    BIRD = 3
    CREST = 4


class Specks(NamedTuple):
    many: int
    shape: Shape
    half_size: tuple[float, float]
    opacity: float
    velocity: tuple[float, float] = (0, 0)
    wander: float = 0
    tilt: float = 0
    spin: float = 0
    pulse: float = 0
    """How often in a second each comes and goes."""
    colour: Colour | None = _PALE
    """With none, it is the theme's blossom."""
    is_on_water: bool = False
    can_rest: bool = False
    """Whether it still looks right standing still. If not, reduced motion leaves it out."""


_SPECKS: dict[Weather, Specks] = {
    "petals": Specks(110, Shape.OVAL, (0.1, 0.05), 0.9, (0.7, -0.5), 0.4, spin=1.5, colour=None),
    "spray": Specks(70, Shape.OVAL, (0.16, 0.016), 0.5, (4.5, 0.5), 0.3, tilt=0.1, pulse=0.5),
    "gulls": Specks(8, Shape.BIRD, (0.36, 0.2), 0.95, (1.3, 0.1), 0.9),
    "waves": Specks(
        170, Shape.CREST, (0.55, 0.09), 0.5, (0.2, 0), pulse=0.16, is_on_water=True, can_rest=True
    ),
    "rain": Specks(420, Shape.OVAL, (0.015, 0.36), 0.33, (-2.2, -12), tilt=-0.18),
    "ripples": Specks(170, Shape.RING, (0.42, 0.24), 0.35, pulse=0.6, is_on_water=True),
    "fireflies": Specks(
        70, Shape.GLOW, (0.15, 0.15), 0.85, (0.05, 0.04), 0.9, pulse=0.2, colour=(0.72, 0.92, 0.36)
    ),
    "dust": Specks(200, Shape.OVAL, (0.028, 0.028), 0.5, (0.06, -0.1), 0.35, pulse=0.12),
    "shafts": Specks(4, Shape.GLOW, (1.1, 9), 0.13, tilt=0.42, pulse=0.02, can_rest=True),
    "snow": Specks(380, Shape.OVAL, (0.048, 0.048), 0.8, (-0.9, -1.3), 0.3),
}


def draw_weather(context: moderngl.Context, cards: Cards, moment: Moment) -> None:
    lens, options = moment.lens, moment.options
    # Seen from far off, the field doubles until it fills the picture.
    overflow = max(2 * lens.half_width / _FIELD[0], 2 * lens.half_height / _FIELD[1], 1)
    scale = 2 ** math.ceil(math.log2(overflow))
    for specks in (_SPECKS[name] for name in dict.fromkeys(moment.scheme.theme.weather)):
        if (options.reduced_motion and not specks.can_rest) or (
            specks.is_on_water and not moment.scheme.is_flooded
        ):
            continue
        (context.enable if specks.is_on_water else context.disable)(moderngl.DEPTH_TEST)
        cards.draw(
            "weather",
            "weather",
            specks.many,
            field=(_FIELD[0] * scale, _FIELD[1] * scale),
            shape=specks.shape,
            half_size=specks.half_size,
            velocity=specks.velocity,
            motion=(specks.wander, specks.tilt, specks.spin, specks.pulse),
            tint=(*(specks.colour or moment.palette.blossom), specks.opacity),
            twinkle=moment.flash,
            on_water=specks.is_on_water,
        )
    context.enable(moderngl.DEPTH_TEST)
