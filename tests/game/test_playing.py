"""The teaching level played to its end: with real keys in a real window, and with a pad."""

# ruff: noqa: E402

import json
import math
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from graphics import require_opengl

require_opengl()

from players import THE_WINDOW, TICK, Pad, replayed, xdotool
from rephrased_render.app.recording import HASH_COMMENT
from rephrased_render.preferences.settings import Settings, settings_file
from rephrased_render.ui.screens.main_menus import Ending
from rephrased_render.world.projection import SCREEN_RIGHT, SCREEN_UP

from rephrased_sim import Input
from rephrased_sim.engine import tick
from rephrased_sim.engine.hashing import digest
from rephrased_sim.navigation import goals
from rephrased_sim.navigation.routes import find_route

RUNES = [
    *("r_open", "r_door", "r_repair", "r_door_hall", "r_door_hall", "r_open_hall"),
    *("r_repair_garden", "r_light", "r_light", "r_open_garden"),
]
# X's numbers for places on the keyboard. On AZERTY the first two are labelled Z and Q.
KEYCODES = {"w": "25", "a": "38", "s": "39", "d": "40", "f": "41"}
WAYS = {"w": (0, 1), "a": (-1, 0), "s": (0, -1), "d": (1, 0)}


def play_to_the_end(look, step_towards, use):
    """Decide each move from where things are now, so that the frame rate does not matter."""

    def reach(goal_in, is_there):
        while not is_there(state := look()):
            activity = state.scene.activity
            route = find_route(state.scene, goal_in(state.scene))
            assert route is not None or activity.orb or activity.performances, "the way is shut"
            step_towards(state, route or [])

    for rune in RUNES:
        reach(
            lambda scene, rune=rune: goals.using(scene, scene.stage.runes[rune]),
            lambda state, rune=rune: state.scene.activity.candidate == rune and not is_busy(state),
        )
        use()
    reach(
        lambda scene: goals.beside(scene, scene.stage.actors["shrine"]),
        lambda state: state.scene.puzzle.solved,
    )


def is_busy(state):
    return state.scene.activity.orb or state.scene.activity.performances


def test_the_level_is_finished_with_a_gamepad(start):
    player = start("second_playable")
    pad = Pad(player)

    def step_towards(state, route):
        assert state.tick < 6000
        for leg in route[:1]:
            across = [
                leg.stick.x * way[0] + leg.stick.y * way[1] for way in (SCREEN_RIGHT, SCREEN_UP)
            ]
            pad.lean(*(axis / math.hypot(*across) for axis in across))
        player.frame(TICK * (min(route[0].ticks, 5) if route else 5))
        pad.lean(0, 0)

    play_to_the_end(lambda: player.state, step_towards, lambda: pad.tap("a"))
    player.until(lambda: isinstance(player.screen, Ending))
    assert player.get("lamp.status") == "On"


@pytest.fixture
def display(monkeypatch):
    """An X server of our own, with a French keyboard."""
    if missing := [
        program for program in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(program)
    ]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"install {', '.join(missing)}")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "640x480x24",
        "-noreset",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
            subprocess.run(["setxkbmap", "fr"], check=True)
            yield
        finally:
            server.terminate()


class RealGame:
    """`rephrased play` in a process of its own. We see what it does by replaying its recording."""

    def __init__(self, process, file):
        self.process, self.file = process, file
        self._deadline = time.monotonic() + 900
        self.until(lambda: file.exists() and "wait" in file.read_text())
        xdotool(*THE_WINDOW, "windowfocus", "--sync")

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


@pytest.fixture
def real_game(display, tmp_path):
    file, settings = tmp_path / "play.scenario", tmp_path / "settings.json"
    settings_file(settings, print).write(Settings(game_speed=150))
    options = ["--record", file, "--settings", settings, "--size", "160x90"]
    with subprocess.Popen(
        [sys.executable, "-m", "rephrased_sim", "play", "second_playable", *options]
    ) as process:
        try:
            yield RealGame(process, file)
        finally:
            process.kill()


def test_the_level_is_finished_in_a_real_window_with_real_keys_on_azerty(real_game):
    play_to_the_end(real_game.look, real_game.step_towards, lambda: real_game.press("f"))
    real_game.process.send_signal(signal.SIGINT)
    assert real_game.process.wait(120) == 0
    end = replayed(real_game.file)
    assert end.scene.puzzle.solved
    assert real_game.file.read_text().endswith(f"{HASH_COMMENT}{digest(end)}\n")


def test_a_game_that_is_killed_while_a_key_is_held_leaves_its_recording(real_game):
    xdotool("keydown", KEYCODES["w"])
    real_game.until(lambda: real_game.look().scene.player.y > 4000)
    real_game.process.kill()
    real_game.process.wait()
    assert replayed(real_game.file).scene.player.y > 4000


def test_a_real_window_has_a_core_context_shows_azerty_labels_and_follows_a_resize(
    display, tmp_path
):
    script, environment = Path(__file__).with_name("under_x.py"), dict(os.environ)
    environment["PYTHONPATH"] = str(script.parent.parent)
    output = subprocess.check_output(
        [sys.executable, script, tmp_path], env=environment, timeout=300
    )
    assert json.loads(output.splitlines()[-1]) == {
        "title": "Rephrased",
        "is_core": True,
        "is_forward_compatible": True,
        "walking_keys": ["Z", "Q", "S", "D"],
        "new_corner": [35, 27, 56],
        "clicked": "limb2",
    }
