"""The one model of where the player can walk. It is exact, to the millimetre.

The player is a square among upright boxes, so the edges of those, grown by the square, cut each
plot into patches: rectangles on all of which the player can stand. Two patches are linked if one
tick's step leads from one to the other, even over a crack.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import Ball, Box, Rect, Span, around
from rephrased_sim.engine.space.movement import longest_step, stops
from rephrased_sim.engine.space.plots import Plot, Plots

if TYPE_CHECKING:
    from rephrased_sim.engine.state import Scene
    from rephrased_sim.engine.things.receiver import Receiver

_MOST_CUTS_KEPT = 5_000
_FAR = 1 << 40
_FENCE_STEPS = 12


class Patch(NamedTuple):
    area: Rect
    low: int
    high: int
    """The heights of the ground. They differ only on a `Span`."""
    mount: Receiver | None
    plot: Plot

    def nearest(self, point: Vector) -> Vector:
        return Vector(*self.area.nearest(point.x, point.y), min(max(point.z, self.low), self.high))


class Fence(NamedTuple):
    """Keeps the player out of a ball, or in it. Its edge is stepped, with a little to spare."""

    ball: Ball
    keeps_in: bool = False

    def concerns(self, area: Rect) -> bool:
        return self.keeps_in or area.distance_squared(*self.ball.centre[:2]) <= self.ball.radius**2

    def bars(self, z: int) -> Iterator[Rect]:
        (x, y, centre_z), radius = self.ball
        if abs(z - centre_z) > radius:
            yield from [around(x, y, _FAR)] * self.keeps_in
            return
        radius = math.isqrt(radius**2 - (z - centre_z) ** 2)
        marks = [radius * step // _FENCE_STEPS for step in range(_FENCE_STEPS + 1)]
        for near, far in itertools.pairwise(marks):
            if not self.keeps_in:
                across = math.isqrt(radius**2 - near**2)
                yield Rect(x - far, y - across, x + far, y + across)
                continue
            across = math.isqrt(radius**2 - far**2)
            for west, east in ((x - _FAR, x - near), (x + near, x + _FAR)):
                yield Rect(west, y + across + 1, east, y + _FAR)
                yield Rect(west, y - _FAR, east, y - across - 1)
        if self.keeps_in:
            yield Rect(x - _FAR, y, x - radius - 1, y)
            yield Rect(x + radius + 1, y, x + _FAR, y)


class Cordon(NamedTuple):
    """Keeps the player off a rectangle of ground."""

    span: Span

    def concerns(self, area: Rect) -> bool:
        return area.overlaps(self.span.area)

    def bars(self, z: int) -> Iterator[Rect]:
        yield from [self.span.area] * (self.span.low <= z <= self.span.high)


Barrier = Fence | Cordon
Shapes = tuple[Box | Span, ...]
"""A solid's boxes. A span among them is all that a walkable top can pass over, and stops no one."""


class Ground:
    """The ground with the solids standing in one way."""

    def __init__(
        self, plots: Plots, shapes_of: Callable[[Receiver], Shapes], fences: Sequence[Barrier] = ()
    ) -> None:
        self.plots = plots
        self._shapes_of = shapes_of
        self._fences = fences
        self._patches: dict[Plot, tuple[Patch, ...]] = {}

    def patches(self, plot: Plot) -> tuple[Patch, ...]:
        patches = self._patches.get(plot)
        if patches is None:
            shapes = [self._shapes_of(solid) for solid in plot.solids]
            fences = [fence for fence in self._fences if fence.concerns(plot.area)]
            key = (*shapes, *fences)
            patches = plot.cuts.get(key)
            if patches is None:
                if len(plot.cuts) >= _MOST_CUTS_KEPT:
                    plot.cuts.clear()
                patches = plot.cuts[key] = tuple(_cut(plot, shapes, fences, self.plots.tuning))
            self._patches[plot] = patches
        return patches

    def within(self, area: Rect) -> Iterator[Patch]:
        for plot in self.plots.overlapping(area):
            yield from (patch for patch in self.patches(plot) if patch.area.overlaps(area))

    def patch_at(self, spot: Vector) -> Patch | None:
        under = self.within(around(spot.x, spot.y, 0))
        return next((patch for patch in under if patch.low <= spot.z <= patch.high), None)

    def links(self, patch: Patch) -> list[Patch]:
        reach, near = patch.area.grown(longest_step(self.plots.tuning)), list[Patch]()
        for plot in self.plots.around(patch.plot):
            if reach.overlaps(plot.area):
                near += self.patches(plot)
        return linked(patch, near, self.plots.tuning)

    def flood(self, first: Iterable[Patch], bounds: Rect | None = None) -> list[Patch]:
        """Return all the patches that can be walked to from these."""
        found = list(first)
        seen = set(found)
        for patch in found:
            for other in self.links(patch):
                if other not in seen and (bounds is None or bounds.overlaps(other.area)):
                    seen.add(other)
                    found.append(other)
        return found


