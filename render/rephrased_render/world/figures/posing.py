"""Turns a receiver's pose into placed and painted meshes. It knows parts, and names no noun."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.materials import material
from rephrased_render.world.modelling.art_model import ArtModel
from rephrased_render.world.modelling.batch import Paint
from rephrased_render.world.modelling.mesh import Mesh
from rephrased_render.world.modelling.parts import part_mesh
from rephrased_render.world.moment import Moment
from rephrased_render.world.projection import Point, metres, mix
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.appearance import is_model_file
from rephrased_sim.content.schema.poses import PartStyle, PartTransform
from rephrased_sim.engine.devices.bodies import body, body_at
from rephrased_sim.engine.devices.shapes import Body, Shape
from rephrased_sim.engine.things.receiver import Receiver

Matrix = NDArray[np.float64]


class PosedPart(NamedTuple):
    mesh: Mesh | ArtModel
    placement: Matrix
    """3 by 4: where the unit mesh's three axes point, and where its origin is."""
    paints: list[Paint]
    material: str
    wash: float
    """How far its paint covers a model's own colours."""

    def point(self, x: float, y: float, z: float) -> Point:
        """Return where a point of the unit mesh is in the world."""
        east, north, up = (self.placement @ (x, y, z, 1)).tolist()
        return east, north, up

    def length(self, axis: int) -> float:
        return math.hypot(*self.placement[:, axis].tolist())


def posed(moment: Moment, receiver: Receiver) -> tuple[Point, list[PosedPart]]:
    """Return where the receiver is between the last two ticks, and its visible parts."""
    scene, shape = moment.scene, receiver.shape
    now = before = body(scene, receiver)
    first_styles, share = now.pose.styles, 1.0
    playing = scene.activity.performances.get(receiver.id)
    if playing and scene.clock > playing.start:
        before = body_at(scene, receiver, scene.clock - 1)
    if playing and playing.performance.animate:
        first_styles = shape.first_pose(playing.plan).styles
        share = (scene.clock - playing.start) / (playing.end - playing.start)

    foot = mix(metres(before.position), metres(now.position), moment.fraction)
    pieces = []
    for index, (part, style) in enumerate(zip(shape.device.parts, now.pose.styles, strict=True)):
        if style.hidden:
            continue
        placement = _placement(shape, now, index)
        if (earlier := _placement(shape, before, index)) is not placement:
            placement = earlier + (placement - earlier) * moment.fraction
        placement = placement.copy()
        placement[:, 3] += foot
        long = part.size.x * shape.size.x / shape.device.size.x / 1000
        wide = part.size.y * shape.size.y / shape.device.size.y / 1000
        paints = [_paint(moment, first_styles[index], style, slot, share) for slot in (0, 1)]
        mesh = _model(moment, shape, style.mesh) or part_mesh(style.mesh, long, wide)
        first, last = bool(first_styles[index].materials), bool(style.materials)
        wash = first + (last - first) * _faded(share)
        pieces.append(PosedPart(mesh, placement, paints, _name(style, 0), wash))
    return foot, pieces


def _model(moment: Moment, shape: Shape, mesh: str) -> ArtModel | None:
    if not is_model_file(mesh):
        return None
    source = next(source for source, path in shape.device.model_files() if path == mesh)
    return moment.artwork.model(mesh, source)


def _faded(share: float) -> float:
    return min(1, 1.6 * share)


def _name(style: PartStyle, slot: int) -> str:
    return style.materials[min(slot, len(style.materials) - 1)] if style.materials else "stone"


def _paint(moment: Moment, first: PartStyle, last: PartStyle, slot: int, share: float) -> Paint:
    """The simulation switches a material at once; the picture fades it over the performance."""
    start, end = (material(_name(style, slot), moment.palette) for style in (first, last))
    if start is end:
        return end
    share = _faded(share)
    return (start if share < 0.6 else end)._replace(colour=mix(start.colour, end.colour, share))


def _placement(shape: Shape, at: Body, index: int) -> Matrix:
    part, transform = shape.device.parts[index], at.pose.transforms[index]
    stretch = (shape.size.x / shape.device.size.x, shape.size.y / shape.device.size.y, 1)
    heading = at.angle if part.turns else 0
    if part.hinge is None:
        return _from_foot(part.size, part.at, transform, stretch, heading)
    modelled = PartTransform(part.name, Vector(), part.rotation, transform.scale)
    hinge, offset = (np.multiply(point, stretch) / 1000 for point in (part.hinge, transform.offset))
    placement = _from_foot(part.size, part.at, modelled, stretch, 0).copy()
    placement[:, 3] -= hinge
    placement = _rotation(*transform.rotation) @ placement
    placement[:, 3] += hinge + offset
    return _rotation(0, 0, heading) @ placement


@functools.lru_cache(1024)
def _from_foot(
    size: Vector, origin: Vector, transform: PartTransform, stretch: Point, heading: int
) -> Matrix:
    """Follow the engine's own order, so that what is drawn is what blocks."""
    axes = _rotation(*transform.rotation) * np.multiply(size, transform.scale) / 1e6
    own = np.column_stack((axes, np.add(origin, transform.offset) / 1000))
    return (_rotation(0, 0, heading) * stretch) @ own


@functools.lru_cache(1024)
def _rotation(*angles: int) -> Matrix:
    """Return the turn about x, then y, then z, each in thousandths of a degree."""
    whole = np.identity(3)
    for axis, angle in enumerate(angles):
        if angle:
            sine, cosine = (
                math.sin(math.radians(angle / 1000)),
                math.cos(math.radians(angle / 1000)),
            )
            turn = np.array(((1, 0, 0), (0, cosine, -sine), (0, sine, cosine)))
            whole = np.roll(turn, axis, (0, 1)) @ whole
    return whole
