"""Times the Mind Palace, with every word and four clips of each, and the map of 75 rooms.

    python benchmarks/palace.py

The figures are ms of the game thread's processor time, at 1280x720 and the lowest quality, with
shaders compiled afresh. "Longest" is the worst whole frame from the press until every picture is
there. "Python" is the mean frame after that, less what it spends inside the OpenGL driver.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")
sys.path.append(str(Path(__file__).parents[1] / "tests"))

from game import Stopwatch
from mountains import write_mountain
from PIL import Image, ImageOps
from rephrased_render.app.launch import launch
from rephrased_render.app.run import Plan
from rephrased_render.clips.capture import encoded
from rephrased_render.preferences.settings import Settings, settings_file
from rephrased_render.ui.screens.mountain_map import MountainMap

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.records import WordMemory

SIZE, CLIP_SIZE, CLIP_FRAMES = (1280, 720), (640, 360), 40


def film_every_word(watch):
    """Each clip is of a door, and is then handed to another word."""
    game, state = watch.game, watch.game.state
    pixels = game.window.context.screen.read((0, 0, *SIZE))
    jpeg = encoded(ImageOps.flip(Image.frombytes("RGB", SIZE, pixels)).resize(CLIP_SIZE))
    watch.run("learn Open Close Door\nteleport 6 3")
    for word in game.pen.content.words:
        clips = []
        for verb in ("Open", "Close") * 2:
            watch.run(f"draw {verb}\ndraw Door")
            clips.append(state.recording.clip)
            for index in range(CLIP_FRAMES):
                game.run.store.add_frame(
                    clips[-1], index / 20, bytes(bytearray(jpeg)), CLIP_SIZE, 20
                )
            watch.run("wait 4s")
            memory = WordMemory(True, True, clips[0], tuple(clips[:0:-1]))
            state.knowledge = {**state.knowledge, word: memory}
    watch.run("save")


def report(watch, name, press):
    game, longest, frames = watch.game, 0.0, 0
    while frames < 110 or not (game.picture.view.is_complete and is_painted(game)):
        start = time.thread_time()
        if not frames:
            press()
        watch.frame()
        longest, frames = max(longest, time.thread_time() - start), frames + 1
    python = statistics.mean(watch.frame()[0] for _ in range(30))
    print(f"{name:28}{1000 * longest:10.0f}{python:10.1f}")


def is_painted(game):
    painters = game.album._artwork, game.album._easel
    return all(load.done() for painter in painters for load in painter._loads.values())


def measure(watch):
    game = watch.game
    game.start_room(game.rooms[-2])
    for level in game.rooms:
        game.run.journal = game.journal.having_read(level.name, "wall")
    for _ in range(70):  # As behind the title, where the shaders are compiled.
        watch.frame()
    film_every_word(watch)
    print(f"{len(game.state.shelf.lengths)} clips, {len(game.rooms)} rooms")
    print(f"{'':28}{'longest':>10}{'Python':>10}")
    report(watch, "the room, to compare", lambda: None)
    report(watch, "entering the palace", lambda: game.pilot.press("palace"))
    report(watch, "deciphering", lambda: game.pilot.press("board"))
    game.close()
    report(watch, "inscriptions", lambda: game.pilot.press("carry"))
    game.close()
    report(watch, "leaving the palace", lambda: game.pilot.press("palace"))
    report(watch, "the map", lambda: game.open(MountainMap(game)))


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        content = load_content(write_mountain(folder / "content", 5, 5, 3))
        settings_file(folder / "settings.json", print).write(Settings(quality="low"))
        plan = Plan(content, saves=folder / "saves")
        with launch(plan, None, folder / "settings.json", SIZE) as game:
            measure(Stopwatch(game))


if __name__ == "__main__":
    main()
