"""Reads a scenario whole, so that a mistake on its last line is found before its first runs."""

from pathlib import Path

import attrs

from rephrased_sim.content import limits
from rephrased_sim.content.files import read_text
from rephrased_sim.content.problems import BadInput, Problem
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.session import Line
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.tokens import join_words, split_words

SUFFIX = ".scenario"


@attrs.frozen
class Scenario:
    file: str
    lines: tuple[Line, ...]


def read_scenario(path: Path) -> Scenario:
    return parse_scenario(read_text(path), str(path), path.parent)


def parse_scenario(
    text: str, file: str = "<text>", folder: Path = Path(), table: CommandTable = COMMANDS
) -> Scenario:
    lines, problems = [], list[Problem]()
    for number, written in enumerate(text.split("\n"), 1):
        try:
            if words := split_words(written):
                command = table.find(words)
                arguments = command.arguments(words)
                lines.append(Line(join_words(words), command, arguments, file, number, folder))
        except BadInput as error:
            problems += error.at(file, number).problems
            if len(problems) >= limits.PROBLEMS_REPORTED:
                break
    if problems:
        raise BadInput(*problems)
    return Scenario(file, tuple(lines))
