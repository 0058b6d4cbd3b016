"""Where the things that matter are in a picture, so that a card can keep off them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rephrased_render.world.figures.cast import Cast
from rephrased_render.world.figures.markers import STAR_HEIGHT
from rephrased_render.world.projection import Lens, Point, metres, raised

_SOL_WORTH, _SLAB_WORTH = 100, 0.2


class Landmark(NamedTuple):
    """A square in the picture, by its middle and half of its side."""

    x: float
    y: float
    half: float
    worth: float = 1


def landmarks(cast: Cast, lens: Lens, sol: Point) -> Iterator[Landmark]:
    """Lengths are pixels."""

    def at(middle: Point, half: float, worth: float = 1) -> Landmark:
        return Landmark(*lens.project(middle), half / lens.pixel, worth)

    yield at(raised(sol, 0.8), 0.8, _SOL_WORTH)
    yield from (at(glyph.middle, glyph.radius) for glyph in cast.medallions.values())
    for device in cast.devices.values():
        yield at(raised(device.foot, device.height / 2), max(device.reach, device.height * 0.4))
    yield from (at(raised(metres(way.home), STAR_HEIGHT / 2), 0.9) for way in cast.exits())
    yield from (at(metres(plate.home), 0.5) for plate in cast.mechanisms.plates)
    yield from (at(raised(slab.foot, 1), 0.8, _SLAB_WORTH) for slab in cast.slabs.values())


def worth_behind(
    marks: Iterable[Landmark], left: float, top: float, width: float, height: float
) -> float:
    """Return how much a rectangle hides. Half of a thing counts half."""

    def share(middle: float, half: float, start: float, length: float) -> float:
        return max(0, min(middle + half, start + length) - max(middle - half, start)) / (2 * half)

    return sum(
        worth * share(x, half, left, width) * share(y, half, top, height)
        for x, y, half, worth in marks
        if half
    )
