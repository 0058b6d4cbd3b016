"""Tells whether a change to a device can alter play. Most of a device is only for the eye.

A key is set aside here only where the engine is asked for its effect. Any other, such as a new
one, counts as it is written.
"""

from collections.abc import Iterator

import attrs

from rephrased_sim.basics.units import ANGLE_STEP, Coordinate, Size, Vector
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.behaviours import SwapMesh
from rephrased_sim.content.schema.devices import Device, Look, Part
from rephrased_sim.content.schema.things import Object
from rephrased_sim.content.schema.vocabulary import NORMAL, Name
from rephrased_sim.engine.devices.performances import outcome
from rephrased_sim.engine.devices.shapes import Body, Shape
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.things.receiver import Receiver

# Stretched and aslant, an object shows what its device's `size` and its parts' `turns` do.
_SIZE = Size(3100, 2300)
_BARE_PART = Part(Name("part"), Vector(1, 1, 1))
_SEEN_IN_BODIES = (
    *("name", "size", "at", "rotation", "hinge", "mesh", "materials"),
    *("hidden", "active", "solid", "walkable", "turns"),
)


def as_played(device: Device, content: Content) -> list[object]:
    """Return a value that two versions of a device share only if they play alike."""
    bare = {key: getattr(_BARE_PART, key) for key in _SEEN_IN_BODIES}
    parts = {attrs.evolve(part, **bare) for part in device.parts}
    looks = {
        attrs.evolve(look, status=NORMAL, parts=(), like=(), moved=False) for look in device.looks
    }
    rest = attrs.evolve(device, parts=(), looks=(), performances=(), size=_SIZE)
    shape = Shape(device, _SIZE, ANGLE_STEP, device.path, is_solid=True)
    statuses = content.words[device.noun].statuses
    at_rest = [_felt(device, shape.bodies[ReceiverState(status)]) for status in statuses]
    return [rest, parts, looks | {Look(NORMAL)}, shape.sweep, at_rest, *_motions(shape, content)]


def _motions(shape: Shape, content: Content) -> Iterator[object]:
    noun, id = content.words[shape.device.noun], Name("it")
    thing = Object(id=id, x=Coordinate(0), y=Coordinate(0), noun=shape.device.noun)
    receiver = Receiver(id, id, Vector(), thing, noun, shape, ReceiverState(NORMAL), 0, 0, 0)
    rules = noun.all_rules
    stopped = {rule.to for rule in rules if rule.stops_motion}
    for rule in rules:
        _, plan = outcome(content, receiver, shape.bodies[ReceiverState(rule.from_)], None, rule)
        if plan is None:
            yield None
            continue
        performance = attrs.evolve(plan.performance, to=(), from_=None, verb=None, duration=None)
        if not (rule.stops_motion or rule.from_ in stopped):
            # It always starts from a look, so one moment tells whether these two move any solid.
            behaviour = None if type(performance.behaviour) is SwapMesh else performance.behaviour
            performance = attrs.evolve(performance, animate=False, behaviour=behaviour)
        yield (
            performance,
            plan.duration,
            _felt(shape.device, shape.tracks[plan][plan.duration // 3]),
        )


def _felt(device: Device, body: Body) -> object:
    optics = [optic.part for optic in (device.beam, device.mirror) if optic]
    active = [device.is_active(part, body.state.status) for part in optics]
    return body.position, body.angle, active, [box._replace(part=0) for box in body.boxes]
