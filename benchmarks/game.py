"""Times whole frames of the game at 1280x720 and the lowest quality, on the largest shipped level.

    python benchmarks/game.py [LEVEL]

"Python" is the game thread's processor time, less what it spends inside the OpenGL driver.
"All cores" is the processor time of the whole process, which is what software OpenGL costs.
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import attrs
import moderngl
import pygame
from rephrased_render.app.launch import launch
from rephrased_render.app.run import Plan
from rephrased_render.preferences.settings import Settings, settings_file

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.session import Session

# A software driver does its work inside these calls. A real one only queues them.
DRIVER_CALLS = {
    moderngl.VertexArray: ("render",),
    moderngl.Framebuffer: ("use", "clear", "read_into"),
    moderngl.Buffer: ("write", "read", "orphan"),
    moderngl.Texture: ("write", "build_mipmaps"),
    moderngl.Context: ("copy_framebuffer", "finish"),
}
FRAMES = 170


class Stopwatch:
    def __init__(self, game):
        self.game, self.in_driver = game, 0.0
        for kind, names in DRIVER_CALLS.items():
            for name in names:
                setattr(kind, name, self.counted(getattr(kind, name)))

    def counted(self, call):
        def timed(*arguments, **options):
            start = time.thread_time()
            result = call(*arguments, **options)
            self.in_driver += time.thread_time() - start
            return result

        return timed

    def frame(self):
        clocks = (lambda: time.thread_time() - self.in_driver, time.process_time, time.perf_counter)
        before = [clock() for clock in clocks]
        self.game.update(1 / 60)
        self.game.draw()
        self.game.window.context.finish()
        return [1000 * (clock() - start) for clock, start in zip(clocks, before, strict=True)]

    def report(self, name, frames=FRAMES):
        python, cores, wall = zip(*(self.frame() for _ in range(frames)), strict=True)
        figures = (statistics.mean(python), max(python), statistics.mean(cores))
        print(
            f"{name:24}",
            *(f"{figure:10.2f}" for figure in (*figures, 1000 / statistics.mean(wall))),
        )

    def run(self, text):
        session = Session(self.game.run.playthrough)
        for line in parse_scenario(text).lines:
            session.run(line, [])

    def press(self, action, settle=30):
        self.game.pilot.press(action)
        for _ in range(settle):
            self.frame()


def measure(watch):
    game, player = watch.game, watch.game.state.scene.player
    x, y = player.x / 1000, player.y / 1000
    watch.run(f"""
        learn {" ".join(game.pen.content.words)}
        place rune timed_verb Open {x} {y} interaction=0.1
        place rune timed_noun Light {x} {y + 1}
        place object timed_lamp Light {x + 1} {y + 1}
    """)
    watch.press("interact", settle=90)
    print(
        f"{'ms a frame':24}",
        *(f"{title:>10}" for title in ("Python", "worst", "all cores", "frames/s")),
    )
    watch.report("standing")

    watch.run(f"teleport {x} {y + 0.3}")
    watch.report("a noun in reach", 60)
    before = game.state.copy()
    film, game.picture._frame_due = game.picture._frame_due, lambda _: None
    watch.press("interact", settle=0)
    watch.report("a sentence, unfilmed", 118)
    game.run.playthrough.restore(before)
    game.picture._frame_due = film
    watch.press("interact", settle=0)
    watch.report("a sentence, filmed", 118)
    assert game.state.recording.keep
    watch.report("while its clip is saved", 60)
    assert game.run.store.read_clip(1).frames

    pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_D, mod=0))
    watch.report("walking", 90)
    pygame.event.post(pygame.Event(pygame.KEYUP, scancode=pygame.KSCAN_D, mod=0))
    watch.press("hint", settle=0)
    watch.report("finding a hint", 30)
    game.hints.forget()
    watch.press("board")
    watch.report("the board", 60)
    watch.run("palace focus Open")
    watch.press("stroke", settle=60)
    watch.report("a plaque playing", 60)
    watch.press("pause")
    watch.report("a menu", 60)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?")
    content, name = load_content(()), parser.parse_args().level
    largest = max(
        content.all_levels(), key=lambda level: len(level.map or "") + 10 * len(level.things)
    )
    level = attrs.evolve(content.level(name) if name else largest, board=True)
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "settings.json")
        settings_file(settings, print).write(Settings(quality="low"))
        with launch(Plan(content, level, Path(folder)), None, settings, (1280, 720)) as game:
            print(level.name, "on", game.window.context.info["GL_RENDERER"])
            measure(Stopwatch(game))


if __name__ == "__main__":
    main()
