"""One tick. The next state depends on this state and one `Input`, and on nothing else."""

from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.buttons import press_buttons
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.conditions import ANY_EVENT, PLAYER, follow_conditions, motion_of
from rephrased_sim.engine.devices.performances import end_performances
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge.palace import follow_playback
from rephrased_sim.engine.knowledge.recorder import follow_recording
from rephrased_sim.engine.knowledge.saves import reach_checkpoint
from rephrased_sim.engine.light.beams import beam_can_tell, follow_beams
from rephrased_sim.engine.space.movement import velocity, walk
from rephrased_sim.engine.space.riding import keep_footing
from rephrased_sim.engine.speech import drawing as board
from rephrased_sim.engine.speech.orb import deliver
from rephrased_sim.engine.speech.runes import choose_candidate, is_left_behind
from rephrased_sim.engine.speech.sentences import clear_pending
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.triggers import enter_triggers, leave_by, solve


def step(state: State, input: Input) -> list[Event]:
    """Each stage is guarded here, so that a tick costs only what happens in it."""
    scene = state.scene
    activity, player = scene.activity, scene.player
    first_cell = player.cell
    state.tick += 1
    scene.clock += 1

    # 1. Performances advance.
    if activity.performances:
        if scene.clock >= activity.next_end:
            end_performances(state)
        if first_cell.solids:
            keep_footing(state)

    # 2. The player moves.
    if input.moving and not activity.board.open and state.viewing is None:
        speed_x, speed_y = velocity(input.move, scene.stage.tuning.walk_speed)
        walk(scene, player, speed_x, speed_y)

    # 3. The candidate is chosen, and a pending rune may be left behind.
    if player.cell.runes or activity.candidate or scene.puzzle.dropped:
        choose_candidate(state)
    if activity.pending and is_left_behind(scene, activity.pending):
        clear_pending(state, "out_of_range")

    # 4. Buttons act. Some of them change the scene.
    if activity.board.match and scene.clock >= activity.board.parks_at:
        board.park(state)
    if input.pressed:
        press_buttons(state, input)
        scene = state.scene
        activity, player = scene.activity, scene.player
        activity.stirred = True

    # 5. The orb grows and delivers.
    if activity.orb:
        deliver(state, activity.orb)

    # 6. The rest follows.
    cell = player.cell
    if (
        state.events
        or activity.stirred
        or activity.performances
        or cell.triggers
        or activity.inside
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
        activity.stirred = True
        return state.take_events()
    activity.stirred = False
    return []


def _follow(state: State) -> None:
    scene, activity = state.scene, state.scene.activity
    if state.touched and scene.player.cell.solids:
        keep_footing(state)  # A look that applies at once can move a solid too.
    moving = [id for id, it in activity.performances.items() if it.moves]
    changed, state.touched = state.touched, []
    if scene.stage.lamp_grid:
        lighting = changed + [id for id in moving if beam_can_tell(scene, id)]
        changed += follow_beams(state, lighting) if lighting else ()

    is_goal_met = False
    if scene.stage.watches:
        if state.events or activity.stirred:
            changed.append(ANY_EVENT)
        is_goal_met = follow_conditions(state, (*changed, *map(motion_of, moving), PLAYER))

    exit = None
    if scene.player.cell.triggers or activity.inside:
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
