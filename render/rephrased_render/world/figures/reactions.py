"""The time that a thing has left before it changes, and the verb that a reaction says to it."""

import math

from rephrased_render.world import sigils
from rephrased_render.world.figures.devices import DeviceFigure
from rephrased_render.world.figures.medallions import Lettering
from rephrased_render.world.moment import Moment, eased
from rephrased_render.world.palette import INK, WHITE, Colour
from rephrased_render.world.projection import Point, mix, raised, shifted
from rephrased_render.world.sprites import Brush, fill
from rephrased_sim.engine.things.receiver import Receiver

_SAYING_SECONDS = 1.1
_HIGHEST = 3.2
_BESIDE = 1.55


def draw_timer(
    moment: Moment, receiver: Receiver, figure: DeviceFigure, ticks_left: int, whole: int
) -> None:
    """Draw an hourglass, in a ring that runs down clockwise to the top."""
    at, signs, colour = _above(figure), moment.signs, _pale_accent(moment)
    if receiver.thing.drawn != "on" or any(part.walkable for part in receiver.shape.device.parts):
        # Overhead is where a ward's shields hang, and where Sol would stand.
        at = shifted(at, _BESIDE)
    elif (progress := moment.progress("told", receiver.id, _SAYING_SECONDS)) is not None:
        aside = 1 if moment.options.reduced_motion else eased(6 * (1 - progress))
        at = shifted(at, 1.1 * aside)
    share = min(1, (ticks_left + 1 - moment.fraction) / whole)
    signs.dot(at, 0.54, fill(INK, 0.92))
    signs.upright(sigils.RING, at, 0.48, Brush(colour, 0.45, 0.02))
    signs.upright(sigils.HOURGLASS, at, 0.27, Brush(colour, 1, 0.02))
    # Any arc is two of the longest one that fits in it, one from each end.
    degrees = max(360 * share, min(sigils.ARCS))
    longest = max(length for length in sigils.ARCS if length <= degrees)
    for start in (0, degrees - longest):
        brush = Brush(colour, 1, 0.12)
        signs.upright(sigils.ARCS[longest], at, 0.48, brush, math.radians(90 + start))


def draw_saying(moment: Moment, lettering: Lettering, id: str, figure: DeviceFigure) -> None:
    """Draw a tablet with the verb, and a square that closes in where an orb would spread."""
    progress = moment.progress("told", id, _SAYING_SECONDS)
    if progress is None:
        return
    verb, speaker = moment.cues.sayings[id]
    arrival = 1 if moment.options.reduced_motion else eased(3 * progress)
    fade, colour = min(1, 4 * (1 - progress)), _pale_accent(moment)
    radius = (min(figure.reach, 2) + 0.3) * (2 - arrival) / sigils.FILL
    for tone, weight in ((INK, 0.075), (moment.palette.accent, 0.045)):
        moment.effects.flat(sigils.SQUARE, figure.foot, radius, Brush(tone, fade, weight / radius))
    at = _above(figure)
    if speaker:
        # It comes over from the neighbour that says it.
        at = raised(mix(raised(speaker, 1), at, arrival), math.sin(math.pi * arrival) * 0.6)
    size = 0.52 * (0.6 + 0.4 * arrival)
    moment.signs.upright(sigils.TABLET, at, size, Brush(colour, fade, 0.13))
    moment.signs.upright(sigils.TABLET, at, size, Brush(INK, fade, 0.04))
    moment.signs.upright(lettering.word(verb), at, size * 0.9, Brush(colour, fade, 0.04))


def _above(figure: DeviceFigure) -> Point:
    return shifted(raised(figure.foot, min(figure.height, _HIGHEST) + 0.7), 0, 0, 1.5)


def _pale_accent(moment: Moment) -> Colour:
    return mix(moment.palette.accent, WHITE, 0.6)
