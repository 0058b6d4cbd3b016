"""How one receiver stands, at rest or in a performance. The engine is asked once for each."""

from collections.abc import Hashable, Iterable, Sequence

import attrs

from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.devices.performances import outcome, perform, played
from rephrased_sim.engine.devices.shapes import Body, TrackPlan
from rephrased_sim.engine.light.mirrors import Pane, pane_of
from rephrased_sim.engine.light.rays import optics
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.receiver import Receiver


@attrs.frozen(eq=False, repr=False)
class Stance:
    """There is one object for each, so they compare by identity."""

    receiver: Receiver
    index: int
    """The receiver's place in a situation's stances."""
    body: Body
    plan: TrackPlan | None
    elapsed: int
    is_moving: bool
    """Whether its performance changes its place or its solids."""
    shape: int
    """Equal for the stances of a receiver that are in one place, with the same solids."""
    look: int
    """Equal for those that light and orbs cannot tell apart either."""
    pane: Pane | None

    @property
    def status(self) -> str:
        return self.body.state.status

    @property
    def ticks_left(self) -> int:
        return self.plan.duration - self.elapsed if self.plan else 0

    def impose(self, state: State) -> None:
        start = state.scene.clock - self.elapsed
        playing = self.plan and played(state.scene, self.receiver, self.plan, start, None)
        perform(state, self.receiver, self.body.state, playing)


Stances = tuple[Stance, ...]


def with_changes(stances: Stances, changes: Iterable[Stance]) -> Stances:
    changed = list(stances)
    for stance in changes:
        changed[stance.index] = stance
    return tuple(changed)


class StanceTable:
    def __init__(self, scene: Scene, receivers: Sequence[Receiver]) -> None:
        self._scene = scene
        self._indexes = {receiver: index for index, receiver in enumerate(receivers)}
        self._stances: dict[Hashable, Stance] = {}
        self._next: dict[tuple[Stance, str | int], Stance] = {}
        self._numbers: dict[Hashable, int] = {}
        self.first = self.at_rest(scene)

    def at_rest(self, scene: Scene) -> Stances:
        return tuple(
            self._stance(receiver, receiver_state(scene, receiver)) for receiver in self._indexes
        )

    def now(self, scene: Scene) -> Stances:
        stances = list(self.at_rest(scene))
        for id, playing in scene.activity.performances.items():
            receiver = scene.stage.receivers[id]
            if receiver in self._indexes:
                index, elapsed = self._indexes[receiver], scene.clock - playing.start
                stances[index] = self._stance(receiver, playing.plan.end, playing.plan, elapsed)
        return tuple(stances)

    def answered(self, stance: Stance, rule: AnyRule) -> Stance:
        """Return how it stands as soon as it has applied a rule."""
        found = self._next.get((stance, rule.verb))
        if found is None:
            after, plan = outcome(
                self._scene.stage.content, stance.receiver, stance.body, stance.plan, rule
            )
            plays_on = stance.plan and stance.plan.performance.cinematic
            found = self._stance(stance.receiver, after, plan, stance.elapsed if plays_on else 0)
            self._next[stance, rule.verb] = found
        return found

    def later(self, stance: Stance, ticks: int) -> Stance:
        found = self._next.get((stance, ticks))
        if found is None:
            playing = (stance.plan, stance.elapsed + ticks) if ticks < stance.ticks_left else ()
            found = self._next[stance, ticks] = self._stance(
                stance.receiver, stance.body.state, *playing
            )
        return found

    def impose(self, state: State, stances: Stances) -> None:
        """Have the receivers of a copy of the first state stand like this."""
        for stance, first in zip(stances, self.first, strict=True):
            if stance is not first:
                stance.impose(state)

    def _stance(
        self,
        receiver: Receiver,
        state: ReceiverState,
        plan: TrackPlan | None = None,
        elapsed: int = 0,
    ) -> Stance:
        caches = self._scene.caches
        track = caches.tracks[receiver, plan] if plan else None
        now = caches.bodies[receiver, state] if track is None else track[elapsed]
        if now not in self._stances:
            shape, look = (
                self._numbers.setdefault((receiver, kind, facts), len(self._numbers))
                for kind, facts in enumerate(((now.position, now.boxes), optics(receiver, now)))
            )
            is_moving = track is not None and track.moves
            index, pane = self._indexes[receiver], pane_of(receiver, now)
            self._stances[now] = Stance(
                receiver, index, now, plan, elapsed, is_moving, shape, look, pane
            )
        return self._stances[now]
