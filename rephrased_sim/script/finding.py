"""Which files are scenarios."""

from collections.abc import Iterable
from pathlib import Path

from rephrased_sim.basics.files import whole_path
from rephrased_sim.basics.finding import find_files
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.script.parser import SUFFIX

SCENARIOS_FOLDER = "scenarios"


def is_scenario(path: Path) -> bool:
    """A hidden file is an editor's lock or a file manager's notes, whatever its name ends in."""
    return fold(path.suffix) == SUFFIX and not path.name.startswith(".")


def find_scenarios(folder: Path, *, skip_unreadable: bool = False) -> list[Path]:
    try:
        return find_files(folder, SUFFIX, SCENARIOS_FOLDER, skip_unreadable=skip_unreadable)
    except OSError as error:
        raise BadInput(Problem(f"cannot be read: {error.strerror}", error.filename)) from None


def without_repeats(paths: Iterable[Path], seen: set[Path]) -> list[Path]:
    """Leave out the files that were seen before, by any path, and note the others as seen."""
    new = []
    for path in paths:
        if (whole := whole_path(path)) not in seen:
            seen.add(whole)
            new.append(path)
    return new
