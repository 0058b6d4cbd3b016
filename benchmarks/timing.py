"""How every benchmark here takes and prints a time."""

import functools
import time
from collections.abc import Callable

_ROUNDS = 7

Measure = Callable[[], float]
"""Does some work, and returns the seconds of the part that counts."""


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def least(*measures: Measure, rounds: int = _ROUNDS) -> list[float]:
    """Take the measures in turn, several times over, and return the least of each.

    Taking turns exposes every one to the same noise, so their ratios hold on a busy machine.
    """
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(seconds) for seconds in zip(*taken, strict=True)]


def best_seconds(*jobs: Callable[[], object], rounds: int = _ROUNDS) -> list[float]:
    """Return the least CPU time of each job."""
    return least(*(functools.partial(cpu_seconds, job) for job in jobs), rounds=rounds)


def report(measure: str, figure: str, note: str = "") -> None:
    print(f"{measure:<66}{figure:>16}  {note}".rstrip(), flush=True)


def against(ratio: float, target: float, what: str, *, at_most: bool = False) -> str:
    is_met = ratio <= target if at_most else ratio >= target
    return f"{ratio:.2f}x {what} (target {target:g}x: {'met' if is_met else 'MISSED'})"
