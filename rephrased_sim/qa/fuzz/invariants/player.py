"""The player stands on something, inside nothing, and can walk away and take a rune back."""

import math
from collections.abc import Iterable

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector, between
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import DIRECTIONS, HEADINGS
from rephrased_sim.engine.space.movement import walk
from rephrased_sim.engine.space.riding import is_free
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.navigation import goals
from rephrased_sim.navigation.routes import find_route
from rephrased_sim.qa.fuzz.invariants.violation import Violation, spot

# Each axis keeps its own remainder, so one tick can gain a millimetre on both.
_ROUNDING_MM = 3
_PUSH_SAMPLE_MM = 100
_WAY_OUT_MM = 3000


def check_footing(scene: Scene, solids: Iterable[Receiver]) -> None:
    if fault := _footing_fault(scene, solids):
        raise Violation("footing", f"the player at {spot(scene.player.position)} {fault}")


def _footing_fault(scene: Scene, solids: Iterable[Receiver]) -> str | None:
    x, y, z = scene.player.x, scene.player.y, scene.player.z
    floor = scene.stage.tiles.floor(x, y)
    if floor is not None and floor > z:
        return "is under the floor"
    if tile := _blocking_tile(scene, x, y, z):
        return "is inside the tile at {} {}".format(*tile)
    is_held_up = floor == z
    for receiver in solids:
        if _is_inside(scene, receiver, x, y, z):
            return f"is inside {receiver.id}"
        is_held_up = is_held_up or any(
            box.walkable
            and box.top == z
            and box.west <= x <= box.east
            and box.south <= y <= box.north
            for box in body(scene, receiver).boxes
        )
    return None if is_held_up else "stands on nothing"


def _blocking_tile(scene: Scene, x: int, y: int, z: int) -> tuple[int, int] | None:
    tiles, tuning = scene.stage.tiles, scene.stage.tuning
    radius = tuning.player_radius
    for column in range(tile_index(x - radius), tile_index(x + radius - 1) + 1):
        for row in range(tile_index(y - radius), tile_index(y + radius - 1) + 1):
            top = tiles.top(column, row)
            if top is not None and top > z + tuning.step_height:
                return column, row
    return None


def _is_inside(scene: Scene, receiver: Receiver, x: int, y: int, z: int) -> bool:
    tuning = scene.stage.tuning
    radius, knee, head = tuning.player_radius, z + tuning.step_height, z + tuning.player_height
    for west, south, east, north, bottom, top, walkable, _ in body(scene, receiver).boxes:
        is_over = west - radius < x < east + radius and south - radius < y < north + radius
        if is_over and bottom < head and top > (knee if walkable else z):
            return True
    return False


def check_pace(scene: Scene, by_x: int, by_y: int, by_z: int) -> None:
    """For a tick in which only the stick moved the player."""
    tuning = scene.stage.tuning
    longest = tuning.walk_speed // TICKS_PER_SECOND + _ROUNDING_MM
    if by_x * by_x + by_y * by_y > longest * longest:
        raise Violation("pace", f"the player went by {spot(Vector(by_x, by_y, by_z))} in one tick")
    # Crossing a corner is a step on each axis.
    if abs(by_z) > tuning.step_height * (2 if by_x and by_y else 1):
        raise Violation("pace", f"the player stepped by {spot(Vector(by_x, by_y, by_z))}")


def check_push(scene: Scene, start: Vector) -> None:
    """A push goes no further than it must, and through nothing if there is another way."""
    end, width = scene.player.position, 2 * scene.stage.tuning.player_radius
    pushed = math.isqrt((end.x - start.x) ** 2 + (end.y - start.y) ** 2)
    steps = pushed // _PUSH_SAMPLE_MM
    way = (
        Vector(between(start.x, end.x, step, steps), between(start.y, end.y, step, steps), start.z)
        for step in range(steps)
    )
    pushers = _solids_holding(scene, start)
    # To graze another solid while leaving the one that pushes is not to pass through it.
    inside = [
        holding
        for at in way
        if (holding := _solids_holding(scene, at)) and holding.isdisjoint(pushers)
    ]
    is_through = len(inside) * _PUSH_SAMPLE_MM > width
    for east, north in DIRECTIONS:
        for distance in range(0, _WAY_OUT_MM if is_through else pushed - width, _PUSH_SAMPLE_MM):
            along = math.isqrt(distance**2 // (east**2 + north**2))
            free = Vector(start.x + east * along, start.y + north * along, start.z)
            if _blocking_tile(scene, *free) or _solids_holding(scene, free) - pushers:
                break
            if is_free(scene, *free):
                places = " through a solid" * is_through, spot(start), spot(end), spot(free)
                message = "the player was pushed{} from {} to {}, though {} is free"
                raise Violation("push", message.format(*places))


def _solids_holding(scene: Scene, at: Vector) -> set[Receiver]:
    return {solid for solid in scene.cell(at.x, at.y).solids if _is_inside(scene, solid, *at)}


def check_can_leave(scene: Scene) -> None:
    speed = scene.stage.tuning.walk_speed
    for east, north in HEADINGS:
        if walk(scene, scene.player.copy(), east * speed, north * speed):
            return
    raise Violation("stuck", f"the player at {spot(scene.player.position)} cannot take a step")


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
