"""The room that a device takes up: its solid boxes in a pose, and its place along its path."""

import itertools
import math

from rephrased_sim.basics.units import FULL_TURN, Size, Vector, share
from rephrased_sim.content.schema.devices import Device, Part
from rephrased_sim.content.schema.poses import PATH_END, PartTransform, Pose
from rephrased_sim.engine.space.geometry import (
    Box,
    Rect,
    around,
    bounding,
    distance_squared,
    turned,
)


class Shape:
    """A device at one size, angle and path. Receivers that agree in those share it.

    A solid part is the upright box around it. That follows the part's offset, scale and turn about
    the vertical, but not a tilt.
    """

    def __init__(self, device: Device, size: Size, angle: int, path: tuple[Vector, ...]) -> None:
        self.device = device
        self.size = size
        """In the device's own axes: front to back, and side to side."""
        self.angle = angle
        self.path = (Vector(), *path)
        self._legs = [math.isqrt(distance_squared(*leg)) for leg in itertools.pairwise(self.path)]
        self.route = bounding(around(point.x, point.y, 0) for point in self.path)
        self._last_boxes: dict[int, tuple[PartTransform, int, Box]] = {}
        """By part. A device that travels or rises keeps its shape from tick to tick."""
        self.sweep = self._sweep()
        """All the ground that a solid part can ever cover, from the receiver's home."""

    def along_path(self, travel: int) -> Vector:
        if not travel:
            return self.path[0]
        distance = share(sum(self._legs), travel, PATH_END)
        for length, (start, end) in zip(self._legs, itertools.pairwise(self.path), strict=True):
            if distance < length:
                return start.towards(end, distance, length)
            distance -= length
        return self.path[-1]

    def boxes(self, pose: Pose, position: Vector, turn: int) -> tuple[Box, ...]:
        x, y, z = position
        boxes = []
        for index, (style, transform) in enumerate(zip(pose.styles, pose.transforms, strict=True)):
            if style.solid and not style.hidden:
                part = self.device.parts[index]
                part_turn = turn if part.turns else 0
                last = self._last_boxes.get(index)
                if last is None or last[0] is not transform or last[1] != part_turn:
                    last = (transform, part_turn, self._box(part, transform, part_turn))
                    self._last_boxes[index] = last
                west, south, east, north, bottom, top, walkable = last[2]
                boxes.append(
                    Box(west + x, south + y, east + x, north + y, bottom + z, top + z, walkable)
                )
        return tuple(boxes)

    def _box(self, part: Part, transform: PartTransform, turn: int) -> Box:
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
        return Box(
            min(xs),
            min(ys),
            max(xs),
            max(ys),
            bottom,
            bottom + share(part.size.z, scale.z, 1000),
            part.walkable,
        )

    def _sweep(self) -> Rect | None:
        poses = self.device.poses.values()
        rotates = any(it.behaviour and it.behaviour.turn for it in self.device.performances)
        areas = []
        for index, part in enumerate(self.device.parts):
            if not any(pose.styles[index].solid for pose in poses):
                continue
            transforms = {pose.transforms[index] for pose in poses}
            area = bounding(self._box(part, it, 0) for it in transforms)
            if (rotates and part.turns) or len({it.rotation.z for it in transforms}) > 1:
                # Between its looks it swings through other angles; this holds it at any.
                area = around(0, 0, 3 * max(map(abs, area)))
            areas.append(area)
        if not areas:
            return None
        # Poses in between are rounded, which can put an edge just outside both ends.
        return Rect(*map(sum, zip(bounding(areas).grown(2), self.route, strict=True)))
