"""The world while a sentence's performances play, and the ways through it as it changes.

Walking is taken to be instant here, so each way is only a proposal for `timed` to try.
"""

import functools
import itertools
import operator
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import attrs

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
from rephrased_sim.engine.conditions import ANY_EVENT, follow_conditions
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.performances import end_performances, present
from rephrased_sim.engine.light.beams import follow_beams
from rephrased_sim.engine.space.geometry import bounding, distance_squared
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actors import Body, Receiver
from rephrased_sim.solver.model.ground import Ground, Layout
from rephrased_sim.solver.model.spots import Area, Ball
from rephrased_sim.solver.model.stances import Change

FRAME_TICKS = TICKS_PER_SECOND // 4
WINDOW_TICKS = TICKS_PER_SECOND // 2
"""The shortest stretch of time that a person can be asked to hit."""


@attrs.define(eq=False)
class Frame:
    """A stretch in which nothing changes. Its times count from the start of the performances."""

    start: int
    end: int
    layout: Layout
    bodies: tuple[Body, ...]
    asleep: frozenset[str]
    flags: frozenset[str]
    is_goal_met: bool

    @property
    def aim(self) -> int:
        """A moment early in it, but safely so."""
        return (self.start + min(self.end, self.start + WINDOW_TICKS)) // 2


class Foothold(NamedTuple):
    """Where the player is from one frame to the next: on a mover, or on floor that stays clear."""

    area: Area
    mount: Receiver | None = None


class Stride(NamedTuple):
    """From `start`, walk to a spot, and be there before `end`."""

    start: int
    end: int
    spot: Vector
    mount: str | None = None
    offset: Vector = Vector()
    """With a mount, the spot's place on it."""
    is_anywhere: bool = False
    """Whether a player who is on the mount already can stay where they are."""


Trail = tuple[Foothold, ...]


def moment(state: State, changes: tuple[Change, ...], elapsed: int) -> tuple[State, bool]:
    """Return the world that long after the changes begin, and whether the goal holds in it."""
    state = state.copy()
    for change in changes:
        present(state, change.after.receiver, change.rule, None)
    state.scene.clock += elapsed
    end_performances(state)
    relit = follow_beams(state, state.touched) if state.scene.stage.watches else ()
    return state, follow_conditions(state, (*state.touched, *relit, ANY_EVENT))


