"""Walking. The tick, the skipping of time and path-finding all move the player with this."""

import functools
import math
from collections.abc import Sequence

from rephrased_sim.basics.units import TICKS_PER_SECOND, TILE_MM, Vector
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.engine.devices.bodies import body, is_swinging
from rephrased_sim.engine.input import STICK_FULL, Stick
from rephrased_sim.engine.space.cells import Cell
from rephrased_sim.engine.space.geometry import NO_AREA, Box, Edges, around, column_over
from rephrased_sim.engine.state import NO_SLACK, Player, Scene

Footing = tuple[int, tuple[str, Box] | None, Cell]
"""The height of the ground, the receiver and part that are that ground, and the cell."""

_HALF_TILE = TILE_MM // 2
_ROUNDING_MM = 2  # More than a walker ever strays from a straight line.


@functools.lru_cache(maxsize=4096)
def velocity(stick: Stick, speed: int) -> tuple[int, int]:
    """Return millimetres a second. A stick pushed into its corner is no faster."""
    throw = max(math.isqrt((stick.x**2 + stick.y**2) * STICK_FULL**2), STICK_FULL**2)
    x, y = (abs(axis) * speed * STICK_FULL // throw * (1 if axis > 0 else -1) for axis in stick)
    return x, y


def longest_step(tuning: Tuning) -> int:
    """Return the most millimetres that one tick of walking covers along an axis."""
    return -(-tuning.walk_speed // TICKS_PER_SECOND)


def stops(box: Box, z: int, tuning: Tuning) -> bool:
    """Return whether a box is in the way of a player whose feet are at this height."""
    is_above_feet = box.top > (z + tuning.step_height if box.walkable else z)
    return is_above_feet and box.bottom < z + tuning.player_height


def footing(scene: Scene, x: int, y: int, z: int) -> Footing | None:
    """Return how a player who comes from height `z` would stand at a point, if they can."""
    cell = scene.caches.cells[(x + _HALF_TILE) // TILE_MM, (y + _HALF_TILE) // TILE_MM]
    tuning = scene.stage.tuning
    step, radius, ground = tuning.step_height, tuning.player_radius, cell.floor
    mount, touching = None, []
    for solid in cell.solids:
        now, is_brief = body(scene, solid), is_swinging(scene, solid)
        for box in now.boxes_near(column_over(around(x, y, radius))) if is_brief else now.boxes:
            west, south, east, north, _, top, walkable, _ = box
            if west - radius < x < east + radius and south - radius < y < north + radius:
                if not (walkable and top <= z + step and west <= x <= east and south <= y <= north):
                    touching.append(box)
                elif ground is None or top > ground or (top == ground and not mount):
                    ground, mount = top, (solid.id, box)
    if ground is None or not -step <= ground - z <= step:
        return None
    for (west, south, east, north), top in cell.walls:
        if west <= x <= east and south <= y <= north and top > ground + step:
            return None
    for box in touching:
        if stops(box, ground, tuning):
            return None
    return ground, mount, cell


def put(scene: Scene, player: Player, x: int, y: int, z: int) -> bool:
    """Stand the player at a point within a step of height `z`, if there is footing."""
    found = footing(scene, x, y, z)
    if found is None:
        return False
    for west, south, east, north in found[2].sweeps:
        if west <= x <= east and south <= y <= north:
            player.refuge = player.refuge or player.position
            break
    else:
        player.refuge = None
    player.x, player.y, player.clearing = x, y, NO_AREA
    player.z, player.mount, player.cell = found
    return True


def walk(scene: Scene, player: Player, speed_x: int, speed_y: int) -> bool:
    """Move for one tick, sliding along whatever is in the way. Return whether nothing was."""
    sum_x, sum_y = player.slack_x + speed_x, player.slack_y + speed_y
    by_x, player.slack_x = sum_x // TICKS_PER_SECOND, sum_x % TICKS_PER_SECOND
    by_y, player.slack_y = sum_y // TICKS_PER_SECOND, sum_y % TICKS_PER_SECOND
    x, y = player.x + by_x, player.y + by_y
    west, south, east, north = player.clearing
    if west <= x <= east and south <= y <= north:  # Most steps are spared the call below.
        player.x, player.y = x, y
        return True
    west, south, east, north = player.cell.area
    # Tiles that meet only at a corner are not joined, so a corner is crossed one axis at a time.
    if (west <= x <= east or south <= y <= north) and _step_to(scene, player, x, y):
        return True
    is_free_x = not by_x or _slide(scene, player, by_x, 0)
    is_free_y = not by_y or _slide(scene, player, 0, by_y)
    if not is_free_x:
        player.slack_x = NO_SLACK
    if not is_free_y:
        player.slack_y = NO_SLACK
    return is_free_x and is_free_y


def _step_to(scene: Scene, player: Player, x: int, y: int) -> bool:
    """Step to a point if there is footing, and note the ground around it that is just the same."""
    west, south, east, north = player.clearing
    if west <= x <= east and south <= y <= north:
        player.x, player.y = x, y
        return True
    if not put(scene, player, x, y, player.z):
        return False
    if not (player.refuge and scene.activity.performances):  # Else the edges may be moving.
        player.clearing = _between_edges(scene, player)
    return True


def _slide(scene: Scene, player: Player, by_x: int, by_y: int) -> bool:
    """Move along one axis as far as there is room, and return whether that was all the way."""
    x, y, z = player.x, player.y, player.z
    if _step_to(scene, player, x + by_x, y + by_y):
        return True
    blocked = abs(by_x + by_y)
    east, north = by_x // blocked, by_y // blocked
    # One millimetre first: a player who leans on a wall is the usual case.
    if blocked > 1 and put(scene, player, x + east, y + north, z):
        free = 1
        while (tried := (free + blocked) // 2) > free:
            if put(scene, player, x + east * tried, y + north * tried, z):
                free = tried
            else:
                blocked = tried
    return False


def stride(scene: Scene, player: Player, speed_x: int, speed_y: int, most_ticks: int) -> int:
    """Take at once every tick of `walk` over which footing is the same, and return their number."""
    x, y = player.x, player.y
    west, south, east, north = player.clearing
    if not (west <= x <= east and south <= y <= north):
        if player.cell.solids and not footing(scene, x, y, player.z):
            return 0  # They are shut inside a solid.
        west, south, east, north = _between_edges(scene, player)
    ticks = min(
        most_ticks,
        _ticks_within(west - x, east - x, player.slack_x, speed_x, most_ticks),
        _ticks_within(south - y, north - y, player.slack_y, speed_y, most_ticks),
    )
    by_x, player.slack_x = divmod(player.slack_x + speed_x * ticks, TICKS_PER_SECOND)
    by_y, player.slack_y = divmod(player.slack_y + speed_y * ticks, TICKS_PER_SECOND)
    player.x += by_x
    player.y += by_y
    return ticks


def _between_edges(scene: Scene, player: Player) -> Edges:
    """Return ground around the player that no edge crosses. Footing changes only at an edge."""
    x, y, cell = player.x, player.y, player.cell
    areas: Sequence[Edges] = cell.edges
    if player.refuge:
        if footing(scene, x, y, player.z) != (player.z, player.mount, cell):
            return x, y, x, y
        areas, reach = [*areas], scene.stage.tuning.player_radius - 1
        for solid in cell.solids:
            for left, near, right, far, _, _, is_walkable, _ in body(scene, solid).boxes:
                areas.append((left - reach, near - reach, right + reach, far + reach))
                if is_walkable:
                    areas.append((left, near, right, far))
    west, south, east, north = cell.area
    for left, near, right, far in areas:
        if right < west or east < left or far < south or north < near:
            continue
        if x < left:
            east = left - 1
        elif x > right:
            west = right + 1
        elif y < near:
            north = near - 1
        elif y > far:
            south = far + 1
        else:
            west, east = max(west, left), min(east, right)
            south, north = max(south, near), min(north, far)
    return west, south, east, north


def ticks_to_sphere(
    centre: Vector, radius: int, player: Player, speed_x: int, speed_y: int, if_never: int
) -> int:
    """Return how many ticks of level walking surely stay on this side of a sphere's surface."""
    x, y, z = centre.x - player.x, centre.y - player.y, centre.z - player.z
    distance_squared = x * x + y * y + z * z
    is_inside = distance_squared <= radius * radius
    radius = max(radius - _ROUNDING_MM, 0) if is_inside else radius + _ROUNDING_MM
    beyond = distance_squared - radius * radius
    if is_inside != (beyond < 0):
        return 0
    # Where the line of the walk meets the sphere, by the quadratic formula.
    closing, speed_squared = x * speed_x + y * speed_y, speed_x * speed_x + speed_y * speed_y
    discriminant = closing * closing - speed_squared * beyond
    if not speed_squared or (not is_inside and (closing <= 0 or discriminant < 0)):
        return if_never
    root = math.isqrt(discriminant)
    meeting = closing + root if is_inside else closing - root - 1
    return min(if_never, max(meeting, 0) * TICKS_PER_SECOND // speed_squared)


def _ticks_within(low: int, high: int, slack: int, speed: int, if_still: int) -> int:
    if speed > 0:
        return ((high + 1) * TICKS_PER_SECOND - 1 - slack) // speed
    return (slack - low * TICKS_PER_SECOND) // -speed if speed else if_still
