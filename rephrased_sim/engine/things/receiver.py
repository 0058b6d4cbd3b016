"""A receiver is a device that orbs can touch: an object, or the stone of an environmental rune."""

import attrs

from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.basics.units import FULL_TURN, Size, Vector
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.things import Object, ReceiverThing
from rephrased_sim.content.schema.words import Word
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.shapes import Shape, shape_of
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.space.geometry import Rect, bounding
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actor import Actor, Listings, given


@attrs.frozen(eq=False, repr=False)
class Receiver(Actor):
    kind = "object"

    thing: ReceiverThing
    noun: Word
    shape: Shape
    initial: ReceiverState
    radius: int
    beam_length: int
    mirror_reach: int
    route: Rect = attrs.field(init=False)
    """All the ground that its centre can pass over."""
    sweep: Rect | None = attrs.field(init=False)
    """All the ground that its solid parts can ever cover."""
    bounds: Rect = attrs.field(init=False)
    """Its sweep, and everywhere that an orb can touch it."""

    @route.default
    def _route(self) -> Rect:
        return self.shape.route.moved(self.home)

    @sweep.default
    def _sweep(self) -> Rect | None:
        return self.shape.sweep and self.shape.sweep.moved(self.home)

    @bounds.default
    def _bounds(self) -> Rect:
        return bounding((self.route.grown(self.radius), self.sweep or self.route))

    def enlist(self, listings: Listings) -> None:
        listings.receivers.append((self.bounds, self))
        if self.mirror_reach:
            listings.mirrors.append((self.route.grown(self.mirror_reach), self))

    def position(self, scene: Scene) -> Vector:
        return body(scene, self).position


def place_object(stage: Stage, thing: Object, home: Vector) -> Receiver:
    noun, device = _noun_and_device(stage, thing, thing.noun)
    size = device.size
    if thing.size:
        # It is written east to west, then north to south, whichever way the device faces.
        is_sideways = thing.angle % (FULL_TURN // 2) == FULL_TURN // 4
        size = Size(thing.size.y, thing.size.x) if is_sideways else thing.size
    if (thing.beam and not device.beam) or (thing.reach is not None and not device.mirror):
        raise BadInput(f"a {device.name} has no {'beam' if thing.beam else 'reach'}")
    beam_length = given(thing.beam, device.beam.length) if device.beam else 0
    mirror_reach = given(thing.reach, device.mirror.reach) if device.mirror else 0
    shape = shape_of(device, size, thing.angle, thing.path, is_solid=True)
    return _receiver(stage, thing, home, noun, shape, beam_length, mirror_reach)


def place_rune_stone(stage: Stage, thing: ReceiverThing, home: Vector, noun_name: str) -> Receiver:
    """A rune never blocks walking, whatever its device is made of."""
    noun, device = _noun_and_device(stage, thing, noun_name)
    shape = shape_of(device, device.size, thing.angle, thing.path, is_solid=False)
    return _receiver(stage, thing, home, noun, shape, 0, 0)


def _noun_and_device(stage: Stage, thing: ReceiverThing, noun_name: str) -> tuple[Word, Device]:
    noun = stage.content.words.get(noun_name)
    device = stage.content.devices.get(thing.device or (noun and noun.device) or "")
    if noun is None or device is None:
        raise BadInput(f"{noun_name} or its device could not be read")
    if device.noun != noun_name:
        raise BadInput(f"{device.name} is a device for {device.noun}, not for {noun.name}")
    return noun, device


def _receiver(
    stage: Stage,
    thing: ReceiverThing,
    home: Vector,
    noun: Word,
    shape: Shape,
    beam_length: int,
    mirror_reach: int,
) -> Receiver:
    initial = ReceiverState(noun.require_status(thing.status or noun.default_status))
    radius = given(thing.radius, stage.tuning.receiver_radius)
    return Receiver(
        thing.id,
        fold(thing.id),
        home,
        thing,
        noun,
        shape,
        initial,
        radius,
        beam_length,
        mirror_reach,
    )
