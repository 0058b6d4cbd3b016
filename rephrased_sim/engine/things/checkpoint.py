"""A checkpoint saves the game as the player comes in, unless it is the current one."""

import attrs

from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.things import Checkpoint
from rephrased_sim.engine import events
from rephrased_sim.engine.knowledge.saves import save
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import Trigger, given


@attrs.frozen(eq=False, repr=False)
class WorldCheckpoint(Trigger):
    kind = "checkpoint"
    only_saves = True

    def enter(self, state: State) -> None:
        if state.scene.puzzle.checkpoint != self.id:
            state.scene.puzzle.checkpoint = self.id
            save(state)
            state.note("checkpoint")
            state.emit(events.CheckpointReached, self.id)


def place_checkpoint(stage: Stage, thing: Checkpoint, home: Vector) -> WorldCheckpoint:
    radius = given(thing.radius, stage.tuning.trigger_radius)
    return WorldCheckpoint(thing.id, fold(thing.id), home, thing, radius)
