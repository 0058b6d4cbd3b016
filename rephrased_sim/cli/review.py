"""`rephrased review`: shows each change that goldens share, to accept or reject with one answer."""

import argparse
import collections
import itertools
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.text import Text

from rephrased_sim.basics.problems import BadInput, RephrasedError, fold, printable
from rephrased_sim.basics.streams import is_terminal
from rephrased_sim.basics.wording import counted, listed
from rephrased_sim.cli.console import Console
from rephrased_sim.cli.options import (
    add_executor_options,
    add_html_option,
    add_paths_argument,
    executor_for,
    page_for,
)
from rephrased_sim.qa.goldens.changes import (
    Change,
    Failed,
    Topic,
    changed_goldens,
    orphaned_goldens,
    topics,
)
from rephrased_sim.qa.goldens.difference import describe_difference, diff
from rephrased_sim.qa.goldens.grouping import followed_by
from rephrased_sim.qa.running.finding import scenario_files

_CHOICES = {"a": "accept", "r": "reject", "e": "each", "d": "diff", "q": "quit"}
_COLOURS = {"+": "green", "-": "red"}
_MOST_CONSEQUENCES = 6
_MOST_TOPICS_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths_argument(parser)
    parser.add_argument(
        "--accept-all", action="store_true", help="accept every change, without asking"
    )
    add_html_option(parser, "write a page of the changes and failures, in place of asking")
    add_executor_options(parser)


def main(arguments: argparse.Namespace) -> int:
    if Path("-") in arguments.paths:
        raise BadInput("standard input has no golden; give files or folders")
    page, scenarios = page_for(arguments), scenario_files(arguments.paths, arguments.content)
    changes, failures = dict[Path, Change](), list[Failed]()
    with executor_for(scenarios, arguments) as executor:
        for found in itertools.chain(
            changed_goldens(executor, scenarios), orphaned_goldens(arguments.paths, scenarios)
        ):
            if isinstance(found, Failed):
                print(found.error, file=sys.stderr)
                failures.append(found)
            else:
                changes[found.golden] = found
    review = _Review(topics(changes.values()), [failure.error for failure in failures])
    if page:
        page.write_review(len(scenarios), review.topics, failures, executor.content)
    is_asking = not (page or arguments.accept_all)
    if review.topics[is_asking:]:
        review.list_topics(_MOST_TOPICS_LISTED if is_asking else None)
    if arguments.accept_all:
        for topic in review.topics:
            review.decide(topic.changes, "accept")
    elif is_asking:
        review.ask_about_all()
    print(review.summary())
    is_behind = review.answers["accept"] < len(changes)
    return max((int(is_behind), *(error.exit_status for error in review.errors)))


