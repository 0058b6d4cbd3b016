"""The world moves the player only as it must, and never to the far side of something that blocks.

Each check is of one tick, from the layouts before it and after it.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.space.geometry import HEADINGS, distance_squared
from rephrased_sim.engine.state import Scene
from rephrased_sim.qa.fuzz.invariants.layout import Layout, can_walk, edges
from rephrased_sim.qa.fuzz.invariants.violation import Violation, spot

# The two edges of a part that slides are rounded apart.
_ROUNDING_MM = 2
# A free spot this near must be preferred to firm ground, however near that is.
_WAY_OUT_MM = 3000


class _Ride(NamedTuple):
    place: Vector
    """Where a box underfoot takes the player."""
    growth: int | None
    """How much its size changes, if it can be told which box it has become."""


@attrs.frozen
class Displacement:
    """Where one tick found the player, and where it left them."""

    before: Layout
    after: Layout
    start: Vector
    end: Vector

    def check_carried(self) -> None:
        """For a player who does not walk. What they stand on takes them along, if there is room."""
        rides = list(self._rides())
        if not rides or any(_apart(ride.place, self.end) <= _ROUNDING_MM for ride in rides):
            return
        if all(map(self._must_carry, rides)):
            places = spot(self.start), spot(rides[0].place), spot(self.end)
            message = "what the player stood on at {} went to {}, but they are at {}"
            raise Violation("riding", message.format(*places))

    def check_pushed(self) -> None:
        """For any tick in which the player did not go back to firm ground."""
        starts = [self.start, *(ride.place for ride in self._rides() if self._is_clear(ride.place))]
        stride, step = self.after.stride, self.after.tuning.step_height
        if any(
            _apart(start, self.end) <= stride and abs(start.z - self.end.z) <= 2 * step
            for start in starts
        ):
            return
        if not can_walk((self.before, self.after), starts, self.end):
            message = "the player was moved from {} to {}, where they could not have walked"
            raise Violation("far side", message.format(spot(self.start), spot(self.end)))
        pushed = min(_apart(start, self.end) for start in starts)
        leeway = 2 * self.after.tuning.player_radius + stride
        if free := self._free_spot(pushed - leeway - _apart(self.start, starts[-1])):
            places = spot(self.start), spot(self.end), spot(free)
            message = "the player was pushed from {} to {}, though {} is free"
            raise Violation("push", message.format(*places))

    def check_returned(self, scene: Scene, trail: Sequence[Vector]) -> None:
        """`trail` is where the player has stood, from when they were last put somewhere."""
        if free := self._free_spot(_WAY_OUT_MM):
            message = f"the player at {spot(self.start)} went back, though {spot(free)} is free"
            raise Violation("return", message)
        firm = last_firm_ground(scene, trail)
        if firm is None:
            return
        # The sweeps are generous, so any floor since then may have been firm too.
        since = itertools.takewhile(lambda place: place != firm, reversed(trail))
        floors = (place for place in since if self.after.tiles.floor(place.x, place.y) == place.z)
        if all(_apart(place, self.end) > self.after.stride for place in (firm, *floors)):
            message = "the player went back to {}, but was last on firm ground at {}"
            raise Violation("return", message.format(spot(self.end), spot(firm)))

    def _rides(self) -> Iterator[_Ride]:
        """Yield one for each box that was underfoot."""
        x, y, z = self.start
        for id, was in self.before.tops(x, y):
            old, new = self.before.boxes[id], self.after.boxes[id]
            if was.top == z and len(old) != len(new):
                yield _Ride(self.start, None)
            elif was.top == z:
                now = new[old.index(was)]
                east, north = now.west - was.west, now.south - was.south
                growth = abs(now.east - was.east - east), abs(now.north - was.north - north)
                yield _Ride(Vector(x + east, y + north, now.top), max(growth))

    def _must_carry(self, ride: _Ride) -> bool:
        """A part that turns, grows or goes has no one way to carry, so it is not held to any."""
        if ride.growth is None or ride.growth > _ROUNDING_MM or not self._is_clear(ride.place):
            return False
        (x, y, z), doubts = ride.place, (-ride.growth, ride.growth)
        places = ((x + east, y + north, z) for east in doubts for north in doubts)
        return all(self.after.stand(*place) is not None for place in places)

    def _is_clear(self, place: Vector) -> bool:
        """Return whether the straight way there passes through nothing that stayed where it was."""
        steps = math.isqrt(distance_squared(self.start, place)) // self.after.stride
        way = (self.start.towards(place, step, steps) for step in range(1, steps))
        return not any(
            (blocker := self.before.obstacle(*point)) and blocker == self.after.obstacle(*point)
            for point in way
        )

    def _free_spot(self, distance: int) -> Vector | None:
        """Look along each axis for a spot that the player could have walked to, and on from."""
        layouts, start = (self.before, self.after), self.start
        for east, north in HEADINGS if distance > 0 else ():
            axis, sign = abs(north), east + north
            origin, z = start[axis], start.z
            places = edges(layouts, axis, origin - distance, origin + distance)
            # Each edge is met from both sides, whichever way the walk goes.
            steps = {(place + side - origin) * sign for place in places for side in (-1, 0)}
            free_from = None
            for step in sorted(step for step in steps | {distance} if step > 0):
                x, y = start.x + east * step, start.y + north * step
                if (height := self.before.stand(x, y, z)) is None:
                    break
                z = height
                if self.after.stand(x, y, z) is None:
                    free_from = None
                elif free_from is None:
                    free_from = Vector(x, y, z)
                elif _apart(free_from, Vector(x, y)) > self.after.stride:
                    return free_from
        return None


def _apart(first: Vector, second: Vector) -> int:
    """Return the distance over the ground."""
    return math.isqrt((first.x - second.x) ** 2 + (first.y - second.y) ** 2)


def last_firm_ground(scene: Scene, trail: Sequence[Vector]) -> Vector | None:
    """Out of every sweep, there is nothing to stand on but the map's own floor."""
    places = reversed(trail)
    return next((at for at in places if not is_in_a_sweep(scene, at, scene.stage.receivers)), None)


def is_in_a_sweep(scene: Scene, place: Vector, ids: Iterable[str]) -> bool:
    """Return whether a solid part of one of these receivers can ever touch a player there."""
    radius = scene.stage.tuning.player_radius
    sweeps = (scene.stage.receivers[id].sweep for id in ids)
    return any(sweep and sweep.grown(radius).holds(place.x, place.y) for sweep in sweeps)
