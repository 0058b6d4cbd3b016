"""Portable runes: picked up one at a time, and used where they are put down."""

from rephrased_sim.engine import events
from rephrased_sim.engine.activation.runes import choose_candidate, token_of
from rephrased_sim.engine.activation.transaction import clear_pending
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.world.bodies import carried_rune


def pick_up(state: State) -> None:
    scene = state.scene
    if scene.flight.candidate is None:
        return
    rune = scene.stage.runes[scene.flight.candidate]
    if not rune.thing.portable:
        state.emit(events.CarryRefused, rune.id, "not_portable")
    elif carried_rune(scene):
        state.emit(events.CarryRefused, rune.id, "hands_full")
    else:
        scene.puzzle.carrying = rune.id
        scene.puzzle.dropped.pop(rune.id, None)
        state.touched.append(rune.id)
        state.emit(events.RunePickedUp, rune.id)
        if scene.flight.pending == token_of(rune):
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
    scene.puzzle.carrying = None
    scene.puzzle.dropped[rune.id] = scene.player.position
    state.touched.append(rune.id)
    state.emit(events.RuneDropped, rune.id)
    choose_candidate(state)


def is_safe_ground(scene: Scene, x: int, y: int) -> bool:
    """Return whether no device can ever cover this point, or move out from under it."""
    return not any(it.sweep and it.sweep.holds(x, y) for it in scene.stage.cell(x, y).solids)
