"""Finds the names that would keep a team's files from being checked out on another system."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from rephrased_sim.basics.file_names import windows_objection
from rephrased_sim.basics.finding import find_files
from rephrased_sim.basics.problems import Problem, Severity, fold
from rephrased_sim.check.faults import repeats


def check_file_names(paths: Iterable[Path]) -> Iterator[Problem]:
    """Of a folder, all that is in it counts, since steps and art are files too."""
    named: dict[Path, None] = {}
    for given in paths:
        if os.path.isdir(given):  # noqa: PTH112 (Path's raises for some odd paths)
            for file in find_files(given, None, skip_unreadable=True):
                inside = file.relative_to(given)
                named |= dict.fromkeys(given / path for path in (inside, *inside.parents[:-1]))
        elif os.path.isfile(given):  # noqa: PTH113
            named[given] = None
    for path in named:
        if objection := windows_objection(path.name):
            yield _warning(path, f"{objection}; rename it")
    for first, second in repeats(named, lambda path: (str(path.parent), fold(path.name))):
        yield _warning(second, f"Windows and macOS take this and {first.name} for one; rename one")


def _warning(path: Path, message: str) -> Problem:
    return Problem(message, str(path), severity=Severity.WARNING)
