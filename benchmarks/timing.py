"""How every benchmark here takes and prints a time."""

import time
from collections.abc import Callable

_ROUNDS = 7


def best_seconds(*jobs: Callable[[], object], rounds: int = _ROUNDS) -> list[float]:
    """Run the jobs in turn, several times over, and return the least CPU time of each.

    Taking turns exposes every job to the same noise, so their ratios hold on a busy machine.
    """
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[index] = min(best[index], time.process_time() - start)
    return best


def report(measure: str, figure: str, note: str = "") -> None:
    print(f"{measure:<66}{figure:>16}  {note}".rstrip(), flush=True)


def against(ratio: float, target: float, what: str, *, at_most: bool = False) -> str:
    is_met = ratio <= target if at_most else ratio >= target
    return f"{ratio:.2f}x {what} (target {target:g}x: {'met' if is_met else 'MISSED'})"
