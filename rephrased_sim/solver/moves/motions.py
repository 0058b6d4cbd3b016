"""The world while performances play, as frames, and the ways through it as it changes.

Walking takes no time here, so a way is only a proposal. It counts once it has been played.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.solver.model.layouts import Layout, Region
from rephrased_sim.solver.model.situations import Room
from rephrased_sim.solver.model.spots import EVERYWHERE, Area
from rephrased_sim.solver.model.stances import Stance, Stances, with_changes

FRAME_TICKS = TICKS_PER_SECOND // 4


class Frame(NamedTuple):
    """A stretch of time. Its ticks count from the start of the motion."""

    tick: int
    until: int
    stances: Stances
    """Of those that perform."""
    layout: Layout


Trail = tuple[Region, ...]
"""The player's region in each frame, from some frame on."""


class Motion:
    def __init__(self, frames: list[Frame]) -> None:
        self.frames = frames
        """The last is at rest."""
        self.calm: Area = EVERYWHERE
        """The spots on which the player can stay throughout."""
        for frame in frames:
            self.calm &= frame.layout.free
        self._trails: dict[tuple[int, Region], list[dict[Region, Trail]]] = {}

    def trails(self, region: Region, first: int = 0) -> list[dict[Region, Trail]]:
        """Return for each frame from the first the regions that can be got into, and how."""
        if (first, region) not in self._trails:
            reached: list[dict[Region, Trail]] = []
            before: dict[Region, Trail] = {region: ()}
            for frame in self.frames[first:]:
                now = {}
                for there in frame.layout.regions:
                    ways = [here for here in before if here is there or here.area & there.area]
                    if ways:
                        # The most ground in common is the way that got there soonest.
                        here = (
                            max(ways, key=lambda way: (way.area & there.area).bit_count())
                            if ways[1:]
                            else ways[0]
                        )
                        now[there] = (*before[here], there)
                reached.append(before := now)
            self._trails[first, region] = reached
        return self._trails[first, region]

    def endings(self, region: Region, first: int = 0) -> dict[Region, Trail]:
        return self.trails(region, first)[-1]

    def crushes(self, region: Region) -> Iterator[tuple[int, Trail]]:
        """Yield the ways into a region of which no spot is left in the frame after."""
        for index, regions in enumerate([{region: ()}, *self.trails(region)[:-1]]):
            free = self.frames[index].layout.free
            yield from (
                (index - 1, trail) for there, trail in regions.items() if not there.area & free
            )


class Motions:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._motions: dict[Hashable, Motion] = {}

    def after(self, stances: Stances, answers: Stances, *, is_watched: bool = False) -> Motion:
        """With `is_watched`, a frame also begins whenever a condition may be able to tell."""
        room, table = self._room, self._room.table
        performers = {
            stance.index: stance
            for stance in (*stances, *answers)
            if stance.plan or stance in answers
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
            frames: list[Frame] = []
            looks = None
            for tick in sorted(ticks):
                now = tuple([table.later(stance, tick) for stance in performers.values()])
                layout = room.layouts.of(with_changes(stances, now))
                is_over = not any(stance.plan for stance in now)
                look = (
                    layout,
                    is_over,
                    [
                        (stance.look, not stance.plan) if is_watched else stance.shape
                        for stance in now
                    ],
                )
                if frames:
                    frames[-1] = frames[-1]._replace(until=tick)
                if look != looks:
                    frames.append(Frame(tick, tick, now, layout))
                looks = look
            self._motions[key] = Motion(frames)
        return self._motions[key]

    def _turning_ticks(self, stance: Stance) -> Iterator[int]:
        """Yield the ticks in which a comparison of a performer's place changes its answer."""
        room, fact = self._room, ("place", stance.receiver.id)
        parts = [
            part
            for watch in room.relevance.watches
            for part in watch.comparisons
            if fact in part.query.reads
        ]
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
