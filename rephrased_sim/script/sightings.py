"""Where things stood when an event came. Events do not say, and a trace is written afterwards.

A sighting only refers to what the engine has already worked out, so taking one costs little.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.records import Playing, ReceiverState
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver


class SetOff(NamedTuple):
    receiver: Receiver
    playing: Playing


class Changed(NamedTuple):
    receiver: Receiver
    before: Body
    after: Body


class Placed(NamedTuple):
    name: str
    position: Vector


Sighting = SetOff | Changed | Placed

_OF_RECEIVERS = (
    events.PerformanceStarted,
    events.PerformanceEnded,
    events.PerformanceStopped,
    events.StatusChanged,
)


def sightings(
    world: Scene, happened: Sequence[events.Event], were_playing: Mapping[str, Playing], first: int
) -> Iterator[tuple[int, Sighting]]:
    """Yield those for one tick's events, each with its event's number, counted from `first`."""
    for number, event in enumerate(happened, first):
        if type(event) is events.RuneDropped:
            if position := world.puzzle.dropped.get(event.rune):
                yield number, Placed(event.rune, position)
        elif type(event) in _OF_RECEIVERS:
            assert isinstance(event, _OF_RECEIVERS)
            receiver = world.stage.receivers[event.target]
            if seen := _of_receiver(world, receiver, event, were_playing.get(receiver.id)):
                yield number, seen


def _of_receiver(
    world: Scene, receiver: Receiver, event: events.Event, was_playing: Playing | None
) -> Sighting | None:
    playing, bodies = world.activity.performances.get(receiver.id), world.caches.bodies
    if type(event) is events.PerformanceStarted:
        return SetOff(receiver, playing) if playing else None
    if type(event) is events.StatusChanged:
        if playing or (was_playing and was_playing.end > world.clock):
            return None  # The end of the performance will tell.
        after = body(world, receiver)
        return Changed(
            receiver, bodies[receiver, attrs.evolve(after.state, status=event.from_)], after
        )
    if was_playing is None:
        return None
    start, end = was_playing.plan.start, was_playing.plan.end
    before = bodies[receiver, start] if isinstance(start, ReceiverState) else was_playing.track[0]
    if type(event) is events.PerformanceEnded:
        return Changed(receiver, before, bodies[receiver, end])
    return Changed(receiver, before, body(world, receiver))
