"""Ticks, scenarios, snapshots and start-up, each beside the peers in the same run."""

import compileall
import math
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import peers
from timing import against, best_seconds, report
from worlds import field_of_doors

from rephrased_sim import Input, Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play

SCENARIOS = Path(__file__).parent.parent / "scenarios"
SNAPSHOTS = 20_000


def circling() -> Callable[[], None]:
    """Walk a loop round the first court, past its runes, its pool and its walls."""
    simulation = Simulation("second_playable")
    turn = [Input(move=(math.cos(it / 45), math.sin(it / 45))) for it in range(283)]
    inputs = [turn[it % len(turn)] for it in range(peers.STEPS)]

    def job() -> None:
        for input in inputs:
            simulation.step(input)

    return job


def playing(paths: list[Path]) -> tuple[Callable[[], int], int]:
    def job() -> int:
        outcomes = [play(read_scenario(path), load_content()) for path in paths]
        assert all(outcome.text_trace() and not outcome.error for outcome in outcomes)
        return sum(outcome.state.tick for outcome in outcomes)

    return job, job()


def rewinding(objects: int) -> Callable[[], None]:
    simulation = field_of_doors(objects)
    simulation.run("draw Open\ndraw Door\nwait 1s")

    def job() -> None:
        for _ in range(SNAPSHOTS):
            simulation.restore(simulation.snapshot())

    return job


def process_seconds(*commands: list[str]) -> list[float]:
    best = [math.inf] * len(commands)
    for _ in range(9):
        for index, command in enumerate(commands):
            start = time.perf_counter()
            subprocess.run([sys.executable, *command], check=True, capture_output=True)
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def main() -> None:
    names = ["Griddly, vector observer", "Griddly, no observer", "Minigrid", "Minigrid, unobserved"]
    jobs = [
        peers.griddly_steps(),
        peers.griddly_steps_unobserved(),
        peers.minigrid_steps(observed=True),
        peers.minigrid_steps(observed=False),
    ]
    scenarios, ticks = playing(
        sorted((SCENARIOS / "campaign").glob("*.scenario"))
        or [SCENARIOS / "second_playable.scenario"]
    )
    *theirs, stepping, scripted = best_seconds(*jobs, circling(), scenarios)
    griddly = peers.STEPS / theirs[0]
    for name, seconds in zip(names, theirs, strict=True):
        report(f"{name}: steps a second", f"{peers.STEPS / seconds:,.0f}")
    for name, rate in (
        ("Simulation.step, stick held and turning", peers.STEPS / stepping),
        ("Scenarios, with parsing, paths and trace", ticks / scripted),
    ):
        report(f"{name}: ticks a second", f"{rate:,.0f}", against(rate / griddly, 2, "Griddly"))

    sizes = (30, 100_000)
    clones, *ours = best_seconds(peers.griddly_clones(), *map(rewinding, sizes))
    clones /= peers.CLONES
    report("Griddly: two clones", f"{clones * 1e6:.0f} us")
    for size, seconds in zip(sizes, (it / SNAPSHOTS for it in ours), strict=True):
        note = against(clones / seconds, 100, "faster")
        report(f"Snapshot and restore among {size:,} objects", f"{seconds * 1e6:.2f} us", note)

    # An installed package has its bytecode, as the peers do; a checkout may have none.
    compileall.compile_dir(SCENARIOS.parent / "rephrased_sim", quiet=1)
    small = str(SCENARIOS / "examples" / "sentence.scenario")
    minigrid, run = process_seconds(
        ["-c", peers.MINIGRID_START], ["-m", "rephrased_sim", "run", small]
    )
    report("Minigrid: process start to first step", f"{minigrid * 1e3:.0f} ms")
    note = against(minigrid / run, 1.5, "faster")
    report("Process start to the end of a small scenario", f"{run * 1e3:.0f} ms", note)


if __name__ == "__main__":
    main()
