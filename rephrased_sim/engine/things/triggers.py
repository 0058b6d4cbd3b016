"""Checkpoints, exits and the goal."""

from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine import events
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actors import Trigger


def triggers_around_player(scene: Scene) -> list[Trigger]:
    """Return the working ones that hold the player. A level's goal comes before its exits."""
    here = scene.player.position
    exits_work = scene.puzzle.solved or scene.stage.level.goal is None
    return [
        trigger
        for trigger in scene.player.cell.triggers
        if distance_squared(here, trigger.home) <= trigger.radius**2
        and trigger.id not in scene.activity.asleep
        and (exits_work or not isinstance(trigger.thing, Exit))
    ]


def enter_triggers(scene: Scene) -> list[Trigger]:
    """Note which triggers hold the player now, and return those that did not before."""
    before, now = scene.activity.inside, triggers_around_player(scene)
    scene.activity.inside = tuple(trigger.id for trigger in now)
    return [trigger for trigger in now if trigger.id not in before]


def solve(state: State) -> None:
    if not state.scene.puzzle.solved:
        state.scene.puzzle.solved = True
        state.emit(events.Solved)


def leave_by(state: State, exit: Exit) -> None:
    """The level itself changes before the next tick, since that may read a file."""
    solve(state)
    state.scene.activity.leaving_for = exit.to
    state.emit(events.ExitReached, exit.id)
