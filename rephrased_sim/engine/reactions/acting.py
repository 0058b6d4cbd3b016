"""Reactions count, and then say their verbs.

Most that hold would be refused, as Close is by a door that is shut. Those are on no agenda, and
cost a tick nothing. They are looked at again when their condition or one of their targets changes.
"""

import heapq
from collections.abc import Iterable

from rephrased_sim.engine import events
from rephrased_sim.engine.reactions.binding import WorldReaction, reactions_concerning
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.speech.answers import apply_rule, resolve
from rephrased_sim.engine.speech.orb import aim_again
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.receiver import Receiver


def react(state: State) -> None:
    """Have each reaction that is due act, in their order."""
    scene, activity, reactions = state.scene, state.scene.activity, state.scene.stage.reactions
    woken = _affected(scene, state.touched)
    while activity.agenda and activity.agenda[0][0] <= scene.clock:
        clock, key = heapq.heappop(activity.agenda)
        if activity.ready.get(key) == clock:
            del activity.ready[key]
            woken.add(reactions[key])
    queue = sorted((reaction.order, reaction.key) for reaction in woken)
    while queue:
        reaction = reactions[heapq.heappop(queue)[1]]
        if _is_due(state, reaction):
            # What it does can make a later one acceptable in this same tick.
            for other in _affected(scene, _say(state, reaction)) - woken:
                woken.add(other)
                if other.order > reaction.order:
                    heapq.heappush(queue, (other.order, other.key))
    for reaction in woken:
        _schedule(scene, reaction)


def follow_condition(scene: Scene, reaction: WorldReaction, holds: bool) -> None:
    """Start a reaction's count, or break it."""
    activity = scene.activity
    if not holds:
        activity.due.pop(reaction.key, None)
        _take_off_agenda(scene, reaction)
    elif reaction.key not in activity.due:
        activity.due[reaction.key] = scene.clock + reaction.delay
        _schedule(scene, reaction)


def follow_targets(scene: Scene, ids: Iterable[str]) -> None:
    """These things have changed, so a reaction may now be accepted, or no longer be."""
    for reaction in _affected(scene, ids):
        _schedule(scene, reaction)


def forget_counts(scene: Scene) -> None:
    """Have every reaction count afresh once its condition is next tested."""
    activity = scene.activity
    activity.due, activity.ready, activity.agenda = {}, {}, []


def ticks_left(scene: Scene, reaction: WorldReaction) -> int | None:
    """Return how long it has yet to count, or none if its condition does not hold."""
    due = scene.activity.due.get(reaction.key)
    return None if due is None else max(0, due - scene.clock)


def targets(scene: Scene, reaction: WorldReaction) -> list[Receiver]:
    """Return those that it would speak to now, nearest first."""
    if reaction.target or not reaction.owner:
        return reaction.possible_targets(scene.stage)
    centre = reaction.owner.position(scene)
    near = sorted(
        (distance_squared(centre, receiver.position(scene)), receiver.order, receiver)
        for receiver in reaction.possible_targets(scene.stage)
    )
    return [receiver for distance, _, receiver in near if distance <= reaction.range**2]


def _affected(scene: Scene, ids: Iterable[str]) -> set[WorldReaction]:
    """Return the reactions that hold, and whose chance to act these things may have changed."""
    stage, activity = scene.stage, scene.activity
    return {
        reaction
        for receiver in filter(None, map(stage.receivers.get, ids))
        for reaction in reactions_concerning(stage, receiver)
        if reaction.key in activity.ready
        or (
            reaction.key in activity.due
            and (reaction.owner is receiver or _accepts(scene, receiver, reaction))
        )
    }


def _accepts(scene: Scene, target: Receiver, reaction: WorldReaction) -> bool:
    return not isinstance(resolve(scene, target, *reaction.sentence), str)


def _is_due(state: State, reaction: WorldReaction) -> bool:
    """One that has had to wait for its target must still hold: a turn may have just ended it."""
    scene = state.scene
    due = scene.activity.due[reaction.key]
    return due == scene.clock or (
        due < scene.clock and reaction.watch(scene.stage).condition.holds(state)
    )


def _say(state: State, reaction: WorldReaction) -> list[str]:
    scene, answered = state.scene, []
    held_for = scene.clock - scene.activity.due[reaction.key] + reaction.delay
    for target in targets(scene, reaction):
        rule = resolve(scene, target, *reaction.sentence)
        if not isinstance(rule, str):
            state.emit(events.Reacted, reaction.id, target.id, rule.verb, reaction.key, held_for)
            apply_rule(state, target, rule, None)
            aim_again(scene, target)
            answered.append(target.id)
    return answered


def _schedule(scene: Scene, reaction: WorldReaction) -> None:
    activity = scene.activity
    clock = max(activity.due[reaction.key], scene.clock + 1)
    if not _can_act(scene, reaction):
        _take_off_agenda(scene, reaction)
    elif activity.ready.get(reaction.key) != clock:
        activity.ready[reaction.key] = clock
        heapq.heappush(activity.agenda, (clock, reaction.key))


def _take_off_agenda(scene: Scene, reaction: WorldReaction) -> None:
    activity = scene.activity
    activity.ready.pop(reaction.key, None)
    if not activity.ready:
        activity.agenda.clear()


def _can_act(scene: Scene, reaction: WorldReaction) -> bool:
    """Return whether a target would accept it that is in range, or that may be moving into it."""
    performances = scene.activity.performances

    def travels(receiver: Receiver) -> bool:
        return receiver.id in performances and performances[receiver.id].track.travels

    owner = None if reaction.target else reaction.owner
    return any(
        _accepts(scene, target, reaction)
        and (
            owner is None
            or travels(owner)
            or travels(target)
            or distance_squared(owner.position(scene), target.position(scene)) <= reaction.range**2
        )
        for target in reaction.possible_targets(scene.stage)
    )
