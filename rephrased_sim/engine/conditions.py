"""`when` conditions, flags and the goal. Each is tested again only when what it reads changes."""

from collections.abc import Iterable
from typing import Literal

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.engine import events
from rephrased_sim.engine.queries import BoundQuery, bind_comparison
from rephrased_sim.engine.stage import Stage, Watch
from rephrased_sim.engine.state import State

# A subject is a thing's id, its motion or one of these, which no id can be.
PLAYER = "the player's position"
ANY_EVENT = "any event"

_READ_MOTION = ("ID.x", "ID.y", "ID.z", "ID.angle")
_OFF_LIMITS = {
    "tick": "a condition cannot read tick: time alone changes nothing",
    "orb.radius": "a condition cannot read orb.radius: time alone changes nothing",
    "camera.owner": "a condition cannot read camera.owner: no rule depends on the view",
}


def motion_of(id: str) -> str:
    """Return the subject that changes in every tick of a receiver's motion."""
    return f"the motion of {id}"


def add_watch(
    stage: Stage, decides: Literal["awake", "flag", "goal"], name: str, condition: Condition
) -> None:
    bound = [bind_comparison(comparison, stage) for comparison in condition.comparisons]
    subjects = {subject for it in bound for subject in _subjects(stage, it.query)}
    if (
        decides == "awake"
        and _is_portable(stage, name)
        and any(it.query.subject == name for it in bound)
    ):
        raise BadInput("a portable rune's condition cannot read the rune: it could be lost asleep")
    watch = Watch(decides, name, lambda state: all(it.holds(state) for it in bound))
    # A thing's condition is tested when the thing is placed. The goal and the flags are few, and
    # set-up or a load can meet them between ticks, so they are tested after any event.
    for subject in subjects | {name if decides == "awake" else ANY_EVENT}:
        stage.watches.setdefault(subject, []).append(watch)


def _subjects(stage: Stage, bound: BoundQuery) -> list[str]:
    pattern, id = bound.query.pattern, str(bound.subject)
    if pattern in _OFF_LIMITS:
        raise BadInput(_OFF_LIMITS[pattern])
    if pattern in ("player.x", "player.y", "player.z"):
        return [PLAYER]
    if not pattern.startswith("ID.") or pattern == "ID.awake":
        return [ANY_EVENT]
    subjects = [id, PLAYER] if _is_portable(stage, id) else [id]
    return [*subjects, motion_of(id)] if pattern in _READ_MOTION else subjects


def _is_portable(stage: Stage, id: str) -> bool:
    return id in stage.runes and stage.runes[id].thing.portable


def follow_conditions(state: State, subjects: Iterable[str]) -> bool:
    """Test the conditions that read these subjects, and return whether the goal now holds."""
    scene, watches = state.scene, state.scene.stage.watches
    due = {watch: None for subject in subjects for watch in watches.get(subject, ())}
    is_goal_met = False
    for watch in sorted(due):
        holds, name = watch.holds(state), watch.name
        if watch.decides == "goal":
            is_goal_met = holds
        elif watch.decides == "flag":
            if holds and name not in scene.puzzle.flags:
                scene.puzzle.flags |= {name}
                state.emit(events.FlagRaised, name)
        elif holds == (name in scene.activity.asleep):
            scene.activity.asleep ^= {name}
            state.emit(events.Woke if holds else events.Slept, name)
    return is_goal_met
