"""Starts, stops and ends performances. Their poses are worked out in `bodies`."""

import attrs

from rephrased_sim.basics.units import FULL_TURN
from rephrased_sim.content.schema.poses import Pose
from rephrased_sim.content.schema.words import AnyRule, TemporaryRule
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body, body_at
from rephrased_sim.engine.records import Playing, ReceiverState
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actors import Receiver


def present(state: State, receiver: Receiver, rule: AnyRule, clip: int | None) -> None:
    """Give the receiver the rule's status, and play whatever presents that."""
    scene, activity = state.scene, state.scene.activity
    before, playing = body(scene, receiver), activity.performances.get(receiver.id)
    after = ReceiverState(rule.to, before.state.turn)
    if playing and playing.performance.cinematic:
        activity.performances[receiver.id] = attrs.evolve(playing, moves=True)  # Its goal changes.
        record(state, receiver, after)
        return
    if playing:
        del activity.performances[receiver.id]
        state.emit(events.PerformanceStopped, receiver.id)
    if rule.stops_motion or isinstance(rule, TemporaryRule):
        held = attrs.evolve(before.pose, styles=()) if playing else before.state.held
        after = attrs.evolve(after, held=held)

    performance = receiver.shape.device.performance(rule.verb, rule.from_, rule.to)
    duration = performance and performance.duration
    if isinstance(rule, TemporaryRule):
        duration = scene.stage.content.words[rule.verb].duration
    if performance and duration:
        turn = performance.behaviour.turn if performance.behaviour else 0
        after = attrs.evolve(after, turn=(after.turn + turn) % FULL_TURN)
        first_pose = attrs.evolve(before.pose, turn=before.pose.turn - turn)
        end = scene.clock + duration
        activity.next_end = min(activity.next_end, end) if activity.performances else end
        last_pose = body_at(receiver, after, None, 0).pose
        moves = bool(performance.behaviour) or _footprint(first_pose) != _footprint(last_pose)
        playing = Playing(performance, scene.clock, end, first_pose, clip, moves)
        activity.performances[receiver.id] = playing
        state.emit(events.PerformanceStarted, receiver.id, rule.verb)
    record(state, receiver, after)


def _footprint(pose: Pose) -> object:
    """Return all of a pose that play can depend on."""
    parts = zip(pose.styles, pose.transforms, strict=True)
    return pose.travel, pose.lift, pose.turn, [(it.hidden, at) for it, at in parts if it.solid]


def record(state: State, receiver: Receiver, settled: ReceiverState) -> None:
    """Keep only what differs from the stage, so that equal puzzles have equal states."""
    if settled == receiver.initial:
        state.scene.puzzle.receivers.pop(receiver.id, None)
    else:
        state.scene.puzzle.receivers[receiver.id] = settled
    state.touched.append(receiver.id)


def end_performances(state: State) -> None:
    scene, activity = state.scene, state.scene.activity
    ended = [id for id, playing in activity.performances.items() if playing.end <= scene.clock]
    for id in sorted(ended, key=lambda id: scene.stage.receivers[id].order):
        del activity.performances[id]
        state.touched.append(id)
        state.emit(events.PerformanceEnded, id)
    activity.next_end = min((it.end for it in activity.performances.values()), default=0)
