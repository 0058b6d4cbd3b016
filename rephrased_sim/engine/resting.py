"""When the world is at rest, and how to wait for that in a world whose reactions never let it."""

from collections import Counter
from collections.abc import Hashable, Iterable

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.wording import listed
from rephrased_sim.engine.events import Event, Reacted
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.moments import moment_of
from rephrased_sim.engine.skipping import advance
from rephrased_sim.engine.state import NEVER, Scene, State

# A mirror may be turned all the way round by one reaction, so this many is nothing unusual.
_USUAL_REPEATS = 8


class Restless(Failure):
    """The world does not come to rest."""

    key = ""
    """That of one of the reactions that keep going."""


def is_at_rest(scene: Scene) -> bool:
    """Return whether nothing more happens in the world until the player acts."""
    activity = scene.activity
    return not (activity.orb or activity.performances or activity.board.match or activity.ready)


def is_settled(state: State) -> bool:
    return is_at_rest(state.scene) and not state.recording


def come_to_rest(state: State) -> list[Event]:
    """Wait until the world is at rest, and return what happened. Raise `Restless` if it won't."""
    events, vigil = list[Event](), Vigil()
    while not is_at_rest(state.scene):
        happened = advance(state, IDLE, NEVER)
        events += happened
        vigil.see(state, happened)
    return events


class Vigil:
    """Follows one wait, and raises `Restless` once it is plain that the wait will not end."""

    def __init__(self) -> None:
        self._said = Counter[tuple[str, str]]()
        self._repeats = 0
        self._ticks_seen: dict[Hashable, int] = {}
        self._last_acts: dict[str, Reacted] = {}

    def see(self, state: State, events: Iterable[Event]) -> None:
        """Take the events of the tick that has just been."""
        most = 0
        for event in events:
            if isinstance(event, Reacted):
                self._last_acts[event.key] = event
                self._said[event.key, event.target] += 1
                most = max(most, self._said[event.key, event.target])
                self._repeats += self._said[event.key, event.target] > _USUAL_REPEATS
        if most < 2:
            return
        if self._repeats > limits.REPEATED_REACTIONS:
            first = min(self._ticks_seen.values(), default=0)
            verdict = f"is not at rest after {limits.REPEATED_REACTIONS} repeats of its reactions"
            raise self._unrest(verdict, (first + state.tick) // 2)
        before = self._ticks_seen.setdefault(moment_of(state, with_clips=True), state.tick)
        if before != state.tick:
            raise self._unrest("never comes to rest", before + 1)

    def _unrest(self, verdict: str, since: int) -> Restless:
        acts = [act for act in self._last_acts.values() if act.tick >= since]
        ids = sorted({act.id for act in acts})
        going = f"reactions {listed(ids, most=10)} keep" if ids[1:] else f"reaction {ids[0]} keeps"
        unrest = Restless(f"the world {verdict}: the {going} going")
        unrest.key = acts[0].key
        return unrest
