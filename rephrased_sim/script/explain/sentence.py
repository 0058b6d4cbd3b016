"""What is kept of the last sentence: enough to work out later where its orb and any receiver were.

Until an orb contacts a receiver, only set-up can change how that moves. So the receivers are noted
at launch and after set-up, and never while the orb grows.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body_at
from rephrased_sim.engine.records import Orb, Playing, ReceiverState
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actors import Receiver
from rephrased_sim.script.explain.wording import distance


class Arrangement(NamedTuple):
    """The receivers as they were after a tick."""

    clock: int
    placed: int
    """How many things scenarios had added to the level."""
    settled: dict[str, ReceiverState]
    playing: dict[str, Playing]


def arrangement(world: Scene) -> Arrangement:
    settled, playing = world.puzzle.receivers.copy(), world.activity.performances.copy()
    return Arrangement(world.clock, len(world.stage.placed), settled, playing)


class Approach(NamedTuple):
    """A receiver and the orb, in one tick."""

    clock: int
    position: Vector
    playing: Playing | None
    centre: int
    """Which of the orb's centres is nearest."""
    distance: int
    gap: int
    """From the orb's edge to the receiver's. They touch when it is zero or less."""


class Sentence(NamedTuple):
    orb: Orb
    tick: int
    arrangements: tuple[Arrangement, ...]

    def rearranged(self, world: Scene) -> "Sentence":
        if world.activity.orb is None:
            return self
        earlier = (it for it in self.arrangements if it.clock < world.clock)
        return self._replace(arrangements=(*earlier, arrangement(world)))

    def approaches(self, stage: Stage, receiver: Receiver) -> Iterator[Approach]:
        """Yield each tick of the orb's flight in which the receiver was there, up to a contact."""
        orb = self.orb
        place = next((at for at, it in enumerate(stage.placed) if it.id == receiver.id), -1)
        for clock in range(orb.start + 1, orb.end + 1):
            then = next(it for it in reversed(self.arrangements) if it.clock < clock)
            if place >= then.placed:
                continue
            playing = then.playing.get(receiver.id)
            playing = playing if playing and clock < playing.end else None
            settled = then.settled.get(receiver.id, receiver.initial)
            position = body_at(receiver, settled, playing, clock).position
            away, centre = min((distance(position, it), at) for at, it in enumerate(orb.centres))
            gap = away - receiver.radius - orb.radius(clock)
            yield Approach(clock, position, playing, centre, away, gap)
            if gap <= 0:
                return
