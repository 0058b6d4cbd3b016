"""Where each glyph floats: over its rune, but clear of Sol and of its neighbours.

It never strays so far that it could be taken for another rune's. Lengths are metres on the screen.
"""

import math
from collections.abc import Iterable, Mapping

from rephrased_render.world.figures.medallions import Medallion
from rephrased_render.world.moment import Moment, eased
from rephrased_render.world.projection import Point, on_screen, raised, shifted
from rephrased_sim.engine.things.rune import WorldRune

GLYPH_RADIUS = 0.66
_MOST_NEIGHBOURS = 8
_SOL_HEIGHT = 1.35
_HIGHEST_LIFT = 1.45
"""It is enough to clear Sol anywhere within a rune's usual reach."""
_SHARE_OF_THE_WAY = 0.6
"""How far a glyph may rise towards the line half way between its home and another's."""


def glyph_home(rune: WorldRune, foot: Point) -> Point:
    return raised(foot, 1.55 if rune.thing.portable else 2.05 if rune.receiver else 1.9)


def place_medallions(
    moment: Moment, feet: Mapping[WorldRune, Point], sol: Point
) -> dict[str, Medallion]:
    homes = {
        rune.id: glyph_home(rune, foot)
        for rune, foot in feet.items()
        if rune.form != "shadow" or rune.id not in moment.scene.activity.asleep
    }
    medallions = {}
    for id, home in homes.items():
        swell = _swell(moment, id)
        radius = GLYPH_RADIUS * (1 + 0.2 * swell)
        lift = _lift_over(sol, home, radius, homes.values())
        medallions[id] = Medallion(shifted(home, 0, max(0.15 * swell, lift), 0.7), radius)
    for id, nudge in _nudges_apart(medallions).items():
        middle, radius = shifted(medallions[id].middle, nudge), medallions[id].radius
        medallions[id] = Medallion(middle, radius, _cover_of(sol, middle, radius))
    return medallions


def _swell(moment: Moment, rune: str) -> float:
    if moment.scene.activity.candidate == rune:
        progress = moment.progress("near", rune, 0.15)
        return 1 if progress is None else eased(progress)
    progress = moment.progress("left", rune, 0.25)
    return 0 if progress is None else 1 - eased(progress)


def _lift_over(sol: Point, home: Point, radius: float, homes: Iterable[Point]) -> float:
    """Return how far a glyph rises so as not to cover Sol. It sinks back as Sol walks on behind."""
    right, up = _seen_from(home, sol)
    needed = up + _SOL_HEIGHT + radius
    share = eased((radius + 0.85 - abs(right)) / 0.6) * eased((_HIGHEST_LIFT + 1.2 - needed) / 0.9)
    if needed <= 0 or not share:
        return 0
    others = (_seen_from(home, other) for other in homes)
    limits = (_SHARE_OF_THE_WAY * (x * x + y * y) / (2 * y) for x, y in others if y > 0)
    return min(needed, _HIGHEST_LIFT, *limits) * share


def _nudges_apart(medallions: Mapping[str, Medallion]) -> dict[str, float]:
    """Return how far to the right each has to move, so that none overlaps another."""
    spots = sorted(
        (*on_screen(medallion.middle), medallion.radius, id) for id, medallion in medallions.items()
    )
    nudges = dict.fromkeys(medallions, 0.0)
    for index, (x, y, radius, id) in enumerate(spots):
        for other_x, other_y, other_radius, other in spots[index + 1 : index + _MOST_NEIGHBOURS]:
            apart = (radius + other_radius) ** 2 - (other_y - y) ** 2
            if apart > (other_x - x) ** 2:
                push = (math.sqrt(apart) - (other_x - x)) / 2
                nudges[id] -= push
                nudges[other] += push
    return nudges


def _cover_of(sol: Point, middle: Point, radius: float) -> float:
    """Return how much a glyph covers Sol, from 0 to 1."""
    right, up = _seen_from(middle, sol)
    nearest_up = min(max(0, up), up + _SOL_HEIGHT)
    return eased((radius - math.hypot(right, nearest_up)) / 0.35)


def _seen_from(origin: Point, point: Point) -> tuple[float, float]:
    return on_screen((point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]))
