"""How far a cue has got. Times are ticks from the start of the performance, with a fraction."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from rephrased_render.world.moment import eased
from rephrased_render.world.options import Options
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.content.schema.timelines import Caption, Cue, Ease, Glow, Shake, Sound

AnyCue = TypeVar("AnyCue", bound=Cue)

_OVERSHOOT = 1.7


def _bounce(share: float) -> float:
    """Fall, and land three times."""
    return 1 - abs(math.cos(2.5 * math.pi * math.pow(share, 1.5))) * math.pow(1 - share, 1.5)


EASINGS: dict[Ease, Callable[[float], float]] = {
    "linear": lambda share: share,
    "smooth": eased,
    "in": lambda share: share**3,
    "out": lambda share: 1 - (1 - share) ** 3,
    "back": lambda share: 1 + (share - 1) ** 2 * ((_OVERSHOOT + 1) * (share - 1) + _OVERSHOOT),
    "bounce": _bounce,
}


def ramp(ticks: float, length: float) -> float:
    """Return a share from 0 to 1. What takes no time is done as soon as it starts."""
    return min(1, max(0, ticks / length)) if length else float(ticks >= 0)


def begun(cues: Iterable[AnyCue], now: float, shortest: int = 0) -> Iterator[tuple[AnyCue, float]]:
    """Yield the cues that hold what they reach, each with its eased share, the earliest first."""
    for cue in sorted((cue for cue in cues if cue.start <= now), key=lambda cue: cue.start):
        yield cue, EASINGS[cue.ease](ramp(now - cue.start, max(cue.length, shortest)))


def lights_begun(
    cues: Iterable[AnyCue], now: float, options: Options
) -> Iterator[tuple[AnyCue, float]]:
    """With reduced flash, no change to the light of the whole picture is sudden."""
    return begun(cues, now, TICKS_PER_SECOND if options.reduced_flash else 0)


def presence(cue: Caption | Glow | Shake | Sound, age: float) -> float:
    """Return the strength, from 0 to 1, of a cue that fades in and out."""
    if not 0 <= age < cue.length:
        return 0
    fade_out = max(0, cue.length - cue.fade_in) if cue.fade_out is None else cue.fade_out
    share = min(ramp(age, cue.fade_in), ramp(cue.length - age, fade_out))
    return min(1, EASINGS[cue.ease](share))
