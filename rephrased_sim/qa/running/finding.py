"""Turns the paths on a command line into scenario files."""

import contextlib
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import attrs

from rephrased_sim.basics.files import path_to_read, read_stream
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.copies import read_content_folder, read_level_file
from rephrased_sim.script.commands import set_up
from rephrased_sim.script.finding import find_scenarios, refuse_mistaken_name, without_repeats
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


def scenario_files(paths: Iterable[Path], content: Sequence[Path] = ()) -> list[ScenarioFile]:
    """A path that gives none keeps its place with its error, so that it hides no other.

    Folders that overlap give each scenario once. A file runs as often as it is named.
    """
    files, seen = list[ScenarioFile](), set[Path]()
    for path in paths:
        try:
            if str(path) == "-":
                text = read_stream(sys.stdin.buffer, STANDARD_INPUT)
                files.append(ScenarioFile(STANDARD_INPUT, text))
            elif not os.path.isdir(path):  # noqa: PTH112 (Path's raises for some odd paths)
                refuse_mistaken_name(path, content)
                files.append(ScenarioFile(path.as_posix()))
            elif found := find_scenarios(path):
                files += (ScenarioFile(new.as_posix()) for new in without_repeats(found, seen))
            else:
                raise BadInput(Problem(f"holds no *{SUFFIX} file", str(path)))
        except BadInput as error:
            files.append(ScenarioFile(path.as_posix(), error))
    return files


def read_named_files(content: Content, file: ScenarioFile) -> None:
    """Read the scenario, and every file that playing it would read."""
    try:
        cases = file.read().cases
    except BadInput:
        return  # Playing it meets the same error, having read no more.
    for line in (line for case in cases for line in case.lines):
        if line.command.run is set_up.content:
            with contextlib.suppress(BadInput):
                read_content_folder(path_to_read(str(*line.arguments), line.folder))
        elif line.command.run is set_up.level:
            read_level_file(content, str(*line.arguments), line.folder)
