"""An exit solves the level, and may lead to another. A level's goal comes before its exits."""

import attrs

from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine import events
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actor import Trigger, given


@attrs.frozen(eq=False, repr=False)
class WorldExit(Trigger):
    kind = "exit"
    ends_level = True

    to: str | None

    def works(self, scene: Scene) -> bool:
        is_open = scene.puzzle.solved or scene.stage.level.goal is None
        return is_open and self.id not in scene.activity.asleep

    def enter(self, state: State) -> None:
        """The level itself changes before the next tick, since that may read a file."""
        solve(state)
        state.scene.activity.leaving_for = self.to
        state.emit(events.ExitReached, self.id)


def place_exit(stage: Stage, thing: Exit, home: Vector) -> WorldExit:
    radius = given(thing.radius, stage.tuning.trigger_radius)
    return WorldExit(thing.id, fold(thing.id), home, thing, radius, thing.to)


def solve(state: State) -> None:
    if not state.scene.puzzle.solved:
        state.scene.puzzle.solved = True
        state.note("solved")
        state.emit(events.Solved)
