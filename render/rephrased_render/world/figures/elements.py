"""What a material gives off, on whatever part of whatever device it is."""

import math
from collections.abc import Callable

from rephrased_render.world import sigils
from rephrased_render.world.figures.posing import PosedPart
from rephrased_render.world.moment import Moment
from rephrased_render.world.noise import chance
from rephrased_render.world.palette import FIRE, GOLD, INK, RUNE, WHITE
from rephrased_render.world.projection import Point, mix, raised, shifted
from rephrased_render.world.sprites import Brush, fill, glow
from rephrased_sim.content.schema.themes import Effect

_MOST_FLAMES = 60


def _flame(moment: Moment, piece: PosedPart, foot: Point) -> None:
    area = piece.length(0) * piece.length(1)
    if area > 0.8:
        _blaze(moment, piece, min(_MOST_FLAMES, round(area * 3.5)))
        return
    middle, size = piece.point(0, 0, 0.5), piece.length(2)
    flicker = 1 + 0.06 * moment.flash * math.sin(moment.time * 9)
    moment.effects.flat(sigils.DOT, foot, 6 * size, glow(GOLD, 0.5))
    moment.effects.dot(shifted(middle, 0, 0, 1), 4 * size * flicker, glow(GOLD, 0.75))
    moment.effects.upright(
        sigils.SPARK, shifted(middle, 0, 0, 1), size * flicker, Brush(RUNE, 0.9, 0)
    )


def _blaze(moment: Moment, piece: PosedPart, count: int) -> None:
    vigour = min(1, piece.length(2) * 3.5)
    moment.effects.flat(
        sigils.DOT, piece.point(0, 0, 0.1), piece.length(0), glow(FIRE, 0.7 * vigour)
    )
    # From the back to the front, so that nearer flames cover those behind.
    spots = sorted(
        ((chance(1, flame) - 0.5, chance(2, flame) - 0.5) for flame in range(count)),
        key=lambda spot: spot[0] - spot[1],
    )
    for index, (x, y) in enumerate(spots):
        root, life = piece.point(0.86 * x, 0.86 * y, 0), (moment.time * 1.3 + index * 0.37) % 1
        size = vigour * (0.42 + 0.3 * math.sin(life * math.pi)) + 0.01
        lean = 0.16 * math.sin(moment.time * 5 + index)
        for colour, share in ((FIRE, 1), (GOLD, 0.58)):
            at = shifted(root, 0, size * share * 0.75, 0.7)
            moment.effects.upright(sigils.FLAME, at, size * share, Brush(colour, 0.95, 0), lean)
        if index % 2:
            _smoke(moment, raised(root, 0.9), life, vigour)


def _smoke(moment: Moment, root: Point, life: float, size: float) -> None:
    at = shifted(raised(root, 1.3 * life), 0.5 * life * life, 0, 0.5)
    brush = fill(mix(INK, moment.palette.haze, 0.4), 0.5 * math.sin(life * math.pi))
    moment.effects.dot(at, size * (0.1 + 0.22 * life) + 0.01, brush)


def _ember(moment: Moment, piece: PosedPart, _: Point) -> None:
    middle = piece.point(0, 0, 0.5)
    moment.effects.dot(
        shifted(middle, 0, 0, 0.6), 0.7, glow(FIRE, 0.55 + 0.15 * math.sin(moment.time * 3))
    )
    for index in range(3):
        _smoke(moment, raised(middle, 0.4), (moment.time * 0.4 + index / 3 + 0.15) % 1, 0.7)


def _frost(moment: Moment, piece: PosedPart, _: Point) -> None:
    for index in range(2):
        round_, life = divmod(moment.time * 0.6 + index / 2 + 0.25, 1)
        x, y, z = (chance(axis, int(round_), index) for axis in range(3))
        at = shifted(piece.point(x - 0.5, y - 0.5, 0.4 + 0.6 * z), 0, 0, 1.5)
        moment.effects.upright(
            sigils.SPARK, at, 0.2 * math.sin(life * math.pi) + 0.01, Brush(WHITE, 0.9, 0)
        )


EFFECTS: dict[Effect, Callable[[Moment, PosedPart, Point], None]] = {
    "flame": _flame,
    "smoke": _ember,
    "sparkle": _frost,
}


def give_off(moment: Moment, piece: PosedPart, foot: Point) -> None:
    if piece.effect:
        EFFECTS[piece.effect](moment, piece, foot)
