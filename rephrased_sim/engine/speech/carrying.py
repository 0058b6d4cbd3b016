"""Portable runes: picked up one at a time, and used where they are put down."""

from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.speech.runes import choose_candidate, token_of
from rephrased_sim.engine.speech.sentences import clear_pending
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import carried_rune, dropped_runes

APART_MM = 100


def pick_up(state: State) -> None:
    scene = state.scene
    if scene.activity.candidate is None:
        return
    rune = scene.stage.runes[scene.activity.candidate]
    if not rune.thing.portable:
        state.emit(events.CarryRefused, rune.id, "not_portable")
    elif carried_rune(scene):
        state.emit(events.CarryRefused, rune.id, "hands_full")
    else:
        scene.puzzle.carrying = rune.id
        scene.puzzle.dropped.pop(rune.id, None)
        state.touch(rune.id)
        state.note("carrying")
        state.emit(events.RunePickedUp, rune.id)
        if scene.activity.pending == token_of(rune):
            clear_pending(state, "cancelled")
        choose_candidate(state)


def drop(state: State) -> None:
    scene = state.scene
    rune = carried_rune(scene)
    if rune is None:
        return
    if not is_safe_ground(scene, scene.player.x, scene.player.y):
        state.emit(events.CarryRefused, rune.id, "unsafe_ground")
        return
    # Of two runes on one spot, only the first id could ever be the candidate.
    here = scene.player.position
    others = (*scene.player.cell.runes, *dropped_runes(scene))
    if any(
        other is not rune and distance_squared(other.position(scene), here) < APART_MM**2
        for other in others
    ):
        state.emit(events.CarryRefused, rune.id, "occupied")
        return
    scene.puzzle.carrying = None
    scene.puzzle.dropped[rune.id] = scene.player.position
    state.touch(rune.id)
    state.note("carrying")
    state.emit(events.RuneDropped, rune.id)
    choose_candidate(state)


def is_safe_ground(scene: Scene, x: int, y: int) -> bool:
    """Return whether no device can ever cover this point, or move out from under it."""
    solids = scene.cell(x, y).solids
    near = (solid for solid in solids if solid.sweep and solid.sweep.holds(x, y))
    return all(is_gone_for_good(scene, solid) for solid in near)


def is_gone_for_good(scene: Scene, receiver: Receiver) -> bool:
    now = body(scene, receiver)
    return not now.boxes and all(rule.from_ != now.state.status for rule in receiver.noun.all_rules)
