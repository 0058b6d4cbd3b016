"""Finds a route through the world as it stands now."""

import heapq
import math

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.engine.space.cells import NO_AREA
from rephrased_sim.engine.space.geometry import HEADINGS, Rect, around, bounding
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation.goals import Goal
from rephrased_sim.navigation.lattice import SPACING_MM, first_spots, neighbours, standing_at
from rephrased_sim.navigation.legs import Leg, walk_straight


def find_route(scene: Scene, goal: Goal) -> list[Leg] | None:
    """Return legs that take the player to the goal, or none if there is no way."""
    if not goal.is_exact and goal.accepts(scene.player.position):
        return []
    legs = walk_straight(scene, scene.player.copy(), goal.x, goal.y, goal)
    if legs is None and (spots := find_spots(scene, goal)):
        return _straighten(scene, spots)
    return legs


def find_spots(scene: Scene, goal: Goal) -> list[Vector] | None:
    """Search the lattice with A*, and return the spots on the way, the last one accepted."""
    bounds = _open_floor_bounds(scene, goal) if scene.stage.tiles.is_open_floor else None
    detail = NO_AREA if goal.is_exact else around(goal.x, goal.y, min(goal.reach, 2 * TILE_MM))
    came_from: dict[Vector, Vector | None] = dict.fromkeys(first_spots(scene, scene.player))
    sidesteps = _sidesteps(scene) if len(came_from) < 2 else {}
    came_from = sidesteps | came_from
    frontier = sorted((_estimate(spot, goal), 0, spot) for spot in came_from)
    came_from = dict.fromkeys(sidesteps.values()) | came_from
    while frontier:
        _, cost, spot = heapq.heappop(frontier)
        if end := _finish(scene, spot, goal):
            path, previous = [end, spot], came_from[spot]
            while previous:
                path.append(previous)
                previous = came_from[previous]
            return path[::-1]
        if len(came_from) > limits.SEARCH_NODES:
            raise Failure(f"gave up looking for a path after {limits.SEARCH_NODES} spots")
        for neighbour in neighbours(scene, spot, detail, came_from):
            if neighbour not in came_from and (not bounds or bounds.holds(*neighbour[:2])):
                came_from[neighbour] = spot
                so_far = cost + abs(neighbour.x - spot.x) + abs(neighbour.y - spot.y)
                heapq.heappush(frontier, (so_far + _estimate(neighbour, goal), so_far, neighbour))
    return None


def _sidesteps(scene: Scene) -> dict[Vector, Vector]:
    """From a sliver of floor, return the spots that a step along it leads to, and that step."""
    spots: dict[Vector, Vector] = {}
    for east, north in HEADINGS:
        walker = scene.player.copy()
        if walk_straight(
            scene, walker, walker.x + east * SPACING_MM, walker.y + north * SPACING_MM
        ):
            spots |= {
                it: walker.position for it in first_spots(scene, walker) if it != walker.position
            }
    return spots


def _estimate(spot: Vector, goal: Goal) -> int:
    """Too high on purpose: the search then heads for the goal instead of filling open ground."""
    by_x, by_y = abs(goal.x - spot.x), abs(goal.y - spot.y)
    return by_x + by_y + math.isqrt(by_x * by_x + by_y * by_y) // 3


def _finish(scene: Scene, spot: Vector, goal: Goal) -> Vector | None:
    """Return where a walk that has got to this spot can end, if it can."""
    distance = max(abs(goal.x - spot.x), abs(goal.y - spot.y))
    if distance <= goal.reach and not goal.is_exact and goal.accepts(spot):
        return spot
    if distance <= SPACING_MM + min(goal.reach, 2 * TILE_MM):
        walker = standing_at(scene, spot)
        if walk_straight(scene, walker, goal.x, goal.y, goal) is not None:
            return walker.position
    return None


def _open_floor_bounds(scene: Scene, goal: Goal) -> Rect:
    """The open floor is vast, but no path needs to leave the ground around its solids."""
    ends = (around(it.x, it.y, 0) for it in (scene.player, goal))
    sweeps = (it.sweep for it in scene.stage.receivers.values() if it.sweep)
    return bounding((*ends, *sweeps)).grown(2 * TILE_MM)


def _straighten(scene: Scene, spots: list[Vector]) -> list[Leg]:
    """Cut the lattice's corners: from each turn, walk straight to a spot as far on as is clear."""
    walker, legs, at = scene.player.copy(), list[Leg](), -1
    while at < len(spots) - 1:
        best, clear, blocked = None, at, len(spots)
        while clear + 1 < blocked:
            # Double the distance until something is in the way, then halve the doubt.
            index = min(clear + max(4, clear - at), (clear + blocked + 1) // 2, blocked - 1)
            trial = walker.copy()
            walked = walk_straight(scene, trial, *spots[index][:2])
            if walked is not None and trial.z == spots[index].z:
                best, clear = (trial, walked), index
            else:
                blocked = index
        if best is None:
            break  # The walk falls short, and whoever follows it looks again from there.
        walker, at = best[0], clear
        legs += best[1]
    return legs
