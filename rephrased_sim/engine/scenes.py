"""Opens a stage for play, at its start or as a save has it."""

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.conditions import follow_conditions
from rephrased_sim.engine.knowledge.words import grant
from rephrased_sim.engine.light.beams import follow_beams
from rephrased_sim.engine.records import BoardState
from rephrased_sim.engine.space.riding import put_near
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Activity, Player, Puzzle, Scene, State
from rephrased_sim.engine.things.triggers import enter_triggers


def new_scene(stage: Stage, puzzle: Puzzle | None = None, at: Vector | None = None) -> Scene:
    start = stage.level.start
    x, y, z = at or start._replace(z=stage.tiles.floor(start.x, start.y) or 0)
    activity = Activity(BoardState(stage.content.board.first_selected))
    scene = Scene(stage, Player(x, y, z, stage.cell(x, y)), puzzle or Puzzle(), activity)
    put_near(scene, x, y, z)
    return scene


def open_scene(state: State, stage: Stage, puzzle: Puzzle, at: Vector | None = None) -> None:
    """Replace the scene. What follows from the puzzle is worked out with no event or trigger."""
    state.scene, state.parked, state.viewing = new_scene(stage, puzzle, at), None, None
    grant(state, stage.level.known)
    told = state.take_events()
    state.touched.clear()
    follow_beams(state, [it.id for it in stage.receivers.values() if it.beam_length])
    # One condition can read whether another holds, so go round until all agree.
    flags = puzzle.flags
    for _ in stage.watches:
        follow_conditions(state, stage.watches)
        if not state.take_events():
            break
    # The first tick raises these again, with their events.
    puzzle.flags = flags
    if at is not None:
        enter_triggers(state.scene)
    state.events = told
