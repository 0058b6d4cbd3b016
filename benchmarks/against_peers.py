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
from rephrased_sim.content.loading.folders import forget_shipped_content, load_content
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play

SCENARIOS = Path(__file__).parent.parent / "scenarios"
ROOMS = Path(__file__).parent / "rooms"
SNAPSHOTS = 20_000
RIDES = 10


def stepping(simulation: Simulation, inputs: list[Input]) -> Callable[[], None]:
    start = simulation.snapshot()

    def job() -> None:
        simulation.restore(start)
        for input in inputs:
            simulation.step(input)

    return job


def among_solids() -> Callable[[], None]:
    """Walk a loop that passes a lamp, a mirror and two runes, and brushes a door."""
    simulation = Simulation("first_reflection")
    simulation.run("walk 10.6 4.2")
    turn = [Input(move=(-math.sin(tick / 40), math.cos(tick / 40))) for tick in range(251)]
    return stepping(simulation, [turn[tick % len(turn)] for tick in range(peers.STEPS)])


def riding() -> Callable[[], float]:
    """Return a job that times a tick in which both the ferry and the stone move."""
    simulation = Simulation(ROOMS / "ferry_and_beam.toml")
    simulation.run("walk 4.6 3.5")

    def job() -> float:
        ticks, seconds = 0, 0.0
        for _ in range(RIDES):
            simulation.run("draw Move\ndraw Stone\nwait 47t\ndraw Move\ndraw Platform\nwait 2t")
            assert simulation.get("ferry.busy")
            assert simulation.get("rock.busy")
            start, first = time.perf_counter(), simulation.get("tick")
            for _ in range(110):
                simulation.step()
            seconds += time.perf_counter() - start
            ticks += simulation.get("tick") - first
            simulation.run("settle")
        return seconds / ticks

    return job


def playing(paths: list[Path]) -> tuple[Callable[[], int], int]:
    """Each round loads the content afresh, as a new process would, so that no cache outlives it."""

    def job() -> int:
        forget_shipped_content()
        content = load_content()
        outcomes = [play(read_scenario(path), content) for path in paths]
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
    campaign, campaign_ticks = playing(sorted((SCENARIOS / "campaign").glob("*.scenario")))
    doors, door_ticks = playing([ROOMS / "doors_and_lamps.scenario"])
    *theirs, walking, campaign_seconds, door_seconds = best_seconds(
        *jobs, among_solids(), campaign, doors
    )
    griddly = peers.STEPS / theirs[0]
    for name, seconds in zip(names, theirs, strict=True):
        report(f"{name}: steps a second", f"{peers.STEPS / seconds:,.0f}")
    ride = riding()
    first_rides, later_rides = ride(), min(ride() for _ in range(5))
    for name, rate, target in (
        ("step, walking among solids and runes", peers.STEPS / walking, 5),
        (f"step, riding through a beam: the first {RIDES} rides", 1 / first_rides, 1),
        ("step, riding through a beam: later rides", 1 / later_rides, 1),
        ("The campaign's scenarios", campaign_ticks / campaign_seconds, 2),
        ("A scenario among 18 doors and lamps", door_ticks / door_seconds, 2),
    ):
        report(
            f"{name}: ticks a second", f"{rate:,.0f}", against(rate / griddly, target, "Griddly")
        )

    sizes = (30, 100_000)
    clones, *ours = best_seconds(peers.griddly_clones(), *map(rewinding, sizes))
    clones /= peers.CLONES
    report("Griddly: two clones", f"{clones * 1e6:.0f} us")
    for size, seconds in zip(sizes, (total / SNAPSHOTS for total in ours), strict=True):
        note = against(clones / seconds, 100, "faster")
        report(f"Snapshot and restore among {size:,} objects", f"{seconds * 1e6:.2f} us", note)

    # An installed package has its bytecode, as the peers do; a checkout may have none.
    compileall.compile_dir(SCENARIOS.parent / "rephrased_sim", quiet=1)
    small = str(SCENARIOS / "examples" / "sentence.scenario")
    minigrid, run = process_seconds(
        ["-c", peers.MINIGRID_START], ["-m", "rephrased_sim", "run", small]
    )
    report("Minigrid: process start to first step", f"{minigrid * 1e3:.0f} ms")
    note = against(minigrid / run, 1, "faster")
    report("Process start to the end of a small scenario", f"{run * 1e3:.0f} ms", note)


if __name__ == "__main__":
    main()
