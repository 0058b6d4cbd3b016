"""Turns the paths on a command line into scenario files."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

import attrs

from rephrased_sim.basics.files import read_stream, written_path
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.content.library import Content
from rephrased_sim.script.commands import set_up
from rephrased_sim.script.parser import SUFFIX, Scenario, parse_scenario, read_scenario

STANDARD_INPUT = "<stdin>"


@attrs.frozen
class ScenarioFile:
    """A scenario that is not read yet, in a form that can be sent to a worker."""

    name: str
    given: str | BadInput | None = None
    """What stands in for the file: standard input's text, or why a path gave no scenario."""

    def read(self) -> Scenario:
        if isinstance(self.given, BadInput):
            raise BadInput(*self.given.problems)
        if self.given is None:
            return read_scenario(Path(self.name))
        return parse_scenario(self.given, self.name)


def scenario_files(paths: Iterable[Path]) -> list[ScenarioFile]:
    """A path that gives none keeps its place with its error, so that it hides no other."""
    files = []
    for path in paths:
        try:
            if str(path) == "-":
                text = read_stream(sys.stdin.buffer, STANDARD_INPUT)
                files.append(ScenarioFile(STANDARD_INPUT, text))
            else:
                # Unlike Path.is_dir, this raises for no path, however odd.
                found = find_scenarios(path) if os.path.isdir(path) else [path]  # noqa: PTH112
                files += [ScenarioFile(it.as_posix()) for it in found]
        except BadInput as error:
            files.append(ScenarioFile(path.as_posix(), error))
    return files


def find_scenarios(folder: Path) -> list[Path]:
    """Return the scenarios under a folder, in one order on every platform. None is bad input."""

    def refuse(error: OSError) -> NoReturn:
        raise BadInput(Problem(f"cannot be read: {error.strerror}", error.filename))

    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [it for it in folders if not it.startswith(".")]
        paths += filter(is_scenario, (Path(parent, name) for name in names))
    if not paths:
        raise BadInput(Problem(f"holds no *{SUFFIX} file", str(folder)))
    return sorted(paths, key=Path.as_posix)


def is_scenario(path: Path) -> bool:
    """A hidden file is an editor's lock or a file manager's notes, whatever its name ends in."""
    return fold(path.suffix) == SUFFIX and not path.name.startswith(".")


def read_named_files(content: Content, file: ScenarioFile) -> None:
    """Read the scenario, and every file that playing it would read."""
    # Only a cluster asks for this.
    from rephrased_sim.qa.executors.parcel import read_content_folder, read_level_file

    try:
        cases = file.read().cases
    except BadInput:
        return  # Playing it meets the same error, having read no more.
    for line in (line for case in cases for line in case.lines):
        if line.command.run is set_up.content:
            read_content_folder(written_path(str(*line.arguments), line.folder))
        elif line.command.run is set_up.level:
            read_level_file(content, str(*line.arguments), line.folder)
