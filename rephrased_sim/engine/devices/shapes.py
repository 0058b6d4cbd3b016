"""The room that a device takes up: its body at rest, and in each tick of a performance."""

import bisect
import functools
import itertools
import math
import operator
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import attrs

from rephrased_sim.basics.tables import Memo
from rephrased_sim.basics.units import FULL_TURN, Size, Vector, share
from rephrased_sim.content.schema.added_behaviours import AddedBehaviour
from rephrased_sim.content.schema.devices import Device, Performance
from rephrased_sim.content.schema.poses import PATH_END, PartTransform, Pose
from rephrased_sim.engine.devices.hinges import Leaf, Pieces
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.space.geometry import (
    Box,
    Rect,
    Span,
    around,
    bounding,
    distance_squared,
    turned,
)

_MOST_SHAPES = 2_000
_MOST_KEPT_OF_A_SHAPE = 500
_STOP = operator.attrgetter("stop")


@attrs.define(eq=False, repr=False)
class Body:
    """A receiver at one moment. It is shared, and never changed."""

    state: ReceiverState
    pose: Pose
    position: Vector
    angle: int
    _solids: tuple[Box | Pieces, ...]
    """Measured from its position."""
    _boxes: tuple[Box, ...] | None = None

    @property
    def boxes(self) -> tuple[Box, ...]:
        if self._boxes is None:  # A `cached_property` would slow every other attribute.
            self._boxes = tuple(self.boxes_near(None))
        return self._boxes

    def boxes_near(self, span: Span | None) -> Sequence[Box]:
        """Return at least those that touch a span, which spares cutting up all of a hinged part."""
        if self._boxes is not None:
            return self._boxes
        boxes: list[Box] = []
        x, y, z = position = self.position
        for solid in self._solids:
            if isinstance(solid, Box):
                boxes.append(solid.moved(x, y, z))
            else:
                boxes += solid.boxes(position, span)
        return boxes

    def moved(self, by: Vector) -> "Body":
        (x, y, z), (east, north, up) = self.position, by
        position = tuple.__new__(Vector, (x + east, y + north, z + up))  # As in `Box.moved`.
        return Body(self.state, self.pose, position, self.angle, self._solids)


class TrackPlan(NamedTuple):
    start: ReceiverState | Pose
    """How the receiver rested, or the pose in which it was interrupted."""
    end: ReceiverState
    performance: Performance
    duration: int


class Track(Memo[int, Body]):
    """A performance as a table of bodies by the ticks elapsed, each worked out when asked for."""

    __slots__ = ("_shared", "_spells", "duration", "moves", "travels")

    def __init__(
        self, body_after: Callable[[int], Body], duration: int, travels: bool, moves: bool
    ) -> None:
        super().__init__(body_after)
        self.duration = duration
        self.travels = travels
        """Whether the receiver's place or angle changes."""
        self.moves = moves
        """Whether those or its solids change. If not, only the eye can tell."""
        self._shared: Track | None = None
        self._spells: dict[Hashable, list[range]] = {}
        """For each aspect, the spans of ticks over which it is known to stay the same, in order."""

    def moved(self, by: Vector) -> "Track":
        body_after = functools.partial(Track._body_moved, self, by)
        track = Track(body_after, self.duration, self.travels, self.moves)
        track._shared = self
        return track

    def _body_moved(self, by: Vector, elapsed: int) -> Body:
        return self[elapsed].moved(by)

    def next_change(self, name: Hashable, aspect: Callable[[Body], object], elapsed: int) -> int:
        """Return when an aspect of the body is next different, or else when the track ends.

        Like receivers share the answer. So `aspect` is given the body with its home at 0 0 0, and
        `name` must be the same only for the same aspect.
        """
        if self._shared is not None:
            return self._shared.next_change(name, aspect, elapsed)
        if len(self._spells) >= _MOST_KEPT_OF_A_SHAPE:
            self._spells.clear()
        spells = self._spells.setdefault(name, [])
        index = bisect.bisect_right(spells, elapsed, key=_STOP)
        if index < len(spells) and elapsed in (known := spells[index]):
            return known.stop
        present, later = aspect(self[elapsed]), range(elapsed + 1, self.duration)
        change = next((tick for tick in later if aspect(self[tick]) != present), self.duration)
        spells.insert(index, range(elapsed, change))
        return change


