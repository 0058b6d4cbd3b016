"""Times each command as a user calls it, on a project of the usual size and on ten times that.

A project can grow in three ways: more rooms, a larger room, or a longer play. Arguments keep only
the rows that hold one of them, as in `python benchmarks/commands.py solve prove`.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from studio import chatter, write, write_halls
from timing import against, report

REPL_TOUR = ["why gate0", "look", "map", "log", "rewind 2s", "undo", "hash", "history", "reload"]


def more_rooms(folder: Path, times: int) -> None:
    write_halls(folder, rooms=20 * times, bays=2)


def larger_room(folder: Path, times: int) -> None:
    write_halls(folder, rooms=1, bays=3 * times)
    write(folder / "solve.txt", ["level hall0", "solve play", *REPL_TOUR])


def longer_play(folder: Path, times: int) -> None:
    write_halls(folder, rooms=1, bays=3)
    lines = chatter(50 * times)
    write(folder / "scenarios" / "hall0.scenario", lines)
    write(folder / "tour.txt", [*lines, *REPL_TOUR, "export out.scenario overwrite"])
    write(folder / "failing.scenario", [*lines, *lines[1:6], "expect gate0.status == Closed"])


PYTHON = "from rephrased_sim import *; from pathlib import Path; s = Simulation(content='content')"
TESTING = [
    "rephrased run scenarios -j1",
    "rephrased check .",
    "pytest -q --snapshot-update",
    "pytest -q",
    "rephrased review --accept-all -j1",
    "rephrased coverage -j1",
]
SHAPES: dict[str, tuple[Callable[[Path, int], None], list[str]]] = {
    "20 rooms and nouns": (
        more_rooms,
        [
            "rephrased words",
            "rephrased levels",
            "rephrased matrix",
            "rephrased glyphs -o glyphs.png",
            "rephrased run scenarios/hall0.scenario",
            *TESTING,
            "rephrased coverage --mutate -j1",
            "rephrased prove chapter.halls -j1",
            "rephrased solve hall0",
            "rephrased fuzz hall0 --runs 1",
        ],
    ),
    "A room of 20 things": (
        larger_room,
        [
            *TESTING,
            "rephrased check content --camera",
            "rephrased coverage --mutate --level hall0 -j1",
            "rephrased solve hall0",
            "rephrased solve hall0 --softlocks",
            "rephrased prove hall0",
            "rephrased fuzz hall0 --runs 1",
            "rephrased render hall0 -o room.png --whole --quality low",
            "rephrased shrink scenarios/hall0.scenario",
            "rephrased repl < solve.txt",
        ],
    ),
    "A play of 350 lines": (
        longer_play,
        [
            *TESTING,
            "rephrased run scenarios --format jsonl",
            "rephrased run scenarios --saves saves",
            "rephrased run scenarios --html page.html",
            "rephrased diff scenarios/hall0.scenario failing.scenario",
            "rephrased shrink failing.scenario",
            "rephrased fuzz --replay scenarios/hall0.scenario",
            "rephrased repl < tour.txt",
            f'''python -c "{PYTHON}; s.run(Path('scenarios/hall0.scenario').read_text())"''',
        ],
    ),
}


def time_command(command: str, folder: Path, refusal: str = "") -> float:
    """Time the whole process, start-up included. Status 1 is a finding, such as a difference."""
    line, _, typed = command.partition(" < ")
    program, *arguments = shlex.split(line)
    before = os.times()
    result = subprocess.run(
        [Path(sys.executable).with_name(program), *arguments],
        cwd=folder,
        input=(folder / typed).read_bytes() if typed else b"",
        capture_output=True,
    )
    after = os.times()
    told = (result.stdout + result.stderr).decode()
    is_as_meant = refusal in told if refusal else result.returncode in (0, 1)
    if not is_as_meant or "Traceback" in told:
        sys.exit(f"{command} failed:\n{told[-2000:]}")
    return sum(after[2:4]) - sum(before[2:4])


def main(wanted: list[str]) -> None:
    for shape, (make, commands) in SHAPES.items():
        print(f"{shape}, and ten times that")
        with tempfile.TemporaryDirectory() as folder:
            usual, large = Path(folder, "usual"), Path(folder, "large")
            make(usual, 1)
            make(large, 10)
            for command in commands:
                if not wanted or any(word in f"{shape} {command}" for word in wanted):
                    few, many = time_command(command, usual), time_command(command, large)
                    note = against(many / few, 12, "the usual", at_most=True)
                    report(f"  {command[:62]}", f"{few:.2f} s, {many:.2f} s", note)


if __name__ == "__main__":
    main(sys.argv[1:])
