"""Keeps the player on their feet while the world moves: carried, or else pushed clear."""

import itertools
from collections.abc import Iterator

from rephrased_sim.basics.units import TICKS_PER_SECOND, TILE_MM, between
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.cells import WALL_TOP
from rephrased_sim.engine.space.geometry import HEADINGS, around
from rephrased_sim.engine.space.movement import footing, obstacle, put
from rephrased_sim.engine.state import Scene, State

_SEARCH_MM = (1_000, 4_000, 16_000)
_MOST_EDGES = 80


def keep_footing(state: State) -> None:
    scene, player = state.scene, state.scene.player
    x, y, z = player.x, player.y, player.z
    if player.mount:
        id, was = player.mount
        now = body(scene, scene.stage.receivers[id]).position
        z += now.z - was.z
        if put(scene, player, x + now.x - was.x, y + now.y - was.y, z):
            return
    if put(scene, player, x, y, z):
        return
    put_near(scene, x, y, z)
    if player.pushed_at != scene.clock - 1:  # A steady push is one event.
        state.emit(events.PlayerPushed)
    player.pushed_at = scene.clock


def surfaces(scene: Scene, x: int, y: int) -> list[int]:
    """Return the heights of the floor and the walkable tops at a point, highest first."""
    cell = scene.stage.cell(x, y)
    boxes = (box for receiver in cell.solids for box in body(scene, receiver).boxes)
    heights = [
        box.top
        for box in boxes
        if box.walkable and box.west <= x <= box.east and box.south <= y <= box.north
    ]
    if cell.floor is not None:
        heights = [] if cell.floor == WALL_TOP else [cell.floor, *heights]
    return sorted(heights, reverse=True)


def put_near(scene: Scene, x: int, y: int, z: int) -> None:
    """Stand the player on the nearest free spot: at this height if there is one close by."""
    player, start = scene.player, scene.stage.level.start
    for reach in _SEARCH_MM[:2]:
        spots = (it for it in _spots(scene, x, y, reach) if not _is_walled_off(scene, x, y, z, *it))
        if any(is_free(scene, *spot, z) and put(scene, player, *spot, z) for spot in spots):
            return
    for centre in ((x, y), (start.x, start.y)):
        for spot in _spots(scene, *centre, _SEARCH_MM[-1]):
            heights = sorted(surfaces(scene, *spot), key=lambda height: abs(height - z))
            if any(is_free(scene, *spot, it) and put(scene, player, *spot, it) for it in heights):
                return


def is_free(scene: Scene, x: int, y: int, z: int) -> bool:
    """A crack that the player only just fits is no place to be put: they could not walk away."""
    if not footing(scene, x, y, z):
        return False
    pace = scene.stage.tuning.walk_speed // TICKS_PER_SECOND + 1
    return any(footing(scene, x + east * pace, y + north * pace, z) for east, north in HEADINGS)


def _is_walled_off(scene: Scene, x: int, y: int, z: int, to_x: int, to_y: int) -> bool:
    """A push through a wall or a shut door would skip a puzzle, or shut the player in."""
    pusher = obstacle(scene, scene.stage.cell(x, y), x, y, z)
    samples = max(abs(to_x - x), abs(to_y - y)) * 4 // TILE_MM + 1
    for sample in range(1, samples):
        at = between(x, to_x, sample, samples), between(y, to_y, sample, samples)
        cell = scene.stage.cell(*at)
        if cell.floor is not None and cell.floor > z + scene.stage.tuning.step_height:
            return True
        if obstacle(scene, cell, *at, z) not in (None, pusher):
            return True
    return False


def _spots(scene: Scene, x: int, y: int, reach: int) -> Iterator[tuple[int, int]]:
    """Yield places to try, nearest first. The nearest free one lies against some edge."""
    radius = scene.stage.tuning.player_radius
    edges_x, edges_y = _tile_edges(x, reach), _tile_edges(y, reach)
    for receiver in scene.stage.receiver_grid.overlapping(around(x, y, reach)):
        for box in body(scene, receiver).boxes:
            edges_x |= {box.west, box.east}
            edges_y |= {box.south, box.north}

    def beside(edges: set[int], origin: int) -> list[int]:
        places = {origin} | {edge + side for edge in edges for side in (-radius, radius)}
        return sorted(places, key=lambda it: (abs(it - origin), it))[:_MOST_EDGES]

    spots = itertools.product(beside(edges_x, x), beside(edges_y, y))
    for distance, spot in sorted(((sx - x) ** 2 + (sy - y) ** 2, (sx, sy)) for sx, sy in spots):
        if distance <= reach**2 or reach == _SEARCH_MM[-1]:
            yield spot


def _tile_edges(origin: int, reach: int) -> set[int]:
    tiles = range(tile_index(origin - reach), tile_index(origin + reach) + 1)
    return {tile * TILE_MM + TILE_MM // 2 for tile in tiles}
