"""Turns a receiver's pose into placed and painted meshes. It knows parts, and names no noun."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.cinema.moves import StagedPart, staged_parts
from rephrased_render.world.cinema.shows import show_of
from rephrased_render.world.modelling.art_model import ArtModel
from rephrased_render.world.modelling.batch import Paint
from rephrased_render.world.modelling.mesh import Mesh
from rephrased_render.world.modelling.parts import part_mesh
from rephrased_render.world.moment import Moment
from rephrased_render.world.options import Options
from rephrased_render.world.projection import Point, metres, mix
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.appearance import is_model_file
from rephrased_sim.content.schema.poses import PartStyle, PartTransform
from rephrased_sim.content.schema.themes import Effect
from rephrased_sim.engine.devices.bodies import body, body_at
from rephrased_sim.engine.devices.shapes import Body, Shape
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver

Matrix = NDArray[np.float64]


class PosedPart(NamedTuple):
    mesh: Mesh | ArtModel
    placement: Matrix
    """3 by 4: where the unit mesh's three axes point, and where its origin is."""
    paints: list[Paint]
    effect: Effect | None
    wash: float
    """How far its paint covers a model's own colours."""

    def point(self, x: float, y: float, z: float) -> Point:
        """Return where a point of the unit mesh is in the world."""
        east, north, up = (self.placement @ (x, y, z, 1)).tolist()
        return east, north, up

    def length(self, axis: int) -> float:
        return math.hypot(*self.placement[:, axis].tolist())


class Posture(NamedTuple):
    """A receiver between the last two ticks, with the parts that a timeline has moved."""

    shape: Shape
    before: Body
    now: Body
    fraction: float
    staged: dict[int, StagedPart]

    @property
    def foot(self) -> Point:
        return mix(metres(self.before.position), metres(self.now.position), self.fraction)

    def placement(self, index: int) -> Matrix:
        staged = self.staged.get(index)
        earlier, placement = (
            _placement(
                self.shape,
                index,
                (staged.transform if staged else at.pose.transforms[index]),
                at.angle,
            )
            for at in (self.before, self.now)
        )
        if earlier is not placement:
            placement = earlier + (placement - earlier) * self.fraction
        placement = staged.in_flight(placement) if staged else placement.copy()
        placement[:, 3] += self.foot
        if not self.shape.device.parts[index].lifts:
            earlier_lift, lift = self.before.pose.lift, self.now.pose.lift
            placement[2, 3] -= (earlier_lift + (lift - earlier_lift) * self.fraction) / 1000
        return placement


def posture(scene: Scene, receiver: Receiver, fraction: float, options: Options) -> Posture:
    now = before = body(scene, receiver)
    playing = scene.activity.performances.get(receiver.id)
    if playing and scene.clock > playing.start:
        before = body_at(scene, receiver, scene.clock - 1)
    show = show_of(scene, receiver.id, fraction)
    return Posture(
        receiver.shape, before, now, fraction, staged_parts(show, options) if show else {}
    )


def posed(moment: Moment, receiver: Receiver) -> tuple[Point, list[PosedPart]]:
    """Return where the receiver is between the last two ticks, and its visible parts."""
    scene, shape = moment.scene, receiver.shape
    held = posture(scene, receiver, moment.fraction, moment.options)
    styles = first_styles = held.now.pose.styles
    playing, gone = scene.activity.performances.get(receiver.id), 1.0
    if playing and playing.performance.animate:
        first_styles = shape.first_pose(playing.plan).styles
        gone = (scene.clock - playing.start) / (playing.end - playing.start)

    pieces = []
    for index, part in enumerate(shape.device.parts):
        first_style, style, share = first_styles[index], styles[index], gone
        if staged := held.staged.get(index):
            first_style, style, share = staged.first_style, staged.style, staged.fade
        if style.hidden:
            continue
        long = part.size.x * shape.size.x / shape.device.size.x / 1000
        wide = part.size.y * shape.size.y / shape.device.size.y / 1000
        paints = [_paint(moment, first_style, style, slot, share) for slot in (0, 1)]
        mesh = _model(moment, shape, style.mesh) or part_mesh(style.mesh, long, wide)
        first, last = bool(first_style.materials), bool(style.materials)
        wash = first + (last - first) * _faded(share)
        effect = moment.scheme.effect(_name(style, 0))
        pieces.append(PosedPart(mesh, held.placement(index), paints, effect, wash))
    return held.foot, pieces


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
    start, end = (moment.scheme.material(_name(style, slot)) for style in (first, last))
    if start is end:
        return end
    share = _faded(share)
    return (start if share < 0.6 else end)._replace(colour=mix(start.colour, end.colour, share))


def _placement(shape: Shape, index: int, transform: PartTransform, angle: int) -> Matrix:
    part = shape.device.parts[index]
    stretch = (shape.size.x / shape.device.size.x, shape.size.y / shape.device.size.y, 1)
    heading = angle if part.turns else 0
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
