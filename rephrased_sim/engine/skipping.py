"""Holds one `Input` for many ticks, passing at once over those in which nothing can happen.

Skipping never predicts: it follows a real tick that had no events, stops short of every timer, and
leaves the state exactly as single steps would.
"""

from rephrased_sim.engine.conditions import PLAYER, motion_of
from rephrased_sim.engine.devices.bodies import dropped_runes, rune_position
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge.palace import ticks_to_loop
from rephrased_sim.engine.light.beams import lamps_affected_by_motion
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.space.movement import stride, ticks_to_sphere, velocity
from rephrased_sim.engine.speech.orb import next_delivery
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.tick import step

# Motion that matters usually goes on mattering, and asking costs about as much as a tick.
_TICKS_BETWEEN_LOOKS = 8


def advance(state: State, input: Input, ticks: int) -> list[Event]:
    """Step until a tick has events, and return them; or else for all of `ticks`."""
    last_tick, next_look = state.tick + ticks, 0
    while state.tick < last_tick:
        scene, player = state.scene, state.scene.player
        before = (player.x, player.y, player.slack_x, player.slack_y)
        if events := step(state, input):
            return events
        if input.pressed or state.tick < next_look:
            continue
        if scene.activity.performances and _has_motion_that_matters(scene):
            next_look = state.tick + _TICKS_BETWEEN_LOOKS
            continue
        skipped = _quiet_ticks(state, last_tick)
        if skipped and before != (player.x, player.y, player.slack_x, player.slack_y):
            speed = velocity(input.move, scene.stage.tuning.walk_speed)
            skipped = _plain_ticks(scene, *speed, skipped) if input.moving else 0
            skipped = skipped and stride(scene, player, *speed, skipped)
        state.tick += skipped
        scene.clock += skipped
    return []


def is_settled(state: State) -> bool:
    activity = state.scene.activity
    return not (activity.orb or activity.performances or activity.board.match or state.recording)


def _quiet_ticks(state: State, last_tick: int) -> int:
    """Return how many of the coming ticks have no timer."""
    scene, activity = state.scene, state.scene.activity
    waits = [last_tick + 1 - state.tick]
    if activity.performances:
        waits.append(activity.next_end - scene.clock)
    if activity.orb:
        waits.append(next_delivery(activity.orb) - scene.clock)
    if activity.board.match:
        waits.append(activity.board.parks_at - scene.clock)
    if state.recording:
        waits.append(state.recording.end - state.tick)
    if viewing := state.viewing:
        waits += (ticks_to_loop(state, viewing, clip) for clip in viewing.clips)
    return max(min(waits) - 1, 0)


def _has_motion_that_matters(scene: Scene) -> bool:
    return any(it.moves and _matters(scene, id) for id, it in scene.activity.performances.items())


def _matters(scene: Scene, id: str) -> bool:
    """Return whether a receiver's motion can affect the player, a beam or a condition."""
    stage, player, pending = scene.stage, scene.player, scene.activity.pending
    sweep = stage.receivers[id].sweep
    if sweep and sweep.grown(stage.tuning.player_radius).holds(player.x, player.y):
        return True
    if id in stage.runes and (
        stage.runes[id] in player.cell.runes or (pending and pending.rune == id)
    ):
        return True
    return motion_of(id) in stage.watches or bool(lamps_affected_by_motion(scene, id))


def _plain_ticks(scene: Scene, speed_x: int, speed_y: int, most: int) -> int:
    """Return how many ticks of walking on this tile go in or out of no range that matters."""
    player, activity, cell = scene.player, scene.activity, scene.player.cell
    if cell.has_zone_edge or PLAYER in scene.stage.watches:
        return 0
    for solid in cell.solids:
        if solid.id in activity.performances and activity.performances[solid.id].moves:
            return 0
    ranges = [(trigger.home, trigger.radius) for trigger in cell.triggers]
    runes_in_reach = 0
    for rune in {*cell.runes, *dropped_runes(scene)} if scene.puzzle.dropped else cell.runes:
        if not (rune.thing.portable and rune.id == scene.puzzle.carrying):
            centre = rune_position(scene, rune)
            ranges.append((centre, rune.interaction))
            runes_in_reach += distance_squared(centre, player.position) <= rune.interaction**2
    if runes_in_reach > 1:  # Which is nearest can change at any step.
        return 0
    if activity.pending and activity.pending.rune:
        rune = scene.stage.runes[activity.pending.rune]
        ranges.append((rune_position(scene, rune), rune.deactivation))
    for centre, radius in ranges:
        most = ticks_to_sphere(centre, radius, player, speed_x, speed_y, most)
    return most
