"""How long the solver takes to solve each shipped level, and to search it whole."""

import functools
from pathlib import Path

from timing import best_seconds, report

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.solver.solving import solve, starting_state

ROUNDS = 2
SOLVE_SECONDS = 1
WHOLE_SECONDS = 10
LARGE_ROOM = Path(__file__).parent.parent / "tests/solver/levels/summit.toml"


def measure(level: str | Path) -> tuple[float, float, int]:
    state = starting_state(level, None, ())
    states = []

    def search_whole() -> None:
        findings = solve(state, softlocks=True)
        if findings.gave_up:
            raise SystemExit(f"{level}: gave up {findings.gave_up}")
        states.append(findings.states)

    solving, whole = best_seconds(functools.partial(solve, state), search_whole, rounds=ROUNDS)
    return solving, whole, states[0]


def verdict(seconds: float, target: int) -> str:
    return f"(target {target} s: {'met' if seconds <= target else 'MISSED'})"


def main() -> None:
    times = {name: measure(name) for name in sorted(load_content(()).level_files)}
    for index, (job, target) in enumerate(
        (("Solving", SOLVE_SECONDS), ("Searching", WHOLE_SECONDS))
    ):
        seconds, name = max((it[index], name) for name, it in times.items())
        note = f"{name} {verdict(seconds, target)}"
        report(f"{job}, the slowest of {len(times)} shipped levels", f"{seconds:.2f} s", note)
    solving, whole, states = measure(LARGE_ROOM)
    report("Solving a room of 8 receivers, with all 16 words known", f"{solving:.2f} s")
    report("Searching it whole", f"{whole:.2f} s", f"{states:,} states")


if __name__ == "__main__":
    main()
