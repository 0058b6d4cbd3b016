"""Short effects that several kinds of thing share."""

import math

from rephrased_render.world import sigils
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import GOLD, INK, RUNE, Colour
from rephrased_render.world.projection import Point, shifted
from rephrased_render.world.sigils import Sigil
from rephrased_render.world.sprites import Brush, fill, glow


def burst(moment: Moment, foot: Point, middle: Point, radius: float, progress: float) -> None:
    """Yes: a flash, a ring that spreads over the floor, and sparks that rise."""
    spread, fade = 1 - (1 - progress) ** 3, 1 - progress
    middle = shifted(middle, 0, 0, radius)
    moment.effects.dot(middle, radius * 1.3, glow(GOLD, 0.8 * fade * fade * moment.flash))
    moment.effects.flat(sigils.RING, foot, radius * (0.5 + spread), Brush(RUNE, fade, 0.03 * fade))
    if moment.options.reduced_motion:
        spread = 1
    for index in range(9):
        turn, reach = index * 2.4, radius * spread * (0.55 + index % 3 * 0.2)
        at = shifted(middle, reach * math.cos(turn), reach * math.sin(turn) * 0.7 + spread * 0.5)
        moment.effects.upright(sigils.SPARK, at, 0.3 * fade + 0.02, Brush(RUNE, 1, 0))


def shrug(moment: Moment, middle: Point, radius: float, progress: float, colour: Colour) -> None:
    """No: a cross, and the orb's light falling off in drops."""
    fade, middle = min(1, 3 * (1 - progress)), shifted(middle, 0, 0, radius + 0.5)
    if not moment.options.reduced_motion:
        for index in range(8):
            right = radius * (index / 3.5 - 1) * (0.4 + 1.1 * progress)
            up = (2.2 + index % 3 * 0.5) * progress - 3.6 * progress * progress
            moment.effects.dot(shifted(middle, right, up), 0.075, fill(colour, fade))
    at = shifted(middle, moment.shake(progress))
    moment.signs.upright(sigils.CROSS, at, 0.46, Brush(INK, fade, 0.19))
    moment.signs.upright(sigils.CROSS, at, 0.46, Brush(colour, fade, 0.11))


def badge(moment: Moment, at: Point, sigil: Sigil, colour: Colour) -> None:
    at = shifted(at, 0, 0.04 * math.sin(moment.time * 1.3), 0.6)
    moment.signs.dot(at, 0.33, fill(INK, 0.85))
    moment.signs.upright(sigil, at, 0.33, Brush(colour, 0.9, 0.06))
