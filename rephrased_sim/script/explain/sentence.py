"""What is kept of the last sentence: enough to work out later where its orb and any receiver were.

Until an orb contacts a receiver, only set-up or a reaction can change how that moves. So the
receivers are noted at launch and after those, and not in every tick.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body_at
from rephrased_sim.engine.records import Orb
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.speech.hearing import is_touched
from rephrased_sim.engine.state import Scene
from rephrased_sim.script.explain.wording import distance


class Approach(NamedTuple):
    """A receiver and the orb, in one tick."""

    clock: int
    position: Vector
    busy_until: int
    centre: int
    """Which of the orb's centres is nearest."""
    distance: int
    gap: int
    """From the orb's edge to the receiver's."""
    is_touched: bool


class LastSentence(NamedTuple):
    orb: Orb
    tick: int
    worlds: tuple[Scene, ...]
    """The world at launch, and after each later change by set-up or a reaction."""

    def rearranged(self, world: Scene) -> "LastSentence":
        if world.activity.orb is None:
            return self
        earlier = (then for then in self.worlds if then.clock < world.clock)
        return self._replace(worlds=(*earlier, world.copy()))

    def approaches(self, id: str) -> Iterator[Approach]:
        """Yield each tick of the orb's flight in which a receiver was there, up to a contact."""
        orb = self.orb
        for clock in range(orb.start + 1, orb.end + 1):
            world = next(then for then in reversed(self.worlds) if then.clock < clock)
            receiver, playing = world.stage.receivers.get(id), world.activity.performances.get(id)
            if receiver is None:
                continue
            position = body_at(world, receiver, clock).position
            nearest = min(orb.centres, key=lambda centre: distance_squared(position, centre))
            away, radius = distance(position, nearest), orb.radius(clock)
            touches = is_touched(distance_squared(position, nearest), radius, receiver.radius)
            busy_until, gap = playing.end if playing else clock, away - receiver.radius - radius
            yield Approach(
                clock, position, busy_until, orb.centres.index(nearest), away, gap, touches
            )
            if touches:
                return
