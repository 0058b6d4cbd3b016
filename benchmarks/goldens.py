"""What goldens cost as they grow tenfold, and what a second process gains."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import against, report

SCENARIO = Path(__file__).parent.parent / "scenarios" / "examples" / "sentence.scenario"
FEW, MANY = 200, 2_000
ROUNDS = 2
QUICK_DOORS = """
[devices.door]
performances = [{ to = ["Closed"], duration = 0.5, animate = true }]
"""

PYTEST = ("pytest", "-q", "-p", "no:cacheprovider")
COMMANDS = {
    "pytest --snapshot-update, all new": (*PYTEST, "--snapshot-update"),
    "pytest": PYTEST,
    "rephrased review": ("rephrased_sim", "review", "--jobs", "1"),
    "rephrased coverage": ("rephrased_sim", "coverage", "--jobs", "1"),
}


def make_project(folder: Path, scenarios: int) -> Path:
    """All go in one folder, which is the worst case for anything that scans one."""
    (folder / "scenarios").mkdir(parents=True)
    for number in range(scenarios):
        (folder / "scenarios" / f"{number}.scenario").write_bytes(SCENARIO.read_bytes())
    return folder


def seconds(project: Path, *command: str) -> tuple[float, float]:
    """Return the CPU time and the wall time. Windows counts no CPU time for a child process."""
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], cwd=project, check=True, capture_output=True)
    after, wall = os.times(), time.perf_counter() - start
    return sum(after[2:4]) - sum(before[2:4]) or wall, wall


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        projects = [
            [make_project(Path(folder, f"{size}-{copy}"), size) for copy in range(ROUNDS)]
            for size in (1, FEW, MANY)
        ]
        for name, command in COMMANDS.items():
            one, few, many = (
                min(seconds(project, *command)[0] for project in same) for same in projects
            )
            note = against(many / few, 12, "a tenth", at_most=True)
            each = (
                f"{(many - one) / MANY * 1e3:.1f} ms each, {(few - one) / FEW * 1e3:.1f} at {FEW}"
            )
            report(f"{name}: {MANY:,} goldens", f"{many:.2f} s", f"{note}; {each}")
        for project in (project for same in projects for project in same):
            (project / "quick").mkdir()
            (project / "quick" / "doors.toml").write_text(QUICK_DOORS, encoding="utf-8")
        accept = (*COMMANDS["rephrased review"], "--content", "quick", "--accept-all")
        few, many = (min(seconds(one, *accept)[0] for one in same) for same in projects[1:])
        note = against(many / few, 12, "a tenth", at_most=True)
        report(f"rephrased review --accept-all: {MANY:,} changed", f"{many:.2f} s", note)
        run = ("rephrased_sim", "run", "scenarios", "--quiet", "--jobs")
        alone, paired = (
            min(seconds(project, *run, jobs)[1] for project in projects[-1]) for jobs in "12"
        )
        note = f"{alone / paired:.2f}x as fast as one job"
        report(f"rephrased run --jobs 2: {MANY:,} scenarios, wall time", f"{paired:.2f} s", note)


if __name__ == "__main__":
    main()
