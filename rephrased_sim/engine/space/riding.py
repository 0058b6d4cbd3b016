"""Keeps the player on their feet while the world moves: carried, pushed clear, or taken back.

Nothing here puts them on the far side of something that blocks.
"""

import heapq
import itertools
import math
from collections.abc import Callable, Mapping

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.tile_map import WALL_TOP, tile_index
from rephrased_sim.engine import events
from rephrased_sim.engine.caches import Caches
from rephrased_sim.engine.devices.bodies import body, body_at
from rephrased_sim.engine.devices.performances import end_performances
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.space.geometry import HEADINGS, Box, around, column_over, distance_squared
from rephrased_sim.engine.space.ground import Ground, ground_now
from rephrased_sim.engine.space.movement import footing, longest_step, put, stops
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Player, Scene, State
from rephrased_sim.engine.things.receiver import Receiver

_LONGEST_PUSH_MM = 4_000


def keep_footing(state: State) -> None:
    """Follow one tick of the performances. Those that ended in it are all that is touched."""
    scene, ended = state.scene, state.touched
    _follow(state, lambda solid: ended.get(solid.id) or body_at(scene, solid, scene.clock - 1))


def follow_sudden_changes(state: State, before: Mapping[str, Body | None]) -> None:
    """These things have changed at once, from these bodies or from not being there."""
    _follow(state, lambda solid: before.get(solid.id, body(state.scene, solid)))


def _follow(state: State, body_before: Callable[[Receiver], Body | None]) -> None:
    scene, player = state.scene, state.scene.player
    x, y, z = player.x, player.y, player.z
    if player.mount:
        mount, stride = scene.stage.receivers[player.mount[0]], scene.stage.tuning.player_radius
        to_x, to_y, z = carried(player, body(scene, mount).boxes)
        is_clear = abs(to_x - x) + abs(to_y - y) <= stride or _is_clear(scene, mount, to_x, to_y, z)
        if is_clear and put(scene, player, to_x, to_y, z):
            return
    if put(scene, player, x, y, z):
        return
    before = Ground(
        scene.caches.plots, lambda solid: was.boxes if (was := body_before(solid)) else ()
    )
    spot = _nearest_free_spot(scene, before, player.position)
    if spot is None:
        return_to_refuge(state)
        return
    put(scene, player, *spot)
    if player.pushed_at != scene.clock - 1:  # A steady push is one event.
        state.emit(events.PlayerPushed)
    player.pushed_at = scene.clock


def carried(player: Player, boxes: tuple[Box, ...]) -> tuple[int, int, int]:
    """Return where a rider is once the part underfoot stands as it does among these boxes."""
    assert player.mount is not None
    west, south, east, north, _, _, _, part = player.mount[1]
    for box in boxes:
        if box.part == part:
            by_x = (box.west + box.east) // 2 - (west + east) // 2
            by_y = (box.south + box.north) // 2 - (south + north) // 2
            return player.x + by_x, player.y + by_y, box.top
    return player.x, player.y, player.z


def ticks_unmoved(scene: Scene, solid: Receiver, most: int) -> int:
    """Return for how many ticks a solid's performance keeps clear of a player who stands still."""
    playing, player = scene.activity.performances[solid.id], scene.player
    x, y = player.x - solid.home.x, player.y - solid.home.y
    area = around(x, y, scene.stage.tuning.player_radius - 1)
    column = column_over(area)
    track, elapsed = playing.track, scene.clock - playing.start

    def beside_player(now: Body) -> list[Box]:
        return [box for box in now.boxes_near(column) if area.overlaps(box)]

    return min(most, track.next_change(area, beside_player, elapsed) - elapsed - 1)


def place_at_rest(scene: Scene) -> Vector | None:
    """Return where a player who stood still would be, once every performance had ended.

    Inside a solid that has left them no room is no place.
    """
    if not scene.player.refuge:
        return scene.player.position
    scene = scene.copy()
    activity = scene.activity
    while scene.player.refuge and activity.performances:
        before, state = scene.player.position, State(scene)
        scene.clock += 1
        if scene.clock >= activity.next_end:
            end_performances(state)
        keep_footing(state)
        if scene.player.position == before and activity.performances:
            quiet = activity.next_end - scene.clock - 1
            for solid in scene.player.cell.solids:
                if solid.id in activity.performances:
                    quiet = ticks_unmoved(scene, solid, quiet)
            scene.clock += quiet
    return scene.player.position if footing(scene, *scene.player.position) else None


def return_to_refuge(state: State) -> None:
    """Put the player where they last stood on firm ground, or failing that at the start."""
    scene, refuge, here = state.scene, state.scene.player.refuge, state.scene.player.position
    if set_down(scene, refuge) if refuge and is_free(scene, *refuge) else put_at_start(scene):
        state.emit(events.PlayerReturned)
    elif not (footing(scene, *here) or solids_in_the_way(scene, *here)):
        # With no room even there, to be shut in at the start is better than to hang in the air.
        scene.player = player_at_start(scene.stage, scene.caches)
        state.emit(events.PlayerReturned)


