"""The things of a level as the engine holds them, with every default filled in."""

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema import things
from rephrased_sim.content.schema.poses import Pose
from rephrased_sim.content.schema.words import Word
from rephrased_sim.engine.devices.shapes import Shape
from rephrased_sim.engine.records import Playing, ReceiverState
from rephrased_sim.engine.space.geometry import Box, Rect


@attrs.define(eq=False, repr=False)
class Body:
    """A receiver at one moment."""

    state: ReceiverState
    pose: Pose
    position: Vector
    angle: int
    boxes: tuple[Box, ...]


@attrs.define(eq=False, repr=False)
class Actor:
    id: str
    order: str
    """The id as it sorts: ties go to the first."""
    home: Vector


@attrs.define(eq=False, repr=False)
class Receiver(Actor):
    thing: things.ReceiverThing
    noun: Word
    shape: Shape
    initial: ReceiverState
    radius: int
    beam_length: int
    mirror_reach: int
    sweep: Rect | None
    """All the ground that its solid parts can ever cover."""
    bounds: Rect
    """Its sweep, and everywhere that an orb can touch it."""
    memo: tuple[ReceiverState | None, Playing | None, int, Body] | None = None
    """The last body worked out for it, after what that was worked out from."""


@attrs.define(eq=False, repr=False)
class WorldRune(Actor):
    thing: things.Rune
    interaction: int
    command: int
    deactivation: int
    receiver: Receiver | None
    """What an environmental rune also is."""

    @property
    def form(self) -> str:
        return self.thing.form or ("carving" if self.receiver else "object")


@attrs.define(eq=False, repr=False)
class Trigger(Actor):
    thing: things.Checkpoint | things.Exit
    radius: int


@attrs.define(eq=False, repr=False)
class CameraZone(Actor):
    thing: things.Zone
    area: Rect
    blend: int
