"""Plays a built game as a player would. `.ci/windows` runs this; the ordinary suite does not.

It needs an X display with nothing else on it. BUILT_GAME names the program, which is started with
Wine if it is an .exe, and PROFILE the folder in which it should save, which must not exist yet.
Screenshots go in the folder SCREENSHOTS.
"""

import contextlib
import io
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab
from players import THE_WINDOW, xdotool
from real_games import RealGame, play_through
from rephrased_render.app.icon import draw_icon
from shipping.recipe import project_version

from rephrased_sim.content.loading.folders import load_content

PROGRAM = Path(os.environ["BUILT_GAME"])
IS_FOR_WINDOWS = PROGRAM.suffix == ".exe"


@pytest.fixture
def profile():
    folder = Path(os.environ["PROFILE"])
    assert not folder.exists()
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@contextlib.contextmanager
def started(*options, program=PROGRAM, **variables):
    """As from a desktop: in some other folder, and with nothing of Python's to be found."""
    hidden = ("PYTHONPATH", "WINEPATH")
    environment = {name: os.environ[name] for name in os.environ if name not in hidden}
    # `start` gives it no streams, as Explorer gives none.
    command = ["wine", "start", "/wait", "/unix", program] if IS_FOR_WINDOWS else [program]
    process = subprocess.Popen([*command, *options], cwd="/", env=environment | variables)
    try:
        yield process
    finally:
        if process.poll() is None:
            with contextlib.suppress(subprocess.SubprocessError):
                xdotool(*THE_WINDOW, "windowkill")
            process.kill()
        process.wait()


def screenshot(name):
    ImageGrab.grab().save(Path(os.environ["SCREENSHOTS"], f"{name}.png"))


def wait_for_colours(process, count):
    deadline = time.monotonic() + 300
    while ImageGrab.grab().getcolors(count - 1):
        assert process.poll() is None, "the game has stopped"
        assert time.monotonic() < deadline, "the screen stays blank"
        time.sleep(0.2)


def dismissed(process, name):
    """Close the message with the Enter key, and return the exit status."""
    wait_for_colours(process, 3)
    time.sleep(2)
    screenshot(name)
    left, top, right, bottom = ImageGrab.grab().getbbox()
    middle = str((left + right) // 2), str((top + bottom) // 2)
    window = xdotool("mousemove", *middle, "getmouselocation").decode().split(":")[-1].strip()
    xdotool("windowfocus", "--sync", window, "sleep", "1", "key", "Return")
    return process.wait(60)


def test_the_first_room_is_won_with_real_keys_and_a_hint(profile, tmp_path):
    file = tmp_path / "play.scenario"
    with started("--record", file, "--size", "640x360") as process:
        game = RealGame(process, file)
        wait_for_colours(process, 1000)
        xdotool(*THE_WINDOW, "windowfocus", "--sync")
        screenshot("title")
        xdotool("key", "Return")
        game.until(lambda: game.has_ticked)
        # A step cuts the opening short. A hint that fails would end the game.
        game.press("w")
        game.until(lambda: game.look().tick > 600)
        xdotool("key", "h")
        game.until(lambda: game.look().tick > 900)
        screenshot("hint")
        use = lambda: game.press("f")  # noqa: E731
        play_through(["r_open", "r_door"], "onward", game.look, game.step_towards, use)
        arrived = game.look().tick
        game.until(lambda: game.look().tick > arrived + 120)
        screenshot("second room")
        xdotool("key", "--delay", "500", "Escape", "Up")
        screenshot("pause")
        xdotool("key", "Return")
        assert process.wait(120) == 0

    save = json.loads((profile / "save.json").read_text(encoding="utf-8"))
    assert "done.waking" in save["puzzle"]["flags"]
    assert save["level"] == "first_light"
    assert list(profile.glob("clip-*.zip"))
    assert not list((profile / "crashes").iterdir())


@pytest.mark.parametrize("level", ["workshop_model", "workshop_sound"])
def test_models_and_sound_files_load_and_the_game_is_heard(profile, tmp_path, capfd, level):
    """Their packages are imported late, and if that fails the game only warns."""
    file, heard = tmp_path / "play.scenario", tmp_path / "heard.raw"
    speakers = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(heard)}
    with started(level, "--record", file, "--size", "640x360", **speakers) as process:
        game = RealGame(process, file)
        game.until(lambda: game.has_ticked and game.look().tick > 600)
        screenshot(level)
        (log,) = (profile / "crashes").iterdir()
        assert ".toml" not in log.read_text(encoding="utf-8") + capfd.readouterr().err
        xdotool(*THE_WINDOW, "windowfocus", "--sync")
        xdotool("key", "--delay", "500", "Escape", "Up", "Return")
        assert process.wait(120) == 0
    assert np.fromfile(heard, np.int16).any()


def test_a_machine_with_an_old_opengl_is_told_so(profile):
    with started(MESA_GL_VERSION_OVERRIDE="2.1") as process:
        assert dismissed(process, "no OpenGL") == 2
    (log,) = (profile / "crashes").glob("crash-*.log")
    assert "this needs OpenGL 3.3" in log.read_text(encoding="utf-8")


def test_a_library_that_is_missing_leaves_a_log_before_any_window_opens(profile, tmp_path):
    copy = shutil.copytree(PROGRAM.parent, tmp_path / "damaged", symlinks=True)
    (library,) = copy.glob("_internal/numpy/_core/_multiarray_umath.*")
    library.unlink()
    with started(program=copy / PROGRAM.name) as process:
        assert dismissed(process, "crash") == 1
    (log,) = (profile / "crashes").glob("crash-*.log")
    assert "_multiarray_umath" in log.read_text(encoding="utf-8")


@pytest.mark.skipif(not IS_FOR_WINDOWS, reason="only an .exe has them")
def test_the_program_has_an_icon_and_a_version_and_no_console():
    headers = subprocess.check_output(["objdump", "-p", PROGRAM], text=True)
    assert "(Windows GUI)" in headers
    data = PROGRAM.read_bytes()
    assert f"ProductVersion\0{project_version()}".encode("utf-16-le") in data
    # An icon's pictures are PNG files.
    icon = Image.open(io.BytesIO(data[data.index(b"\x89PNG") :]))
    drawn = draw_icon(load_content(), icon.width)
    assert np.abs(np.asarray(icon, int) - np.asarray(drawn, int)).mean() < 1
