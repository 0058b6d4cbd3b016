"""The world while performances play, as frames, and the ways through it as it changes.

Walking takes no time here, so a way is only a proposal. It counts once it has been played.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine.state import State
from rephrased_sim.solver.model.forecasts import FRAME_TICKS, Forecast, Forecasts
from rephrased_sim.solver.model.layouts import Layout, Region
from rephrased_sim.solver.model.situations import Effect, Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, Area, first_spot, union
from rephrased_sim.solver.model.stances import Stance, Stances, with_changes
from rephrased_sim.solver.moves.causes import Cause

_LONGEST_WALK_TICKS = 60 * TICKS_PER_SECOND


class Frame(NamedTuple):
    """A stretch of time. Its ticks count from the start of the motion."""

    tick: int
    until: int
    stances: Stances
    """Of those that perform."""
    layout: Layout

    @property
    def is_held(self) -> bool:
        """Whether the motion pauses in it, as at the top of a rise."""
        return self.until - self.tick > 2 * FRAME_TICKS


class Trail(NamedTuple):
    """That a player who is in one region as a frame starts can be in another in a later one."""

    motion: "Motion"
    start: Region
    first: int
    end: Region
    last: int

    @property
    def state(self) -> State:
        """How the world is at its end, in a room with reactions."""
        assert self.motion.forecast is not None
        return self.motion.forecast.moments[self.motion.frames[self.last].tick]


class Motion:
    def __init__(self, room: Room, frames: list[Frame], tops: Area) -> None:
        self._spots, self._layouts = room.spots, room.layouts
        self.frames = frames
        """The last is at rest."""
        self.tops = tops
        """The spots on what moves."""
        self.forecast: Forecast | None = None
        """In a room with reactions, what the frames were taken from."""
        self.calm: Area = EVERYWHERE
        """The spots on which the player can stay throughout."""
        for frame in frames:
            self.calm &= frame.layout.free
        self._regions: dict[tuple[int, Region], list[list[Region]]] = {}

    @property
    def is_passing(self) -> bool:
        """Whether anything is other than it will end up, for a while."""
        return len(self.frames) > 1

    @property
    def dwell(self) -> int:
        return self.forecast.dwell if self.forecast else 0

    def regions_from(self, start: Region, first: int = 0) -> list[list[Region]]:
        """Return the regions that the player can get into, for each frame from the first."""
        if (first, start) not in self._regions:
            reached, area = [], start.area
            for frame in self.frames[first:]:
                reached.append([region for region in frame.layout.regions if region.area & area])
                area = union([region.area for region in reached[-1]])
            self._regions[first, start] = reached
        return self._regions[first, start]

    def endings(self, start: Region, first: int = 0) -> list[Trail]:
        last = len(self.frames) - 1
        return [Trail(self, start, first, end, last) for end in self.regions_from(start, first)[-1]]

    def crushes(self, start: Region) -> Iterator[Trail]:
        """Yield the ways into a region of which no spot is left in the frame after."""
        for index, regions in enumerate([[start], *self.regions_from(start)[:-1]]):
            free = self.frames[index].layout.free
            yield from (
                Trail(self, start, 0, end, index - 1) for end in regions if not end.area & free
            )

    def ashore(self, start: Region) -> Region:
        """Return the part of a region where the player can let the whole motion go by."""
        return self._layouts.region(start.area & self.calm & ~self.tops)

    def upstream(self, bank: Area, tops: Area) -> Area:
        """Return the spot of a bank that is nearest to where some tops set out from."""
        stances = self.frames[0].layout.stances
        carrier = stances[self._spots.carrier(first_spot(tops))]
        return 1 << self._spots.nearest(bank, carrier.body.position, stances)

    def trailing_corner(self, tops: Area, bank: Area, tick: int) -> Area:
        """Return the spot of some tops that is the last to leave a bank, as they do by a tick."""
        stances = [frame for frame in self.frames if frame.tick <= tick][-1].layout.stances
        landing = self._spots.place(first_spot(self.upstream(bank, tops)), stances)
        return 1 << self._spots.nearest(tops, landing, stances)

    def last_chance(self, first: int, start: Area, end: Area) -> int:
        """Return when the way from one area to another closes, which is open in this frame."""
        for frame in self.frames[first:]:
            if not any(
                region.area & start and region.area & end for region in frame.layout.regions
            ):
                return frame.tick
        return self.frames[-1].tick + _LONGEST_WALK_TICKS


class Motions:
    def __init__(self, room: Room, forecasts: Forecasts) -> None:
        self._room, self._forecasts = room, forecasts
        self._motions: dict[Hashable, Motion] = {}

    def after(
        self,
        situation: Situation,
        cause: Cause,
        during: Trail | None = None,
        *,
        is_watched: bool = False,
    ) -> Motion:
        """Return what a cause sets going, at rest or at the end of a trail through another motion.

        With `is_watched`, a frame also begins whenever a condition may be able to tell.
        """
        room, stances = self._room, situation.stances
        if room.relevance.reactions:
            origin = during and (during.motion, during.last)
            key: Hashable = (situation, cause.outcome, origin, is_watched)
            if key not in self._motions:
                self._motions[key] = self._forecast(situation, cause, during, is_watched)
            return self._motions[key]
        performers = {
            stance.index: stance
            for stance in (*stances, *cause.answers)
            if stance.plan or stance in cause.answers
        }
        key = (room.layouts.of(stances), is_watched, *performers.values())
        if key not in self._motions:
            ticks = {0}
            for stance in performers.values():
                if stance.is_moving or is_watched:
                    ticks.add(stance.ticks_left)
                if stance.is_moving:
                    ticks.update(range(FRAME_TICKS, stance.ticks_left, FRAME_TICKS))
                    ticks.update(self._turning_ticks(stance) if is_watched else ())
            ticks.add(max((stance.ticks_left for stance in performers.values()), default=0))
            timeline = {
                tick: tuple([room.table.later(stance, tick) for stance in performers.values()])
                for tick in sorted(ticks)
            }
            self._motions[key] = self._motion(stances, timeline, is_watched)
        return self._motions[key]

    def _forecast(
        self, situation: Situation, cause: Cause, during: Trail | None, is_watched: bool
    ) -> Motion:
        room, stances = self._room, situation.stances
        before = during.state if during else self._forecasts.state_of(situation)
        view = room.after(
            situation, Effect(situation.region, cause.answers, cause.words, cause.runes)
        )
        forecast = self._forecasts.after(before, view, cause.area, cause.gesture)
        whole = {tick: room.table.now(state.scene) for tick, state in forecast.moments.items()}
        changing = [
            index
            for index, stance in enumerate(stances)
            if any(now[index] is not stance for now in whole.values())
        ]
        timeline = {tick: tuple([now[index] for index in changing]) for tick, now in whole.items()}
        motion = self._motion(stances, timeline, is_watched)
        motion.forecast = forecast
        return motion

    def _motion(self, stances: Stances, timeline: dict[int, Stances], is_watched: bool) -> Motion:
        room, frames, looks, last = self._room, list[Frame](), None, max(timeline)
        for tick, now in timeline.items():
            layout = room.layouts.of(with_changes(stances, now))
            look = (
                layout,
                tick == last,
                [(stance.look, not stance.plan) if is_watched else stance.shape for stance in now],
                [stance.status for stance in now if is_watched],
            )
            if frames:
                frames[-1] = frames[-1]._replace(until=tick)
            if look != looks:
                frames.append(Frame(tick, tick, now, layout))
            looks = look
        moving = {
            stance.index: stance for now in timeline.values() for stance in now if stance.is_moving
        }
        return Motion(room, frames, union(map(room.spots.deck, moving.values())))

    def _turning_ticks(self, stance: Stance) -> Iterator[int]:
        """Yield the ticks in which a comparison of a performer's place changes its answer."""
        room, fact = self._room, ("place", stance.receiver.id)
        parts = [part for part in room.relevance.comparisons if fact in part.reads]
        if not parts:
            return
        state = room.state.copy()
        room.table.impose(state, with_changes(room.table.first, [stance]))
        before = [part.holds(state) for part in parts]
        for tick in range(1, stance.ticks_left):
            state.scene.clock += 1
            if (now := [part.holds(state) for part in parts]) != before:
                before = now
                yield tick
