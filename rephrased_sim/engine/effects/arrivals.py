"""When an orb reaches each receiver that stands still: worked out once, at launch."""

from collections.abc import Sequence

from rephrased_sim.content.units import Vector
from rephrased_sim.engine.records import Arrival, Orb
from rephrased_sim.engine.world.actors import Receiver


def arrivals(orb: Orb, receivers: Sequence[Receiver], positions: Sequence[Vector]) -> list[Arrival]:
    """Return, in order of contact, the arrivals at those that the orb reaches."""
    if not receivers:
        return []
    # Imported at the first orb, since it takes longer to load than a short scenario takes to run.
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
        Arrival(orb.start + wait, distance_squared, receiver.order, receiver.id)
        for receiver, wait, distance_squared in zip(
            receivers, waits.tolist(), squared.tolist(), strict=True
        )
        if wait <= duration
    )
