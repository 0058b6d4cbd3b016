"""Says why there is no route."""

import itertools

from rephrased_sim.basics.units import between
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.scenes import new_scene
from rephrased_sim.engine.space.movement import obstacle
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation.goals import Goal
from rephrased_sim.navigation.routes import find_spots

_SAMPLES_PER_STEP = 4


def why_blocked(scene: Scene, goal: Goal) -> str:
    """Find the way with every solid taken out, and name the first one that stands on it."""
    stage, here = scene.stage, scene.player.position
    bare = new_scene(Stage(stage.content, stage.level), at=here)
    spots = find_spots(bare, goal) if bare.player.position == here else None
    for start, end in itertools.pairwise((here, *(spots or ()))):
        for sample in range(1, _SAMPLES_PER_STEP + 1):
            x, y, z = (
                between(*it, sample, _SAMPLES_PER_STEP) for it in zip(start, end, strict=True)
            )
            if receiver := obstacle(scene, stage.cell(x, y), x, y, z):
                return (
                    f"{receiver.id} is {receiver_state(scene, receiver).status} and blocks the way"
                )
    return "no floor leads there from where the player stands"
