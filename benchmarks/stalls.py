"""Times the longest frame when a room is entered, its first sentence is said, and a hint is asked.

    python benchmarks/stalls.py [LEVEL ...]

The figures are the processor time of the game's thread, in ms, with shaders compiled afresh. While
the solver runs, they also count its turns at the interpreter, since the frame waits for those.
"""

import argparse
import math
import os
import tempfile
import threading
import time
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")

from rephrased_render.app.launch import launch
from rephrased_render.app.run import Plan
from rephrased_render.preferences.settings import Settings, settings_file

from rephrased_sim.basics.problems import RephrasedError
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.session import Session

WORKSHOP = ("workshop_reflection", "workshop_model", "workshop_murals", "workshop_theme")


def frame(game, first=lambda: None, clock=time.thread_time):
    start = clock()
    first()
    game.update(1 / 20)
    game.draw()
    game.window.context.finish()
    return 1000 * (clock() - start)


def entering(game, level):
    times = [frame(game, lambda: game.start_room(level))]
    while not game.picture.view.is_complete:
        times.append(frame(game))
    game.picture.view._artwork._reader.submit(print, end="").result()  # Its files arrive.
    return max(*times, *(frame(game) for _ in range(10))), len(times)


def hinting(game):
    solver = game.hints._worker.submit(
        lambda: time.pthread_getcpuclockid(threading.get_ident())
    ).result()

    def both():
        return time.thread_time() + time.clock_gettime(solver)

    times = [frame(game, lambda: game.pilot.press("hint"), both)]
    while game.hints.is_thinking and len(times) < 30:
        times.append(frame(game, clock=both))
    times.append(frame(game, clock=both))
    game.hints.forget()
    return max(times)


def speaking(game):
    runes, words = game.state.scene.stage.runes.values(), game.pen.content.words
    session = Session(game.run.playthrough)
    noun = next((rune for rune in runes if words[rune.thing.word].type == "noun"), None)
    x, y = (axis / 1000 for axis in game.state.scene.player.position[:2])
    text = "learn Open Door\ndraw Open\ndraw Door"
    if noun:
        text = f"place rune timed Open {x} {y} interaction=0.1\nuse timed\nuse {noun.id}"
    try:
        for line in parse_scenario(text).lines:
            session.run(line, [])
    except RephrasedError:
        return math.nan
    return max(frame(game) for _ in range(12))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*")
    content, names = load_content(()), parser.parse_args().levels
    levels = [*map(content.level, names)] or [*content.rooms()[::4], *map(content.level, WORKSHOP)]
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "settings.json")
        settings_file(settings, print).write(Settings(quality="low"))
        with launch(Plan(content, OPEN_FLOOR, Path(folder)), None, settings, (1280, 720)) as game:
            print(f"the first frame takes {frame(game):.0f} ms")
            ahead = sorted(frame(game) for _ in range(80))
            print(
                f"compiling ahead takes {sum(ahead):.0f} ms over 80 frames, at most {ahead[-1]:.0f}"
            )
            print(f"{'longest frame, ms':24}  entering  (frames)      hint  sentence")
            for level in levels:
                figures = (*entering(game, level), hinting(game), speaking(game))
                print(f"{level.name:24}", *(f"{figure:9.0f}" for figure in figures))


if __name__ == "__main__":
    main()
