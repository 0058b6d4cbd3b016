"""The room that a part on a hinge takes up.

Only upright boxes block, and one box round a tilted deck would be mostly air. So the part is cut
into pieces, each with its own box: a row of them makes a ramp, or a gate that stands ajar. It is
cut the same way in every pose, so a rider is carried by the piece underfoot as by any other part.
"""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rephrased_sim.basics.tables import Memo
from rephrased_sim.basics.units import FULL_TURN, Size, Vector, share
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.poses import PartTransform
from rephrased_sim.engine.space.geometry import Box, Rect, Span, around, bounding, turned

STEEPEST = (3, 4)
"""The rise and the run of the steepest leaf that can be stood on."""

_PIECE_MM = 250
_MOST_PIECES = 96
_MOST_SCALES = 100
_FINE = 1 << 10
"""The parts of a millimetre in which it is worked out, so that three turns lose nothing."""
_SWEEP_STEP = 5_000
_ASLANT = 30_000


class _Block(NamedTuple):
    """A corner, and the part's length, width and height as they lead from it."""

    corner: Vector
    edges: tuple[Vector, ...]

    def rotated(self, rotation: Vector) -> "_Block":
        if not any(rotation):
            return self
        edges = tuple([_rotated(edge, rotation) for edge in self.edges])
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


class Pieces(NamedTuple):
    """A leaf in one pose. It is cut into its boxes only for whoever needs them."""

    block: _Block
    counts: Sequence[int]
    """Of the pieces along each edge."""
    walkable: bool
    parts: range
    """The `part` of each box."""

    def boxes(self, at: Vector, near: Span | None) -> Iterable[Box]:
        """Return them with the device at this place. Most that are outside `near` are left out."""
        corner, edges = self.block
        axes = [
            _Axis(start + by * _FINE, lengths, self.counts)
            for start, by, lengths in zip(corner, at, zip(*edges, strict=True), strict=True)
        ]
        rows = [range(count) for count in self.counts]
        if near:
            (west, south, east, north), low, high = near
            for axis, bounds in zip(axes, ((west, east), (south, north), (low, high)), strict=True):
                rows = axis.rows_between(*bounds, rows)
                if not all(rows):
                    return ()
        (wests, easts), (souths, norths), (bottoms, tops) = [axis.extents(rows) for axis in axes]
        _, wide, tall = self.counts
        parts = [self.parts[(x * wide + y) * tall + z] for x, y, z in itertools.product(*rows)]
        walkable = itertools.repeat(self.walkable and self.block.is_gentle())
        return map(Box, wests, souths, easts, norths, bottoms, tops, walkable, parts)


class _Axis(NamedTuple):
    """A block as it lies along x, y or z. Each of its edges is cut into a row of pieces."""

    start: int
    lengths: Sequence[int]
    counts: Sequence[int]

    def extents(self, rows: Sequence[range]) -> tuple[Iterable[int], Iterable[int]]:
        """Return where these pieces begin, and where they end. Neighbours meet with no crack."""
        lows = highs = [self.start]
        for length, count, row in zip(self.lengths, self.counts, rows, strict=True):
            cuts = [length * cut // count for cut in range(row.start, row.stop + 1)]
            nears, fars = (cuts[:-1], cuts[1:]) if length > 0 else (cuts[1:], cuts[:-1])
            lows = [low + near for low in lows for near in nears]
            highs = [high + far for high in highs for far in fars]
        return map(_mm, lows), map(_mm, highs)

    def rows_between(self, low: int, high: int, rows: Sequence[range]) -> list[range]:
        """Drop from each row the pieces that lie wholly beyond one of two bounds."""
        middle, size = 2 * self.start + sum(self.lengths), sum(map(abs, self.lengths))
        # How far in from each end of the block a piece can begin. A millimetre is for rounding.
        from_low = (high + 1) * _FINE - (middle - size) // 2
        from_high = (middle + size) // 2 - (low - 1) * _FINE
        if from_low < 0 or from_high < 0:
            return [range(0)]
        kept = []
        for length, count, row in zip(self.lengths, self.counts, rows, strict=True):
            if length and count > 1:
                onward, back = (from_low, from_high) if length > 0 else (from_high, from_low)
                first, last = count - 1 - back * count // abs(length), onward * count // abs(length)
                row = range(max(row.start, first), min(row.stop, last + 1))
            kept.append(row)
        return kept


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
        self._unswung: Memo[Vector, _Block] = Memo(self._about_hinge, _MOST_SCALES)
        self._counts = self._cut()

    @property
    def hinge(self) -> Vector:
        """Where it is from the device's home, as the device is placed."""
        return Vector(*map(_mm, _rotated(self._hinge, Vector(z=self._angle))))

    def pieces(self, transform: PartTransform, turn: int) -> Pieces:
        block = self._block(transform, transform.rotation, self._angle + turn)
        stride = len(self._device.parts)
        parts = range(self._index, self._index + math.prod(self._counts) * stride, stride)
        return Pieces(block, self._counts, self._part.walkable, parts)

    def sweep(self) -> Rect:
        """Return all the ground that it can cover, in any look or between any."""
        reach = max(
            _length(corner)
            for look in self._looks
            for corner in self._unswung[look.scale].corners()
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
        swung = self._unswung[transform.scale].rotated(rotation)
        return swung.moved(self._pivot(transform)).rotated(Vector(z=heading))

    def _pivot(self, transform: PartTransform) -> Vector:
        return _sum(self._hinge, self._stretched(_fine(transform.offset)))

    def _about_hinge(self, scale: Vector) -> _Block:
        """Return the part before it swings, measured from its hinge."""
        part = self._part
        x, y, z = (share(*pair, 1000) for pair in zip(_fine(part.size), scale, strict=True))
        block = _Block(Vector(-x // 2, -y // 2), (Vector(x=x), Vector(y=y), Vector(z=z)))
        corner, edges = block.rotated(part.rotation).moved(_fine(part.at))
        stretched = _Block(self._stretched(corner), tuple(map(self._stretched, edges)))
        return stretched.moved(Vector(*(-axis for axis in self._hinge)))

    def _stretched(self, point: Vector) -> Vector:
        size, modelled = self._size, self._device.size
        return Vector(
            share(point.x, size.x, modelled.x), share(point.y, size.y, modelled.y), point.z
        )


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
    return Vector(point.x * _FINE, point.y * _FINE, point.z * _FINE)


def _mm(fine: int) -> int:
    return (fine + _FINE // 2) // _FINE
