"""Opens a stage for play, at its start or as a save has it."""

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.caches import caches_of
from rephrased_sim.engine.consequences import follow_changes
from rephrased_sim.engine.dependencies import SOLVED
from rephrased_sim.engine.knowledge.words import grant
from rephrased_sim.engine.records import BoardState
from rephrased_sim.engine.space.riding import player_at_start, put_at_start, put_near
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Activity, Puzzle, Scene, State
from rephrased_sim.engine.things.actor import enter_triggers

# Conditions that form a ring may never agree.
_MOST_ROUNDS = 100


def new_scene(stage: Stage, puzzle: Puzzle | None = None, at: Vector | None = None) -> Scene:
    """The level may have changed since a save. If `at` has no floor now, the start will do."""
    caches = caches_of(stage)
    player = player_at_start(stage, caches)
    activity = Activity(BoardState(stage.content.board.first_selected))
    scene = Scene(stage, caches, player, puzzle or Puzzle(), activity)
    if at and put_near(scene, at):
        return scene
    if scene.puzzle.receivers:
        put_at_start(scene)
    else:
        put_near(scene, player.position)
    return scene


def open_scene(state: State, stage: Stage, puzzle: Puzzle, at: Vector | None = None) -> None:
    """Replace the scene. What follows from the puzzle is worked out with no event or trigger."""
    state.scene, state.parked, state.viewing = new_scene(stage, puzzle, at), None, None
    grant(state, stage.level.known)
    told, flags, activity = state.take_events(), puzzle.flags, state.scene.activity
    state.touched = dict.fromkeys((*stage.lamps, *stage.plates))
    doubted = frozenset(stage.dependencies.deciders)
    for _ in range(_MOST_ROUNDS):
        activity.doubted = frozenset()
        follow_changes(state, doubted)
        if not (doubted := activity.doubted):
            break
    # The first tick raises these flags again, with their events.
    activity.doubted |= {SOLVED, *(("flag", flag) for flag in puzzle.flags - flags)}
    puzzle.flags = flags
    if at is not None:
        enter_triggers(state.scene)
    state.events = told
