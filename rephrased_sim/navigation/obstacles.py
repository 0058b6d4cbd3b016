"""Says why there is no route."""

import itertools
from collections.abc import Iterable

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.space.ground import Ground, Patch, ground_now
from rephrased_sim.engine.space.riding import solids_in_the_way
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation.corners import taut_corners
from rephrased_sim.navigation.goals import Goal
from rephrased_sim.navigation.large_maps import regions_of
from rephrased_sim.navigation.routes import corridor_to, exits_in_the_way

_SAMPLE_MM = 100


def why_blocked(scene: Scene, goal: Goal) -> str:
    """Find the way with every solid taken out, and name the first one that stands on it."""
    exits = exits_in_the_way(scene, goal)
    if exits and _has_way(scene, goal):
        return f"the only way there leads through the exit {' or '.join(exit.id for exit in exits)}"
    for start, end in _way_through_solids(scene, goal):
        samples = max(abs(end.x - start.x), abs(end.y - start.y)) // _SAMPLE_MM + 1
        for sample in range(1, samples + 1):
            x, y, _ = start.towards(end, sample, samples)
            for solid in solids_in_the_way(scene, x, y, scene.stage.tiles.floor(x, y) or 0):
                return f"{solid.id} is {receiver_state(scene, solid).status} and blocks the way"
    return "no floor leads there from where the player stands"


def _has_way(scene: Scene, goal: Goal) -> bool:
    if regions := regions_of(scene):
        return regions.way(ground_now(scene), scene.player.position, goal) is not None
    return corridor_to(scene, ground_now(scene), goal) is not None


def _way_through_solids(scene: Scene, goal: Goal) -> Iterable[tuple[Vector, Vector]]:
    """Return its straight stretches. On a large map, they are only those that can be blocked."""
    bare, here = Ground(scene.caches.plots, lambda _: ()), scene.player.position
    regions = regions_of(scene)
    if regions is None:
        corridor = corridor_to(scene, bare, goal)
        corners = taut_corners(corridor) if corridor else []
        return itertools.pairwise(Vector(*corner[:3]) for corner in corners)
    steps = regions.way(bare, here, goal)
    if steps is None:
        return []
    steps, end = regions.beyond_reach(ground_now(scene), here, steps), Vector(goal.x, goal.y)
    return [*((_middle(patch), _middle(following)) for patch, following in steps), (end, end)]


def _middle(patch: Patch) -> Vector:
    west, south, east, north = patch.area
    return Vector((west + east) // 2, (south + north) // 2, patch.low)