class Motion:
    def __init__(self, ground: Ground, state: State, changes: tuple[Change, ...]) -> None:
        self._ground = ground
        self.changes = changes
        self.movers = [it.after.receiver for it in changes if it.shifts]
        spans = (it.playing.end - it.playing.start for it in changes if it.playing and it.shifts)
        self.duration = max(spans, default=0)
        self.frames = [self._frame(state, False, 0)]
        for elapsed in (*range(FRAME_TICKS, self.duration, FRAME_TICKS), self.duration):
            frame = self._frame(*moment(state, changes, elapsed), elapsed)
            if _looks(frame) == _looks(self.frames[-1]) and elapsed < self.duration:
                self.frames[-1].end = elapsed
            else:
                self.frames.append(frame)
        self._trails: dict[tuple[Area, int, bool], dict[int, dict[Area, Trail]]] = {}

    def _frame(self, state: State, is_goal_met: bool, elapsed: int) -> Frame:
        scene = state.scene
        bodies = tuple(body(scene, it) for it in self.movers)
        layout, asleep = self._ground.layout(scene), frozenset(scene.activity.asleep)
        return Frame(elapsed, elapsed, layout, bodies, asleep, scene.puzzle.flags, is_goal_met)

    def clear_of(self, area: Area, frames: list[Frame]) -> Area:
        for boxes in dict.fromkeys(it.boxes for frame in frames for it in frame.bodies):
            area &= ~self._ground.crowded_by(boxes)
        return area

    def trails(
        self, region: Area, since: int = 0, stays_aboard: bool = False
    ) -> dict[int, dict[Area, Trail]]:
        """Return for each frame the regions that a player can be in, and one way into each."""
        trails = self._trails.get((region, since, stays_aboard))
        if trails is None:
            trails = self._trails[region, since, stays_aboard] = {since: {region: ()}}
            for index in range(since, len(self.frames) - 1):
                onward = [
                    (there, (*trail, foothold))
                    for here, trail in trails[index].items()
                    for there, foothold in self._footholds(here, *self.frames[index : index + 2])
                ]
                onward.sort(key=lambda it: (it[1][-1].mount is None) == stays_aboard)
                trails[index + 1] = {}
                for there, trail in onward:
                    trails[index + 1].setdefault(there, trail)
        return trails

    def _footholds(self, here: Area, now: Frame, after: Frame) -> Iterator[tuple[Area, Foothold]]:
        clear = self.clear_of(here, [now, after])
        yield from ((there, Foothold(clear & there)) for there in after.layout.regions(clear))
        for mover in self.movers:
            if top := here & now.layout.top(mover):
                for there in after.layout.regions(after.layout.top(mover)):
                    yield there, Foothold(top, mover)

    def endings(
        self, region: Area, since: int = 0, stays_aboard: bool = False
    ) -> dict[Area, Trail]:
        return self.trails(region, since, stays_aboard)[len(self.frames) - 1]

    def strides(self, start: Area, trail: Trail, since: int = 0) -> tuple[Vector, list[Stride]]:
        """Return where in `start` to set out, and the walks along a trail, each made early."""
        spots, stays = self._ground.spots, list(_stays(trail, since))
        aim: Vector | None = None
        if len(stays) == 1 and not stays[0][2].mount and (both := start & stays[0][2].area):
            return self._place(Foothold(both), since, since, None), []
        places = []
        for first, last, foothold in stays:
            aim = self._place(foothold, first, last, aim)
            places.append(aim)
        origin = spots.nearest(start, aim) if aim else spots.first(start)
        strides, before = [], Foothold(spots.area([origin]))
        for (first, last, (_, mount)), spot in zip(stays[::-1], places[::-1], strict=True):
            frame, foothold = self.frames[first], Foothold(spots.area([spot]), mount)
            joined = self.frames[first : last + 1]
            open_frames = itertools.takewhile(functools.partial(_joins, before, foothold), joined)
            end = [frame, *open_frames][-1].end + FRAME_TICKS
            if mount:
                x, y, _ = frame.bodies[self.movers.index(mount)].position
                offset = Vector(spot.x - x, spot.y - y)
                is_anywhere = spot == places[0] or not self._is_lift(mount, first, last)
                strides.append(Stride(frame.start, end, spot, mount.id, offset, is_anywhere))
            else:
                strides.append(Stride(frame.start, end, spot))
            before = foothold
        return origin, strides

    def _place(self, foothold: Foothold, first: int, last: int, aim: Vector | None) -> Vector:
        """Return the spot of a foothold that is nearest to where the player goes next."""
        spots, frame, (area, mount) = self._ground.spots, self.frames[first], foothold
        if mount:
            middle = frame.bodies[self.movers.index(mount)].position
            # A lift passes a ledge quickly, so wait at its edge. Board a ferry in the middle.
            return spots.nearest(area, aim if aim and self._is_lift(mount, first, last) else middle)
        aims = [aim] if aim else [it.position for it in frame.bodies]
        return min(((spots.nearest(area, it), it) for it in aims), key=_apart)[0]

    def _is_lift(self, mount: Receiver, first: int, last: int) -> bool:
        index, frames = self.movers.index(mount), self.frames[first : last + 2]
        return len({it.bodies[index].position[:2] for it in frames}) == 1

    @functools.cached_property
    def pauses(self) -> list[tuple[int, int]]:
        """Runs of frames in which stopping has one effect, which neither end of the motion has."""
        effects = [self._effect(it) for it in self.frames]
        seen, pauses = {effects[0], effects[-1]}, []
        for effect, run in itertools.groupby(range(len(effects)), effects.__getitem__):
            indexes = list(run)
            holds = [it for it in indexes if self.lasts(it, it)]
            if holds:
                pauses.append((holds[0], holds[0]))
            elif effect not in seen and self.lasts(indexes[0], indexes[-1]):
                pauses.append((indexes[0], indexes[-1]))
        return pauses

    def lasts(self, first: int, last: int) -> bool:
        return self.frames[last].end - self.frames[first].start >= WINDOW_TICKS

    def _effect(self, frame: Frame) -> Hashable:
        """Return what is joined to what, by the floor, the movers' tops and their reach."""
        ground, layout = self._ground, frame.layout
        ring = functools.reduce(operator.or_, map(ground.ring, self.movers), 0)
        joins: list[Hashable] = [frozenset(it & ring for it in layout.regions(ring))]
        for mover, now in zip(self.movers, frame.bodies, strict=True):
            joins.append(frozenset(it & ring for it in layout.regions(layout.top(mover))))
            if now.boxes:
                near = bounding(now.boxes).grown(1)
                joins.append(tuple(it.id for it in ground.solids if near.overlaps(it.bounds)))
            if rune := ground.stage.runes.get(mover.id):
                reach = ground.spots.within(Ball(now.position, rune.interaction)) & ring
                joins.append(frozenset(it & ring for it in layout.regions(reach)))
        return (*joins, frame.asleep, frame.is_goal_met)


def _stays(trail: Trail, since: int) -> Iterator[tuple[int, int, Foothold]]:
    """Yield from last to first the runs of frames for which one foothold will do."""
    if not trail:
        return
    last, held = len(trail) - 1, trail[-1]
    for index in range(len(trail) - 2, -1, -1):
        earlier = trail[index]
        if earlier.mount is held.mount and (held.mount or earlier.area & held.area):
            held = earlier if held.mount else Foothold(earlier.area & held.area)
        else:
            yield since + index + 1, since + last, held
            last, held = index, earlier
    yield since, since + last, held


def _joins(one: Foothold, other: Foothold, frame: Frame) -> bool:
    start, end = (frame.layout.top(it.mount) if it.mount else it.area for it in (one, other))
    return any(region & start for region in frame.layout.regions(end))


def _apart(pair: tuple[Vector, Vector]) -> int:
    return distance_squared(*pair)


def _looks(frame: Frame) -> object:
    return frame.layout, [it.position for it in frame.bodies], frame.asleep, frame.is_goal_met