def ground_now(scene: Scene, fences: Sequence[Barrier] = ()) -> Ground:
    """It reads the scene as it is asked, so it holds only until the scene changes."""
    return Ground(scene.caches.plots, lambda solid: body(scene, solid).boxes, fences)


def linked(patch: Patch, others: Iterable[Patch], tuning: Tuning) -> list[Patch]:
    """Return those that one step leads to."""
    west, south, east, north = patch.area.grown(longest_step(tuning))
    lowest, highest = patch.low - tuning.step_height, patch.high + tuning.step_height
    return [
        other
        for other in others
        for left, near, right, far in (other.area,)
        if left <= east and west <= right and near <= north and south <= far
        if other.low <= highest and lowest <= other.high and other is not patch
        if _is_one_step(patch.area, other.area, tuning.walk_speed)
    ]


def crossing(start: Rect, end: Rect, x: int, y: int) -> tuple[int, int, int, int]:
    """Return the shortest step between two areas, from and to, as near to a point as it can be."""
    from_x, from_y = start.nearest(*end.nearest(x, y))
    return from_x, from_y, *end.nearest(from_x, from_y)


def _is_one_step(start: Rect, end: Rect, speed: int) -> bool:
    if (start.west <= end.east and end.west <= start.east) or (
        start.south <= end.north and end.south <= start.north
    ):
        return True
    from_x, from_y, to_x, to_y = crossing(start, end, start.west, start.south)
    if tile_index(from_x) != tile_index(to_x) and tile_index(from_y) != tile_index(to_y):
        return False  # Tiles that meet only at a corner are not joined.
    # With the most slack left over from the step before, this is the least speed that it takes.
    speeds = ((abs(by) - 1) * TICKS_PER_SECOND + 1 for by in (to_x - from_x, to_y - from_y))
    return sum(axis * axis for axis in speeds) <= speed * speed


def _cut(
    plot: Plot, shapes: list[Shapes], fences: list[Barrier], tuning: Tuning
) -> Iterator[Patch]:
    step, floor = tuning.step_height, plot.floor
    boxes, surfaces = list[Box](), list[tuple[Span, "Receiver | None", bool]]()
    for solid, parts in zip(plot.solids, shapes, strict=True):
        for part in parts:
            if isinstance(part, Span):
                surfaces.append((part, solid, False))
                continue
            boxes.append(part)
            if part.walkable:
                surfaces.append((Span(Rect(*part[:4]), part.top, part.top), solid, True))
    if floor is not None:
        surfaces.append((Span(plot.area, floor, floor), None, True))

    for index, ((whole, low, high), mount, _) in enumerate(surfaces):
        area = whole.shared_with(plot.area)
        if area is None or (floor is not None and floor > high):
            continue
        holes = [wall for wall, top in plot.walls if top > high + step]
        holes += [
            Rect(*box[:4]).grown(tuning.player_radius - 1)
            for box in boxes
            if stops(box, low, tuning) and stops(box, high, tuning)
        ]
        # The player stands on the highest top within a step, and on the first of two as high.
        holes += [
            other.area
            for rank, (other, _, is_real) in enumerate(surfaces)
            if is_real
            and low == high
            and (low, -index) < (other.low, -rank)
            and other.low <= low + step
        ]
        holes += [bar for fence in fences for bar in fence.bars(low)]
        areas = [area]
        for hole in holes:
            areas = _without(areas, hole)
        yield from (Patch(area, low, high, mount, plot) for area in areas)


def _without(areas: list[Rect], hole: Rect) -> list[Rect]:
    left, near, right, far = hole
    if left > right or near > far:
        return areas
    rest = []
    for area in areas:
        west, south, east, north = area
        if right < west or east < left or far < south or north < near:
            rest.append(area)
            continue
        if south < near:
            rest.append(Rect(west, south, east, near - 1))
            south = near
        if far < north:
            rest.append(Rect(west, far + 1, east, north))
            north = far
        if west < left:
            rest.append(Rect(west, south, left - 1, north))
        if right < east:
            rest.append(Rect(right + 1, south, east, north))
    return rest
