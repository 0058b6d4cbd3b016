"""What saving and recording cost the thread that ticks, and how long the disk's own work takes."""

import functools
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from timing import best_seconds, report
from worlds import field_of_doors

from rephrased_sim import Simulation
from rephrased_sim.storage.save_format import save_from_text, save_to_text
from rephrased_sim.storage.store import open_store

SENTENCES = 40
FRAME = random.Random(1).randbytes(20_000)
FRAME_SIZE, RATE = (480, 270), 30


def seconds(job: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    job()
    return clock() - start


def tick_costs(simulation: Simulation) -> list[float]:
    """Record, keep and save a clip for each sentence; return this thread's CPU time a tick."""
    store, costs = simulation.session.playthrough.store, []

    def tick() -> None:
        simulation.step()
        state = simulation.session.state
        if not state.recording:
            simulation.run("save")
        elif state.tick % 2:
            moment = (state.tick - state.recording.start) / 60
            store.add_frame(state.recording.clip, moment, FRAME, FRAME_SIZE, RATE)

    simulation.run("place object gate Door 3 0\nlearn Open Close Door")
    for verb in ("Open", "Close") * (SENTENCES // 2):
        simulation.run(f"draw {verb}\ndraw Door")
        while simulation.session.state.recording:
            costs.append(seconds(tick, time.thread_time))
    return costs


def measure_playing(folder: Path) -> None:
    for name, saves in (("no folder", None), ("a folder", folder)):
        with Simulation(saves=saves) as simulation:
            costs = tick_costs(simulation)
        worst = f"worst {max(costs) * 1e3:.2f} ms"
        report(f"A recording tick, with {name}", f"{statistics.mean(costs) * 1e6:.1f} us", worst)


def measure_disk(folder: Path) -> None:
    """These are on the wall clock, as they are mostly spent waiting for the disk."""
    store, state = open_store(folder), Simulation().session.state
    starts = [seconds(lambda: (store.read(state), store.close())) for _ in range(7)]
    clips = len(list(folder.glob("clip-*")))
    report(f"Lock, load and sweep a folder of {clips} clips", f"{min(starts) * 1e3:.1f} ms")
    reads = [seconds(lambda: store.read_clip(1)) for _ in range(7)]
    size = (folder / "clip-000001.zip").stat().st_size
    report(f"Read a clip of {size / 1e6:.1f} MB", f"{min(reads) * 1e3:.1f} ms")
    with Simulation(saves=folder) as simulation:
        lines = (f"teleport {x} 0\nsave\nrestart" for x in range(21))
        writes = [seconds(functools.partial(simulation.run, text)) for text in lines]
    report("Save, flush and restart", f"{statistics.median(writes) * 1e3:.1f} ms")


def measure_format() -> None:
    for doors in (100, 10_000):
        simulation = field_of_doors(doors)
        ids = simulation.session.scene.stage.receivers
        simulation.run("".join(f"set {id}.status Open\n" for id in ids) + "save")
        save = simulation.session.state.save
        text = save_to_text(save)
        jobs = functools.partial(save_to_text, save), functools.partial(save_from_text, text)
        to_text, from_text = best_seconds(*jobs, rounds=3)
        note = f"{from_text * 1e3:.1f} ms to read; {len(text) / 1e3:.0f} kB"
        report(f"A save of {doors:,} changed doors, to text", f"{to_text * 1e3:.1f} ms", note)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        measure_playing(Path(name))
        measure_disk(Path(name))
    measure_format()


if __name__ == "__main__":
    main()