class Shape:
    """A device at one size, angle and path, with its home at 0 0 0. Like receivers share it.

    A solid part is the upright box around it. That follows the part's offset, scale and turn about
    the vertical, but not a tilt. One with a hinge is a `Leaf`, whose many boxes follow it all.
    """

    def __init__(
        self, device: Device, size: Size, angle: int, path: tuple[Vector, ...], is_solid: bool
    ) -> None:
        self.device = device
        self.size = size
        """In the device's own axes: front to back, and side to side."""
        self.angle = angle
        self.path = (Vector(), *path)
        self._legs = [math.isqrt(distance_squared(*leg)) for leg in itertools.pairwise(self.path)]
        self._length = sum(self._legs)
        self.route = bounding(around(point.x, point.y, 0) for point in self.path)
        self._last_solids: dict[int, tuple[PartTransform, int, Box | Pieces]] = {}
        """By part. A device that travels or rises keeps its shape from tick to tick."""
        self.leaves = {
            index: Leaf(device, index, size, angle)
            for index, part in enumerate(device.parts)
            if part.hinge and is_solid and _is_ever_solid(device, index)
        }
        self.swings = any(leaf.swings for leaf in self.leaves.values())
        """Whether a solid part of it can turn on a hinge."""
        self.sweep = self._sweep() if is_solid else None
        """All the ground that a solid part can ever cover."""
        self.bodies: Memo[ReceiverState, Body] = Memo(self._body_at_rest, _MOST_KEPT_OF_A_SHAPE)
        self.tracks: Memo[TrackPlan, Track] = Memo(self._track, _MOST_KEPT_OF_A_SHAPE)

    def first_pose(self, plan: TrackPlan) -> Pose:
        return plan.start if isinstance(plan.start, Pose) else self.bodies[plan.start].pose

    def _body_at_rest(self, state: ReceiverState) -> Body:
        look = self.device.look(state.status)
        return self._body(state, look.held_at(state.held) if state.held else look)

    def _track(self, plan: TrackPlan) -> Track:
        _, end, performance, duration = plan
        behaviour, first, last = performance.behaviour, self.first_pose(plan), self.bodies[end].pose
        if behaviour:
            first = attrs.evolve(first, turn=first.turn - behaviour.turn)
        look_after = first.towards(last, duration) if performance.animate else lambda _: last
        added = behaviour if isinstance(behaviour, AddedBehaviour) else None

        def body_after(elapsed: int) -> Body:
            pose = look_after(elapsed)
            body = self._body(
                end, behaviour.pose(first, pose, elapsed, duration) if behaviour else pose
            )
            if added:
                self._require_in_sweep(body, added)
            return body

        travels = bool(behaviour) or _place(first) != _place(last)
        return Track(
            body_after, duration, travels, travels or _solid_parts(first) != _solid_parts(last)
        )

    def _require_in_sweep(self, body: Body, behaviour: AddedBehaviour) -> None:
        """Outside its sweep a solid is never looked for, and would be walked through."""
        for index, (part, style) in enumerate(
            zip(self.device.parts, body.pose.styles, strict=True)
        ):
            if style.solid and not _is_ever_solid(self.device, index):
                raise behaviour.error(f"makes a part solid that no look has solid: {part.name}")
        if self.sweep and not all(self.sweep.contains(Rect(*box[:4])) for box in body.boxes):
            raise behaviour.error(f"takes a solid part of {self.device.name} beyond its reach")

    def _body(self, state: ReceiverState, pose: Pose) -> Body:
        position, turn = self.along_path(pose.travel), state.turn + pose.turn
        if pose.lift:
            position = Vector(position.x, position.y, position.z + pose.lift)
        solids = self._solids(pose, turn) if self.sweep else ()
        return Body(state, pose, position, (self.angle + turn) % FULL_TURN, solids)

    def along_path(self, travel: int) -> Vector:
        if not travel:
            return self.path[0]
        distance = share(self._length, travel, PATH_END)
        for leg, length in enumerate(self._legs):
            if distance < length:
                return self.path[leg].towards(self.path[leg + 1], distance, length)
            distance -= length
        return self.path[-1]

    def corners_between(self, start: int, end: int) -> list[Vector]:
        """Return the points of the path that a travel passes, in the order that it does."""
        low, high = sorted(share(self._length, travel, PATH_END) for travel in (start, end))
        distances = zip(self.path[1:], itertools.accumulate(self._legs), strict=True)
        corners = [point for point, distance in distances if low < distance < high]
        return corners if start < end else corners[::-1]

    def _solids(self, pose: Pose, turn: int) -> tuple[Box | Pieces, ...]:
        solids = []
        for index, style in enumerate(pose.styles):
            if style.solid and not style.hidden:
                transform = pose.transforms[index]
                part_turn = turn if self.device.parts[index].turns else 0
                last = self._last_solids.get(index)
                if last is None or last[0] is not transform or last[1] != part_turn:
                    last = (transform, part_turn, self._solid(index, transform, part_turn))
                    self._last_solids[index] = last
                solids.append(last[2])
        return tuple(solids)

    def _solid(self, index: int, transform: PartTransform, turn: int) -> Box | Pieces:
        leaf = self.leaves.get(index)
        return leaf.pieces(transform, turn) if leaf else self._box(index, transform, turn)

    def _box(self, index: int, transform: PartTransform, turn: int) -> Box:
        part = self.device.parts[index]
        offset, scale = transform.offset, transform.scale
        half_x, half_y = share(part.size.x, scale.x, 2000), share(part.size.y, scale.y, 2000)
        angle, corners = (
            self.angle + turn if part.turns else 0,
            [(-half_x, -half_y), (half_x, half_y)],
        )
        if transform.rotation.z or angle % (FULL_TURN // 4):
            corners += [(-half_x, half_y), (half_x, -half_y)]
        xs, ys = [], []
        for x, y in corners:
            x, y = turned(x, y, transform.rotation.z)
            x = share(x + part.at.x + offset.x, self.size.x, self.device.size.x)
            y = share(y + part.at.y + offset.y, self.size.y, self.device.size.y)
            x, y = turned(x, y, angle)
            xs.append(x)
            ys.append(y)
        bottom = part.at.z + offset.z
        top = bottom + share(part.size.z, scale.z, 1000)
        return Box(min(xs), min(ys), max(xs), max(ys), bottom, top, part.walkable, index)

    def _sweep(self) -> Rect | None:
        poses = self.device.poses.values()
        areas = [leaf.sweep() for leaf in self.leaves.values()]
        for index, part in enumerate(self.device.parts):
            if part.hinge or not _is_ever_solid(self.device, index):
                continue
            transforms = {pose.transforms[index] for pose in poses}
            area = bounding(self._box(index, transform, 0) for transform in transforms)
            if (self.device.rotates and part.turns) or len(
                {transform.rotation.z for transform in transforms}
            ) > 1:
                # Between its looks it swings through other angles; this holds it at any.
                area = around(0, 0, 3 * max(map(abs, area)))
            areas.append(area)
        if not areas:
            return None
        behaviours = (play.behaviour for play in self.device.performances if play.behaviour)
        reach = max((behaviour.reach for behaviour in behaviours), default=0)
        stretched = max(
            share(reach, *sides) for sides in zip(self.size, self.device.size, strict=True)
        )
        # Poses in between are rounded, which can put an edge just outside both ends.
        return Rect(*map(sum, zip(bounding(areas).grown(stretched + 2), self.route, strict=True)))


_SHAPES: dict[Hashable, Shape] = {}


def shape_of(
    device: Device, size: Size, angle: int, path: tuple[Vector, ...] | None, *, is_solid: bool
) -> Shape:
    path = device.path if path is None else path
    # A device is slow to hash. Its shapes keep it alive, so its id stays its own.
    key = (id(device), size, angle, path, is_solid)
    if key not in _SHAPES and len(_SHAPES) >= _MOST_SHAPES:
        _SHAPES.clear()
    return _SHAPES.get(key) or _SHAPES.setdefault(key, Shape(device, size, angle, path, is_solid))


def _is_ever_solid(device: Device, index: int) -> bool:
    return any(pose.styles[index].solid for pose in device.poses.values())


def _place(pose: Pose) -> tuple[int, int, int]:
    return pose.travel, pose.lift, pose.turn


def _solid_parts(pose: Pose) -> list[PartTransform]:
    parts = zip(pose.styles, pose.transforms, strict=True)
    return [transform for style, transform in parts if style.solid and not style.hidden]
