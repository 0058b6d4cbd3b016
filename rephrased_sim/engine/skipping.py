"""Holds one `Input` for many ticks, passing at once over those in which nothing can happen.

Skipping never predicts: it follows a real tick that had no events, stops short of every timer, and
leaves the state exactly as single steps would.
"""

from rephrased_sim.content.units import TILE_MM
from rephrased_sim.engine.activation.runes import is_left_behind
from rephrased_sim.engine.conditions import PLAYER
from rephrased_sim.engine.effects.orb import next_delivery
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.memory.palace import ticks_to_loop
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.tick import step
from rephrased_sim.engine.world.beams import lamps_affected
from rephrased_sim.engine.world.movement import stride, velocity

_ACROSS_A_TILE = TILE_MM * 3 // 2


def advance(state: State, input: Input, ticks: int) -> list[Event]:
    """Step until a tick has events, and return them; or else for all of `ticks`."""
    last_tick = state.tick + ticks
    while state.tick < last_tick:
        scene, player = state.scene, state.scene.player
        before = (player.x, player.y, player.slack_x, player.slack_y)
        if events := step(state, input):
            return events
        if input.pressed:
            continue
        if before == (player.x, player.y, player.slack_x, player.slack_y):
            skipped = _quiet_ticks(state, last_tick)
        elif input.moving and _is_open_floor(scene):
            speed = velocity(input.move, scene.stage.tuning.walk_speed)
            skipped = stride(player, *speed, _quiet_ticks(state, last_tick))
        else:
            continue
        state.tick += skipped
        scene.clock += skipped
    return []


def is_settled(state: State) -> bool:
    flight = state.scene.flight
    return not (flight.orb or flight.performances or flight.board.match or state.recording)


def _quiet_ticks(state: State, last_tick: int) -> int:
    """Return how many of the coming ticks have no timer, and no motion that matters."""
    scene, flight = state.scene, state.scene.flight
    waits = [last_tick + 1 - state.tick]
    if flight.performances:
        if any(it.moves and _matters(scene, id) for id, it in flight.performances.items()):
            return 0
        waits.append(flight.next_end - scene.clock)
    if flight.orb:
        waits.append(next_delivery(flight.orb) - scene.clock)
    if flight.board.match:
        waits.append(flight.board.parks_at - scene.clock)
    if state.recording:
        waits.append(state.recording.end - state.tick)
    if viewing := state.viewing:
        waits += (ticks_to_loop(state, viewing, clip) for clip in viewing.clips)
    return max(min(waits) - 1, 0)


def _matters(scene: Scene, id: str) -> bool:
    """Return whether a receiver's motion can affect the player, a beam or a condition."""
    stage = scene.stage
    if id in stage.runes or id in stage.watches:
        return True
    sweep, player = stage.receivers[id].sweep, scene.player
    if sweep and sweep.grown(stage.tuning.player_radius).holds(player.x, player.y):
        return True
    return bool(lamps_affected(scene, id))


def _is_open_floor(scene: Scene) -> bool:
    """Return whether it is all the same where on this tile the player stands."""
    cell, pending = scene.player.cell, scene.flight.pending
    return not (
        cell.solids
        or cell.runes
        or cell.triggers
        or cell.has_zone_edge
        or scene.puzzle.dropped
        or PLAYER in scene.stage.watches
        or (pending and is_left_behind(scene, pending, _ACROSS_A_TILE))
    )
