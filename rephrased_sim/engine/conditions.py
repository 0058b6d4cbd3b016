"""The conditions of a level. Each is tested again only when what it reads changes."""

import bisect
import operator
from collections.abc import Iterable

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.engine import events
from rephrased_sim.engine.comparisons import Binder
from rephrased_sim.engine.dependencies import PLAYER_PLACE, SOLVED, Aspect, Fact, Watch
from rephrased_sim.engine.reactions.acting import follow_condition, follow_targets
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State

_OFF_LIMITS: dict[Aspect, str] = {
    "time": "time alone changes nothing",
    "view": "no rule depends on the view",
    "ground": "no rule looks for a path",
}
_RANK = operator.attrgetter("rank")


def bind_watch(
    stage: Stage, decides: Fact, written: Condition, source: Source, own_id: str | None = None
) -> Watch:
    condition = Binder(stage, own_id=own_id).bind(written)
    reads: set[Fact] = set()
    for query in (query for part in condition.comparisons for query in part.queries):
        for aspect, subject in query.reads:
            if aspect in _OFF_LIMITS:
                raise BadInput(f"a condition cannot read {query.text}: {_OFF_LIMITS[aspect]}")
            rune = (
                stage.runes.get(subject or "")
                if aspect not in ("flag", "used", "learned")
                else None
            )
            is_portable = rune and rune.thing.portable
            if is_portable and decides == ("awake", subject):
                raise BadInput(
                    "a portable rune's condition cannot read the rune: it could be lost asleep"
                )
            if is_portable and aspect == "place":
                reads.update(PLAYER_PLACE)  # While it is carried, it is where the player is.
        reads.update(query.reads)
    return Watch(decides, condition, source, frozenset(reads))


def follow_conditions(state: State, doubted: Iterable[Fact] = ()) -> bool:
    """Test the conditions that read what has changed, and those that decide a doubted fact.

    Each is tested after those whose outcome it reads, so a whole chain follows at once. A ring goes
    round once a tick. Return whether the goal was found to hold.
    """
    activity, graph = state.scene.activity, state.scene.stage.dependencies
    due = {watch: None for fact in state.changed for watch in graph.readers.get(fact, ())}
    for fact in doubted:
        due |= dict.fromkeys(graph.deciders.get(fact, ()))
    state.changed.clear()
    # Rules for one flag rank alike, and their order cannot matter.
    queue, for_next_tick, is_goal_met = sorted(due, key=_RANK), [], False
    for watch in queue:
        if watch.decides == SOLVED:
            is_goal_met = watch.condition.holds(state)
        elif _decide(state, watch):
            for reader in graph.readers.get(watch.decides, ()):
                if reader.rank <= watch.rank:
                    for_next_tick.append(reader.decides)
                elif reader not in due:
                    due[reader] = None
                    bisect.insort(queue, reader, key=_RANK)  # This loop has yet to come to it.
    if for_next_tick:
        activity.doubted = activity.doubted.union(for_next_tick)
    return is_goal_met


def _decide(state: State, watch: Watch) -> bool:
    """Act on how a condition comes out. Return whether another condition could tell."""
    (aspect, name), scene, holds = watch.decides, state.scene, watch.condition.holds(state)
    assert name is not None
    if aspect == "due":
        follow_condition(scene, scene.stage.reactions[name], holds)
        return False
    if aspect == "flag":
        if not holds or name in scene.puzzle.flags:
            return False
        scene.puzzle.flags |= {name}
        state.emit(events.FlagRaised, name)
        return True
    if holds != (name in scene.activity.asleep):
        return False
    scene.activity.asleep ^= {name}
    state.emit(events.Woke if holds else events.Slept, name)
    if scene.activity.due:
        follow_targets(scene, [name])
    return True
