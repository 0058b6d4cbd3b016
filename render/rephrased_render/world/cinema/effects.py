"""Sparks, dust, rings and the like. A particle's place follows from its number and the time."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rephrased_render.world import sigils
from rephrased_render.world.cinema.places import Places
from rephrased_render.world.cinema.timing import EASINGS, ramp
from rephrased_render.world.figures.medallions import Lettering
from rephrased_render.world.moment import Moment
from rephrased_render.world.noise import chance
from rephrased_render.world.palette import GOLD, INK, RUNE, Colour, rgb
from rephrased_render.world.projection import Point, mix, raised, shifted
from rephrased_render.world.sprites import Brush, glow
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.content.schema.timelines import Effect, EffectKind

_FADE_TICKS = 24
_LIFE_SECONDS = 1.4
"""Of one particle in a stream."""
_PILLAR_METRES = 40
_MOST_SPRITES = 4000
"""In one frame. Effects past this are left out, so that no timeline can stall the game."""


class Burst(NamedTuple):
    """One effect at one place, at this instant."""

    cue: Effect
    at: Point
    radius: float
    colour: Colour
    age: float
    """In ticks."""
    seed: int
    is_still: bool
    """With reduced motion an effect stands where it would be halfway, and only fades."""
    lettering: Lettering

    @property
    def spread(self) -> float:
        return EASINGS[self.cue.ease](0.5 if self.is_still else self.age / self.cue.length)

    @property
    def dying(self) -> float:
        """The opacity of what is at its strongest when it starts."""
        return 1 - self.age / self.cue.length

    @property
    def lasting(self) -> float:
        """The opacity of what comes, stays and goes."""
        return ramp(
            min(self.age, self.cue.length - self.age), min(_FADE_TICKS, self.cue.length / 2)
        )

    @property
    def seconds(self) -> float:
        return 0 if self.is_still else self.age / TICKS_PER_SECOND

    def particles(self) -> Iterator[tuple[float, float, float]]:
        """Yield for each a direction in radians, and two chances from 0 to 1."""
        for index in range(self.cue.count):
            yield index * 2.4 + self.seed, chance(self.seed, index), chance(self.seed, index, 1)


def draw_effects(moment: Moment, lettering: Lettering, places: Places) -> None:
    options = moment.options
    for number, cue in enumerate(places.show.timeline.effects):
        natural = moment.palette.floor if cue.kind == "dust" else GOLD
        colour, radius = natural if cue.colour is None else rgb(cue.colour), cue.radius / 1000
        for part, at, age in places.under_way(cue):
            if len(moment.effects.sigils) + len(moment.overlay.sigils) > _MOST_SPRITES:
                return
            seed = 1000 * number + part
            burst = Burst(cue, at, radius, colour, age, seed, options.reduced_motion, lettering)
            _KINDS[cue.kind](moment, burst)


def _around(at: Point, turn: float, reach: float, up: float) -> Point:
    return at[0] + reach * math.cos(turn), at[1] + reach * math.sin(turn), at[2] + up


def _speck(moment: Moment, at: Point, size: float, colour: Colour, opacity: float) -> None:
    moment.effects.dot(at, 2.2 * size + 0.01, glow(colour, 0.6 * opacity))
    moment.effects.upright(sigils.SPARK, at, size + 0.01, Brush(mix(colour, RUNE, 0.7), opacity, 0))


def _sparks(moment: Moment, burst: Burst) -> None:
    middle, spread = shifted(burst.at, 0, 0, burst.radius), burst.spread
    fall = 0 if burst.is_still else 0.35 * burst.radius * (1 - burst.dying) ** 2
    for turn, far, large in burst.particles():
        reach = burst.radius * spread * (0.35 + 0.65 * far)
        at = shifted(middle, reach * math.cos(turn), reach * math.sin(turn) - fall)
        _speck(moment, at, (0.1 + 0.2 * large) * burst.dying, burst.colour, min(1, 3 * burst.dying))


def _dust(moment: Moment, burst: Burst) -> None:
    spread, opacity = burst.spread, 0.55 * burst.dying * ramp(burst.age, 4)
    for turn, far, large in burst.particles():
        size = burst.radius * (0.12 + 0.16 * large) * (0.5 + spread)
        reach, up = burst.radius * spread * (0.4 + 0.6 * far), size * (0.3 + spread * large)
        at = shifted(_around(burst.at, turn, reach, up), 0, 0, size)
        moment.effects.dot(at, size, Brush(burst.colour, opacity, 0.35, 0.6))


def _ring_brushes(burst: Burst, radius: float) -> tuple[Brush, Brush]:
    width = min(0.1, 0.07 * burst.dying / radius)
    return (
        Brush(burst.colour, 0.6 * burst.dying, width, min(0.16, 0.5 / radius), 0.8),
        Brush(mix(burst.colour, RUNE, 0.6), burst.dying, width),
    )


def _ring(moment: Moment, burst: Burst) -> None:
    radius = burst.radius * burst.spread / sigils.FILL + 0.01
    for brush in _ring_brushes(burst, radius):
        moment.effects.flat(sigils.RING, burst.at, radius, brush)


def _halo(moment: Moment, burst: Burst) -> None:
    radius = burst.radius * burst.spread / sigils.FILL + 0.01
    for brush in _ring_brushes(burst, radius):
        moment.effects.upright(sigils.RING, shifted(burst.at, 0, 0, burst.radius), radius, brush)


def _motes(moment: Moment, burst: Burst) -> None:
    for turn, far, phase in burst.particles():
        life = (burst.seconds / (2 * _LIFE_SECONDS) + phase) % 1
        at = _around(burst.at, turn + 0.4 * life, burst.radius * far**0.5, burst.radius * life)
        twinkle = math.sin(life * math.pi)
        _speck(moment, at, 0.14 * twinkle, burst.colour, burst.lasting * twinkle)


def _gather(moment: Moment, burst: Burst) -> None:
    middle = shifted(burst.at, 0, 0, burst.radius)
    for turn, far, phase in burst.particles():
        life = (burst.seconds / _LIFE_SECONDS + phase) % 1
        reach, angle = burst.radius * (0.6 + 0.4 * far) * (1 - life**2), turn + 1.3 * life**2
        at = shifted(middle, reach * math.cos(angle), reach * math.sin(angle))
        _speck(moment, at, 0.06 + 0.1 * life, burst.colour, burst.lasting * min(1, 2 * life))


def _rays(moment: Moment, burst: Burst) -> None:
    middle, opacity = shifted(burst.at, 0, 0, burst.radius), 0.5 * burst.lasting * moment.flash
    for index, (_, far, wide) in enumerate(burst.particles()):
        turn = math.tau * index / burst.cue.count + 0.12 * burst.seconds
        reach = burst.radius * (0.3 + 0.7 * burst.spread) * (0.6 + 0.4 * far) / 2
        sine, cosine, width = math.sin(turn), math.cos(turn), reach * (0.04 + 0.07 * wide)
        moment.effects.card(
            sigils.DOT,
            shifted(middle, reach * cosine, reach * sine),
            shifted((0, 0, 0), reach * cosine, reach * sine),
            shifted((0, 0, 0), -width * sine, width * cosine),
            Brush(burst.colour, opacity, 0.1, 0.85, 0.8),
        )


def _pillar(moment: Moment, burst: Burst) -> None:
    top, width = raised(burst.at, _PILLAR_METRES), burst.radius * burst.lasting + 0.01
    opacity = burst.lasting * max(moment.flash, 0.4)
    for share, colour in ((1, burst.colour), (0.3, mix(burst.colour, RUNE, 0.8))):
        moment.effects.streak(burst.at, top, width * share, Brush(colour, opacity, 0, 0.95, 0.7))
    moment.effects.dot(burst.at, 1.2 * width, glow(burst.colour, opacity))


def _glyph(moment: Moment, burst: Burst) -> None:
    glyph, radius = burst.lettering.word(burst.cue.word), burst.radius * (0.8 + 0.2 * burst.spread)
    for brush in (
        Brush(INK, 0.5 * burst.lasting, 0.05),
        Brush(burst.colour, 0.6 * burst.lasting, 0.02, 0.16, 0.8),
        Brush(mix(burst.colour, RUNE, 0.7), burst.lasting, 0.03),
    ):
        moment.overlay.upright(glyph, burst.at, radius, brush)


_KINDS: dict[EffectKind, Callable[[Moment, Burst], None]] = {
    "sparks": _sparks,
    "dust": _dust,
    "ring": _ring,
    "halo": _halo,
    "motes": _motes,
    "gather": _gather,
    "rays": _rays,
    "pillar": _pillar,
    "glyph": _glyph,
}
