"""Reads a scenario whole, so that a mistake on its last line is found before its first runs.

`source` and `case` are carried out here. What is left is a plain list of lines for each case.
"""

import contextlib
import itertools
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import path_to_read, read_text
from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError, fold, unknown
from rephrased_sim.basics.wording import path_argument, shell_command
from rephrased_sim.script.commands import COMMANDS, structure
from rephrased_sim.script.session import Line
from rephrased_sim.script.table import Command, CommandTable
from rephrased_sim.script.tokens import join_words, split_words

SUFFIX = ".scenario"

MOST_LINES = 1_000_000
"""In all of a scenario's cases together, with what they source."""
MOST_SOURCED_FILES = 1_000
DEEPEST_SOURCE = 32

_LEVEL_NAME = re.compile(r"[\w-]+")
_PLACEHOLDER = re.compile(r"\{([\w-]+)\}")

Error = TypeVar("Error", bound=RephrasedError)


@attrs.frozen
class Case:
    title: str
    """Its `case` line, or nothing in a scenario that has none."""
    file: str
    lines: tuple[Line, ...] = ()

    def blame(self, error: Error, line: Line | None = None) -> Error:
        """Name this case in each problem, and its scenario if the line was sourced."""
        is_sourced = line is not None and line.file != self.file
        where = " of ".join(filter(None, (self.title, self.file if is_sourced else "")))
        if not where:
            return error
        named = []
        for problem in error.problems:
            first, end, rest = problem.message.partition("\n")
            named.append(attrs.evolve(problem, message=f"{first} (in {where}){end}{rest}"))
        return type(error)(*named)


@attrs.frozen
class Scenario:
    file: str
    cases: tuple[Case, ...]
    """At least one."""

    @property
    def lines(self) -> tuple[Line, ...]:
        """The lines for a caller that has one world to run them in."""
        if len(self.cases) > 1:
            message = "each case needs a fresh world; run them from a file: rephrased run FILE"
            raise BadInput(Problem(message, self.file, self.cases[1].lines[0].number))
        return self.cases[0].lines


def read_scenario(path: Path) -> Scenario:
    """A file with no command is refused, or a test that was cut to nothing would pass."""
    if fold(path.suffix) == ".toml":
        hint = shell_command("rephrased", "play", path_argument(path))
        raise BadInput(Problem(f"is not a scenario; if it is a level, try: {hint}", str(path)))
    scenario = parse_scenario(read_text(path), str(path), path.parent)
    if not scenario.cases[0].lines:
        raise BadInput(Problem("holds no command", str(path)))
    return scenario


def parse_scenario(
    text: str, file: str = "<text>", folder: Path = Path(), table: CommandTable = COMMANDS
) -> Scenario:
    parser = _Parser(table)
    with contextlib.suppress(_GiveUp):
        cases = parser.cases(parser.split(text, file, folder), file)
    if parser.problems:
        in_order = sorted(
            parser.problems, key=lambda found: (found.file != file, found.file, found.line or 0)
        )
        raise BadInput(*in_order)
    return Scenario(file, cases)


class _GiveUp(Exception):
    """A limit was reached. The problem has been noted."""


class _Written(NamedTuple):
    """A line as its file has it."""

    words: tuple[str, ...]
    file: str
    number: int
    folder: Path


