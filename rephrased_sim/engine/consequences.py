"""What follows from a change: the player's footing, then plates and light, then conditions."""

from collections.abc import Iterable

from rephrased_sim.engine.conditions import follow_conditions
from rephrased_sim.engine.dependencies import PLAYER_PLACE, SOLVED, Fact
from rephrased_sim.engine.light.beams import can_light_tell, follow_beams, next_effect_on_light
from rephrased_sim.engine.reactions.acting import follow_targets
from rephrased_sim.engine.space.riding import follow_sudden_changes
from rephrased_sim.engine.state import NEVER, Scene, State
from rephrased_sim.engine.things.plate import (
    PLAYER,
    follow_plates,
    next_effect_on_plates,
    weights_near,
)


def follow_changes(state: State, doubted: Iterable[Fact] = ()) -> bool:
    """Bring the world up to date with what was noted, and return whether the goal now holds."""
    scene = state.scene
    if state.jolted and scene.player.refuge:
        follow_sudden_changes(state, state.jolted)  # A look that applies at once can move a solid.
    follow_things(state)
    graph = scene.stage.dependencies
    if graph.read_player_place:
        state.changed += PLAYER_PLACE
    if graph.deciders and (state.changed or doubted):
        return follow_conditions(state, doubted)
    state.changed.clear()
    return False


def follow_between_ticks(state: State, doubted: Iterable[Fact] = ()) -> None:
    """Only a tick solves a level, enters a trigger or moves the camera, so the next one looks."""
    follow_changes(state, doubted)
    state.scene.activity.doubted |= {SOLVED}


def follow_things(state: State) -> None:
    """Follow things to the plates and beams, and work out when each motion next matters."""
    scene, activity, plates = state.scene, state.scene.activity, state.scene.stage.plates
    if not state.touched and scene.clock < activity.next_look:
        if plates:
            follow_plates(state, [PLAYER])
        return
    moved = [id for id, clock in activity.looks.items() if clock <= scene.clock]
    state.changed += [("place", id) for id in moved]
    if plates:
        new = (plates[id] for id in state.touched if id in plates)
        moved += {id: None for plate in new for id in weights_near(scene, plate)}
        follow_plates(state, (PLAYER, *moved, *state.touched))
    if activity.due:
        follow_targets(scene, state.touched)
    has_light_changed = False
    if scene.stage.lamps:
        changed = [id for id, before in state.touched.items() if can_light_tell(scene, id, before)]
        has_light_changed = follow_beams(state, (*moved, *changed))
    moved += state.touched
    state.touched.clear()
    state.jolted.clear()
    looks = {id: clock for id, clock in activity.looks.items() if id in activity.performances}
    for id in activity.performances if has_light_changed else moved:
        if id in activity.performances:
            looks[id] = _next_look(scene, id)
    activity.looks, activity.next_look = looks, min(looks.values(), default=NEVER)


def _next_look(scene: Scene, id: str) -> int:
    track = scene.activity.performances[id].track
    if track.travels and ("place", id) in scene.stage.dependencies.readers:
        return scene.clock + 1
    if not track.moves:
        return NEVER
    clock = next_effect_on_light(scene, id) if scene.stage.lamps else NEVER
    return min(clock, next_effect_on_plates(scene, id)) if scene.stage.plates else clock
