"""A device is a noun's body: its parts, a look for each status, and its performances."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Coordinate, Length, Size, Ticks, Vector
from rephrased_sim.content.schema.appearance import MeshChoice, is_model_file
from rephrased_sim.content.schema.behaviours import Behaviour
from rephrased_sim.content.schema.poses import PATH_END, PartStyle, PartTransform, Pose
from rephrased_sim.content.schema.reactions import DeviceReaction
from rephrased_sim.content.schema.sources import Authored, Source
from rephrased_sim.content.schema.vocabulary import (
    AnyCase,
    Name,
    NounName,
    Status,
    TimelineName,
    VerbName,
)

_UNSCALED = Vector(1000, 1000, 1000)


@attrs.frozen
class Part(Authored):
    """A piece of a device that faces east. `at` is the middle of its underside."""

    name: Name
    size: Vector
    at: Vector = Vector()
    rotation: Vector = Vector()
    mesh: MeshChoice = MeshChoice("box")
    materials: tuple[AnyCase, ...] | None = None
    """With none, a model has its own colours, and a built-in mesh is of stone."""
    hidden: bool = False
    active: bool = False
    solid: bool = False
    walkable: bool = False
    """Whether the player can stand on it while it is solid."""
    turns: bool = True
    """Whether it turns with the device. A pedestal does not."""
    lifts: bool = attrs.field(default=True, eq=False)
    """Whether it is drawn going up and down with the device. A basin is not."""
    hinge: Vector | None = None
    """The point about which a look's rotation swings it, with all parts that have the same."""

    def __attrs_post_init__(self) -> None:
        if min(self.size) <= 0:
            raise BadInput("a part's size is three lengths above zero")
        if self.solid and not self.lifts:
            raise BadInput("a solid part always lifts with its device")


@attrs.frozen
class PartChange(Authored):
    """What a look changes in one part. What it leaves out stays as the part has it."""

    part: Name
    mesh: MeshChoice | None = None
    materials: tuple[AnyCase, ...] | None = None
    hidden: bool | None = None
    active: bool | None = None
    solid: bool | None = None
    offset: Vector | None = None
    rotation: Vector | None = None
    scale: Vector | None = None

    def __attrs_post_init__(self) -> None:
        if self.scale and not 0 < min(self.scale) <= max(self.scale) <= 100_000:
            raise BadInput("a scale is three factors above zero, and at most 100")


@attrs.frozen
class Look(Authored):
    status: Status
    parts: tuple[PartChange, ...] = ()
    like: tuple[Status, ...] = ()
    """Other looks whose changes come first."""
    moved: bool = False
    """Whether the device stands at the end of its path."""


@attrs.frozen
class Performance(Authored):
    to: tuple[Status, ...]
    from_: Status | None = None
    verb: VerbName | None = None
    duration: Ticks | None = None
    """Left out for a temporary rule, which plays for its verb's duration."""
    animate: bool = False
    cinematic: bool = False
    behaviour: Behaviour | None = None
    timeline: TimelineName | None = attrs.field(default=None, eq=False)
    """Only presentation, so it is in no hash."""

    def fits(self, verb: str, before: str, after: str) -> bool:
        return after in self.to and self.from_ in (None, before) and self.verb in (None, verb)


@attrs.frozen
class Emitter:
    """The device shines a beam from its front while `part` is active."""

    part: Name
    length: Length
    height: Coordinate

    def __attrs_post_init__(self) -> None:
        require_beam_length(self.length)


@attrs.frozen
class Reflector:
    """The device is a mirror while `part` is active."""

    part: Name
    reach: Length


