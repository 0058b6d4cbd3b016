"""What a rule does to one receiver: asked of the engine once, and then remembered."""

import attrs

from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine.devices.bodies import body_at, receiver_state
from rephrased_sim.engine.devices.performances import present
from rephrased_sim.engine.records import Playing, ReceiverState
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actors import Receiver


@attrs.frozen(eq=False)
class Stance:
    """A receiver at rest. There is one object for each, so they compare by identity."""

    receiver: Receiver
    state: ReceiverState


@attrs.frozen(eq=False)
class Change:
    rule: AnyRule
    after: Stance
    playing: Playing | None
    shifts: bool
    """Whether the receiver, or a solid part of it, moves, comes or goes."""


class Stances:
    def __init__(self) -> None:
        self._stances: dict[tuple[str, ReceiverState], Stance] = {}
        self._changes: dict[tuple[Stance, str], Change] = {}

    def of(self, scene: Scene, receiver: Receiver) -> Stance:
        state = receiver_state(scene, receiver)
        return self._stances.setdefault((receiver.id, state), Stance(receiver, state))

    def change(self, state: State, before: Stance, rule: AnyRule) -> Change:
        """Return the outcome of a rule for a receiver that is at rest in this state."""
        change = self._changes.get((before, rule.verb))
        if change is None:
            receiver, trial = before.receiver, state.copy()
            present(trial, receiver, rule, None)
            after = self.of(trial.scene, receiver)
            playing = trial.scene.activity.performances.get(receiver.id)
            bodies = [body_at(receiver, it.state, None, 0) for it in (before, after)]
            if playing:
                midway = (playing.start + playing.end) // 2
                bodies.append(body_at(receiver, after.state, playing, midway))
            shifts = len({(it.position, it.boxes) for it in bodies}) > 1
            change = self._changes[before, rule.verb] = Change(rule, after, playing, shifts)
        return change
