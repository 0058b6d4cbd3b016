"""Where the player can walk, for any arrangement of the solids.

The ground is cut into patches by which solids can ever come near it. A piece of a patch is flooded
once for each pose of those solids alone, so a region costs one step for each piece, not each spot.
"""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import HEADINGS, Box, Rect, around, bounding
from rephrased_sim.engine.space.movement import footing
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actors import Receiver, Trigger
from rephrased_sim.navigation.lattice import SPACING_MM, first_spots, step
from rephrased_sim.solver.model.spots import Area, Ball, Spots, lowest

MOST_SPOTS = 100_000


Boxes = tuple[Box, ...]


class TooLarge(Exception):
    """The level is past a limit of the search, which its message names."""


class Fence(NamedTuple):
    """Keeps a walk inside one ball, and out of others."""

    inside: Ball | None = None
    outside: tuple[Ball, ...] = ()

    def allows(self, point: Vector) -> bool:
        is_inside = self.inside is None or self.inside.holds(point)
        return is_inside and not any(ball.holds(point) for ball in self.outside)


class Piece(NamedTuple):
    area: Area
    border: Area
    """The spots of other patches that are one step from it."""


class Ground:
    def __init__(self, stage: Stage, start: Vector) -> None:
        self.stage = stage
        self.spots = Spots()
        self.solids = [it for it in stage.receivers.values() if it.sweep]
        self.margin = SPACING_MM + stage.tuning.player_radius
        self.bounds = _open_floor_bounds(stage, start) if stage.tiles.is_open_floor else None
        self.pieces: dict[object, list[Piece]] = {}
        self.steps: dict[tuple[int, Boxes], list[int]] = {}
        self.solid_numbers = {it.id: number for number, it in enumerate(self.solids)}
        self._patches: list[tuple[int, ...]] = []
        self._fixed: Area = 0
        self._rings: dict[str, Area] = {}
        self._layouts: dict[tuple[Boxes, ...], Layout] = {}

    def layout(self, scene: Scene) -> "Layout":
        boxes = tuple(body(scene, it).boxes for it in self.solids)
        layout = self._layouts.get(boxes)
        if layout is None:
            layout = self._layouts[boxes] = Layout(self, scene.copy(), boxes)
        return layout

    def patch(self, spot: int) -> tuple[int, ...]:
        """Return the solids that can ever affect a step from this spot."""
        for x, y, _ in self.spots.points[len(self._patches) : spot + 1]:
            if len(self._patches) >= MOST_SPOTS:
                raise TooLarge(f"{MOST_SPOTS} spots of ground")
            area = around(x, y, self.margin)
            near = self.stage.receiver_grid.overlapping(area)
            solids = (it for it in near if it.sweep and it.sweep.overlaps(area))
            patch = tuple(sorted(self.solid_numbers[it.id] for it in solids))
            self._fixed |= (not patch) << len(self._patches)
            self._patches.append(patch)
        return self._patches[spot]

    @property
    def fixed(self) -> Area:
        """The floor that no solid ever comes near."""
        self.patch(len(self.spots.points) - 1)
        return self._fixed

    def ring(self, receiver: Receiver) -> Area:
        """Return the floor just beyond all that a solid can cover."""
        if receiver.id not in self._rings:
            area = (receiver.sweep or receiver.bounds).grown(self.margin + SPACING_MM)
            floors = (
                Vector(x, y, z)
                for x in _lines(area.west, area.east)
                for y in _lines(area.south, area.north)
                if (z := self.stage.tiles.floor(x, y)) is not None
            )
            self._rings[receiver.id] = self.spots.area(floors) & self.fixed
        return self._rings[receiver.id]

    def crowded_by(self, boxes: Boxes) -> Area:
        """Return the spots at which a player would touch these boxes, or stand on them."""
        radius, height = self.stage.tuning.player_radius, self.stage.tuning.player_height
        area = 0
        for box in boxes:
            low = Vector(box.west - radius + 1, box.south - radius + 1, box.bottom - height + 1)
            high = Vector(box.east + radius - 1, box.north + radius - 1, box.top)
            area |= self.spots.between(low, high)
        return area