@attrs.frozen
class Device(Authored):
    name: Name
    noun: NounName
    parts: tuple[Part, ...]
    size: Size = Size(2000, 2000)
    """The ground that it covers. An object's own `size` stretches the parts from this."""
    path: tuple[Vector, ...] = ()
    looks: tuple[Look, ...] = ()
    performances: tuple[Performance, ...] = ()
    beam: Emitter | None = None
    mirror: Reflector | None = None
    reactions: tuple[DeviceReaction, ...] = ()

    def __attrs_post_init__(self) -> None:
        if min(self.size) <= 0:
            raise BadInput("a device's size is above zero")

    @property
    def rotates(self) -> bool:
        """Whether a performance can turn the whole of it."""
        return any(play.behaviour and play.behaviour.turn for play in self.performances)

    @functools.cached_property
    def part_names(self) -> tuple[str, ...]:
        return tuple(part.name for part in self.parts)

    @functools.cached_property
    def height(self) -> int:
        """About how tall it stands, as modelled."""
        return max((max(0, part.at.z + part.size.z) for part in self.parts), default=0)

    def look(self, status: str) -> Pose:
        """Return the settled pose for a status. With no look, the parts are as authored."""
        return self.poses.get(status) or self.poses[""]

    def with_joined_looks(self, statuses: Iterable[Status]) -> "Device":
        """Give each status that has no look those of its tags, if they all have one."""
        own = {look.status: look for look in self.looks}
        joined = tuple(
            Look(status, like=tags, source=own[tags[0]].source)
            for status in statuses
            for tags in [tuple(map(Status, status.split("+")))]
            if status not in own and all(tag in own for tag in tags)
        )
        return attrs.evolve(self, looks=self.looks + joined) if joined else self

    def is_active(self, part: str, status: str) -> bool:
        for own, style in zip(self.parts, self.look(status).styles, strict=True):
            if own.name == part:
                return style.active
        return False

    def styled_parts(self) -> Iterator[Part | PartChange]:
        yield from self.parts
        yield from (change for look in self.looks for change in look.parts)

    def model_files(self) -> Iterator[tuple[Source, str]]:
        for part in self.styled_parts():
            if part.mesh and is_model_file(part.mesh):
                yield part.source / "mesh", part.mesh

    def performance(self, verb: str, before: str, after: str) -> Performance | None:
        """Return the most narrowly described one that fits. A verb narrows more than a status."""
        fitting = (row for row in self.performances if row.fits(verb, before, after))
        return max(fitting, key=lambda row: (bool(row.verb), bool(row.from_)), default=None)

    @functools.cached_property
    def poses(self) -> dict[str, Pose]:
        looks: dict[str, Look] = {look.status: look for look in self.looks}

        def layers(look: Look, seen: set[str]) -> Iterator[Look]:
            seen.add(look.status)
            for status in look.like:
                if status in looks and status not in seen:
                    yield from layers(looks[status], seen)
            yield look

        bare = Pose(
            tuple(
                PartStyle(part.mesh, part.materials or (), part.hidden, part.active, part.solid)
                for part in self.parts
            ),
            tuple(
                PartTransform(
                    part.name, Vector(), Vector() if part.hinge else part.rotation, _UNSCALED
                )
                for part in self.parts
            ),
        )
        poses = {
            status: _changed(bare, list(layers(look, set())), self.parts)
            for status, look in looks.items()
        }
        return {"": bare, **poses}


def _changed(bare: Pose, looks: list[Look], parts: tuple[Part, ...]) -> Pose:
    """The parts that no look changes are shared, so that motion can pass over them at a glance."""
    styles, transforms, rows = [], [], [row for look in looks for row in look.parts]
    hinges = {part.name: part.hinge for part in parts if part.hinge}
    swings = {hinges[row.part]: row.rotation for row in rows if row.rotation and row.part in hinges}
    for part, style, transform in zip(parts, bare.styles, bare.transforms, strict=True):
        changes = [row for row in rows if row.part == part.name]
        meshes = [change.mesh for change in changes if change.mesh]
        if meshes and is_model_file(meshes[-1]) and meshes[-1] != part.mesh:
            style = attrs.evolve(style, materials=())  # The part's were chosen for its own mesh.
        for change in changes:
            style = attrs.evolve(style, **_changes(change, PartStyle))
            transform = attrs.evolve(transform, **_changes(change, PartTransform))
        if part.hinge and part.hinge in swings:
            transform = attrs.evolve(transform, rotation=swings[part.hinge])
        styles.append(style)
        transforms.append(transform)
    travel = PATH_END if any(look.moved for look in looks) else 0
    return Pose(tuple(styles), tuple(transforms), travel)


def require_beam_length(length: int) -> None:
    if length > limits.BEAM_METRES * 1000:
        raise BadInput(f"a beam is at most {limits.BEAM_METRES} m long")


def _changes(change: PartChange, kind: type) -> dict[str, Any]:
    values = {name: getattr(change, name) for name in attrs.fields_dict(kind)}
    return {name: value for name, value in values.items() if value is not None}
