"""Measures drawing the world: Python's share of a frame, and the whole of it.

Sol walks about the largest shipped level while orbs fly and a stone moves. Use an idle machine.
"""

import argparse
import statistics
import time

import moderngl
from rephrased_render.offscreen import Studio
from rephrased_render.world.options import QUALITIES, Options

from rephrased_sim import Input, Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.speech.runes import token_of
from rephrased_sim.engine.speech.sentences import activate

WARM_UP_FRAMES = 45
WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def largest_level():
    content = load_content(())
    return max(content.level_files, key=lambda name: len(content.level(name).map or ""))


def frames(level, studio, count):
    """Yield once for each frame to draw, two ticks apart."""
    simulation = Simulation(level)
    state = simulation.session.state
    x, y = (millimetres / 1000 for millimetres in state.scene.player.position[:2])
    simulation.run(
        f"place object moving_stone Stone {x + 2} {y + 2}\n"
        f"place rune busy_verb Rise {x} {y + 1} interaction=0\n"
        f"place rune busy_noun Stone {x + 1} {y} interaction=0"
    )
    for frame in range(count):
        if frame % 90 == 0:
            for rune in ("busy_verb", "busy_noun"):
                activate(state, token_of(state.scene.stage.runes[rune]))
        for _ in range(2):
            events = simulation.step(Input(move=WAYS[frame // 12 % 4]))
            studio.view.observe(state, events)
        yield


def measure(level, options, size, count):
    """Return the wall, process and main thread milliseconds of each frame, and of the first."""
    clocks, rows = (time.perf_counter, time.process_time, time.thread_time), []
    with Studio(size, options) as studio:
        target = studio.context.simple_framebuffer(size)
        for _ in frames(level, studio, WARM_UP_FRAMES + count):
            starts = [clock() for clock in clocks]
            studio.view.draw(target, 0.5)
            studio.context.finish()
            rows.append([1000 * (clock() - at) for clock, at in zip(clocks, starts, strict=True)])
    return list(zip(*rows[WARM_UP_FRAMES:], strict=True)), rows[0]


def summary(times):
    return (
        f"{statistics.median(times):6.1f} median, {sorted(times)[len(times) * 95 // 100]:6.1f} p95"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", default=largest_level())
    parser.add_argument("--frames", type=int, default=180)
    parser.add_argument("--quality", choices=QUALITIES, nargs="*", default=QUALITIES)
    arguments = parser.parse_args()
    size = (1280, 720)
    print(f"{arguments.level} at 1280x720, in milliseconds a frame")
    for quality in arguments.quality:
        (wall, process, _), first = measure(
            arguments.level, Options(quality), size, arguments.frames
        )
        print(f"{quality:7} wall {summary(wall)} | CPU {summary(process)} | first {first[1]:.0f}")

    # A software renderer shades vertices inside each draw call, which is not Python's time.
    moderngl.VertexArray.render = moderngl.Framebuffer.clear = lambda *_, **__: None
    moderngl.Context.copy_framebuffer = lambda *_: None
    (_, _, python), _ = measure(arguments.level, Options("low"), size, arguments.frames)
    print(f"Python, with the calls that touch pixels left out: {summary(python)}")


if __name__ == "__main__":
    main()
