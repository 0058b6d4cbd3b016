"""The teaching level played to its end: with real keys in a real window, and with a pad."""

# ruff: noqa: E402

import json
import math
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from graphics import require_opengl

require_opengl()

from players import THE_WINDOW, TICK, Pad, replayed, xdotool
from real_games import KEYCODES, RealGame, play_through
from rephrased_render.app.recording import HASH_COMMENT
from rephrased_render.preferences.settings import Settings, settings_file
from rephrased_render.ui.screens.main_menus import Ending
from rephrased_render.world.projection import SCREEN_RIGHT, SCREEN_UP

from rephrased_sim.engine.hashing import digest

RUNES = [
    *("r_open", "r_door", "r_repair", "r_door_hall", "r_door_hall", "r_open_hall"),
    *("r_repair_garden", "r_light", "r_light", "r_open_garden"),
]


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

    play_through(RUNES, "shrine", lambda: player.state, step_towards, lambda: pad.tap("a"))
    player.until(lambda: isinstance(player.screen, Ending))
    assert player.get("lamp.status") == "On"


@pytest.fixture
def display(monkeypatch):
    """An X server of our own, with a French keyboard."""
    if sys.platform != "linux":
        pytest.skip("the keys are pressed through X, which only Linux has")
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


@pytest.fixture
def real_game(display, tmp_path):
    file, settings = tmp_path / "play.scenario", tmp_path / "settings.json"
    settings_file(settings, print).write(Settings(game_speed=150))
    options = ["--record", file, "--settings", settings, "--size", "160x90"]
    with subprocess.Popen(
        [sys.executable, "-m", "rephrased_sim", "play", "second_playable", *options]
    ) as process:
        try:
            game = RealGame(process, file)
            game.until(lambda: game.has_ticked)
            xdotool(*THE_WINDOW, "windowfocus", "--sync")
            yield game
        finally:
            process.kill()


def test_the_level_is_finished_in_a_real_window_with_real_keys_on_azerty(real_game):
    play_through(
        RUNES, "shrine", real_game.look, real_game.step_towards, lambda: real_game.press("f")
    )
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
