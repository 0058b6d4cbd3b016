"""The motions that a performance can carry. Each is its settings and a pure function of time.

Content names one as `behaviour = { kind = "..." }`: a row of `BEHAVIOURS`, or one that an
installed package adds.
"""

import abc

import attrs

from rephrased_sim.basics.units import ANGLE_STEP, Angle, Coordinate, Ticks, between
from rephrased_sim.content.schema.poses import PATH_END, Pose


@attrs.frozen
class Behaviour(abc.ABC):
    @property
    def turn(self) -> int:
        """The angle that it adds for good."""
        return 0

    @property
    def reach(self) -> int:
        """How far over the ground it can take a solid part beyond where the looks have it."""
        return 0

    @abc.abstractmethod
    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        """Return the pose `elapsed` ticks in, given `look`: the pose with no behaviour."""


@attrs.frozen
class Move(Behaviour):
    """Travel along the path to the place of the new look."""

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        travel = between(start.travel, look.travel, elapsed, duration)
        return Pose(look.styles, look.transforms, travel, look.lift, look.turn)


@attrs.frozen
class Rotate(Behaviour):
    """Turn further, anticlockwise."""

    degrees: Angle = Angle(ANGLE_STEP)

    @property
    def turn(self) -> int:
        return self.degrees

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        turn = between(start.turn, 0, elapsed, duration)
        return Pose(look.styles, look.transforms, look.travel, look.lift, turn)


@attrs.frozen
class Rise(Behaviour):
    """Go up for `ramp`, hold, and come down for `ramp` to where it rests."""

    height: Coordinate
    ramp: Ticks

    def ramp_within(self, duration: int) -> int:
        return _ramp_within(self.ramp, duration)

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        ramp = self.ramp_within(duration)
        if elapsed < ramp:
            lift = between(start.lift, self.height, elapsed, ramp)
        else:
            lift = between(look.lift, self.height, min(duration - elapsed, ramp), ramp)
        return Pose(look.styles, look.transforms, look.travel, lift, look.turn)


@attrs.frozen
class Errand(Behaviour):
    """Travel to the other end of the path for `ramp`, wait there, and come back for `ramp`."""

    ramp: Ticks

    def ramp_within(self, duration: int) -> int:
        return _ramp_within(self.ramp, duration)

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        ramp = self.ramp_within(duration)
        away = min(elapsed, duration - elapsed, ramp)
        home = start.travel if elapsed < ramp else look.travel
        travel = between(home, PATH_END - look.travel, away, ramp)
        return Pose(look.styles, look.transforms, travel, look.lift, look.turn)


@attrs.frozen
class SwapMesh(Behaviour):
    """Keep the old parts for half of the time, then show the new ones."""

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        if 2 * elapsed >= duration:
            return look
        return attrs.evolve(look, styles=start.styles, transforms=start.transforms)


def _ramp_within(ramp: int, duration: int) -> int:
    return max(1, min(ramp, duration // 2))


BEHAVIOURS: dict[str, type[Behaviour]] = {
    "move": Move,
    "rotate": Rotate,
    "rise": Rise,
    "errand": Errand,
    "swap_mesh": SwapMesh,
}
