"""Takes a sentence back. The world goes back to just before it, and knowledge and clips stay."""

import itertools
from collections.abc import Iterator

from rephrased_sim.engine import events
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.consequences import follow_between_ticks
from rephrased_sim.engine.knowledge import palace, recorder, saves
from rephrased_sim.engine.records import BoardState, Token
from rephrased_sim.engine.space.geometry import around, distance_squared
from rephrased_sim.engine.space.ground import ground_now
from rephrased_sim.engine.space.riding import follow_sudden_changes
from rephrased_sim.engine.speech.answers import resolve
from rephrased_sim.engine.speech.runes import choose_candidate
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Before, Scene, State


def last_sentence(state: State) -> Before | None:
    """Return what unsay would go back to. An orb counts as soon as it is bound to be answered."""
    world, orb = state.world, state.world.activity.orb
    if orb is None:
        return state.past
    coming = (world.stage.receivers[arrival.target] for arrival in orb.arrivals[orb.delivered :])
    hearers = (receiver for receiver in coming if receiver.noun.name == orb.noun.word)
    replies = (resolve(world, receiver, orb.verb, orb.noun) for receiver in hearers)
    return state.past if all(isinstance(reply, str) for reply in replies) else orb.before


def takeable_back(state: State) -> Iterator[Before]:
    """Yield where each press of unsay in a row would lead."""
    before = last_sentence(state)
    while before:
        yield before
        before = before.earlier


def unsay(state: State) -> None:
    before = last_sentence(state)
    if before is None:
        state.emit(events.UnsayRefused)
        return
    palace.leave(state)
    recorder.end_clip(state)
    state.emit(events.Unsaid, before.verb, before.noun)
    now, state.scene, state.past = state.scene, before.scene.copy(), before.earlier
    scene = state.scene
    scene.puzzle.flags |= saves.flags_from_elsewhere(now)
    scene.activity.board = BoardState(now.stage.content.board.first_selected)
    state.touched = dict.fromkeys(before.touched)
    state.changed.clear()
    _keep_what_was_placed(state, now.stage)
    if before.first.rune and not _can_walk_to(scene, before.first):
        scene.activity.pending = before.first
    # Of what conditions read, knowledge has moved on.
    told = state.take_events()
    choose_candidate(state)
    follow_between_ticks(state, scene.stage.dependencies.deciders)
    state.events = told
    saves.take_back(state, before.save)
    follow_camera(state)


def _keep_what_was_placed(state: State, stage: Stage) -> None:
    """A scenario's `place` is no part of play, and so is not taken back."""
    scene = state.scene
    if stage is not scene.stage:
        placed = list(itertools.islice(stage.actors, scene.stage.size, None))
        for id in placed:
            state.touch(id)
        scene.restage(stage)
        follow_sudden_changes(state, dict.fromkeys(placed))


def _can_walk_to(scene: Scene, token: Token) -> bool:
    """A first word is given up with its sentence, unless it could not be taken again."""
    rune, here = scene.stage.runes[token.rune or ""], scene.player.position
    centre, ground = rune.position(scene), ground_now(scene)
    first = ground.patch_at(here)
    patches = (
        ground.flood([first], around(centre.x, centre.y, 2 * rune.deactivation)) if first else []
    )
    return any(
        distance_squared(patch.nearest(centre), centre) <= rune.interaction**2 for patch in patches
    )
