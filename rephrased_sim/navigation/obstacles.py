"""Says why there is no route."""

import itertools

from rephrased_sim.basics.units import between
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.space.ground import Ground, ground_now
from rephrased_sim.engine.space.riding import solids_in_the_way
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation.corners import taut_corners
from rephrased_sim.navigation.goals import Goal
from rephrased_sim.navigation.routes import corridor_to, exits_in_the_way

_SAMPLE_MM = 100


def why_blocked(scene: Scene, goal: Goal) -> str:
    """Find the way with every solid taken out, and name the first one that stands on it."""
    exits = exits_in_the_way(scene, goal)
    if exits and corridor_to(scene, ground_now(scene), goal):
        return f"the only way there leads through the exit {' or '.join(exit.id for exit in exits)}"
    corridor = corridor_to(scene, Ground(scene.caches.plots, lambda _: ()), goal)
    corners = taut_corners(corridor) if corridor else []
    for start, end in itertools.pairwise(corners):
        samples = max(abs(end.x - start.x), abs(end.y - start.y)) // _SAMPLE_MM + 1
        for sample in range(1, samples + 1):
            x, y = (
                between(start.x, end.x, sample, samples),
                between(start.y, end.y, sample, samples),
            )
            for solid in solids_in_the_way(scene, x, y, scene.stage.tiles.floor(x, y) or 0):
                return f"{solid.id} is {receiver_state(scene, solid).status} and blocks the way"
    return "no floor leads there from where the player stands"