class _Review:
    def __init__(self, topics: Sequence[Topic], errors: list[RephrasedError]) -> None:
        self.topics, self.errors = topics, errors
        self.answers = collections.Counter[str]()
        """Of goldens."""
        self._open = collections.Counter(change for topic in topics for change in topic.changes)
        """How many of each golden's changes have yet to be accepted, until it is decided."""
        self._goldens = len(self._open)
        self._console = Console(soft_wrap=True)

    def list_topics(self, most: int | None) -> None:
        print(f"{counted(len(self.topics), 'change')} in {counted(self._goldens, 'golden')}:")
        for number, topic in enumerate(self.topics[:most], 1):
            print(f"{number:>3}. {topic.heading}")
            for line in () if most else followed_by(topic.consequences, _MOST_CONSEQUENCES):
                print(f"     {line}")
        if most and self.topics[most:]:
            print(f"     and {len(self.topics) - most:,} more")

    def ask_about_all(self) -> None:
        for number, topic in enumerate(self.topics, 1):
            self._console.rule(Text(f"{number} of {len(self.topics)}"))
            changes = [change for change in topic.changes if change in self._open]
            if not changes:
                print(f"{topic.heading}\nEach of its goldens has a change that was rejected.")
                continue
            if rejected := len(topic.changes) - len(changes):
                print(f"This leaves out {counted(rejected, 'golden')} with a rejected change.")
            if not self._settle(topic, changes):
                return

    def decide(self, changes: Iterable[Change], answer: str) -> None:
        """A golden is written once every change in it is accepted, and never after a rejection."""
        for change in changes:
            self._open[change] -= 1
            if answer == "accept" and self._open[change]:
                continue
            del self._open[change]
            try:
                if answer == "accept":
                    change.apply()
                self.answers[answer] += 1
            except RephrasedError as error:
                print(error, file=sys.stderr)
                self.errors.append(error)

    def summary(self) -> str:
        if not self._goldens and not self.errors:
            return "Every golden is up to date."
        answers, errors = self.answers, len(self.errors)
        left = self._goldens - answers.total()
        summary = f"{answers['accept']} accepted, {answers['reject']} rejected, {left} left"
        return f"{summary}; {errors} could not be reviewed." if errors else f"{summary}."

    def _settle(self, topic: Topic, changes: Sequence[Change]) -> bool:
        """Ask about one change in these goldens. Return whether to go on."""
        answer = self._ask(topic, changes)
        if answer == "each":
            return all(self._settle(topic, [change]) for change in changes)
        if answer != "quit":
            self.decide(changes, answer)
        return answer != "quit"

    def _ask(self, topic: Topic, changes: Sequence[Change]) -> str:
        """The end of the input quits, so that nothing is ever accepted unasked."""
        self._show(topic, changes)
        choices = [choice for choice in _CHOICES.values() if choice != "each" or changes[1:]]
        while True:
            try:
                typed = fold(input(_question(changes)).strip())
            except EOFError:
                typed = "quit"
            if not is_terminal(sys.stdin):
                print(printable(typed))
            answer = _CHOICES.get(typed, typed)
            if answer == "diff":
                self._show_all(topic, changes)
            elif answer in choices:
                return answer

    def _show(self, topic: Topic, changes: Sequence[Change]) -> None:
        example, console = changes[0], self._console
        start, lines = topic.start_in(example), followed_by(topic.consequences, _MOST_CONSEQUENCES)
        if changes[1:]:
            lines.append(f"  in {listed([change.name for change in changes], most=2)}")
        if waiting := sum(self._open[change] > 1 for change in changes):
            lines.append(f"  {counted(waiting, 'golden')} must also wait for another answer")
        if example.old is not None and example.trace:
            lines += ["", *describe_difference(example.old, example.trace, start)]
        told = Text("\n").join([Text(topic.heading, "bold"), *map(Text, lines)])
        console.print(told, end="\n\n")
        # What the change is must stay on the screen, above the diff and the question.
        height = sum(-(-max(len(line), 1) // console.width) for line in told.plain.split("\n"))
        room = max(6, console.height - height - 6)
        self._print_diff(diff(example.old or "", example.trace, room, start))

    def _show_all(self, topic: Topic, changes: Sequence[Change]) -> None:
        for change in changes:
            self._console.print(Text(change.name, "bold"))
            self._print_diff(diff(change.old or "", change.trace, most_lines=None))
        print("\n".join((topic.heading, *followed_by(topic.consequences, None))))

    def _print_diff(self, lines: Sequence[str]) -> None:
        coloured = (Text(line, _COLOURS.get(line[:1], "")) for line in lines)
        self._console.print(Text("\n").join(coloured), end="\n\n")


def _question(changes: Sequence[Change]) -> str:
    if changes[1:]:
        return f"Update {len(changes):,} goldens? [a]ccept, [r]eject, [e]ach, all [d]iffs, [q]uit: "
    (change,) = changes
    action = "Delete" if not change.trace else "Create" if change.old is None else "Update"
    return f"{action} {change.name}? [a]ccept, [r]eject, whole [d]iff, [q]uit: "
