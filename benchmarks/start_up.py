"""Times the way to the title, for the built game and for the installed one, in turns.

    python benchmarks/start_up.py dist/Rephrased-0.1.0-linux/Rephrased
    .ci/windows start_up

It needs an X display with nothing on it, as `xvfb-run` gives. The time is on the wall's clock,
from the launch until the title is on the screen. An .exe is run with Wine, against --python.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab
from timing import against, least, report

MIDDLE = (600, 380, 680, 420)


def shows_a_picture():
    return ImageGrab.grab(MIDDLE).getcolors(20) is None


def wait_until(holds):
    deadline = time.monotonic() + 300
    while not holds():
        if time.monotonic() > deadline:
            sys.exit("The game did not open, or did not quit.")
        time.sleep(0.02)


def seconds_to_title(command, folder, environment):
    options = ["--saves", folder / "saves", "--settings", folder / "settings.json"]
    start = time.perf_counter()
    with subprocess.Popen(
        [*command, *options],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as game:
        try:
            wait_until(shows_a_picture)
            seconds = time.perf_counter() - start
            window = ["search", "--onlyvisible", "--class", ".", "windowfocus", "--sync"]
            subprocess.run(["xdotool", *window, "key", "Up", "Return"], check=True)  # Quit.
            game.wait(120)
        finally:
            game.kill()
    wait_until(lambda: not shows_a_picture())
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", type=Path)
    parser.add_argument("--python", default=sys.executable, help="where the game is installed")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    runner = ["wine"] if arguments.program.suffix == ".exe" else []
    built = [*runner, arguments.program.resolve()]
    installed = [*runner, arguments.python, "-m", "rephrased_sim", "play"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The first round compiles the installed game, as pip would have, and chooses the quality.
        cache = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        environment = os.environ | cache
        installed_seconds, built_seconds = least(
            lambda: seconds_to_title(installed, folder, environment),
            lambda: seconds_to_title(built, folder, environment),
            rounds=arguments.rounds + 1,
        )
    report("To the title, installed", f"{installed_seconds:.2f} s")
    note = against(built_seconds / installed_seconds, 1.5, "the installed game's", at_most=True)
    report("To the title, built", f"{built_seconds:.2f} s", note)


if __name__ == "__main__":
    main()
