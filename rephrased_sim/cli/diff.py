"""`rephrased diff`: names the first tick at which two runs differ, and what differs there."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from rephrased_sim.basics.files import DISK
from rephrased_sim.basics.problems import BadInput, Failure, Problem, RephrasedError, printable
from rephrased_sim.basics.typed_paths import typed_paths
from rephrased_sim.basics.units import format_number, format_value, seconds
from rephrased_sim.basics.wording import counted
from rephrased_sim.cli.option_values import read_case
from rephrased_sim.cli.path_arguments import one_path
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.qa.comparing.lockstep import Difference, first_difference
from rephrased_sim.qa.comparing.runs import Run
from rephrased_sim.script.finding import refuse_mistaken_name
from rephrased_sim.script.lines import name_of, path_in
from rephrased_sim.script.parser import Case, read_scenario
from rephrased_sim.script.writing import event_text

_MOST_ROWS = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", type=typed_paths, metavar="A", help="a scenario or a recording")
    add(
        "second",
        type=typed_paths,
        default=[],
        nargs="?",
        metavar="B",
        help="a second one; with --against, A by default",
    )
    add("--against", type=one_path, metavar="DIR", help="add this content folder for B alone")
    add("--case", type=int, metavar="N", help="compare only that case")


def main(arguments: argparse.Namespace) -> int:
    paths = [*arguments.first, *arguments.second]  # One pattern may stand for both.
    if paths[2:]:
        raise BadInput(
            f"two scenarios are compared at a time, and these patterns match {len(paths)}"
        )
    for path in paths:
        refuse_mistaken_name(path, arguments.content)
    if not (paths[1:] or arguments.against):
        raise BadInput("name a second scenario, or a content folder with --against DIR")
    content, status = load_content(arguments.content), 0
    for one, other in _pairs(paths, arguments.case):
        other_content = _laid_over(content, other, arguments.against)
        runs = Run(content, one.lines), Run(other_content, other.lines)
        try:
            difference = first_difference(*runs)
        except RephrasedError as error:
            raise one.blame(error) from None
        titles = " against ".join(dict.fromkeys(filter(None, (one.title, other.title))))
        told = _told(difference, runs, arguments.against) if difference else _sameness(runs[0])
        print(*map(printable, [*[titles] * bool(titles), *told]), sep="\n")
        status = Failure.exit_status if difference else status
    return status


def _pairs(paths: Sequence[Path], number: int | None) -> list[tuple[Case, Case]]:
    """Cases are paired in order. A scenario with none is paired with each of the other's."""
    cases: list[Sequence[Case]] = [read_scenario(path).cases for path in paths]
    if number is not None:
        has_several = [len(listed) > 1 for listed in cases]
        cases = [
            [read_case(path, number)] if several or not any(has_several) else listed
            for path, listed, several in zip(paths, cases, has_several, strict=True)
        ]
    one, other = cases[0], cases[-1]
    if len(one) != len(other) and min(len(one), len(other)) > 1:
        counts = f"has {counted(len(other), 'case')}, and {paths[0]} has {len(one)}"
        raise BadInput(Problem(f"{counts}; choose one with --case N", str(paths[1])))
    return [(one[at % len(one)], other[at % len(other)]) for at in range(max(map(len, cases)))]


def _laid_over(content: Content, case: Case, folder: Path | None) -> Content:
    """The scenario's own folders are laid first, since a folder keeps its first place."""
    if folder is None:
        return content
    own = (path_in(line) for line in case.lines if name_of(line) == "content")
    folders = [*content.folders, *filter(None, own)]
    if DISK.get().identity(folder) in map(DISK.get().identity, folders):
        message = "is in the content of both runs already, so it would make no difference"
        raise BadInput(Problem(message, str(folder)))
    return load_content([*folders, folder])


def _sameness(run: Run) -> Iterator[str]:
    yield f"The runs are the same, for all {counted(run.state.tick, 'tick')}."
    if run.failure:
        yield f"Both stop at a line that fails: {str(run.failure).splitlines()[0]}"


def _told(difference: Difference, runs: Sequence[Run], against: Path | None) -> Iterator[str]:
    time = f"tick {difference.tick} ({format_number(seconds(difference.tick))} s)"
    is_ending = not (difference.readings or any(difference.events))
    yield (
        f"The runs are the same until {time}, where one stops."
        if is_ending
        else (f"The runs first differ at {time}.")
    )
    for name, run in zip("AB", runs, strict=True):
        line = (is_ending and run.next_line) or run.line
        place = f"{line.file}:{line.number}: {line.text}" if line else "before its first line"
        yield f"  {name}  {place}" + (f"  (with {against})" if against and name == "B" else "")
        if is_ending and not run.held:
            cause = run.failure and run.failure.problems[0].message.splitlines()[0]
            yield f"     fails: {cause}" if cause else "     ends here"
    if difference.readings:
        yield from ("", *_table(difference))
    for name, events in zip("AB", difference.events, strict=True):
        if events:
            yield from ("", f"  Events of {name}:")
        rows = [event_text(event.kind, event.fields()) for event in events]
        yield from (f"    {row}" for row in _at_most(rows, "event"))


def _table(difference: Difference) -> Iterator[str]:
    readings = difference.readings
    rows = [(query, *map(format_value, values)) for query, *values in readings[:_MOST_ROWS]]
    rows.insert(0, ("", "A", "B"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
    if more := len(readings[_MOST_ROWS:]):
        yield f"  and {more:,} more"


def _at_most(rows: Sequence[str], noun: str) -> list[str]:
    more = len(rows[_MOST_ROWS:])
    return [*rows[:_MOST_ROWS], *[f"and {counted(more, f'more {noun}')}"] * bool(more)]
