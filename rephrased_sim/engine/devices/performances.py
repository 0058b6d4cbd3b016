"""Starts, stops and ends performances."""

import attrs

from rephrased_sim.basics.units import FULL_TURN
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.words import AnyRule, TemporaryRule
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.shapes import Body, TrackPlan
from rephrased_sim.engine.records import Playing, ReceiverState
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.receiver import Receiver


def present(state: State, receiver: Receiver, rule: AnyRule, clip: int | None) -> None:
    """Give the receiver the rule's status, and play whatever presents that."""
    scene = state.scene
    playing = scene.activity.performances.get(receiver.id)
    plan = playing.plan if playing else None
    after, new_plan = outcome(scene.stage.content, receiver, body(scene, receiver), plan, rule)
    if playing and new_plan and playing.performance.cinematic:
        perform(
            state, receiver, after, played(scene, receiver, new_plan, playing.start, playing.clip)
        )
        return
    if playing:
        state.emit(events.PerformanceStopped, receiver.id)
    perform(
        state, receiver, after, new_plan and played(scene, receiver, new_plan, scene.clock, clip)
    )
    if new_plan:
        state.emit(events.PerformanceStarted, receiver.id, rule.verb)


def outcome(
    content: Content, receiver: Receiver, now: Body, playing: TrackPlan | None, rule: AnyRule
) -> tuple[ReceiverState, TrackPlan | None]:
    """Return how a rule leaves a receiver, and what it plays first. A cinematic plays on."""
    after = ReceiverState(rule.to, now.state.turn)
    if playing and playing.performance.cinematic:
        return after, playing._replace(end=after)
    if rule.stops_motion or isinstance(rule, TemporaryRule):
        held = attrs.evolve(now.pose, styles=()) if playing else now.state.held
        after = ReceiverState(after.status, after.turn, held)
    performance = receiver.shape.device.performance(rule.verb, rule.from_, rule.to)
    duration = performance and performance.duration
    if isinstance(rule, TemporaryRule):
        duration = content.words[rule.verb].duration
    if not (performance and duration):
        return after, None
    if performance.behaviour and performance.behaviour.turn:
        after = attrs.evolve(after, turn=(after.turn + performance.behaviour.turn) % FULL_TURN)
    return after, TrackPlan(now.pose if playing else now.state, after, performance, duration)


def played(
    scene: Scene, receiver: Receiver, plan: TrackPlan, start: int, clip: int | None
) -> Playing:
    return Playing(plan, start, start + plan.duration, clip, scene.caches.tracks[receiver, plan])


def perform(
    state: State, receiver: Receiver, settled: ReceiverState, playing: Playing | None
) -> None:
    """Have a receiver play this, or nothing, and then stand like that."""
    scene, activity, id = state.scene, state.scene.activity, receiver.id
    before = body(scene, receiver)
    state.touch(id, before)
    state.jolted.setdefault(id, before)
    state.changed += (("status", id), ("busy", id))
    # Only what differs from the stage is kept, so that equal puzzles have equal states.
    if settled == receiver.initial:
        scene.puzzle.receivers.pop(id, None)
    else:
        scene.puzzle.receivers[id] = settled
    if playing:
        is_first = not activity.performances or playing.end < activity.next_end
        activity.next_end = playing.end if is_first else activity.next_end
        activity.performances[id] = playing
    else:
        activity.performances.pop(id, None)


def end_performances(state: State) -> None:
    scene, activity = state.scene, state.scene.activity
    ended = [id for id, playing in activity.performances.items() if playing.end <= scene.clock]
    for id in sorted(ended, key=lambda id: scene.stage.receivers[id].order):
        playing = activity.performances.pop(id)
        state.touch(id, playing.track[playing.plan.duration - 1])
        state.note("busy", id)
        state.emit(events.PerformanceEnded, id)
    activity.next_end = min([playing.end for playing in activity.performances.values()], default=0)
