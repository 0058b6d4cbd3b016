"""How a bot gets about. A search that finds no way costs as much as a thousand ticks of play."""

import math

from rephrased_sim.basics.units import TICKS_PER_SECOND, format_thousandths, share
from rephrased_sim.engine.input import STICK_FULL, Input, Stick
from rephrased_sim.engine.things.actor import Actor
from rephrased_sim.navigation import goals
from rephrased_sim.navigation.legs import walk_straight
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.trial import Trial
from rephrased_sim.script.writing import input_line

_LONGEST_BLUNDER_TICKS = 2 * TICKS_PER_SECOND


class Walker:
    def __init__(self, dice: Dice, trial: Trial, cheats: bool) -> None:
        self.dice, self.trial, self.cheats = dice, trial, cheats
        self._searches_spared = 0

    def go(self, x: int, y: int) -> None:
        self._head_for(goals.at_point(x, y), f"walk {point(x, y)}")

    def visit(self, actor: Actor) -> None:
        self._head_for(goals.beside(self.trial.session.scene, actor), f"walk {actor.id}")

    def reach(self, id: str) -> bool:
        """Return whether the rune has become the candidate."""
        scene = self.trial.session.scene
        self._head_for(goals.using(scene, scene.stage.runes[id]), f"reach {id}")
        return self.trial.session.scene.activity.candidate == id

    def _head_for(self, goal: goals.Goal, line: str) -> None:
        scene, attempt = self.trial.session.scene, self.trial.attempt
        is_clear = goal.accepts(scene.player.position) or walk_straight(
            scene, scene.player.copy(), goal.x, goal.y, goal
        )
        if is_clear or self._may_search():
            if attempt(line):
                return
            self._searches_spared = 12 if self.cheats else 3
        if self.dice.one_in(2):
            self._blunder(goal.x - scene.player.x, goal.y - scene.player.y)
        if self.cheats and attempt(f"teleport {point(goal.x, goal.y)}"):
            attempt("wait 1t")

    def _may_search(self) -> bool:
        self._searches_spared -= 1
        activity = self.trial.session.scene.activity
        # While things move, a walk searches again and again for a way to open.
        odds = (8 if activity.orb or activity.performances else 1) * (3 if self.cheats else 1)
        return self._searches_spared < 0 and self.dice.one_in(odds)

    def _blunder(self, east: int, north: int) -> None:
        """Head straight there, and scrape along whatever is in the way."""
        if distance := math.isqrt(east**2 + north**2):
            stick = Stick(share(east, STICK_FULL, distance), share(north, STICK_FULL, distance))
            ticks = distance * TICKS_PER_SECOND // self.trial.referee.content.tuning.walk_speed
            line = input_line(Input(move=stick), min(ticks + 1, _LONGEST_BLUNDER_TICKS))
            self.trial.attempt(line)


def point(x: int, y: int) -> str:
    return f"{format_thousandths(x)} {format_thousandths(y)}"
