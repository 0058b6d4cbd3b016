"""Which files are scenarios."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from rephrased_sim.basics.files import NOT_THERE, short_path, whole_path
from rephrased_sim.basics.finding import find_files
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.basics.wording import listed, path_argument, shell_command
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, load_content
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


def refuse_mistaken_name(
    path: Path, content: Sequence[Path], level_command: str | None = None
) -> None:
    """Refuse a path that is not there, if its name shows what was meant: a level, or a scenario.

    `level_command` is the subcommand in hand, if it also takes a level's file.
    """
    if os.path.lexists(path) or path.parent != Path():
        return
    hints = []
    with contextlib.suppress(BadInput):  # Broken content has its own message.
        library = load_content(content)
        if name := library.vocabulary.levels.get(path.name.removesuffix(".toml")):
            file = path_argument(short_path(library.level_files[name]))
            if level_command:
                command = shell_command("rephrased", level_command, file)
                hints.append(f"{name} is a level's name; give its file: {command}")
            else:
                is_shipped = library.level_files[name].is_relative_to(SHIPPED_FOLDER)
                command = shell_command("rephrased", "play", name if is_shipped else file)
                hints.append(f"{name} is a level, not a scenario; try: {command}")
    scenarios = find_scenarios(Path(SCENARIOS_FOLDER), skip_unreadable=True)
    if alike := [found.as_posix() for found in scenarios if fold(found.stem) == fold(path.stem)]:
        hints.append(f"did you mean {listed(alike, ' or ')}?")
    if hints:
        raise BadInput(Problem("\n  ".join((NOT_THERE, *hints)), str(path)))


def without_repeats(paths: Iterable[Path], seen: set[Path]) -> list[Path]:
    """Leave out the files that were seen before, by any path, and note the others as seen."""
    new = []
    for path in paths:
        if (whole := whole_path(path)) not in seen:
            seen.add(whole)
            new.append(path)
    return new
