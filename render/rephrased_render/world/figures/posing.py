"""Turns a receiver's pose into placed and painted meshes. It knows parts, and names no noun."""

import math
from typing import NamedTuple

from rephrased_render.world.materials import material
from rephrased_render.world.modelling.batch import Paint, Placement
from rephrased_render.world.modelling.mesh import Mesh
from rephrased_render.world.modelling.parts import part_mesh
from rephrased_render.world.moment import Moment
from rephrased_render.world.projection import Point, metres, mix
from rephrased_sim.content.schema.devices import Part
from rephrased_sim.content.schema.poses import PartStyle, PartTransform
from rephrased_sim.engine.devices.bodies import body, body_at
from rephrased_sim.engine.things.actors import Body, Receiver


class Piece(NamedTuple):
    mesh: Mesh
    placement: Placement
    paints: list[Paint]
    material: str

    def point(self, x: float, y: float, z: float) -> Point:
        """Return where a point of the unit mesh is in the world."""
        it = self.placement
        return (
            it[0] * x + it[1] * y + it[2] * z + it[3],
            it[4] * x + it[5] * y + it[6] * z + it[7],
            it[8] * x + it[9] * y + it[10] * z + it[11],
        )

    def length(self, axis: int) -> float:
        return math.hypot(*self.placement[axis::4])


def posed(moment: Moment, receiver: Receiver) -> tuple[Point, list[Piece]]:
    """Return where the receiver is between the last two ticks, and its visible parts."""
    scene, shape = moment.scene, receiver.shape
    now = before = body(scene, receiver)
    first_styles, share = now.pose.styles, 1.0
    playing = scene.activity.performances.get(receiver.id)
    if playing and scene.clock > playing.start:
        before = body_at(receiver, now.state, playing, scene.clock - 1)
    if playing and playing.performance.animate:
        first_styles = playing.first_pose.styles
        share = (scene.clock - playing.start) / (playing.end - playing.start)

    pieces = []
    for index, (part, style) in enumerate(zip(shape.device.parts, now.pose.styles, strict=True)):
        if style.hidden:
            continue
        placement = _placement(receiver, now, part, now.pose.transforms[index])
        if before is not now:
            earlier = _placement(receiver, before, part, before.pose.transforms[index])
            placement = [
                a + (b - a) * moment.fraction for a, b in zip(earlier, placement, strict=True)
            ]
        long = part.size.x * shape.size.x / shape.device.size.x / 1000
        wide = part.size.y * shape.size.y / shape.device.size.y / 1000
        paints = [_paint(moment, first_styles[index], style, slot, share) for slot in (0, 1)]
        pieces.append(Piece(part_mesh(style.mesh, long, wide), placement, paints, _name(style, 0)))
    return mix(metres(before.position), metres(now.position), moment.fraction), pieces


def _name(style: PartStyle, slot: int) -> str:
    return style.materials[min(slot, len(style.materials) - 1)] if style.materials else "stone"


def _paint(moment: Moment, first: PartStyle, last: PartStyle, slot: int, share: float) -> Paint:
    """The simulation switches a material at once; the picture fades it over the performance."""
    start, end = (material(_name(it, slot), moment.palette) for it in (first, last))
    if start is end:
        return end
    share = min(1, 1.6 * share)
    return (start if share < 0.6 else end)._replace(colour=mix(start.colour, end.colour, share))


def _placement(receiver: Receiver, at: Body, part: Part, transform: PartTransform) -> Placement:
    """Follow the engine's own order, so that what is drawn is what blocks."""
    shape = receiver.shape
    stretch_x, stretch_y = shape.size.x / shape.device.size.x, shape.size.y / shape.device.size.y
    size = [a * b / 1e6 for a, b in zip(part.size, transform.scale, strict=True)]
    columns = [[size[0], 0, 0], [0, size[1], 0], [0, 0, size[2]]]
    for axis, angle in enumerate(transform.rotation):
        _turn(columns, axis, angle)
    columns.append([(a + b) / 1000 for a, b in zip(part.at, transform.offset, strict=True)])
    for column in columns:
        column[0] *= stretch_x
        column[1] *= stretch_y
    _turn(columns, 2, at.angle if part.turns else 0)
    columns[3] = [a + b / 1000 for a, b in zip(columns[3], at.position, strict=True)]
    return [column[row] for row in range(3) for column in columns]


def _turn(columns: list[list[float]], axis: int, angle: int) -> None:
    if angle:
        sine, cosine = math.sin(math.radians(angle / 1000)), math.cos(math.radians(angle / 1000))
        one, other = (axis + 1) % 3, (axis + 2) % 3
        for it in columns:
            it[one], it[other] = (
                it[one] * cosine - it[other] * sine,
                it[one] * sine + it[other] * cosine,
            )
