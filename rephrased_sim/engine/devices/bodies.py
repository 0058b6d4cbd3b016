"""How each receiver stands now."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rephrased_sim.engine.devices.shapes import Body
    from rephrased_sim.engine.records import ReceiverState
    from rephrased_sim.engine.state import Scene
    from rephrased_sim.engine.things.receiver import Receiver


def body(scene: Scene, receiver: Receiver) -> Body:
    playing = scene.activity.performances.get(receiver.id)
    if playing:
        return playing.track[scene.clock - playing.start]
    return scene.caches.bodies[receiver, scene.puzzle.receivers.get(receiver.id)]


def is_swinging(scene: Scene, receiver: Receiver) -> bool:
    """Then it has many boxes, which last for one tick: ask only for those that are near."""
    return receiver.shape.swings and receiver.id in scene.activity.performances


def body_at_rest(scene: Scene, receiver: Receiver) -> Body:
    """Return how it stands once any performance has ended."""
    return scene.caches.bodies[receiver, scene.puzzle.receivers.get(receiver.id)]


def body_at(scene: Scene, receiver: Receiver, clock: int) -> Body:
    """Return how it stands at another clock, if nothing interrupts what it is doing now."""
    playing = scene.activity.performances.get(receiver.id)
    if playing and clock < playing.end:
        return playing.track[max(clock - playing.start, 0)]
    return body_at_rest(scene, receiver)


def receiver_state(scene: Scene, receiver: Receiver) -> ReceiverState:
    return body_at_rest(scene, receiver).state
