"""What every kind of thing has in common, once it stands on a stage."""

from __future__ import annotations

import abc
from typing import TYPE_CHECKING, ClassVar

import attrs

from rephrased_sim.engine.space.geometry import Rect, around, distance_squared

if TYPE_CHECKING:
    from rephrased_sim.basics.units import Vector
    from rephrased_sim.content.schema.conditions import Condition
    from rephrased_sim.content.schema.things import ConditionalThing, Thing
    from rephrased_sim.engine.state import Scene, State
    from rephrased_sim.engine.things.inscription import WorldInscription
    from rephrased_sim.engine.things.plate import WorldPlate
    from rephrased_sim.engine.things.receiver import Receiver
    from rephrased_sim.engine.things.rune import WorldRune
    from rephrased_sim.engine.things.zone import CameraZone


@attrs.define
class Listings:
    """The indexes in which new things are to be found, and the ground that each concerns."""

    receivers: list[tuple[Rect, Receiver]] = attrs.Factory(list)
    mirrors: list[tuple[Rect, Receiver]] = attrs.Factory(list)
    runes: list[tuple[Rect, WorldRune]] = attrs.Factory(list)
    triggers: list[tuple[Rect, Trigger]] = attrs.Factory(list)
    zones: list[tuple[Rect, CameraZone]] = attrs.Factory(list)
    inscriptions: list[tuple[Rect, WorldInscription]] = attrs.Factory(list)
    plates: list[tuple[Rect, WorldPlate]] = attrs.Factory(list)


@attrs.frozen(eq=False, repr=False)
class Actor(abc.ABC):
    """A thing with every default filled in. There is one for each, so they compare by identity."""

    kind: ClassVar[str]
    can_be_lit: ClassVar[bool] = True
    only_tells: ClassVar[bool] = False
    """Whether it has no part in the puzzle, so that the solver passes over it."""

    id: str
    order: str
    """The id as it sorts: ties go to the first."""
    home: Vector
    thing: Thing

    @abc.abstractmethod
    def enlist(self, listings: Listings) -> None:
        """Add it to the indexes by which the tick finds it."""

    @property
    def when(self) -> Condition | None:
        """It is awake while this holds."""
        return getattr(self.thing, "when", None)

    @property
    def reach(self) -> int | None:
        """How near the player must come for it to matter, if it has such a range."""
        return None

    def position(self, scene: Scene) -> Vector:
        return self.home


@attrs.frozen(eq=False, repr=False)
class Trigger(Actor):
    """A ball that does something as the player comes into it."""

    ends_level: ClassVar[bool] = False
    """One that does acts last in its tick, and paths go round it."""
    only_saves: ClassVar[bool] = False
    """Of a trigger that does neither, the solver knows nothing, and says so."""

    thing: ConditionalThing
    radius: int

    def enlist(self, listings: Listings) -> None:
        listings.triggers.append((around(self.home.x, self.home.y, self.radius), self))

    @property
    def reach(self) -> int:
        return self.radius

    def works(self, scene: Scene) -> bool:
        return self.id not in scene.activity.asleep

    @abc.abstractmethod
    def enter(self, state: State) -> None:
        """Do what it does, in the tick in which the player comes in."""


def enter_triggers(scene: Scene) -> list[Trigger]:
    """Note which working triggers hold the player now, and return those that did not before."""
    before, here = scene.activity.inside, scene.player.position
    now = [
        trigger
        for trigger in scene.player.cell.triggers
        if distance_squared(here, trigger.home) <= trigger.radius**2 and trigger.works(scene)
    ]
    scene.activity.inside = tuple([trigger.id for trigger in now])
    return [trigger for trigger in now if trigger.id not in before]


def given(value: int | None, default: int) -> int:
    return default if value is None else value