@attrs.define(eq=False, repr=False)
class _Parser:
    table: CommandTable
    problems: dict[Problem, None] = attrs.Factory(dict)
    """Each once, however many cases meet it."""
    _commands: dict[tuple[str, ...], tuple[str, Command, tuple[object, ...]]] = attrs.Factory(dict)
    _files: dict[Path, list[_Written]] = attrs.Factory(dict)
    _paths: dict[tuple[str, Path], Path] = attrs.Factory(dict)
    _mistakes: int = 0
    _rows_read: int = 0
    _room: int = MOST_LINES
    """How many more lines the cases may hold."""
    # Of the case in hand:
    _case: Case = Case("", "")
    _values: Mapping[str, str] = attrs.Factory(dict)
    _sourced: dict[Path, list[Line]] = attrs.Factory(dict)

    def split(self, text: str, file: str, folder: Path) -> list[_Written]:
        self._rows_read += text.count("\n")
        if self._rows_read > MOST_LINES:
            self._too_long(file, None)
        lines = []
        for number, row in enumerate(text.split("\n"), 1):
            try:
                if words := split_words(row):
                    lines.append(_Written(tuple(words), file, number, folder))
            except BadInput as error:
                self._note(error.at(file, number))
        return lines

    def cases(self, written: list[_Written], file: str) -> tuple[Case, ...]:
        header = list(itertools.takewhile(lambda line: fold(line.words[0]) == "case", written))
        body = written[len(header) :]
        if not header:
            return (Case("", file, tuple(self._expand(body, ()))),)
        cases, room = [], self._room
        for heading in self._headings(header):
            self._case, self._values, self._sourced = Case(heading.text, file), _values(heading), {}
            cases.append(Case(heading.text, file, (heading, *self._expand(body, ()))))
            if len(cases) == 1 and (room - self._room) * len(header) > room:
                self._too_long(file, header[-1].number)
        return tuple(cases)

    def _headings(self, header: list[_Written]) -> Iterator[Line]:
        names = None
        for written in header:
            try:
                heading = self._line(written, written.words)
                names = names or sorted(_values(heading))
                if sorted(_values(heading)) != names:
                    raise BadInput(f"expected the keys of the first case: {', '.join(names)}")
                yield heading
            except BadInput as error:
                self._note(error.at(written.file, written.number))

    def _expand(self, body: list[_Written], parents: tuple[str, ...]) -> list[Line]:
        lines: list[Line] = []
        for written in body:
            words = written.words
            self._spend(1, written)
            try:
                if self._values:
                    words = self._filled(words)
                line = self._line(written, words)
                if line.command.run is structure.case:
                    raise BadInput("a case line goes above all others, and not in a sourced file")
                if line.command.run is structure.source:
                    lines += self._source(written, str(*line.arguments), parents)
                else:
                    lines.append(line)
            except BadInput as error:
                placed = error.at(written.file, written.number)
                self._note(placed if words == written.words else self._case.blame(placed))
        return lines

    def _source(self, written: _Written, name: str, parents: tuple[str, ...]) -> list[Line]:
        if (name, written.folder) not in self._paths:
            if fold(name).endswith(".toml"):
                raise BadInput(f"{name} is no file of commands; for a level, write: level {name}")
            self._paths[name, written.folder] = path_to_read(name, written.folder)
        path = self._paths[name, written.folder]
        if path in self._sourced:
            self._spend(len(self._sourced[path]), written)
            return self._sourced[path]
        parents = (*parents, os.path.normpath(written.file))
        if (plain := os.path.normpath(path)) in parents:
            circle = " -> ".join((*parents[parents.index(plain) :], plain))
            raise BadInput(f"a file cannot source itself: {circle}")
        place = written.file, written.number
        if len(parents) > DEEPEST_SOURCE:
            self._refuse(f"sources are nested past the limit of {DEEPEST_SOURCE} deep", *place)
        if path not in self._files:
            if len(self._files) >= MOST_SOURCED_FILES:
                self._refuse(f"sources more than the limit of {MOST_SOURCED_FILES} files", *place)
            try:
                text = read_text(path)
            except BadInput as error:
                is_name = _LEVEL_NAME.fullmatch(name) and not str(error).endswith("?")
                hint = f"; for a level, write: level {name}" if is_name else ""
                raise BadInput(f"{error}{hint}") from None  # To be placed at the line that asked.
            self._files[path] = self.split(text, str(path), path.parent)
        self._sourced[path] = self._expand(self._files[path], parents)
        return self._sourced[path]

    def _line(self, written: _Written, words: tuple[str, ...]) -> Line:
        if words not in self._commands:
            listed = list(words)
            command = self.table.find(listed)
            self._commands[words] = join_words(listed), command, command.arguments(listed)
        return Line(*self._commands[words], written.file, written.number, written.folder)

    def _filled(self, words: tuple[str, ...]) -> tuple[str, ...]:
        words = tuple(_PLACEHOLDER.sub(self._value, word) for word in words)
        if sum(map(len, words)) > limits.LINE_CHARACTERS:
            raise BadInput(f"its values take the line past {limits.LINE_CHARACTERS} characters")
        return words

    def _value(self, placeholder: re.Match[str]) -> str:
        if fold(placeholder[1]) not in self._values:
            raise unknown("case key", placeholder[1], self._values)
        return self._values[fold(placeholder[1])]

    def _spend(self, lines: int, written: _Written) -> None:
        self._room -= lines
        if self._room < 0:
            self._too_long(written.file, written.number)

    def _too_long(self, file: str, line: int | None) -> None:
        message = f"with its cases and sources, the scenario passes the limit of {MOST_LINES} lines"
        self._refuse(message, file, line)

    def _refuse(self, message: str, file: str, line: int | None) -> None:
        self.problems[Problem(message, file, line)] = None
        raise _GiveUp

    def _note(self, error: BadInput) -> None:
        self.problems.update(dict.fromkeys(error.problems))
        self._mistakes += len(error.problems)
        if self._mistakes >= limits.PROBLEMS_REPORTED:
            raise _GiveUp


def _values(heading: Line) -> Mapping[str, str]:
    return cast(Mapping[str, str], heading.arguments[0])
