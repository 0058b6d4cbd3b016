"""`rephrased review`: shows each golden that would change, to accept or reject one by one."""

import argparse
import collections
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import attrs
from rich.console import Console
from rich.text import Text

from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError, fold, printable
from rephrased_sim.content.library import Content
from rephrased_sim.qa.executors import add_executor_options
from rephrased_sim.qa.goldens import files
from rephrased_sim.qa.goldens.difference import describe_difference, diff
from rephrased_sim.qa.goldens.traces import GoldenLine, golden_text, golden_trace
from rephrased_sim.qa.running.batch import add_paths_argument, executor_for, for_each
from rephrased_sim.qa.running.finding import ScenarioFile, scenario_files

_CHOICES = {"a": "accept", "r": "reject", "d": "diff", "q": "quit"}
_PROMPT = "{accepting}? [a]ccept, [r]eject, whole [d]iff, [q]uit: "
_COLOURS = {"+": "green", "-": "red"}


@attrs.frozen
class _Change:
    golden: Path
    old: str | None
    """None for a scenario that has no golden yet."""
    trace: list[GoldenLine]
    """Empty for a golden whose scenario is gone."""

    @property
    def question(self) -> str:
        action = "Delete" if not self.trace else "Create" if self.old is None else "Update"
        return f"{action} {printable(str(files.shown(self.golden)))}"

    def report(self) -> list[str]:
        if self.old is not None and self.trace:
            return describe_difference(self.old, self.trace)
        return ["This golden is new." if self.trace else "This golden's scenario is gone."]

    def apply(self) -> None:
        # A person can sit at the prompt for long, and what they accept is the diff they saw.
        if files.read_golden(self.golden) != self.old:
            message = "changed during the review, so it is left alone"
            raise BadInput(Problem(message, str(files.shown(self.golden))))
        files.write_golden(self.golden, golden_text(self.trace) if self.trace else None)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths_argument(parser)
    add_executor_options(parser)


def main(arguments: argparse.Namespace) -> int:
    if Path("-") in arguments.paths:
        raise BadInput("standard input has no golden; give files or folders")
    errors: list[RephrasedError] = []

    def note(error: RephrasedError) -> None:
        print(error, file=sys.stderr)
        errors.append(error)

    changes = list({it.golden: it for it in _changes(arguments, note)}.values())
    console, answers = Console(soft_wrap=True), collections.Counter[str]()
    for number, change in enumerate(changes, 1):
        console.rule(Text(f"{number} of {len(changes)}"))
        answer = _ask(console, change)
        if answer == "quit":
            break
        try:
            if answer == "accept":
                change.apply()
            answers[answer] += 1
        except RephrasedError as error:
            note(error)
    print(_summary(len(changes), answers, len(errors)))
    return max((int(answers["accept"] < len(changes)), *(it.exit_status for it in errors)))


def _trace(content: Content, file: ScenarioFile) -> list[GoldenLine] | RephrasedError:
    try:
        return golden_trace(file.read(), content)
    except RephrasedError as error:
        return error


def _changes(
    arguments: argparse.Namespace, note: Callable[[RephrasedError], None]
) -> Iterator[_Change]:
    scenarios = scenario_files(arguments.paths)
    with executor_for(scenarios, arguments) as executor:
        for file, trace in for_each(executor, _trace, scenarios):
            try:
                if isinstance(trace, RephrasedError):
                    raise trace
                golden = files.require_own_golden(Path(file.name))
                if (old := files.read_golden(golden)) != golden_text(trace):
                    yield _Change(golden, old, trace)
            except RephrasedError as error:
                note(error)
    projects = {files.project_of(Path(it.name)) for it in scenarios if it.given is None}
    for project in sorted(it for it in projects if files.is_covered(it, arguments.paths)):
        for golden in files.orphans(project):
            try:
                yield _Change(golden, files.read_golden(golden), [])
            except RephrasedError as error:
                note(error)


def _ask(console: Console, change: _Change) -> str:
    """The end of the input quits, so that nothing is ever accepted unasked."""
    console.print(Text("\n".join(change.report()), "bold"), "")
    # The first difference must stay on the screen, above the diff and the question.
    _print_diff(console, diff(change.old or "", change.trace, max(8, console.height - 12)))
    while True:
        try:
            typed = fold(input(_PROMPT.format(accepting=change.question)).strip())
        except EOFError:
            typed = "quit"
        if not sys.stdin.isatty():
            print(printable(typed))
        answer = _CHOICES.get(typed, typed)
        if answer == "diff":
            _print_diff(console, diff(change.old or "", change.trace, most_lines=None))
        elif answer in _CHOICES.values():
            return answer


def _print_diff(console: Console, lines: Sequence[str]) -> None:
    coloured = (Text(line, _COLOURS.get(line[:1], "")) for line in lines)
    console.print(Text("\n").join(coloured), end="\n\n")


def _summary(changes: int, answers: collections.Counter[str], errors: int) -> str:
    if not changes and not errors:
        return "Every golden is up to date."
    left = changes - answers.total()
    summary = f"{answers['accept']} accepted, {answers['reject']} rejected, {left} left"
    return f"{summary}; {errors} could not be reviewed." if errors else f"{summary}."
