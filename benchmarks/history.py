"""What the REPL's history costs: memory for an hour of play, and time to move through it."""

import contextlib
import os
import random
import time
import tracemalloc
from collections.abc import Iterable, Iterator

from timing import report
from worlds import door_places

from rephrased_sim.repl.commands import TABLE
from rephrased_sim.repl.shell import execute
from rephrased_sim.repl.workbench import Workbench

HOUR = 60 * 60 * 60
MOST_MEGABYTES = 100


def sentences() -> Iterator[str]:
    while True:
        for verb in ("Open", "Close"):
            yield from (f"draw {verb}", "draw Door", "move 1 0 5t", "move -1 0 5t", "settle")


def twitches() -> Iterator[str]:
    """The worst case: the stick is somewhere new in every tick."""
    chance = random.Random(1)
    while True:
        yield f"move {chance.uniform(-1, 1):.3f} {chance.uniform(-1, 1):.3f} 1t"


def run(bench: Workbench, lines: Iterable[str]) -> None:
    with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):  # noqa: PTH123
        for line in lines:
            if bench.state.tick >= HOUR:
                return
            if execute(bench, line):
                raise SystemExit(f"{line} failed")


def measure(title: str, doors: int, lines: Iterable[str]) -> None:
    bench = Workbench(TABLE)
    places = enumerate(door_places(doors))
    run(bench, (f"place object d{n} Door {x:.3f} {y:.3f}" for n, (x, y) in places))
    # Every door differs from the level, which is what makes a snapshot dear.
    run(bench, (f"set d{n}.status Open" for n in range(doors)))
    run(bench, ("learn Open Close Door", "draw Open", "draw Door", "settle"))
    tracemalloc.start()
    run(bench, lines)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    verdict = "met" if megabytes < MOST_MEGABYTES else "MISSED"
    report(f"An hour of {title}", f"{megabytes:.1f} MB", f"(target {MOST_MEGABYTES} MB: {verdict})")

    slowest, chance = 0.0, random.Random(2)
    for _ in range(20):
        start = time.process_time()
        bench.history.rewind(chance.randrange(1, HOUR))
        slowest = max(slowest, time.process_time() - start)
        bench.history.redo()
    report("  the slowest of 20 rewinds into it", f"{slowest * 1000:.1f} ms")


def main() -> None:
    measure("sentences on 16 doors", 16, sentences())
    measure("sentences on 16 of 10,000 doors, all changed", 10_000, sentences())
    measure("a new stick position in every tick", 16, twitches())


if __name__ == "__main__":
    main()
