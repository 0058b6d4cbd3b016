"""A behaviour that an installed package adds, held to what the engine counts on."""

import contextlib
from collections.abc import Iterator

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.behaviours import Behaviour
from rephrased_sim.content.schema.poses import PATH_END, PartStyle, PartTransform, Pose
from rephrased_sim.content.schema.sources import Source

_FARTHEST = limits.LENGTH_METRES * 1000


@attrs.frozen
class Offer:
    kind: str
    package: str

    def __str__(self) -> str:
        return f"the behaviour {self.kind} of the package {self.package}"

    @contextlib.contextmanager
    def blamed(self, doing: str) -> Iterator[None]:
        """Name the package for whatever its code raises, but for a complaint about its keys."""
        try:
            yield
        except BadInput:
            raise
        except (Exception, SystemExit) as error:
            raise BadInput(f"{self} {doing}: {type(error).__name__}: {error}") from error


@attrs.frozen
class AddedBehaviour(Behaviour):
    offer: Offer
    motion: Behaviour
    _turn: int
    _reach: int
    source: Source = attrs.field(eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not (_is_whole(self._turn) and _is_whole(self._reach) and self._reach >= 0):
            raise self.error("needs whole numbers for its turn and reach, and no reach below 0")

    @property
    def turn(self) -> int:
        return self._turn

    @property
    def reach(self) -> int:
        return self._reach

    def pose(self, start: Pose, look: Pose, elapsed: int, duration: int) -> Pose:
        moment = f"in tick {elapsed} of {duration}"
        try:
            with self.offer.blamed(f"failed {moment}"):
                pose = self.motion.pose(start, look, elapsed, duration)
                flaw = next(_flaws(pose, look), None)
        except BadInput as error:
            raise BadInput(*self.source.locate(error)) from error
        if flaw:
            raise self.error(f"{flaw}, {moment}")
        return pose

    def error(self, message: str) -> BadInput:
        return BadInput(self.source.problem(f"{self.offer} {message}"))


def _flaws(pose: object, look: Pose) -> Iterator[str]:
    """Only the first is asked for, so each test can rely on those before it."""
    if not isinstance(pose, Pose):
        yield f"returned {type(pose).__name__}, not a Pose"
        return
    if not (_is_row(pose.styles, PartStyle) and _is_row(pose.transforms, PartTransform)):
        yield "needs a tuple of PartStyle and a tuple of PartTransform"
    parts = [transform.part for transform in look.transforms]
    if [row.part for row in pose.transforms] != parts or len(pose.styles) != len(parts):
        yield "must keep every part, in its order"
    vectors = [v for row in pose.transforms for v in (row.offset, row.rotation, row.scale)]
    if not all(isinstance(vector, Vector) for vector in vectors):
        yield "needs a Vector for each offset, rotation and scale"
    for number in (pose.travel, pose.lift, pose.turn, *(n for vector in vectors for n in vector)):
        if not _is_whole(number):
            yield f"gave {number!r}, where only an int of at most {_FARTHEST:,} will do"
    if not 0 <= pose.travel <= PATH_END:
        yield "travelled beyond an end of the path"
    if any(min(row.scale) < 0 for row in pose.transforms):
        yield "gave a scale below 0"


def _is_row(values: object, kind: type) -> bool:
    return isinstance(values, tuple) and all(isinstance(value, kind) for value in values)


def _is_whole(number: object) -> bool:
    """Not a float, nor one of numpy's integers: those could differ between platforms."""
    return type(number) is int and abs(number) <= _FARTHEST
