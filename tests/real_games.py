"""Plays a room to its end, also in a real window that is given real key presses."""

import math
import time

from players import replayed, xdotool
from rephrased_render.world.projection import SCREEN_RIGHT, SCREEN_UP

from rephrased_sim import Input
from rephrased_sim.engine import tick
from rephrased_sim.navigation import goals
from rephrased_sim.navigation.routes import find_route

# X's numbers for places on the keyboard. On AZERTY the first two are labelled Z and Q.
KEYCODES = {"w": "25", "a": "38", "s": "39", "d": "40", "f": "41", "h": "43"}
WAYS = {"w": (0, 1), "a": (-1, 0), "s": (0, -1), "d": (1, 0)}


def play_through(runes, last, look, step_towards, use):
    """Use these runes, and walk to the thing that wins the room.

    Each move is decided from where things are now, so that the frame rate does not matter.
    """

    def reach(goal_in, is_there):
        while not is_there(state := look()):
            activity = state.scene.activity
            route = find_route(state.scene, goal_in(state.scene))
            assert route is not None or activity.orb or activity.performances, "the way is shut"
            step_towards(state, route or [])

    room = look().scene.stage.level.name
    for rune in runes:
        reach(
            lambda scene, rune=rune: goals.using(scene, scene.stage.runes[rune]),
            lambda state, rune=rune: state.scene.activity.candidate == rune and not is_busy(state),
        )
        use()
    reach(
        lambda scene: goals.beside(scene, scene.stage.actors[last]),
        lambda state: state.scene.puzzle.solved or state.scene.stage.level.name != room,
    )


def is_busy(state):
    return state.scene.activity.orb or state.scene.activity.performances


class RealGame:
    """The game in a process of its own. We see what it does by replaying its recording."""

    def __init__(self, process, file):
        self.process, self.file = process, file
        self._deadline = time.monotonic() + 900

    @property
    def has_ticked(self):
        return self.file.exists() and "wait" in self.file.read_text()

    def until(self, holds):
        while not holds():
            assert self.process.poll() is None, "the game has stopped"
            assert time.monotonic() < self._deadline, "it never happened"
            time.sleep(0.02)

    def look(self):
        copy = self.file.with_name("copy.scenario")
        copy.write_text(self.file.read_text().rpartition("\n")[0])
        return replayed(copy)

    def press(self, keys):
        """Tap keys, and wait until the game has had them all and stands still."""
        lines = self.file.read_text().count("\n")
        xdotool("key", "--delay", "10", *(KEYCODES[key] for key in keys))

        def is_still():
            *earlier, last, _ = self.file.read_text().split("\n")
            return len(earlier) > lines and last.startswith("wait") and int(last[5:-1]) > 5

        self.until(is_still)

    def step_towards(self, state, route):
        """A tap is a step of at least one tick, so pick the best key for each along the route."""
        state, keys = state.copy(), []
        for leg in route:
            while len(keys) < 80:
                trials = {key: state.copy() for key in WAYS}
                for key, (right, up) in WAYS.items():
                    move = [
                        right * a + up * b for a, b in zip(SCREEN_RIGHT, SCREEN_UP, strict=True)
                    ]
                    tick.step(trials[key], Input(move=move))
                left = {
                    key: math.dist(trial.scene.player.position[:2], leg.end[:2])
                    for key, trial in trials.items()
                }
                best = min(left, key=left.get)
                if left[best] >= math.dist(state.scene.player.position[:2], leg.end[:2]):
                    break
                state = trials[best]
                keys.append(best)
        if route:
            # The last step is taken twice, to be well inside the goal.
            self.press([*keys, *keys[-1:]] or [best])
        else:
            self.until(lambda: not is_busy(self.look()))