class Layout:
    """One arrangement of the solids."""

    def __init__(self, ground: Ground, scene: Scene, boxes: tuple[Boxes, ...]) -> None:
        self.ground = ground
        self._scene = scene
        self._boxes = boxes
        self._pieces: dict[tuple[tuple[int, ...], Fence | None], list[Piece]] = {}
        self._regions: list[Area] = []
        self._tops: dict[str, Area] = {}

    def boxes_of(self, solids: Iterable[Receiver]) -> tuple[Boxes, ...]:
        return tuple(self._boxes[self.ground.solid_numbers[it.id]] for it in solids)

    def region_at(self, spot: Vector) -> Area:
        return self.regions(1 << self.ground.spots.number(spot))[0]

    def regions(self, area: Area) -> list[Area]:
        """Return every walkable region that has a spot of this area."""
        found = [region for region in self._regions if region & area]
        for region in found:
            area &= ~region
        while area:
            region = self.flood(area & -area)
            self._regions.append(region)
            found.append(region)
            area &= ~region
        return found

    def flood(self, start: Area, fence: Fence | None = None) -> Area:
        reached = 0
        while start:
            piece = self.piece(lowest(start), fence)
            reached |= piece.area
            start = (start | piece.border) & ~reached
        return reached

    def top(self, receiver: Receiver) -> Area:
        """Return the spots at which the player stands on this receiver."""
        if receiver.id not in self._tops:
            self._tops[receiver.id] = self.ground.spots.area(
                Vector(x, y, box.top)
                for box in body(self._scene, receiver).boxes
                if box.walkable
                for x, y in itertools.product(
                    _lines(box.west, box.east), _lines(box.south, box.north)
                )
                if (found := footing(self._scene, x, y, box.top))
                and found[:2] == (box.top, receiver)
            )
        return self._tops[receiver.id]

    def turns(self, start: Vector, goal: Area, fence: Fence | None) -> list[Vector]:
        """Return the corners of a way to the goal that keeps to a fence, if there is one."""
        spots = self.ground.spots
        first = spots.number(start)
        came_from, queue = {first: first}, [first]
        for spot in queue:
            if goal >> spot & 1:
                way = [spot]
                while way[-1] != first:
                    way.append(came_from[way[-1]])
                points = [spots.points[it] for it in reversed(way)]
                bends = zip(points, points[1:], points[2:], strict=False)
                return [start, *(b for a, b, c in bends if a.x != c.x and a.y != c.y), points[-1]]
            for ahead in self._steps(spot):
                if ahead not in came_from and (not fence or fence.allows(spots.points[ahead])):
                    came_from[ahead] = spot
                    queue.append(ahead)
        return []

    def piece(self, spot: int, fence: Fence | None = None) -> Piece:
        patch = self.ground.patch(spot)
        pieces = self._pieces.get((patch, fence))
        if pieces is None:
            key = (patch, fence, *(self._boxes[solid] for solid in patch))
            pieces = self._pieces[patch, fence] = self.ground.pieces.setdefault(key, [])
        for piece in pieces:
            if piece.area >> spot & 1:
                return piece
        pieces.append(self._fill(spot, fence))
        return pieces[-1]

    def _fill(self, first: int, fence: Fence | None) -> Piece:
        ground = self.ground
        patch, points = ground.patch(first), ground.spots.points
        seen, inside, border = {first}, [first], list[int]()
        for spot in inside:
            for ahead in self._steps(spot):
                if ahead not in seen:
                    seen.add(ahead)
                    if fence is None or fence.allows(points[ahead]):
                        (inside if ground.patch(ahead) == patch else border).append(ahead)
        return Piece(sum(1 << it for it in inside), sum(1 << it for it in border))

    def _steps(self, spot: int) -> list[int]:
        ground = self.ground
        point, margin = ground.spots.points[spot], ground.margin
        near = tuple(
            box
            for solid in ground.patch(spot)
            for box in self._boxes[solid]
            if box.west - margin <= point.x <= box.east + margin
            and box.south - margin <= point.y <= box.north + margin
        )
        steps = ground.steps.get((spot, near))
        if steps is None:
            is_inside = ground.bounds is None or ground.bounds.holds(point.x, point.y)
            ends = (step(self._scene, point, *it, near) for it in HEADINGS if is_inside)
            steps = ground.steps[spot, near] = [ground.spots.number(it) for it in ends if it]
        return steps


def fence_round(triggers: Iterable[Trigger], inside: Ball | None = None) -> Fence | None:
    outside = tuple(Ball(it.home, it.radius) for it in triggers)
    return Fence(inside, outside) if inside or outside else None


def player_spot(scene: Scene) -> Vector:
    """Return a spot that the player can walk straight to, or else where they stand."""
    return next(first_spots(scene, scene.player), scene.player.position)


def _lines(low: int, high: int) -> range:
    return range(low + (SPACING_MM // 2 - low) % SPACING_MM, high + 1, SPACING_MM)


def _open_floor_bounds(stage: Stage, start: Vector) -> Rect:
    """The open floor is vast, but far from every thing there is nothing to do."""
    homes = (around(*it.home[:2], 0) for it in stage.actors.values())
    routes = (it.bounds for it in stage.receivers.values())
    everything = bounding((around(start.x, start.y, 0), *homes, *routes))
    return everything.grown(stage.tuning.drawn_range + TILE_MM)
