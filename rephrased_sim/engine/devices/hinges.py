"""The room that a part on a hinge takes up.

Only upright boxes block, and one box round a tilted deck would be mostly air. So the part is cut
into pieces, each with its own box: a row of them makes a ramp, or a gate that stands ajar. It is
cut the same way in every pose, so a rider is carried by the piece underfoot as by any other part.
"""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rephrased_sim.basics.units import FULL_TURN, Size, Vector, share
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.poses import PartTransform
from rephrased_sim.engine.space.geometry import Box, Rect, around, bounding, turned

STEEPEST = (3, 4)
"""The rise and the run of the steepest leaf that can be stood on."""

_PIECE_MM = 250
_MOST_PIECES = 96
_FINE = 1 << 10
"""The parts of a millimetre in which it is worked out, so that three turns lose nothing."""
_SWEEP_STEP = 5_000
_ASLANT = 30_000


class _Block(NamedTuple):
    """A corner, and the part's length, width and height as they lead from it."""

    corner: Vector
    edges: tuple[Vector, ...]

    def rotated(self, rotation: Vector) -> "_Block":
        edges = tuple(_rotated(edge, rotation) for edge in self.edges)
        return _Block(_rotated(self.corner, rotation), edges)

    def moved(self, by: Vector) -> "_Block":
        return _Block(_sum(self.corner, by), self.edges)

    def corners(self) -> list[Vector]:
        choices = itertools.product(*((Vector(), edge) for edge in self.edges))
        return [_sum(self.corner, *edges) for edges in choices]

    def is_gentle(self) -> bool:
        """Return whether its top, or its underside if that is up, slopes little enough."""
        (ax, ay, az), (bx, by, bz), _ = self.edges
        x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
        rise, run = STEEPEST
        return (x * x + y * y) * run * run <= z * z * rise * rise


