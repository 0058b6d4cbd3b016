"""How long the solver takes on the campaign, among bystanders, and in a large room.

With `--against COMMIT`, the campaign is that commit's, and its solver is timed in the same run.
"""

import argparse
import functools
import io
import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from timing import best_seconds, report

from rephrased_sim.solver.solving import solve, starting_state

ROUNDS = 3
PROJECT = Path(__file__).parent.parent
LEVELS = PROJECT / "tests/solver/levels"

# Each round is a new process, so that no cache is warm. It uses only what the manual shows.
SEARCH_THE_CAMPAIGN = """
import json, pathlib, sys, time
from rephrased_sim.solver.solving import examine

times = {}
for file in sorted(pathlib.Path(sys.argv[1]).glob("*/*.toml")):
    start = time.process_time()
    findings = examine(str(file), softlocks=SOFTLOCKS)
    times[file.stem] = time.process_time() - start
    assert findings.solution and not findings.gave_up, file.stem
print(json.dumps(times))
"""


def campaign_seconds(tree: Path, rooms: Path, *, softlocks: bool) -> dict[str, float]:
    program = SEARCH_THE_CAMPAIGN.replace("SOFTLOCKS", str(softlocks))
    printed = subprocess.check_output([sys.executable, "-c", program, rooms], cwd=tree)
    return json.loads(printed)


def time_the_campaign(trees: dict[str, Path], job: str, *, softlocks: bool) -> None:
    rooms = [*trees.values()][-1] / "rephrased_sim/content/data/levels/campaign"
    rounds = [
        {name: campaign_seconds(tree, rooms, softlocks=softlocks) for name, tree in trees.items()}
        for _ in range(ROUNDS)
    ]
    for name in trees:
        best = {room: min(times[name][room] for times in rounds) for room in rounds[0][name]}
        slowest = max(best, key=best.get)
        note = f"the slowest is {slowest}, {best[slowest]:.2f} s"
        report(f"{job} {len(best)} rooms, {name}", f"{sum(best.values()):.2f} s", note)


def time_bystanders(folder: Path) -> None:
    crowded, empty = LEVELS / "bystanders.toml", folder / "empty.toml"
    lines = crowded.read_text(encoding="utf-8").splitlines()
    empty.write_text("\n".join(line for line in lines if 'id = "p' not in line), encoding="utf-8")
    jobs = [functools.partial(solve, starting_state(level, None, ())) for level in (crowded, empty)]
    among, alone = best_seconds(*jobs, rounds=10 * ROUNDS)
    report("Solving among 20 bystanders", f"{among * 1000:.1f} ms", f"{among / alone:.1f}x none")


def time_a_large_room() -> None:
    state = starting_state(LEVELS / "summit.toml", None, ())
    (seconds,) = best_seconds(functools.partial(solve, state), rounds=ROUNDS)
    report("Solving a room of 8 receivers, with 16 words known", f"{seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT")
    commit = parser.parse_args().against
    with tempfile.TemporaryDirectory() as folder:
        trees = {"this tree": PROJECT}
        if commit:
            archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(folder, filter="data")
            trees[commit] = Path(folder)
        time_the_campaign(trees, "Solving", softlocks=False)
        time_the_campaign(trees, "Searching whole", softlocks=True)
        time_bystanders(Path(folder))
    time_a_large_room()


if __name__ == "__main__":
    main()
