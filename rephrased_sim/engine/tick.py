"""One tick. The next state depends on this state and one `Input`, and on nothing else."""

from rephrased_sim.engine.buttons import press_buttons
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.conditions import follow_conditions
from rephrased_sim.engine.consequences import follow_changes
from rephrased_sim.engine.dependencies import Fact
from rephrased_sim.engine.devices.performances import end_performances
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge.palace import follow_playback
from rephrased_sim.engine.knowledge.recorder import end_clip, release_clip
from rephrased_sim.engine.reactions.acting import react
from rephrased_sim.engine.space.movement import velocity, walk
from rephrased_sim.engine.space.riding import keep_footing
from rephrased_sim.engine.speech import drawing
from rephrased_sim.engine.speech.orb import deliver
from rephrased_sim.engine.speech.runes import choose_candidate, is_left_behind
from rephrased_sim.engine.speech.sentences import clear_pending
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import enter_triggers
from rephrased_sim.engine.things.exit import solve

_NO_FACTS = frozenset[Fact]()


def step(state: State, input: Input) -> list[Event]:
    """Each stage is guarded here, so that a tick costs only what happens in it."""
    scene = state.scene
    activity, player = scene.activity, scene.player
    first_cell = player.cell
    state.tick += 1
    clock = scene.clock = scene.clock + 1

    # 1. Performances advance.
    if activity.performances:
        if clock >= activity.next_end:
            end_performances(state)
        if player.refuge:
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
    if activity.board.match and clock >= activity.board.parks_at:
        drawing.park(state)
    if input.pressed:
        press_buttons(state, input)
        activity, player = state.scene.activity, state.scene.player

    # 5. The orb grows and delivers, and then the reactions that are due act.
    if activity.orb:
        deliver(state, activity.orb)
    if activity.due and (
        state.touched or (activity.agenda and activity.agenda[0][0] <= state.scene.clock)
    ):
        react(state)

    # 6. The rest follows.
    cell = player.cell
    if (
        state.events
        or state.changed
        or cell.is_watched
        or clock >= activity.next_look
        or activity.doubted
        or (cell is not first_cell and (first_cell.is_watched or cell.zones != first_cell.zones))
        or (state.recording and state.tick >= state.recording.end)
        or state.viewing
    ):
        _follow(state)
        return state.take_events()
    return []


def _follow(state: State) -> None:
    scene, activity = state.scene, state.scene.activity
    doubted, activity.doubted = activity.doubted, _NO_FACTS
    is_goal_met = follow_changes(state, doubted)

    ending = None
    if scene.player.cell.triggers or activity.inside:
        for trigger in enter_triggers(scene):
            if trigger.ends_level:
                ending = ending or trigger
            else:
                trigger.enter(state)
    follow_camera(state)
    if is_goal_met:
        solve(state)
    if ending:
        ending.enter(state)
    if state.recording:
        release_clip(state, state.recording)
        if state.tick >= state.recording.end:
            end_clip(state)
    if state.viewing:
        follow_playback(state, state.viewing)
    # Conditions can read what these last stages do, too.
    while state.changed:
        if follow_conditions(state):
            solve(state)
