"""Tells when play goes on alike from two states, whatever their ticks.

Every field that is in the hash counts, unless it is restated here. So a field that is added later
can keep apart two moments that are alike, but can never join two that are not.
"""

import functools
from collections.abc import Hashable
from typing import Any

import attrs

from rephrased_sim.engine.hashing import stage_digest
from rephrased_sim.engine.records import Knowledge, Orb, Playing
from rephrased_sim.engine.state import Scene, State


def key_of(state: State) -> Hashable:
    """Return the moment with its stages. Clips count only where a condition reads them."""
    stages = tuple(stage_digest(scene.stage) for scene in (state.scene, state.parked) if scene)
    reads_clips = ("clips", None) in state.world.stage.dependencies.readers
    return stages, moment_of(state, with_clips=reads_clips)


def moment_of(state: State, *, with_clips: bool) -> Hashable:
    """Return all that decides how play goes on among the same things, with times from now."""
    save, recording, now = state.save, state.recording, state.tick
    if not with_clips:
        recording = None
    no_clips = {} if with_clips else {"finished_clips": None, "next_clip": None}
    return _fields(
        state,
        tick=None,
        scene=_scene(state.scene, with_clips),
        parked=state.parked and _scene(state.parked, with_clips),
        camera=state.camera.owner,
        recording=recording
        and _fields(recording, start=recording.start - now, end=recording.end - now),
        viewing=state.viewing and state.viewing.pedestal,
        knowledge=_knowledge(state.knowledge, with_clips),
        shelf=_fields(state.shelf) if with_clips else None,
        save=save
        and _fields(
            save,
            puzzle=_fields(save.puzzle),
            knowledge=_knowledge(save.knowledge, with_clips),
            **no_clips,
        ),
    )


def _scene(scene: Scene, with_clips: bool) -> Hashable:
    activity, board, now = scene.activity, scene.activity.board, scene.clock

    def timed(timer: Orb | Playing, **restated: object) -> Hashable:
        clip = timer.clip if with_clips else None
        return _fields(timer, start=timer.start - now, end=timer.end - now, clip=clip, **restated)

    def orb(orb: Orb) -> Hashable:
        arrivals = tuple(arrival._replace(clock=arrival.clock - now) for arrival in orb.arrivals)
        return timed(orb, arrivals=arrivals)

    return _fields(
        scene,
        stage=None,
        clock=None,
        # The slack of a walk counts: it decides on which millimetre the next one ends.
        player=_fields(scene.player, pushed_at=scene.player.pushed_at == now),
        puzzle=_fields(scene.puzzle),
        activity=_fields(
            activity,
            board=_fields(board, parks_at=board.match and board.parks_at - now),
            orb=activity.orb and orb(activity.orb),
            performances={id: timed(playing) for id, playing in activity.performances.items()},
            due={key: max(due - now, 0) for key, due in activity.due.items()},
            # A doubt matters only if its condition is at odds with the rest, and then there is one.
            doubted=None,
        ),
    )


def _knowledge(knowledge: Knowledge, with_clips: bool) -> object:
    if with_clips:
        return knowledge
    return {word: (memory.used, memory.learned) for word, memory in knowledge.items()}


def _fields(record: Any, **restated: object) -> Hashable:
    kind: type = type(record)
    values = (restated.get(name, getattr(record, name)) for name in _hashed_fields(kind))
    return tuple(map(_frozen, values))


@functools.cache
def _hashed_fields(kind: type) -> list[str]:
    return [field.name for field in attrs.fields(kind) if field.eq]


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return frozenset(value.items())
    return frozenset(value) if isinstance(value, set) else value
