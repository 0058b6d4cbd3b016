"""How fast the fuzzer plays, and how much a second job adds."""

import re
import subprocess
import sys
import time

from timing import against, report

RUNS = 200
ROUNDS = 3


def fuzz(jobs: int) -> tuple[float, str]:
    """Return the wall-clock seconds of the whole command, start-up included, and its output."""
    command = [sys.executable, "-m", "rephrased_sim", "fuzz", f"--runs={RUNS}", f"--jobs={jobs}"]
    start = time.perf_counter()
    output = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    return time.perf_counter() - start, output


def main() -> None:
    rounds = [(fuzz(1), fuzz(2)) for _ in range(ROUNDS)]
    (one, output), (two, other_output) = map(min, zip(*rounds, strict=True))
    counts = re.search(r"([\d,]+) ticks \(([\d,]+) busy\)", output)
    if counts is None or output != other_output:
        sys.exit(f"one job and two disagree:\n{output}\n{other_output}")
    ticks, busy = (int(count.replace(",", "")) for count in counts.groups())
    report("Fuzzing, one job", f"{ticks / one:,.0f} ticks/s", f"{busy / ticks:.0%} of them busy")
    report("Fuzzing, two jobs", f"{ticks / two:,.0f} ticks/s", against(one / two, 1.7, "one job"))


if __name__ == "__main__":
    main()
