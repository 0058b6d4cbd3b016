"""Who hears an orb, and when. The tick, the solver, `why` and `check` all ask this one test."""

from __future__ import annotations

import bisect
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body_at
from rephrased_sim.engine.light.mirrors import Pane
from rephrased_sim.engine.records import Arrival, Orb
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver

if TYPE_CHECKING:  # Only the solver brings arrays, and numpy is slow to import.
    import numpy as np
    from numpy.typing import NDArray

Numbers: TypeAlias = "NDArray[np.int64]"


def is_touched(squared_distance: Any, orb_radius: Any, receiver_radius: Any) -> Any:
    """An orb touches a receiver once its edge is within that radius. Arrays are tested at once."""
    return squared_distance <= (orb_radius + receiver_radius) ** 2


def squared_distances(points: Numbers, centre: Vector | Numbers) -> Numbers:
    """`points` has x, y and z along its last axis."""
    apart = points - centre
    squared: Numbers = (apart * apart).sum(axis=-1)
    return squared


def heard_from(
    origins: Numbers, reach: int, receiver: Receiver, position: Vector, glass: Pane | None = None
) -> NDArray[np.bool_]:
    """Return from which of these places a full orb touches a receiver; or its image in a mirror."""
    # An orb's image is as far from the receiver as the orb is from the receiver's image.
    squared = squared_distances(origins, glass.image(position) if glass else position)
    heard: NDArray[np.bool_] = is_touched(squared, reach, receiver.radius)
    return heard & glass.faces(Vector(*origins.T)) if glass else heard


def arrivals(scene: Scene, orb: Orb, receivers: Sequence[Receiver]) -> list[Arrival]:
    """Return when the orb reaches each of these from now on, in order of contact.

    Whatever changes a receiver's course meanwhile has the orb `aim_again`.
    """
    found = (_arrival(scene, orb, receiver) for receiver in receivers)
    return sorted(arrival for arrival in found if arrival)


def _arrival(scene: Scene, orb: Orb, receiver: Receiver) -> Arrival | None:
    def squared_at(clock: int) -> int:
        place = body_at(scene, receiver, clock).position
        return min([distance_squared(place, centre) for centre in orb.centres])

    def is_reached(clock: int, squared: int) -> bool:
        return bool(is_touched(squared, orb.radius(clock), receiver.radius))

    clocks = range(scene.clock + 1, orb.end + 1)
    playing = scene.activity.performances.get(receiver.id)
    if playing and playing.track.travels:
        course = ((clock, squared_at(clock)) for clock in clocks)
        contacts = (moment for moment in course if is_reached(*moment))
    else:
        still = squared_at(scene.clock)
        wait = bisect.bisect_left(clocks, True, key=lambda clock: is_reached(clock, still))
        contacts = ((clock, still) for clock in clocks[wait:])
    first = next(contacts, None)
    return first and Arrival(*first, receiver.order, receiver.id)
