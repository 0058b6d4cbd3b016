"""The player stands on something, inside nothing, and can walk away and take a rune back."""

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.space.geometry import HEADINGS
from rephrased_sim.engine.space.movement import walk
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation import goals
from rephrased_sim.navigation.routes import find_route
from rephrased_sim.qa.fuzz.invariants.layout import Layout
from rephrased_sim.qa.fuzz.invariants.violation import Violation, spot


def check_footing(layout: Layout, place: Vector) -> None:
    if (fault := _footing_fault(layout, *place)) and not layout.shuts_in(place):
        raise Violation("footing", f"the player at {spot(place)} {fault}")


def _footing_fault(layout: Layout, x: int, y: int, z: int) -> str | None:
    floor = layout.tiles.floor(x, y)
    if floor is not None and floor > z:
        return "is under the floor"
    if obstacle := layout.obstacle(x, y, z):
        return f"is inside {obstacle}"
    return None if z in layout.heights(x, y, z) else "stands on nothing"


def check_pace(layout: Layout, by_x: int, by_y: int, by_z: int) -> None:
    """For a tick in which only the stick moved the player."""
    if by_x * by_x + by_y * by_y > layout.stride**2:
        raise Violation("pace", f"the player went by {spot(Vector(by_x, by_y, by_z))} in one tick")
    # Crossing a corner is a step on each axis.
    if abs(by_z) > layout.tuning.step_height * (2 if by_x and by_y else 1):
        raise Violation("pace", f"the player stepped by {spot(Vector(by_x, by_y, by_z))}")


def check_can_leave(scene: Scene) -> None:
    speed = scene.stage.tuning.walk_speed
    for east, north in HEADINGS:
        if walk(scene, scene.player.copy(), east * speed, north * speed):
            return
    if not Layout.of(scene).shuts_in(place := scene.player.position):
        raise Violation("stuck", f"the player at {spot(place)} cannot take a step")


def check_can_take_back(scene: Scene, id: str) -> None:
    """For a rune that was just dropped. One that sleeps is asked for as it will be when awake."""
    awake = scene.copy()
    awake.activity.asleep.discard(id)
    # Another portable rune that hides it can be carried off first.
    awake.activity.asleep.update(
        rune.id for rune in scene.stage.runes.values() if rune.thing.portable and rune.id != id
    )
    if find_route(awake, goals.using(awake, scene.stage.runes[id])) is None:
        raise Violation("carrying", f"{id} was dropped where it cannot be picked up again")


def check_dropped_runes(scene: Scene) -> None:
    """A dropped rune lies on the floor, which cannot move out from under it."""
    for id, at in scene.puzzle.dropped.items():
        if scene.stage.tiles.floor(at.x, at.y) != at.z:
            raise Violation("carrying", f"{id} was dropped at {spot(at)}, which is not on a floor")
        if id == scene.puzzle.carrying:
            raise Violation("carrying", f"{id} is both carried and on the floor")