class Leaf:
    """A solid part with a hinge, of a device at one size and angle.

    It is stretched first and swung after, so a longer bridge stands taller.
    """

    def __init__(self, device: Device, index: int, size: Size, angle: int) -> None:
        self._device, self._index, self._size = device, index, size
        self._part = part = device.parts[index]
        assert part.hinge is not None
        self._hinge = self._stretched(_fine(part.hinge))
        self._angle = angle if part.turns else 0
        self._is_turned = part.turns and device.rotates
        self._looks = list(dict.fromkeys(pose.transforms[index] for pose in device.poses.values()))
        rotations = zip(*(look.rotation for look in self._looks), strict=True)
        self._ranges = [(min(angles), max(angles)) for angles in rotations]
        self.swings = self._is_turned or any(low < high for low, high in self._ranges)
        self._counts = self._cut()

    @property
    def hinge(self) -> Vector:
        """Where it is from the device's home, as the device is placed."""
        return Vector(*map(_mm, _rotated(self._hinge, Vector(z=self._angle))))

    def boxes(self, transform: PartTransform, turn: int) -> tuple[Box, ...]:
        block = self._block(transform, transform.rotation, self._angle + turn)
        walkable, stride = self._part.walkable and block.is_gentle(), len(self._device.parts)
        xs, ys, zs = (
            _extents(start, lengths, self._counts)
            for start, *lengths in zip(block.corner, *block.edges, strict=True)
        )
        return tuple(
            Box(west, south, east, north, bottom, top, walkable, self._index + piece * stride)
            for piece, ((west, east), (south, north), (bottom, top)) in enumerate(
                zip(xs, ys, zs, strict=True)
            )
        )

    def sweep(self) -> Rect:
        """Return all the ground that it can cover, in any look or between any."""
        reach = max(
            _length(corner) for look in self._looks for corner in self._about_hinge(look).corners()
        )
        # The hundredth is for the arc between two steps, and for the error of the sine.
        spare = reach // 100 + 1
        if self._is_turned:
            furthest = max(_length(self._pivot(look)) for look in self._looks)
            return around(0, 0, reach + furthest + (reach + furthest) // 50 + 1)
        if sum(low < high for low, high in self._ranges) > 1:
            pivots = (turned(*self._pivot(look)[:2], self._angle) for look in self._looks)
            return bounding(around(_mm(x), _mm(y), reach + 2 * spare) for x, y in pivots)
        steps = [
            [*range(low, min(high, low + FULL_TURN), _SWEEP_STEP), high]
            for low, high in self._ranges
        ]
        return bounding(
            around(_mm(x), _mm(y), spare)
            for look in self._looks
            for rotation in itertools.product(*steps)
            for x, y, _ in self._block(look, Vector(*rotation), self._angle).corners()
        )

    def _cut(self) -> list[int]:
        """Return into how many pieces each edge is cut. One that never slants is left whole."""
        samples = [(low, min(low + _ASLANT, (low + high) // 2)) for low, high in self._ranges]
        headings = (self._angle, self._angle + _ASLANT * self._is_turned)
        blocks = [
            self._block(look, Vector(*rotation), heading)
            for look in self._looks
            for *rotation, heading in itertools.product(*map(set, (*samples, headings)))
        ]
        lengths = [
            max((_length(edge) for edge in poses if edge.count(0) < 2), default=0)
            for poses in zip(*(block.edges for block in blocks), strict=True)
        ]
        piece = _PIECE_MM
        while True:
            counts = [max(1, share(1, length, piece)) for length in lengths]
            if math.prod(counts) <= _MOST_PIECES:
                return counts
            piece += piece // 8

    def _block(self, transform: PartTransform, rotation: Vector, heading: int) -> _Block:
        swung = self._about_hinge(transform).rotated(rotation)
        return swung.moved(self._pivot(transform)).rotated(Vector(z=heading))

    def _pivot(self, transform: PartTransform) -> Vector:
        return _sum(self._hinge, self._stretched(_fine(transform.offset)))

    def _about_hinge(self, transform: PartTransform) -> _Block:
        """Return the part before it swings, measured from its hinge."""
        part = self._part
        x, y, z = (
            share(*pair, 1000) for pair in zip(_fine(part.size), transform.scale, strict=True)
        )
        block = _Block(Vector(-x // 2, -y // 2), (Vector(x=x), Vector(y=y), Vector(z=z)))
        corner, edges = block.rotated(part.rotation).moved(_fine(part.at))
        stretched = _Block(self._stretched(corner), tuple(map(self._stretched, edges)))
        return stretched.moved(Vector(*(-axis for axis in self._hinge)))

    def _stretched(self, point: Vector) -> Vector:
        size, modelled = self._size, self._device.size
        return Vector(
            share(point.x, size.x, modelled.x), share(point.y, size.y, modelled.y), point.z
        )


def _extents(start: int, lengths: Iterable[int], counts: Sequence[int]) -> list[tuple[int, int]]:
    """Return where each piece begins and ends on one axis. Neighbours meet with no crack."""
    extents = [(start, start)]
    for length, count in zip(lengths, counts, strict=True):
        cuts = [length * cut // count for cut in range(count + 1)]
        spans = [sorted(pair) for pair in itertools.pairwise(cuts)]
        extents = [(low + near, high + far) for low, high in extents for near, far in spans]
    return [(_mm(low), _mm(high)) for low, high in extents]


def _rotated(point: Vector, rotation: Vector) -> Vector:
    x, y, z = point
    y, z = turned(y, z, rotation.x)
    z, x = turned(z, x, rotation.y)
    x, y = turned(x, y, rotation.z)
    return Vector(x, y, z)


def _sum(*points: Vector) -> Vector:
    return Vector(*map(sum, zip(*points, strict=True)))


def _length(fine: Vector) -> int:
    """Return it in millimetres."""
    return _mm(math.isqrt(sum(axis * axis for axis in fine)))


def _fine(point: Vector) -> Vector:
    return Vector(*(axis * _FINE for axis in point))


def _mm(fine: int) -> int:
    return (fine + _FINE // 2) // _FINE
