"""One orb, one contact each, one performance each, and only what the matrix allows.

These compare a state with one from before it, with no event between them but those given.
"""

import itertools
from collections.abc import Sequence

from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body, receiver_state
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.records import Orb
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.qa.fuzz.invariants.violation import Violation, spot


class OrbLedger:
    """The receivers that the orb in flight has contacted, as its events tell."""

    def __init__(self) -> None:
        self._contacted: set[str] = set()

    def follow(self, before: Scene, after: Scene, happened: Sequence[Event]) -> None:
        orb = before.activity.orb
        set_going = {event.target for event in happened if isinstance(event, events.Reacted)}
        for event in happened:
            if isinstance(event, events.OrbStarted):
                if orb:
                    raise Violation("one orb", "an orb started while another was out")
                orb = after.activity.orb
                self._contacted.clear()
            elif isinstance(event, events.OrbContact):
                self._contact(after, orb, after.stage.receivers[event.target], set_going)
            elif isinstance(event, events.OrbEnded):
                if orb is None or orb.end != after.clock:
                    raise Violation("one orb", "an orb ended that was not due to")
                self.check_none_missed(after, orb)
                orb = None
        if bool(orb) != bool(after.activity.orb) or (orb and orb.end <= after.clock):
            raise Violation("one orb", "the orb's events do not match the orb that is out")
        if orb:
            self.check_none_missed(after, orb)

    def note(self, happened: Sequence[Event]) -> None:
        """Keep count through a tick that changed the scene, and so has nothing to compare with."""
        for event in happened:
            if isinstance(event, events.OrbStarted):
                self._contacted.clear()
            elif isinstance(event, events.OrbContact):
                self._contacted.add(event.target)

    def check_none_missed(self, scene: Scene, orb: Orb) -> None:
        if scene.clock == orb.start:
            return
        for id, receiver in scene.stage.receivers.items():
            if id not in self._contacted and _reaches(scene, orb, receiver):
                raise Violation("orb reach", f"the orb has reached {id} with no contact")

    def _contact(
        self, scene: Scene, orb: Orb | None, receiver: Receiver, set_going: set[str]
    ) -> None:
        id = receiver.id
        if id in self._contacted:
            raise Violation("one contact", f"one orb contacted {id} twice")
        self._contacted.add(id)
        # A look that applies at once can have taken it out of the orb since the contact.
        has_rested = id not in scene.activity.performances or id in set_going
        can_have_jumped = len(receiver.shape.path) > 1 and has_rested
        if orb is None or not (can_have_jumped or _reaches(scene, orb, receiver)):
            raise Violation("orb reach", f"{id} was contacted, but no orb has reached it")


def _reaches(scene: Scene, orb: Orb, receiver: Receiver) -> bool:
    position, reach = body(scene, receiver).position, orb.radius(scene.clock) + receiver.radius
    for centre in orb.centres:
        if distance_squared(position, centre) <= reach * reach:
            return receiver.thing.collision
    return False


def check_performances(before: Scene, after: Scene, happened: Sequence[Event]) -> None:
    ends = {id: playing.end for id, playing in before.activity.performances.items()}
    now = {id: playing.end for id, playing in after.activity.performances.items()}
    for event in happened:
        if isinstance(event, events.PerformanceStarted):
            if event.target in ends:
                raise Violation("one performance", f"{event.target} started a second at once")
            ends[event.target] = now.get(event.target, 0)
        elif isinstance(event, events.PerformanceStopped | events.PerformanceEnded):
            end = ends.pop(event.target, None)
            if end is None or (end == after.clock) != isinstance(event, events.PerformanceEnded):
                raise Violation("one performance", f"{event.target} settled out of its time")
        elif isinstance(event, events.RuleApplied) and event.target in ends:
            cells = after.stage.receivers[event.target].noun.cells
            if not any(rule.stops_motion for rule in cells.get((event.verb, event.from_), ())):
                raise Violation("one performance", f"{event.target} took {event.verb} while busy")
    for id in sorted(ends.keys() | now.keys()):
        if ends.get(id) != now.get(id):
            raise Violation("one performance", f"that of {id} changed with no event")
        if now[id] <= after.clock:
            raise Violation("one performance", f"that of {id} plays on past its end")


def check_poses(before: Scene, after: Scene, happened: Sequence[Event]) -> None:
    """A performance starts, stops and ends with the receiver where it was."""
    turns = events.PerformanceStarted, events.PerformanceStopped, events.PerformanceEnded
    answered = [event.target for event in happened if isinstance(event, events.RuleApplied)]
    for event in happened:
        if not isinstance(event, turns):
            continue
        if answered.count(event.target) + isinstance(event, events.PerformanceEnded) > 1:
            continue  # The look of another status may have applied at once.
        receiver = after.stage.receivers[event.target]
        playing = before.activity.performances.get(receiver.id)
        was = playing.track[after.clock - playing.start] if playing else body(before, receiver)
        now = body(after, receiver)
        if (was.position, was.angle) != (now.position, now.angle):
            poses = (
                f"{spot(pose.position)} at {pose.angle / 1000:g} degrees" for pose in (was, now)
            )
            raise Violation("pose", "{} jumped from {} to {}".format(receiver.id, *poses))


def check_statuses(before: Scene, after: Scene, happened: Sequence[Event]) -> None:
    """Each rule follows an orb's contact or a reaction, and one tick can have several."""
    verbs: dict[str, list[str]] = {}
    for cause, event in itertools.pairwise((None, *happened)):
        if isinstance(event, events.RuleApplied):
            is_said = isinstance(cause, events.OrbContact | events.Reacted) and (
                cause.target == event.target
            )
            if not is_said:
                raise Violation("matrix", f"{event.target} answers {event.verb}, which none said")
            verbs.setdefault(event.target, []).append(event.verb)
    if not verbs and before.puzzle.receivers == after.puzzle.receivers:
        return
    for id, receiver in after.stage.receivers.items():
        was = receiver_state(before, receiver).status
        # Read as stored, since `receiver_state` hides a status that the noun does not have.
        now = after.puzzle.receivers.get(id, receiver.initial).status
        statuses = [was]
        for verb in verbs.get(id, ()):
            rows = (rule for rule in receiver.noun.all_rules if rule.verb == verb)
            statuses = [row.to for row in rows if [row.from_] == statuses]
        if statuses != [now]:
            rule = f"no rule for {' and '.join(verbs[id])}" if id in verbs else "no rule"
            raise Violation("matrix", f"{rule} takes {id} from {was} to {now}")
