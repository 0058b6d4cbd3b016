"""The places at which the search has the player stand. A set of them is the bits of one integer.

They lie on every edge of the ground, in line with every thing, and half a metre apart between. So
the point of the floor that is nearest to any thing is a spot. Those on a top move with it.
"""

import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from rephrased_sim.basics.tables import Memo
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import Ball, Box, Rect
from rephrased_sim.engine.space.ground import Ground, Patch
from rephrased_sim.engine.speech.hearing import Numbers, squared_distances
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.solver.budget import GivingUp
from rephrased_sim.solver.model.stances import Stance, Stances

SPACING_MM = 500
MOST_SPOTS = 300_000

Area = int
"""A set of spots: bit N stands for spot N."""
EVERYWHERE: Area = -1
Chosen = NDArray[np.bool_]
"""For each of some points, whether it is one."""
SpotTest = Callable[[Numbers], Chosen]

_NOWHERE = Vector(0, 0, -(1 << 28))
_Offset = tuple[int, int, int]
"""A walkable part, and a place on it from its centre."""


class Spots:
    def __init__(
        self, scene: Scene, bounds: Rect, tops: dict[Stance, list[Box]], marks: Sequence[Vector]
    ) -> None:
        """`tops` has the walkable parts of each receiver that can move. `marks` must be spots."""
        self._decks: dict[int, tuple[int, list[_Offset]]] = {}
        """By the index of a receiver: its first spot, and where on it they all are."""
        self._first_fixed = 0
        for stance, boxes in tops.items():
            offsets = [offset for box in boxes for offset in _offsets(box)]
            self._decks[stance.index] = self._first_fixed, offsets
            self._first_fixed += len(offsets)
        self.aboard: Area = (1 << self._first_fixed) - 1
        self._indexes = {stance.receiver: stance.index for stance in tops}

        def fixed_tops(solid: Receiver) -> tuple[Box, ...]:
            return (
                ()
                if solid in self._indexes
                else tuple(box for box in body(scene, solid).boxes if box.walkable)
            )

        patches = list(Ground(scene.caches.plots, fixed_tops).within(bounds))
        self._points, mounts = _lattice(patches, bounds, marks)
        self.all: Area = (1 << self._first_fixed + len(self._points)) - 1
        self._of_mount = {mount: self._fixed(is_its) for mount, is_its in mounts.items()}
        self._from: Memo[tuple[int, int], Area] = Memo(
            lambda key: self._fixed(self._points[:, key[0]] >= key[1])
        )
        self._deck_points: dict[int, Numbers] = {}
        self._selections: dict[Hashable, dict[int, Area]] = {}
        self._nearest: dict[Hashable, int] = {}

    def select(self, name: Hashable, test: SpotTest, stances: Stances) -> Area:
        """Return the spots that pass a test. Under one name, each is tested only once."""
        known = self._selections.get(name)
        if known is None:
            known = self._selections[name] = {-1: self._fixed(test(self._points))}
        area = known[-1]
        for index, (first, _) in self._decks.items():
            stance = stances[index]
            if stance.shape not in known:
                known[stance.shape] = _bits(test(self._on_deck(stance))) << first
            area |= known[stance.shape]
        return area

    def within(self, ball: Ball, stances: Stances) -> Area:
        return self.select(
            ball, lambda points: squared_distances(points, ball.centre) <= ball.radius**2, stances
        )

    def on_floor(self, area: Rect) -> Area:
        return self._of_mount.get(None, 0) & self._over(area)

    def on_patch(self, patch: Patch, stances: Stances) -> Area:
        if patch.mount not in self._indexes:
            over = self._of_mount.get(patch.mount, 0) & self._over(patch.area)
            return (
                over & self._from[2, patch.low] & ~self._from[2, patch.low + 1]
                if patch.mount
                else over
            )
        stance, (west, south, east, north) = stances[self._indexes[patch.mount]], patch.area
        points = self._on_deck(stance)
        is_inside = (points >= (west, south, patch.low)) & (points <= (east, north, patch.low))
        return _bits(np.asarray(is_inside.all(axis=1))) << self._decks[stance.index][0]

    def deck(self, stance: Stance) -> Area:
        first, offsets = self._decks.get(stance.index, (0, []))
        return ((1 << len(offsets)) - 1) << first

    def place(self, spot: int, stances: Stances) -> Vector:
        if spot >= self._first_fixed:
            return Vector(*self._points[spot - self._first_fixed].tolist())
        index = self.carrier(spot)
        return Vector(*self._on_deck(stances[index])[spot - self._decks[index][0]].tolist())

    def carrier(self, spot: int) -> int:
        """Return the index of the receiver that a spot is on, if it is one that moves."""
        return max(
            (index for index, (first, _) in self._decks.items() if first <= spot),
            key=lambda index: self._decks[index][0],
        )

    def places_on(self, area: Area, boxes: Sequence[Box]) -> list[Vector]:
        """Return where some spots of one receiver are, while its parts stand like this."""
        first, offsets = self._decks[self.carrier(first_spot(area))]
        return [
            _placed(offset, boxes) for spot, offset in enumerate(offsets, first) if area >> spot & 1
        ]

    def nearest(self, area: Area, point: Vector, stances: Stances) -> int:
        decks = [stances[index] for index in self._decks] if area & self.aboard else []
        key = (area, point, *(stance.shape for stance in decks))
        if key not in self._nearest:
            data = np.frombuffer(
                (area & self.all).to_bytes(self.all.bit_length() // 8 + 1, "little"), np.uint8
            )
            members = np.flatnonzero(np.unpackbits(data, bitorder="little"))
            points, first = self._points, self._first_fixed
            if decks:
                points, first = np.concatenate([*map(self._on_deck, decks), points]), 0
            self._nearest[key] = int(
                members[squared_distances(points[members - first], point).argmin()]
            )
        return self._nearest[key]

    def _over(self, area: Rect) -> Area:
        beyond = self._from[0, area.east + 1] | self._from[1, area.north + 1]
        return self._from[0, area.west] & self._from[1, area.south] & ~beyond

    def _fixed(self, is_chosen: Chosen) -> Area:
        return _bits(is_chosen) << self._first_fixed

    def _on_deck(self, stance: Stance) -> Numbers:
        if stance.shape not in self._deck_points:
            places = [_placed(offset, stance.body.boxes) for offset in self._decks[stance.index][1]]
            self._deck_points[stance.shape] = np.array(places, dtype=np.int64).reshape(-1, 3)
        return self._deck_points[stance.shape]


def first_spot(area: Area) -> int:
    return (area & -area).bit_length() - 1


def union(areas: Iterable[Area]) -> Area:
    whole = 0
    for area in areas:
        whole |= area
    return whole


def split(area: Area, cuts: Iterable[Area]) -> list[Area]:
    """Return the parts of an area that no cut divides."""
    parts = [area] if area else []
    for cut in cuts:
        parts = [half for part in parts for half in (part & cut, part & ~cut) if half]
    return parts


def _bits(is_chosen: Chosen) -> Area:
    return int.from_bytes(np.packbits(is_chosen, bitorder="little").tobytes(), "little")


def _lattice(
    patches: list[Patch], bounds: Rect, marks: Sequence[Vector]
) -> tuple[Numbers, dict[Receiver | None, Chosen]]:
    """Return the spots of the patches, and which of them are on each fixed solid, or on none."""
    lines = []
    for axis in (0, 1):
        low, high = bounds[axis], bounds[axis + 2]
        edges = {edge for patch in patches for edge in patch.area[axis::2]}
        edges.update(mark[axis] for mark in marks)
        even = range(low - low % SPACING_MM, high + 1, SPACING_MM)
        places = edges.union(line for line in even if edges.isdisjoint((line - 1, line + 1)))
        lines.append(np.array(sorted(line for line in places if low <= line <= high)))
    if len(lines[0]) * len(lines[1]) > MOST_SPOTS:
        raise GivingUp(f"at the limit of {MOST_SPOTS} spots of ground")
    blocks = []
    for patch in patches:
        xs, ys = (
            line[slice(*line.searchsorted((patch.area[axis], patch.area[axis + 2] + 1)))]
            for axis, line in enumerate(lines)
        )
        block = np.empty((len(ys), len(xs), 3), dtype=np.int64)
        block[..., 0], block[..., 1], block[..., 2] = xs, ys[:, None], patch.low
        blocks.append(block.reshape(-1, 3))
    sizes = [len(block) for block in blocks]
    mounts = {patch.mount: None for patch in patches}
    on_each = {
        mount: np.repeat([patch.mount is mount for patch in patches], sizes) for mount in mounts
    }
    return np.concatenate(blocks), on_each


def _offsets(box: Box) -> list[_Offset]:
    def along(low: int, high: int) -> list[int]:
        middle, spacing = (low + high) // 2, max(SPACING_MM, (high - low) // 8)
        return sorted(
            {
                low - middle,
                high - middle,
                *range(0, high - middle, spacing),
                *range(0, low - middle, -spacing),
            }
        )

    return list(
        itertools.product([box.part], along(box.west, box.east), along(box.south, box.north))
    )


def _placed(offset: _Offset, boxes: Sequence[Box]) -> Vector:
    part, east, north = offset
    for box in boxes:
        if box.part == part:
            x, y = (box.west + box.east) // 2 + east, (box.south + box.north) // 2 + north
            return Vector(
                min(max(x, box.west), box.east), min(max(y, box.south), box.north), box.top
            )
    return _NOWHERE
