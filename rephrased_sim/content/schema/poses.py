"""How a device stands at one moment, and the moments between two poses."""

from collections.abc import Callable

import attrs

from rephrased_sim.basics.units import Vector, between

PATH_END = 1_000_000


@attrs.frozen
class PartStyle:
    """What a part is, as opposed to where: these switch, and are never in between."""

    mesh: str
    materials: tuple[str, ...]
    hidden: bool
    active: bool
    solid: bool


@attrs.frozen
class PartTransform:
    part: str
    offset: Vector
    rotation: Vector
    """For a part with a hinge, its swing about that, on top of its own rotation."""
    scale: Vector


@attrs.frozen
class Pose:
    styles: tuple[PartStyle, ...]
    transforms: tuple[PartTransform, ...]
    travel: int = 0
    """How far it is along its path, from 0 to `PATH_END`."""
    lift: int = 0
    turn: int = 0
    """The angle from where it will come to rest."""

    def held_at(self, held: "Pose") -> "Pose":
        """Return this look, stopped where `held` was. Parts match by name, as a save may be old."""
        stopped = {transform.part: transform for transform in held.transforms}
        transforms = tuple(stopped.get(transform.part, transform) for transform in self.transforms)
        return Pose(self.styles, transforms, held.travel, held.lift, held.turn)

    def towards(self, goal: "Pose", duration: int) -> Callable[[int], "Pose"]:
        """Return the pose by the ticks elapsed, in an even change from this one to `goal`."""
        styles = tuple(map(_style_in_motion, self.styles, goal.styles))
        pairs = enumerate(zip(self.transforms, goal.transforms, strict=True))
        moving = [(index, start, end) for index, (start, end) in pairs if start != end]

        def pose_after(elapsed: int) -> Pose:
            transforms = list(goal.transforms)
            for index, start, end in moving:
                transforms[index] = PartTransform(
                    end.part,
                    start.offset.towards(end.offset, elapsed, duration),
                    start.rotation.towards(end.rotation, elapsed, duration),
                    start.scale.towards(end.scale, elapsed, duration),
                )
            return Pose(
                styles,
                tuple(transforms) if moving else goal.transforms,
                between(self.travel, goal.travel, elapsed, duration),
                between(self.lift, goal.lift, elapsed, duration),
                between(self.turn, goal.turn, elapsed, duration),
            )

        return pose_after


def _style_in_motion(start: PartStyle, end: PartStyle) -> PartStyle:
    """A part that comes or goes is there, and solid, for the whole of the change."""
    if start is end:
        return end
    hidden, solid = start.hidden and end.hidden, start.solid or end.solid
    if (hidden, solid) == (end.hidden, end.solid):
        return end
    return PartStyle(end.mesh, end.materials, hidden, end.active, solid)
