"""`rephrased coverage`: prints a table of what the scenarios exercise."""

import argparse
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Column, Table
from rich.text import Text

from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.cli.console import Console
from rephrased_sim.cli.options import add_executor_options, add_paths_argument, executor_for
from rephrased_sim.qa.coverage import Coverage, Point, measure_coverage
from rephrased_sim.qa.running.finding import scenario_files
from rephrased_sim.script.runner import joined


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths_argument(parser)
    parser.add_argument(
        "--fail-under",
        type=float,
        default=0,
        metavar="PERCENT",
        help="fail if the total is lower than this",
    )
    parser.add_argument(
        "--shipped", action="store_true", help="measure the shipped content as well as your own"
    )
    add_executor_options(parser)
    mutating = parser.add_argument_group("changing the content")
    mutating.add_argument(
        "--mutate",
        action="store_true",
        help="change each number and rule in turn, and list the changes that nothing notices",
    )
    levels = mutating.add_mutually_exclusive_group()
    levels.add_argument(
        "--level",
        action="append",
        default=[],
        metavar="NAME",
        help="change this level instead of the words, devices and tuning; can be repeated",
    )
    levels.add_argument("--all-levels", action="store_true", help="change every level in turn")


def main(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.fail_under <= 100:
        raise BadInput(f"--fail-under: expected 0 to 100, found {arguments.fail_under:g}")
    if arguments.mutate:
        from rephrased_sim.cli import mutation

        return mutation.main(arguments)
    if arguments.level or arguments.all_levels:
        raise BadInput("--level and --all-levels go with --mutate")
    files = scenario_files(arguments.paths, arguments.content)
    with executor_for(files, arguments) as executor:
        with_shipped = arguments.shipped or not executor.content.folders
        coverage = measure_coverage(executor, files, with_shipped=with_shipped)
    errors = list(coverage.errors)
    if not coverage.points:
        print("Your content adds no rule, performance, reaction or level; see --shipped.")
    elif len(errors) < len(files):
        _print_table(coverage)
    sys.stdout.flush()
    if coverage.is_under(arguments.fail_under):
        total = coverage.percent(coverage.points)
        errors.append(Failure(f"coverage is {total:g}%, under {arguments.fail_under:g}%"))
    if errors:
        raise joined(errors)
    return 0


def _print_table(coverage: Coverage) -> None:
    def add_row(title: str, some: Sequence[Point], is_total: bool = False) -> None:
        missed = [point.name for point in coverage.missed(some)]
        table.add_row(
            Text(title),
            f"{len(some) - len(missed)}/{len(some)}",
            Text(f"{coverage.percent(some):g}%", "red" if missed else "green"),
            Text("" if is_total else "\n".join(missed)),
            style="bold" if is_total else None,
        )

    counts = Column("Exercised", justify="right"), Column("", justify="right")
    table = Table(
        Column("", overflow="fold"), *counts, Column("Missed", overflow="fold"), box=box.SIMPLE_HEAD
    )
    for group, grouped in _split(coverage.points, "group").items():
        add_row(group, grouped, is_total=True)
        for subject, some in _split(grouped, "subject").items():
            add_row(f"  {subject}", some)
        table.add_section()
    add_row("Total", coverage.points, is_total=True)
    Console().print(table)


def _split(points: Iterable[Point], field: str) -> dict[str, list[Point]]:
    parts: dict[str, list[Point]] = {}
    for point in points:
        parts.setdefault(getattr(point, field), []).append(point)
    return parts
