"""Holds one `Input` for many ticks, passing at once over those in which nothing can happen.

Skipping follows a real tick that had no events. It stops short of every timer, and of the next tick
in which a motion matters, and leaves the state exactly as single steps would.
"""

from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge.palace import ticks_to_loop
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.space.movement import stride, ticks_to_sphere, velocity
from rephrased_sim.engine.space.riding import ticks_unmoved
from rephrased_sim.engine.speech.orb import next_delivery
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.rune import dropped_runes
from rephrased_sim.engine.tick import step


def advance(state: State, input: Input, ticks: int) -> list[Event]:
    """Step until a tick has events, and return them; or else for all of `ticks`."""
    last_tick = state.tick + ticks
    while state.tick < last_tick:
        scene, player = state.scene, state.scene.player
        before = (player.x, player.y, player.z, player.slack_x, player.slack_y)
        if events := step(state, input):
            return events
        if input.pressed:
            continue
        has_moved = before != (player.x, player.y, player.z, player.slack_x, player.slack_y)
        if has_moved and not input.moving:
            continue
        skipped = _quiet_ticks(state, last_tick)
        if skipped and scene.activity.performances:
            skipped = _ticks_undisturbed(scene, input.moving, skipped)
        if skipped and has_moved:
            speed_x, speed_y = velocity(input.move, scene.stage.tuning.walk_speed)
            skipped = _plain_ticks(scene, speed_x, speed_y, skipped)
            skipped = skipped and stride(scene, player, speed_x, speed_y, skipped)
        state.tick += skipped
        scene.clock += skipped
    return []


def _quiet_ticks(state: State, last_tick: int) -> int:
    """Return how many of the coming ticks have no timer."""
    scene, activity = state.scene, state.scene.activity
    wait = last_tick + 1 - state.tick
    if activity.performances:
        wait = min(wait, activity.next_end - scene.clock, activity.next_look - scene.clock)
    if activity.orb:
        wait = min(wait, next_delivery(activity.orb) - scene.clock)
    if activity.agenda:
        wait = min(wait, activity.agenda[0][0] - scene.clock)
    if activity.board.match:
        wait = min(wait, activity.board.parks_at - scene.clock)
    if state.recording:
        wait = min(wait, state.recording.end - state.tick)
    if viewing := state.viewing:
        wait = min([wait, *(ticks_to_loop(state, viewing, clip) for clip in viewing.clips)])
    return wait - 1 if wait > 0 and not activity.doubted else 0


def _ticks_undisturbed(scene: Scene, is_walking: bool, most: int) -> int:
    """Return for how many ticks no motion can matter to the player, or to a rune that does."""
    cell, performances, pending = (
        scene.player.cell,
        scene.activity.performances,
        scene.activity.pending,
    )
    runes = [rune.id for rune in cell.runes]
    for id in (*runes, pending.rune) if pending and pending.rune else runes:
        if id in performances and performances[id].track.travels:
            return 0
    if not scene.player.refuge:
        return most  # Neither standing nor a stride leaves firm ground.
    for solid in cell.solids:
        if solid.id in performances and performances[solid.id].track.moves:
            most = 0 if is_walking else ticks_unmoved(scene, solid, most)
    return most


def _plain_ticks(scene: Scene, speed_x: int, speed_y: int, most: int) -> int:
    """Return how many ticks of walking on this tile go in or out of no range that matters."""
    player, pending, cell = scene.player, scene.activity.pending, scene.player.cell
    if cell.has_zone_edge or cell.plates or scene.stage.dependencies.read_player_place:
        return 0
    for trigger in cell.triggers:
        most = ticks_to_sphere(trigger.home, trigger.radius, player, speed_x, speed_y, most)
    runes_in_reach = 0
    for rune in {*cell.runes, *dropped_runes(scene)} if scene.puzzle.dropped else cell.runes:
        if not (rune.thing.portable and rune.id == scene.puzzle.carrying):
            centre = rune.position(scene)
            most = ticks_to_sphere(centre, rune.interaction, player, speed_x, speed_y, most)
            runes_in_reach += distance_squared(centre, player.position) <= rune.interaction**2
    if runes_in_reach > 1:  # Which is nearest can change at any step.
        return 0
    if pending and pending.rune:
        rune = scene.stage.runes[pending.rune]
        centre = rune.position(scene)
        most = ticks_to_sphere(centre, rune.deactivation, player, speed_x, speed_y, most)
    return most
