"""Receivers: their parts, and how they show a contact, a refusal, a ward or sleep."""

import math
from typing import NamedTuple

import attrs
import numpy as np

from rephrased_render.world import sigils
from rephrased_render.world.cues import Cue
from rephrased_render.world.figures import elements, flourishes
from rephrased_render.world.figures.posing import PosedPart, posed
from rephrased_render.world.modelling.art_model import ArtModel, PlacedModel
from rephrased_render.world.modelling.batch import Batch, Geometry, Paint, Pattern
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import INK, REFUSED, RUNE, WARD, WHITE, Colour, rgb
from rephrased_render.world.projection import Point, metres, mix, raised, shifted
from rephrased_render.world.sprites import Brush, fill
from rephrased_sim.content.schema.poses import PATH_END
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.things.receiver import Receiver

_DORMANT = rgb(0x6E6A88)
_REFUSALS: dict[Cue, Colour] = {"refused": REFUSED, "warded": WARD}
_MOST_ROUTE_DOTS = 60


class Tint(NamedTuple):
    colour: Colour = WHITE
    strength: float = 0
    shake: float = 0


@attrs.frozen(eq=False)
class DeviceFigure:
    """It is kept until what it was made from changes, so a device at rest costs next to nothing."""

    made_from: object
    foot: Point
    height: float
    reach: float
    elemental: list[PosedPart]
    geometry: Geometry
    """Of its `models`, this has only the lines."""
    models: list[PlacedModel]


def device_figure(moment: Moment, receiver: Receiver, last: DeviceFigure | None) -> DeviceFigure:
    scene, tint = moment.scene, _tint(moment, receiver)
    is_moving = receiver.id in scene.activity.performances
    made_from = (
        body(scene, receiver),
        is_moving and moment.fraction,
        tint,
        moment.artwork.arrivals,
    )
    if last and last.made_from == made_from:
        return last
    foot, pieces = posed(moment, receiver)
    batch, (east, north, _) = Batch(is_rooted=False), shifted((0, 0, 0), tint.shake)
    models = []
    for piece in pieces:
        shaken, paints = piece.placement.copy(), [_tinted(paint, tint) for paint in piece.paints]
        shaken[:2, 3] += east, north
        if isinstance(piece.mesh, ArtModel):
            models.append(PlacedModel(piece.mesh, shaken, paints[0], piece.wash, tint[:2]))
        else:
            batch.add(piece.mesh, shaken.ravel().tolist(), *paints)
    geometry = batch.build()
    if models:
        outlines = (placed.model.lines(placed.placement) for placed in models)
        geometry = geometry._replace(lines=np.concatenate((geometry.lines, *outlines)))
    height = max((piece.point(0, 0, 1)[2] - foot[2] for piece in pieces), default=0)
    elemental = [piece for piece in pieces if piece.effect]
    reach = max(receiver.shape.size) / 2000
    return DeviceFigure(made_from, foot, height, reach, elemental, geometry, models)


def draw_device_signs(moment: Moment, receiver: Receiver, figure: DeviceFigure) -> None:
    for piece in figure.elemental:
        elements.give_off(moment, piece, figure.foot)
    id, shape, middle = receiver.id, receiver.shape, raised(figure.foot, figure.height / 2)
    # A route that the level did not ask for may never be travelled, and may lead through a wall.
    if receiver.thing.path:
        _draw_route(moment, receiver)
    if shape.device.beam or shape.device.mirror:
        _draw_facing(moment, receiver, figure)
    is_rune = id in moment.scene.stage.runes
    if can_wake(moment, receiver) and not is_rune:
        flourishes.badge(moment, raised(figure.foot, figure.height + 0.6), sigils.CLOSED_EYE, WHITE)
    for cue in ("answered", "woke"):
        if (progress := moment.progress(cue, id, 0.7)) is not None:
            flourishes.burst(moment, figure.foot, middle, min(figure.reach, 2) + 0.8, progress)


def can_wake(moment: Moment, receiver: Receiver) -> bool:
    """One that is disabled is scenery, and a closed eye would send the player looking for light."""
    return receiver.thing.enabled and receiver.id in moment.scene.activity.asleep


def is_dormant(moment: Moment, receiver: Receiver) -> bool:
    return not receiver.thing.enabled or receiver.id in moment.scene.activity.asleep


def _tint(moment: Moment, receiver: Receiver) -> Tint:
    id = receiver.id
    if (progress := moment.progress("answered", id, 0.4)) is not None:
        return Tint(RUNE, 0.85 * moment.flash * (1 - progress))
    for cue, colour in _REFUSALS.items():
        if (progress := moment.progress(cue, id, 0.55)) is not None:
            return Tint(colour, 0.6 * moment.flash * (1 - progress), moment.shake(progress))
    return Tint(_DORMANT, 0.7) if is_dormant(moment, receiver) else Tint()


def _tinted(paint: Paint, tint: Tint) -> Paint:
    is_flash = tint.colour == RUNE and tint.strength > 0.5
    pattern = Pattern.GLOW if is_flash else paint.pattern
    return paint._replace(colour=mix(paint.colour, tint.colour, tint.strength), pattern=pattern)


def _draw_route(moment: Moment, receiver: Receiver) -> None:
    """It is white within ink, so that it shows on water as well as on sand."""
    shape, (x, y, z) = receiver.shape, metres(receiver.home)
    length = sum(map(math.dist, shape.path, shape.path[1:])) / 1000
    count = min(max(1, round(length * 2)), _MOST_ROUTE_DOTS)
    for index in range(count + 1):
        east, north, up = metres(shape.along_path(PATH_END * index // count))
        at = (x + east, y + north, z + up - 0.02)
        for colour, rim in ((INK, 0.05), (WHITE, 0)):
            if index in (0, count):
                moment.effects.flat(sigils.DASHES, at, 0.6, Brush(colour, 0.9, 0.06 + rim))
            else:
                moment.effects.flat(sigils.DOT, at, 0.1 + rim, fill(colour, 0.9))


def _draw_facing(moment: Moment, receiver: Receiver, figure: DeviceFigure) -> None:
    """Seen edge on, a mirror or a lamp would not tell which way it faces."""
    turn, (x, y, z) = math.radians(body(moment.scene, receiver).angle / 1000), figure.foot
    for step, opacity in ((0.45, 0.9), (0.7, 0.5)):
        reach = figure.reach + step
        at = (x + reach * math.cos(turn), y + reach * math.sin(turn), z)
        moment.effects.flat(
            sigils.CHEVRON, at, 0.32, Brush(moment.palette.accent, opacity, 0.11), turn
        )
