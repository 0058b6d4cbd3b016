"""The orb, beams, and motes in the air."""

import itertools
import math
from typing import NamedTuple

from rephrased_render.world import sigils
from rephrased_render.world.cues import SOL
from rephrased_render.world.moment import Moment
from rephrased_render.world.noise import chance
from rephrased_render.world.palette import FIRE, GOLD, RUNE
from rephrased_render.world.projection import Point, metres, mix, shifted
from rephrased_render.world.sprites import Brush, fill, glow

_MOTE_CELL = 5
_UNSAYING_SECONDS = 0.5


class Spheres(NamedTuple):
    """The orb and its mirror images."""

    centres: tuple[Point, ...] = ()
    radius: float = 0
    strength: float = 0


def orb_spheres(moment: Moment) -> Spheres:
    orb, clock = moment.scene.activity.orb, moment.scene.clock
    if orb:
        before, now = max(0, orb.radius(clock - 1)), orb.radius(clock)
        radius, strength = before + (now - before) * moment.fraction, 1.0
    elif (orb := moment.cues.last_orb) and (
        fade := moment.progress("faded", SOL, 0.35)
    ) is not None:
        radius, strength = orb.range, (1 - fade) ** 2
    elif (share := moment.progress("unsaid", SOL, _UNSAYING_SECONDS)) is not None:
        return _unsaying(moment, share)
    else:
        return Spheres()
    if moment.options.reduced_flash:
        strength *= 0.6
    return Spheres(tuple(map(metres, orb.centres)), radius / 1000, strength)


def _unsaying(moment: Moment, share: float) -> Spheres:
    """An orb runs backward into Sol."""
    if moment.options.reduced_motion:
        return Spheres()
    radius = moment.scene.stage.tuning.drawn_range / 1000 * (1 - share**2)
    strength = 0.6 if moment.options.reduced_flash else 1
    return Spheres((metres(moment.scene.player.position),), radius, strength)


def draw_beams(moment: Moment) -> None:
    effects = moment.effects
    for beam in moment.scene.activity.beams.values():
        points = [metres(point) for point in beam.points]
        for start, end in itertools.pairwise(points):
            effects.streak(start, end, 0.42, glow(GOLD, 0.45))
            effects.streak(start, end, 0.12, Brush(FIRE, 0.85, 0.8))
            effects.streak(start, end, 0.12, Brush(RUNE, 1, 0.42))
            count = min(24, math.ceil(math.dist(start, end) / 2))
            for index in range(count):
                at = mix(start, end, (index + moment.time * 1.5 % 1) / count)
                effects.upright(sigils.SPARK, at, 0.2, Brush(RUNE, 0.9, 0))
        for point in points[1:]:
            at = shifted(point, 0, 0, 0.5)
            effects.dot(at, 0.7, glow(GOLD, 0.8))
            effects.upright(sigils.SPARK, at, 0.42, Brush(RUNE, 1, 0), moment.time)


def draw_motes(moment: Moment) -> None:
    """One mote drifts in each cell of the ground near the camera."""
    if moment.options.reduced_motion or moment.palette.is_plain or moment.state.viewing:
        return
    x, y, z = moment.lens.centre
    columns, rows = (
        range(round(coordinate / _MOTE_CELL) - 2, round(coordinate / _MOTE_CELL) + 3)
        for coordinate in (x, y)
    )
    colour = mix(moment.palette.blossom, RUNE, 0.6)
    for column, row in itertools.product(columns, rows):
        luck = chance(9, column, row)
        life = (moment.time * 0.09 + luck) % 1
        east, north = (column + life - 0.5) * _MOTE_CELL, (row + luck * 7 % 1 - 0.5) * _MOTE_CELL
        up = z + 1.5 - 2 * life + 0.2 * math.sin(moment.time + luck * 40)
        edge = max(0, 1 - max(abs(east - x), abs(north - y)) / (2 * _MOTE_CELL))
        moment.effects.dot(
            (east, north, up), 0.04, fill(colour, min(1, 3 * edge) * math.sin(life * math.pi))
        )
