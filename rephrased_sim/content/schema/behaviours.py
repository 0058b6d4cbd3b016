"""The motions that a performance can carry. Each is its settings and a pure function of time.

To add one, write a subclass: content can then name it as `behaviour = { kind = "..." }`.
"""

import abc
from typing import ClassVar

import attrs

from rephrased_sim.basics.units import ANGLE_STEP, Angle, Coordinate, Ticks, between, share
from rephrased_sim.content.schema.poses import Pose

BEHAVIOURS: dict[str, type["Behaviour"]] = {}


@attrs.frozen
class Behaviour(abc.ABC):
    kind: ClassVar[str]

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        BEHAVIOURS[cls.kind] = cls

    @property
    def turn(self) -> int:
        """The angle that it adds for good."""
        return 0

    @abc.abstractmethod
    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        """Return the pose `elapsed` ticks in, given `look`: the pose with no behaviour."""


@attrs.frozen
class Move(Behaviour):
    """Travel along the path to the place of the new look."""

    kind = "move"

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        travel = between(start.travel, look.travel, elapsed, duration)
        return Pose(look.styles, look.transforms, travel, look.lift, look.turn)


@attrs.frozen
class Rotate(Behaviour):
    """Turn further, anticlockwise."""

    kind = "rotate"
    degrees: Angle = Angle(ANGLE_STEP)

    @property
    def turn(self) -> int:
        return self.degrees

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        turn = between(start.turn, 0, elapsed, duration)
        return Pose(look.styles, look.transforms, look.travel, look.lift, turn)


@attrs.frozen
class Rise(Behaviour):
    """Go up for `ramp`, hold, and come down for `ramp`."""

    kind = "rise"
    height: Coordinate
    ramp: Ticks

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        ramp = max(1, min(self.ramp, duration // 2))
        if elapsed < ramp:
            lift = between(start.lift, self.height, elapsed, ramp)
        else:
            lift = share(self.height, min(duration - elapsed, ramp), ramp)
        return Pose(look.styles, look.transforms, look.travel, lift, look.turn)


@attrs.frozen
class SwapMesh(Behaviour):
    """Keep the old parts for half of the time, then show the new ones."""

    kind = "swap_mesh"

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        if 2 * elapsed >= duration:
            return look
        return attrs.evolve(look, styles=start.styles, transforms=start.transforms)
