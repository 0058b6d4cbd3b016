"""How a bot gets about: by the path-finder, or by the stick alone, to the millimetre."""

import math
from collections.abc import Hashable

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector, share
from rephrased_sim.engine.input import STICK_FULL, Input, Stick
from rephrased_sim.engine.resting import is_at_rest
from rephrased_sim.engine.space.geometry import Box
from rephrased_sim.qa.fuzz.bots.walker import point
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.player import Player
from rephrased_sim.qa.fuzz.invariants.layout import Layout
from rephrased_sim.script.writing import input_line

# The stick is rounded, so it takes a leg or two more to land on a point.
_MOST_LEGS = 3
_ASTRAY_MM = 100
_ALIKE_BOXES_MM = 500
_ALIKE_PLACES_MM = 2000
# A walk that waits for a way to open searches again and again. After this, none is begun in motion.
_MOST_TICKS_WASTED = 60 * TICKS_PER_SECOND


class Feet:
    def __init__(self, dice: Dice, player: Player) -> None:
        self.dice, self.player = dice, player
        self._speed = player.content.tuning.walk_speed
        self._failed_searches: set[Hashable] = set()
        self._ticks_wasted = 0

    def go(self, x: int, y: int) -> bool:
        """Head straight for a point, and often ask for a path if something is in the way."""
        return self.steer(x, y) or (
            not self.dice.one_in(3) and self.follow_path(f"walk {point(x, y)}", Vector(x, y))
        )

    def follow_path(self, line: str, goal: Vector) -> bool:
        """A search that finds no way is dear, so one that is much like another is seldom made."""
        if self._ticks_wasted > _MOST_TICKS_WASTED and not is_at_rest(self.player.session.scene):
            return False
        boxes = (box[:6] for box in self.boxes())
        places = (self.player.position(), goal)
        search = (
            line.split()[0],
            tuple(edge // _ALIKE_BOXES_MM for box in boxes for edge in box),
            tuple(axis // _ALIKE_PLACES_MM for place in places for axis in place),
        )
        if search in self._failed_searches and not self.dice.one_in(8):
            return False
        is_there = self.player.do(line)
        if not is_there:
            self._failed_searches.add(search)
            self._ticks_wasted += sum(ticks for _, ticks in self.player.held)
        return is_there

    def boxes(self, id: str | None = None) -> list[Box]:
        """Return the solid boxes of one receiver, or of them all."""
        by_receiver = Layout.of(self.player.session.scene).boxes.items()
        return [box for owner, boxes in by_receiver if id in (None, owner) for box in boxes]

    def steer(self, x: int, y: int) -> bool:
        """Head straight for a point, scraping along what is in the way. Return whether there."""
        for _ in range(_MOST_LEGS):
            here = self.player.position()
            if here[:2] == (x, y):
                return True
            east, north = (x - here.x) * TICKS_PER_SECOND, (y - here.y) * TICKS_PER_SECOND
            ticks = math.isqrt(east**2 + north**2) // self._speed + 1
            stick = (share(axis, STICK_FULL, ticks * self._speed) for axis in (east, north))
            self._hold(Stick(*stick), ticks)
            there = self.player.position()
            if max(abs(there.x - x), abs(there.y - y)) > _ASTRAY_MM:
                break
        return self.player.position()[:2] == (x, y)

    def lean(self, east: int, north: int, ticks: int) -> None:
        """Hold the stick at its full throw, so as to take a way in the tick in which it opens."""
        if length := math.isqrt(east**2 + north**2):
            self._hold(Stick(*(share(axis, STICK_FULL, length) for axis in (east, north))), ticks)

    def lean_towards(self, place: Vector, ticks: int) -> None:
        """Straight there, or along the nearer axis, which keeps to the lane that the bot is in."""
        here = self.player.position()
        east, north = place.x - here.x, place.y - here.y
        if self.dice.one_in(2):
            east, north = (east, 0) if abs(east) > abs(north) else (0, north)
        self.lean(east, north, ticks)

    def _hold(self, stick: Stick, ticks: int) -> None:
        if self.player.get("board.open"):
            self.player.do("board close")
        self.player.do(input_line(Input(move=stick), ticks))
