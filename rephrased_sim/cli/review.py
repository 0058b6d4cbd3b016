"""`rephrased review`: shows each golden that would change, to accept or reject one by one."""

import argparse
import collections
import itertools
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rephrased_sim.basics.files import short_path
from rephrased_sim.basics.problems import BadInput, RephrasedError, fold, printable
from rephrased_sim.cli.options import add_executor_options, add_paths_argument, executor_for
from rephrased_sim.qa.goldens.changes import Change, changed_goldens, orphaned_goldens
from rephrased_sim.qa.goldens.difference import describe_difference, diff
from rephrased_sim.qa.running.finding import scenario_files

_CHOICES = {"a": "accept", "r": "reject", "d": "diff", "q": "quit"}
_ANSWERS = "[a]ccept, [r]eject, whole [d]iff, [q]uit"
_COLOURS = {"+": "green", "-": "red"}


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

    scenarios, changes = scenario_files(arguments.paths), dict[Path, Change]()
    with executor_for(scenarios, arguments) as executor:
        for found in itertools.chain(
            changed_goldens(executor, scenarios), orphaned_goldens(arguments.paths, scenarios)
        ):
            if isinstance(found, RephrasedError):
                note(found)
            else:
                changes[found.golden] = found
    console, answers = Console(soft_wrap=True), collections.Counter[str]()
    for number, change in enumerate(changes.values(), 1):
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
    return max((int(answers["accept"] < len(changes)), *(error.exit_status for error in errors)))


def _report(change: Change) -> list[str]:
    if change.old is not None and change.trace:
        return describe_difference(change.old, change.trace)
    if change.trace:
        return ["This golden is new."]
    return ["This golden's scenario is gone, or runs under another path."]


def _question(change: Change) -> str:
    action = "Delete" if not change.trace else "Create" if change.old is None else "Update"
    return f"{action} {printable(str(short_path(change.golden)))}? {_ANSWERS}: "


def _ask(console: Console, change: Change) -> str:
    """The end of the input quits, so that nothing is ever accepted unasked."""
    console.print(Text("\n".join(_report(change)), "bold"), "")
    # The first difference must stay on the screen, above the diff and the question.
    _print_diff(console, diff(change.old or "", change.trace, max(8, console.height - 12)))
    while True:
        try:
            typed = fold(input(_question(change)).strip())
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
