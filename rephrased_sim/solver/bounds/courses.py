"""Every way that one receiver can stand, given the rules that can be applied to it."""

import functools
import itertools
from collections.abc import Iterator, Sequence

import attrs

from rephrased_sim.basics.units import ANGLE_STEP
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.added_behaviours import AddedBehaviour
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine.devices.performances import outcome
from rephrased_sim.engine.devices.shapes import Body, Shape, TrackPlan
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.space.geometry import Box, Rect, Span, bounding, direction, span_at
from rephrased_sim.engine.space.ground import Shapes
from rephrased_sim.engine.things.receiver import Receiver

_FAR = 1 << 30
# A slanting way is covered by a row of upright boxes, each for this many ticks.
_TICKS_OF_A_SLANT = 4
_MOST_TICKS = 5_000
_MOST_KEPT = 500


@attrs.frozen(eq=False)
class Course:
    """Its places are measured from the receiver's home."""

    shape: Shape
    step_height: int
    rests: tuple[Body, ...]
    plans: tuple[TrackPlan, ...]
    can_stop: bool
    """Whether it can be held in mid-motion, and so pass through poses between its ticks."""
    is_wild: bool
    """Whether it can be far from all its `bodies`, so that only `places` and `shapes` bound it."""

    @property
    def statuses(self) -> set[str]:
        return {body.state.status for body in self.rests}

    @property
    def travels(self) -> bool:
        return self.places != (span_at(self.rests[0].position),)

    @functools.cached_property
    def moves(self) -> bool:
        """Whether its place or its solids can change."""
        return self.travels or len({body.boxes for body in self.bodies}) > 1

    @functools.cached_property
    def bodies(self) -> tuple[Body, ...]:
        """At rest, and in every tick of each performance that moves it."""
        moving = (plan for plan in self.plans if self.shape.tracks[plan].moves and not self.is_wild)
        return (*self.rests, *(body for plan in moving for body in _bodies(self.shape, plan)))

    @functools.cached_property
    def on_steps(self) -> tuple[Body, ...]:
        """The bodies that stand on a 45 degree step, as a mirror must."""
        return tuple(body for body in self.bodies if direction(body.angle))

    @functools.cached_property
    def places(self) -> tuple[Span, ...]:
        """Everywhere that its centre can be."""
        if self.is_wild:
            return (Span(self.shape.route, -_FAR, _FAR),)
        travelling = (plan for plan in self.plans if self.shape.tracks[plan].travels)
        passed = (span for plan in travelling for span in _passed_by(self.shape, plan, None))
        return _fewest([*(span_at(body.position) for body in self.rests), *passed])

    @functools.cached_property
    def shapes(self) -> Shapes:
        """What of it blocks in every pose, and everywhere that its walkable tops can be."""
        if self.is_wild:
            return (Span(self.shape.sweep, -_FAR, _FAR),) if self.shape.sweep else ()
        looks = {body.boxes for body in self.bodies}
        if len(looks) == 1:
            return looks.pop()
        by_part: dict[int, list[Box]] = {}
        for box in itertools.chain.from_iterable(looks):
            by_part.setdefault(box.part, []).append(box)
        shapes: list[Box | Span] = []
        for part, boxes in sorted(by_part.items()):
            walkable = any(box.walkable for box in boxes)
            if len(boxes) == len(looks):
                west, south, east, north, bottom, top, _, _ = zip(*boxes, strict=True)
                area, lowest = (max(west), max(south), min(east), min(north)), min(top)
                shapes.append(
                    Box(*area, max(bottom), lowest - self.step_height * walkable, False, part)
                )
            if walkable and not self.shape.swings:
                resting = (
                    top_of(box) for body in self.rests for box in body.boxes if box.part == part
                )
                passed = (
                    span for plan in self.plans for span in _passed_by(self.shape, plan, part)
                )
                shapes += _fewest([*resting, *passed])
        return (*shapes, *(self._swung_tops() if self.shape.swings else ()))

    def _swung_tops(self) -> Iterator[Span]:
        """Yield one span for each piece, since they are many, round all that it can carry to."""
        runs = [[body, body] for body in self.rests]
        runs += (_bodies(self.shape, plan) for plan in self.plans if self.shape.tracks[plan].moves)
        ridden: dict[int, set[Box]] = {}
        for before, after in (pair for run in runs for pair in itertools.pairwise(run)):
            tops = {box.part: box for box in before.boxes if box.walkable}
            # In the tick in which it gets too steep, it can still hand its rider on to a ledge.
            for box in (*tops.values(), *(box for box in after.boxes if box.part in tops)):
                ridden.setdefault(box.part, set()).add(box)
        for _, boxes in sorted(ridden.items()):
            heights = [box.top for box in boxes]
            # A rider keeps their place from its centre, and so can be left outside as it narrows.
            widths = zip(
                *((box.east - box.west, box.north - box.south) for box in boxes), strict=True
            )
            overhang = max(max(axis) - min(axis) for axis in widths) // 2 + 1
            yield Span(bounding(boxes).grown(overhang), min(heights), max(heights))