def put_at_start(scene: Scene) -> bool:
    """Use only ground that could be walked to as the level began.

    Beside a solid that has come to cover the start could be beyond it. Beside one that always did
    is where the player began.
    """
    start = level_start(scene.stage)

    def at_first(solid: Receiver) -> tuple[Box, ...]:
        boxes = scene.caches.bodies[solid, None].boxes
        return () if _is_inside(scene, boxes, *start) else boxes

    spot = _nearest_free_spot(scene, Ground(scene.caches.plots, at_first), start)
    return spot is not None and set_down(scene, spot)


def level_start(stage: Stage) -> Vector:
    x, y, _ = stage.level.start
    return Vector(x, y, stage.tiles.floor(x, y) or 0)


def player_at_start(stage: Stage, caches: Caches) -> Player:
    """Return one who is there whether or not there is footing."""
    start = level_start(stage)
    return Player(*start, caches.cells[tile_index(start.x), tile_index(start.y)])


def surfaces(scene: Scene, x: int, y: int) -> list[int]:
    """Return the heights of the floor and the walkable tops at a point, highest first."""
    cell = scene.cell(x, y)
    heights = [
        box.top
        for solid in cell.solids
        for box in body(scene, solid).boxes
        if box.walkable and box.west <= x <= box.east and box.south <= y <= box.north
    ]
    if cell.floor is not None:
        heights = [] if cell.floor == WALL_TOP else [cell.floor, *heights]
    return sorted(heights, reverse=True)


def set_down(scene: Scene, spot: Vector) -> bool:
    """Stand the player somewhere that they have not walked to, if there is footing."""
    player = Player(*spot, scene.player.cell)
    if not put(scene, player, *spot):
        return False
    scene.player = player
    return True


def put_near(scene: Scene, spot: Vector) -> bool:
    """Set the player down at a spot, or beside the solids that stand on it, if there is floor."""
    x, y, z = spot
    if is_free(scene, x, y, z):
        return set_down(scene, spot)
    floor = scene.stage.tiles.floor(x, y)
    if floor is None:
        return False
    covering = solids_in_the_way(scene, x, y, floor)
    bare = Ground(
        scene.caches.plots, lambda solid: () if solid in covering else body(scene, solid).boxes
    )
    free = _nearest_free_spot(scene, bare, Vector(x, y, floor))
    return free is not None and set_down(scene, free)


def solids_in_the_way(scene: Scene, x: int, y: int, z: int) -> list[Receiver]:
    """Return those that a player who stood there would be inside."""
    solids = scene.cell(x, y).solids
    return [solid for solid in solids if _is_inside(scene, body(scene, solid).boxes, x, y, z)]


def _is_inside(scene: Scene, boxes: tuple[Box, ...], x: int, y: int, z: int) -> bool:
    tuning = scene.stage.tuning
    area = around(x, y, tuning.player_radius - 1)
    return any(area.overlaps(box) and stops(box, z, tuning) for box in boxes)


def is_free(scene: Scene, x: int, y: int, z: int) -> bool:
    """A crack that the player only just fits is no place to be put: they could not walk away."""
    if not footing(scene, x, y, z):
        return False
    pace = longest_step(scene.stage.tuning)
    return any(footing(scene, x + east * pace, y + north * pace, z) for east, north in HEADINGS)


def _is_clear(scene: Scene, mount: Receiver, x: int, y: int, z: int) -> bool:
    """A ride so fast that one tick could take the player through something is tested on the way."""
    start, end, tuning = scene.player.position, Vector(x, y, z), scene.stage.tuning
    samples = _apart(start, end) // tuning.player_radius + 1
    for spot in (start.towards(end, sample, samples) for sample in range(1, samples)):
        top = scene.cell(spot.x, spot.y).floor
        if top is not None and top > spot.z + tuning.step_height:
            return False
        if any(solid is not mount for solid in solids_in_the_way(scene, *spot)):
            return False
    return True


def _nearest_free_spot(scene: Scene, walked: Ground, start: Vector) -> Vector | None:
    """Return the free spot that is the shortest walk from `start` over the ground `walked`."""
    now, step, order = ground_now(scene), scene.stage.tuning.step_height, itertools.count()
    # `start` itself can be too near a wall, so the walk begins on the nearest part of its tile.
    tile = scene.cell(start.x, start.y).area
    starts = [patch for patch in walked.within(tile) if abs(patch.low - start.z) <= step]
    if not starts:
        return None
    first = min(starts, key=lambda patch: distance_squared(patch.nearest(start), start))
    frontier, seen = [(0, next(order), first, first.nearest(start))], set()
    best, shortest = None, _LONGEST_PUSH_MM + 1
    while frontier and frontier[0][0] < shortest:
        so_far, _, patch, entry = heapq.heappop(frontier)
        if patch in seen:
            continue
        seen.add(patch)
        for free in now.patches(patch.plot):
            area = abs(free.low - patch.low) <= step and free.area.shared_with(patch.area)
            if area:
                spot = Vector(*area.nearest(start.x, start.y), free.low)
                length = so_far + _apart(entry, spot)
                if length < shortest and is_free(scene, *spot):
                    best, shortest = spot, length
        for other in walked.links(patch):
            onward = other.nearest(entry)
            heapq.heappush(frontier, (so_far + _apart(entry, onward), next(order), other, onward))
    return best


def _apart(start: Vector, end: Vector) -> int:
    return math.isqrt((start.x - end.x) ** 2 + (start.y - end.y) ** 2)
