"""Lays any campaign on the mountain. Places are shares of the picture, from its top left."""

import math
from typing import NamedTuple

from rephrased_render.glyphs import Point
from rephrased_sim.content.campaign.outline import Campaign, Room

MIDDLE, PEAK, FOOT = 0.55, 0.15, 0.93
_MOST_ON_A_LEG = 7


class Stop(NamedTuple):
    room: Room
    at: Point
    comes_from: Point
    """The stop before it. An optional room is a spur, so the trail does not go on from it."""


def half_width(height: float) -> float:
    """Return how far the mountain reaches to each side, that far down the picture."""
    return 0.075 + 0.5 * math.pow(max(0, (height - PEAK) / (FOOT - PEAK)), 0.95)


def band(index: int, count: int) -> tuple[float, float]:
    """Return the bottom and the top of a chapter's part of the mountain."""
    tall = (FOOT - PEAK) / count
    return FOOT - index * tall, FOOT - (index + 1) * tall


def lay_trail(campaign: Campaign) -> list[Stop]:
    stops, last, way = list[Stop](), (MIDDLE - 0.3, FOOT), 1
    for index, rooms in enumerate(campaign.chapters.values()):
        bottom, top = band(index, len(campaign.chapters))
        steps = _steps(rooms)
        legs = min(len(steps), max(2, math.ceil(len(steps) / _MOST_ON_A_LEG)))
        tall, fork = (bottom - top) / legs, last
        for leg in range(legs):
            on_leg = steps[len(steps) * leg // legs : len(steps) * (leg + 1) // legs]
            for place, (first, *asides) in enumerate(on_leg):
                along = (place + 0.5) / len(on_leg)
                y = bottom - tall * (leg + 0.1 + 0.5 * along)
                reach = min(0.29, half_width(y) * 0.8)
                at = MIDDLE + way * reach * (2 * along - 1), y
                stops.append(Stop(first, at, last))
                last = spur = at
                for aside in asides:
                    further = spur[0] - way * reach / len(on_leg) / len(asides), y - tall * 0.36
                    stops.append(Stop(aside, further, spur))
                    spur = further
            way = -way
        if rooms[0].chapter.optional:
            last = fork
    return stops


def _steps(rooms: list[Room]) -> list[list[Room]]:
    """Return each room of the way, with the optional ones that branch from it."""
    steps: list[list[Room]] = []
    for room in rooms:
        if steps and room.is_optional and not room.chapter.optional:
            steps[-1].append(room)
        else:
            steps.append([room])
    return steps
