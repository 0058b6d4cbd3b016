"""When an orb reaches each receiver that stands still: worked out once, at launch."""

import bisect
from collections.abc import Sequence

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.records import Arrival, Orb
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.things.actors import Receiver

# Loading numpy takes longer than a short scenario does, and it only gains on a crowd.
_CROWD = 12


def arrival_by(orb: Orb, receiver: Receiver, position: Vector, clock: int) -> Arrival | None:
    """Return when the orb first holds a receiver at that position, if that is by `clock`."""
    distance = min(distance_squared(position, centre) for centre in orb.centres)

    def is_reached(at: int) -> bool:
        return distance <= (orb.radius(at) + receiver.radius) ** 2

    if not is_reached(clock):
        return None
    first = bisect.bisect_left(range(clock), True, orb.start + 1, key=is_reached)
    return Arrival(first, distance, receiver.order, receiver.id)


def arrivals(orb: Orb, receivers: Sequence[Receiver], positions: Sequence[Vector]) -> list[Arrival]:
    """Return, in order of contact, the arrivals at those that the orb reaches."""
    if len(receivers) < _CROWD:
        found = (arrival_by(orb, *it, orb.end) for it in zip(receivers, positions, strict=True))
        return sorted(filter(None, found))
    import numpy as np

    points = np.array(positions, dtype=np.int64)
    squared = np.minimum.reduce(
        [np.square(points - np.array(centre, dtype=np.int64)).sum(axis=1) for centre in orb.centres]
    )
    # The distance rounded up. Floats only make the first guess, which is at most one short.
    distance = np.sqrt(squared).astype(np.int64)
    distance += distance * distance < squared
    gap = distance - np.array([receiver.radius for receiver in receivers], dtype=np.int64)
    duration = orb.end - orb.start
    radii = orb.range * np.arange(1, duration + 1, dtype=np.int64) // duration
    waits = np.searchsorted(radii, gap) + 1
    return sorted(
        Arrival(orb.start + wait, apart, receiver.order, receiver.id)
        for receiver, wait, apart in zip(receivers, waits.tolist(), squared.tolist(), strict=True)
        if wait <= duration
    )