def course_of(
    content: Content, receiver: Receiver, first: ReceiverState, rules: Sequence[AnyRule]
) -> Course:
    shape, states, plans = receiver.shape, [first], dict[TrackPlan, None]()
    stopped = {rule.to for rule in rules if rule.stops_motion}
    jumps = strays = False
    for state in states:
        for rule in rules:
            if rule.from_ == state.status:
                after, plan = outcome(content, receiver, shape.bodies[state], None, rule)
                states += [after] * (after not in states)
                plans.update({plan: None} if plan else {})
                jumps |= not plan and _is_jump(shape.bodies[state], shape.bodies[after])
                if plan and (state.held or state.status in stopped or rule.stops_motion):
                    strays |= _can_stray(shape, plan, state)
    moving = [plan for plan in plans if shape.tracks[plan].moves]
    # Nothing is known of where a package's motion leads once it has been stopped half way.
    is_added = any(isinstance(plan.performance.behaviour, AddedBehaviour) for plan in moving)
    strays |= is_added and bool(stopped or first.held)
    is_long = sum(plan.duration for plan in moving) > _MOST_TICKS
    is_wild = jumps or is_long or bool(strays and moving)
    can_stop = is_wild or bool(stopped and moving)
    rests = tuple(shape.bodies[state] for state in states)
    return _course(shape, content.tuning.step_height, rests, tuple(plans), can_stop, is_wild)


# Like receivers in every level share one course, and so what has been worked out from it.
_course = functools.lru_cache(_MOST_KEPT)(Course)


def _can_stray(shape: Shape, plan: TrackPlan, start: ReceiverState) -> bool:
    """Return whether a performance that starts from a held pose can go where no other does.

    It cannot if it only finishes the motion that was stopped, unless that one skips something
    between two ticks: a corner of its path, a 45 degree step, or the arc of a swing.
    """
    if plan.performance.behaviour or shape.swings or (shape.tracks[plan].moves and not start.held):
        return True
    turns = (play.behaviour.turn for play in shape.device.performances if play.behaviour)
    return len(shape.path) > 2 or any(
        turn and (abs(turn) != ANGLE_STEP or shape.angle % ANGLE_STEP) for turn in turns
    )


def _is_jump(before: Body, after: Body) -> bool:
    """Return whether a change of look with no performance would carry a rider."""
    tops = {box.part: box for box in before.boxes if box.walkable}
    return any(tops.get(box.part, box) != box for box in after.boxes)


def top_of(box: Box) -> Span:
    return Span(Rect(*box[:4]), box.top, box.top)


def _bodies(shape: Shape, plan: TrackPlan) -> list[Body]:
    track = shape.tracks[plan]
    before = [shape.bodies[plan.start]] if isinstance(plan.start, ReceiverState) else []
    return [*before, *(track[elapsed] for elapsed in range(plan.duration)), shape.bodies[plan.end]]


@functools.lru_cache(_MOST_KEPT)
def _passed_by(shape: Shape, plan: TrackPlan, part: int | None) -> list[Span]:
    """Return spans that hold the whole way of a part's top, or with no part, of the centre."""
    bodies, hulls = _bodies(shape, plan) if shape.tracks[plan].moves else [], []
    if part is None:
        run = [span_at(place) for place, _ in itertools.groupby(body.position for body in bodies)]
    else:
        run = [top_of(box) for body in bodies for box in body.boxes if box.part == part]
    for axes, group in itertools.groupby(
        itertools.pairwise(run), lambda pair: _axes_changed(*pair)
    ):
        pairs = list(group)
        size = _TICKS_OF_A_SLANT if sum(axes) > 1 else len(pairs)
        for first in range(0, len(pairs), size):
            spans = [pairs[first][0], *(after for _, after in pairs[first : first + size])]
            low, high = min(span.low for span in spans), max(span.high for span in spans)
            hulls.append(Span(bounding(span.area for span in spans), low, high))
    return hulls


def _fewest(spans: list[Span]) -> tuple[Span, ...]:
    distinct = dict.fromkeys(spans)
    return tuple(
        span
        for span in distinct
        if not any(other != span and _holds(other, span) for other in distinct)
    )


def _axes_changed(before: Span, after: Span) -> tuple[bool, bool, bool]:
    return (
        before.area[::2] != after.area[::2],
        before.area[1::2] != after.area[1::2],
        before.low != after.low,
    )


def _holds(outer: Span, inner: Span) -> bool:
    return outer.area.contains(inner.area) and outer.low <= inner.low and inner.high <= outer.high
