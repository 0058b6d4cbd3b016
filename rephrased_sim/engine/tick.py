"""One tick. The next state depends on this state and one `Input`, and on nothing else."""

from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.activation.coordinator import press_buttons
from rephrased_sim.engine.activation.runes import choose_candidate, is_left_behind
from rephrased_sim.engine.activation.transaction import clear_pending
from rephrased_sim.engine.conditions import ANY_EVENT, PLAYER, follow_conditions, motion_of
from rephrased_sim.engine.drawing import board
from rephrased_sim.engine.effects.orb import deliver
from rephrased_sim.engine.effects.performances import end_performances
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.memory.palace import follow_playback
from rephrased_sim.engine.memory.recorder import follow_recording
from rephrased_sim.engine.memory.saves import reach_checkpoint
from rephrased_sim.engine.state import State
from rephrased_sim.engine.world.beams import beam_can_tell, follow_beams
from rephrased_sim.engine.world.camera import follow_camera
from rephrased_sim.engine.world.movement import velocity, walk
from rephrased_sim.engine.world.riding import keep_footing
from rephrased_sim.engine.world.triggers import enter_triggers, leave_by, solve


def step(state: State, input: Input) -> list[Event]:
    """Each stage is guarded here, so that a tick costs only what happens in it."""
    scene = state.scene
    flight, player = scene.flight, scene.player
    first_cell = player.cell
    state.tick += 1
    scene.clock += 1

    # 1. Performances advance.
    if flight.performances:
        if scene.clock >= flight.next_end:
            end_performances(state)
        if first_cell.solids:
            keep_footing(state)

    # 2. The player moves.
    if input.moving and not flight.board.open and state.viewing is None:
        speed_x, speed_y = velocity(input.move, scene.stage.tuning.walk_speed)
        walk(scene, player, speed_x, speed_y)

    # 3. The candidate is chosen, and a pending rune may be left behind.
    if player.cell.runes or flight.candidate or scene.puzzle.dropped:
        choose_candidate(state)
    if flight.pending and is_left_behind(scene, flight.pending):
        clear_pending(state, "out_of_range")

    # 4. Buttons act. Some of them change the scene.
    if flight.board.match and scene.clock >= flight.board.parks_at:
        board.park(state)
    if input.pressed:
        press_buttons(state, input)
        scene = state.scene
        flight, player = scene.flight, scene.player
        flight.stirred = True

    # 5. The orb grows and delivers.
    if flight.orb:
        deliver(state, flight.orb)

    # 6. The rest follows.
    cell = player.cell
    if (
        state.events
        or flight.stirred
        or flight.performances
        or cell.triggers
        or flight.inside
        or cell.has_zone_edge
        or cell.zones != first_cell.zones
        or first_cell.has_zone_edge
        or PLAYER in scene.stage.watches
    ):
        _follow(state)
    if state.recording:
        follow_recording(state, state.recording)
    if state.viewing:
        follow_playback(state, state.viewing)

    if state.events:
        flight.stirred = True
        return state.take_events()
    flight.stirred = False
    return []


def _follow(state: State) -> None:
    scene, flight = state.scene, state.scene.flight
    if state.touched and scene.player.cell.solids:
        keep_footing(state)  # A look that applies at once can move a solid too.
    moving = [id for id, it in flight.performances.items() if it.moves]
    changed, state.touched = state.touched, []
    if scene.stage.lamp_grid:
        lighting = changed + [id for id in moving if beam_can_tell(scene, id)]
        changed += follow_beams(state, lighting) if lighting else ()

    is_goal_met = False
    if scene.stage.watches:
        if state.events or flight.stirred:
            changed.append(ANY_EVENT)
        is_goal_met = follow_conditions(state, (*changed, *map(motion_of, moving), PLAYER))

    exit = None
    if scene.player.cell.triggers or flight.inside:
        for trigger in enter_triggers(scene):
            if isinstance(trigger.thing, Exit):
                exit = exit or trigger.thing
            else:
                reach_checkpoint(state, trigger.id)
    follow_camera(state)
    if is_goal_met:
        solve(state)
    if exit:
        leave_by(state, exit)
