"""Who hears an orb, and when. The tick, the solver, `why` and `check` all ask this one test."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body, body_at
from rephrased_sim.engine.light.mirrors import Pane
from rephrased_sim.engine.records import Arrival, Orb
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver

Numbers = NDArray[np.int64]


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
    if not receivers:
        return []
    clocks = np.arange(scene.clock + 1, orb.end + 1)
    centres = np.array(orb.centres)[:, None, :]
    places = np.array([body(scene, receiver).position for receiver in receivers])
    squared = squared_distances(places, centres).min(axis=0)[:, None]
    performances = scene.activity.performances
    for index, receiver in enumerate(receivers) if performances else ():
        if receiver.id in performances and performances[receiver.id].track.travels:
            route = np.array(
                [body_at(scene, receiver, clock).position for clock in clocks.tolist()]
            )
            squared = squared.repeat(len(clocks) // squared.shape[1], axis=1)
            squared[index] = squared_distances(route, centres).min(axis=0)
    radii = np.array([[receiver.radius] for receiver in receivers])
    touches = is_touched(squared, orb.radius(clocks), radii)  # type: ignore[arg-type]
    found = []
    for index, wait in enumerate(touches.argmax(axis=1).tolist()):
        if touches[index, wait]:
            receiver, distance = receivers[index], int(squared[index, wait % squared.shape[1]])
            found.append(Arrival(scene.clock + 1 + wait, distance, receiver.order, receiver.id))
    return sorted(found)
