"""Ticks, scenarios, snapshots and start-up, each beside the peers in the same run."""

import compileall
import functools
import gc
import math
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import peers
from timing import Measure, against, best_seconds, cpu_seconds, least, report
from worlds import field_of_doors

from rephrased_sim import Input, Simulation
from rephrased_sim.content.loading.folders import forget_shipped_content, load_content
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play

SCENARIOS = Path(__file__).parent.parent / "scenarios"
ROOMS = Path(__file__).parent / "rooms"
SNAPSHOTS = 20_000
RIDE_TICKS = 110
# Sol walks a circle round the stone, through the reach of both runes and close by the other solids.
FURNITURE = """
    teleport 2.667 0
    place object rock Stone 0 0
    place object gate Door 3.15 0
    place object lamp Light -3.4 0 angle=90 status=On
    place object glass Mirror 0 3.3 angle=270
    place rune r_open Open 1 -3
    place rune r_door Door -2.5 2
"""


def walking(simulation: Simulation) -> Measure:
    """Time a tick with the stick held and turning."""
    turn = [Input(move=(-math.sin(tick / 40), math.cos(tick / 40))) for tick in range(251)]
    inputs, start = [turn[tick % len(turn)] for tick in range(peers.STEPS)], simulation.snapshot()

    def job() -> None:
        simulation.restore(start)
        for input in inputs:
            simulation.step(input)

    return lambda: cpu_seconds(job) / len(inputs)


def prepared(level: Path | str | None, text: str) -> Simulation:
    simulation = Simulation(level)
    simulation.run(text)
    return simulation


def riding(rides_before: int) -> Measure:
    """Time a tick in which the ferry and the stone both move, on a ride there and back."""

    def ride(simulation: Simulation) -> float:
        simulation.run("draw Move\ndraw Stone\nwait 47t\ndraw Move\ndraw Platform\nwait 2t")
        assert simulation.get("ferry.busy")
        assert simulation.get("rock.busy")
        seconds = cpu_seconds(lambda: [simulation.step() for _ in range(RIDE_TICKS)])
        simulation.run("settle")
        return seconds / RIDE_TICKS

    def measure() -> float:
        forget_shipped_content()
        simulation = prepared(ROOMS / "ferry_and_beam.toml", "walk 4.6 3.5")
        seconds = [ride(simulation) for _ in range(rides_before + 2)]
        return statistics.mean(seconds[-2:])

    return measure


def playing(paths: list[Path], *, is_first: bool) -> Measure:
    """Time a tick of scenarios that are parsed, played and traced.

    A first play is what `rephrased run` does once it has loaded the words and devices: no level has
    been read, and no cache is filled. Otherwise the same process has played them before.
    """

    def measure() -> float:
        if is_first:
            forget_shipped_content()
        content = load_content()
        gc.collect()  # What the measures before this one left is not its to clear up.
        start = time.process_time()
        outcomes = [play(read_scenario(path), content) for path in paths]
        assert all(outcome.text_trace() and not outcome.error for outcome in outcomes)
        return (time.process_time() - start) / sum(outcome.state.tick for outcome in outcomes)

    return measure


def rewinding(objects: int) -> Callable[[], None]:
    simulation = field_of_doors(objects)
    simulation.run("draw Open\ndraw Door\nwait 1s")

    def job() -> None:
        for _ in range(SNAPSHOTS):
            simulation.restore(simulation.snapshot())

    return job


def running(*arguments: str) -> Measure:
    """Time a whole Python process, by the clock."""

    def measure() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - start

    return measure


def report_ticks() -> None:
    theirs = {
        "Griddly, vector observer": peers.griddly_steps(),
        "Griddly, no observer": peers.griddly_steps_unobserved(),
        "Minigrid": peers.minigrid_steps(observed=True),
        "Minigrid, unobserved": peers.minigrid_steps(observed=False),
    }
    campaign = sorted((SCENARIOS / "campaign").glob("*.scenario"))
    doors = [ROOMS / "doors_and_lamps.scenario"]
    ours = [
        ("step, walking among solids and runes", 5, walking(prepared(None, FURNITURE))),
        ("step, walking into walls", 5, walking(prepared("first_reflection", "walk 10.6 4.2"))),
        ("step, riding through a beam: the first time", 1, riding(0)),
        ("step, riding through a beam: again", 1, riding(4)),
        ("The campaign's scenarios: the first time", 2, playing(campaign, is_first=True)),
        ("The campaign's scenarios: again", 2, playing(campaign, is_first=False)),
        ("A scenario among 18 doors and lamps: the first time", 2, playing(doors, is_first=True)),
        ("A scenario among 18 doors and lamps: again", 2, playing(doors, is_first=False)),
    ]
    measures = [functools.partial(cpu_seconds, job) for job in theirs.values()]
    seconds = least(*measures, *(measure for _, _, measure in ours))
    for name, total in zip(theirs, seconds, strict=False):
        report(f"{name}: steps a second", f"{peers.STEPS / total:,.0f}")
    for (name, target, _), tick in zip(ours, seconds[len(theirs) :], strict=True):
        note = against(seconds[0] / peers.STEPS / tick, target, "Griddly")
        report(name, f"{1 / tick:,.0f} ticks/s", note)


def report_snapshots() -> None:
    sizes = (30, 100_000)
    clones, *ours = best_seconds(peers.griddly_clones(), *map(rewinding, sizes))
    clones /= peers.CLONES
    report("Griddly: two clones", f"{clones * 1e6:.0f} us")
    for size, seconds in zip(sizes, (total / SNAPSHOTS for total in ours), strict=True):
        note = against(clones / seconds, 100, "faster")
        report(f"Snapshot and restore among {size:,} objects", f"{seconds * 1e6:.2f} us", note)


def report_start_up() -> None:
    # An installed package has its bytecode, as the peers do; a checkout may have none.
    compileall.compile_dir(SCENARIOS.parent / "rephrased_sim", quiet=1)
    small = str(SCENARIOS / "examples" / "sentence.scenario")
    theirs, ours = running("-c", peers.MINIGRID_START), running("-m", "rephrased_sim", "run", small)
    minigrid, run = least(theirs, ours, rounds=15)
    report("Minigrid: process start to first step", f"{minigrid * 1e3:.0f} ms")
    note = against(minigrid / run, 1, "faster")
    report("Process start to the end of a small scenario", f"{run * 1e3:.0f} ms", note)


if __name__ == "__main__":
    report_ticks()
    report_snapshots()
    report_start_up()
