"""`rephrased run`: plays scenarios. Only their traces go to standard output."""

import argparse
import collections
import functools
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from rephrased_sim.basics.problems import BadInput, Failure, printable
from rephrased_sim.basics.typed_paths import typed_paths
from rephrased_sim.basics.wording import counted
from rephrased_sim.cli.options import add_executor_options, add_html_option, executor_for, page_for
from rephrased_sim.cli.path_arguments import Flattened
from rephrased_sim.content.project import content_folders
from rephrased_sim.qa.running.batch import for_each
from rephrased_sim.qa.running.finding import ScenarioFile, scenario_files
from rephrased_sim.qa.running.printing import Printed, Printer
from rephrased_sim.qa.running.watching import watch

_VERDICTS = {0: "passed", Failure.exit_status: "failed", BadInput.exit_status: "had bad input"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        type=typed_paths,
        action=Flattened,
        metavar="PATH",
        help="a file, a folder, or - for stdin",
    )
    add("--format", choices=("text", "jsonl"), default="text", help="how to print the trace")
    add("--quiet", "-q", action="store_true", help="print no trace")
    add("--hash", action="store_true", help="end each trace with its final state's hash")
    add("--saves", type=Path, metavar="DIR", help="keep saves and clips there; runs one at a time")
    add_executor_options(parser)
    staying = parser.add_mutually_exclusive_group()
    staying.add_argument(
        "--watch", action="store_true", help="keep running, and rerun what each edit affects"
    )
    staying.add_argument("--debug", action="store_true", help="open the REPL at a failing line")
    add_html_option(staying, "also write a page of the failures, changed goldens and traces")


def main(arguments: argparse.Namespace) -> int:
    _refuse_clashes(arguments)
    if arguments.saves and (arguments.jobs is None or arguments.jobs > 1):
        arguments.jobs = 1  # Each continues from the save that the one before it left.
    if arguments.watch:
        watch(arguments.paths, arguments.added_content, functools.partial(_run_again, arguments))
    return _run(arguments, scenario_files(arguments.paths, arguments.content))


def _refuse_clashes(arguments: argparse.Namespace) -> None:
    dashes = arguments.paths.count(Path("-"))
    if dashes > 1:
        raise BadInput("standard input can be read only once, but - is given twice")
    if dashes and (arguments.watch or arguments.debug):
        raise BadInput("--watch and --debug need scenario files; they cannot take -")
    if arguments.saves and arguments.cluster is not None:
        raise BadInput("--saves cannot go with --cluster: the workers do not share this disk")
    if arguments.saves and arguments.debug:
        raise BadInput("--saves cannot go with --debug, which replays from a fresh start")


def _run_again(arguments: argparse.Namespace, files: Sequence[ScenarioFile]) -> None:
    arguments.content = content_folders(arguments.added_content)  # The project may have changed.
    _run(arguments, files)


def _run(arguments: argparse.Namespace, files: Sequence[ScenarioFile]) -> int:
    format = None if arguments.quiet else arguments.format
    is_one_of_many = len(files) > 1 or len(arguments.paths) > 1 or arguments.watch
    printer = Printer(format, arguments.hash, is_one_of_many, arguments.saves)
    statuses, start, gap, to_debug = list[int](), time.monotonic(), "", None
    page, played = page_for(arguments), list[tuple[ScenarioFile, list[Printed]]]()
    with executor_for(files, arguments) as executor:
        for file, cases in for_each(executor, printer, files):
            for case in cases:
                if case.lines:
                    print(gap + "\n".join(case.lines), flush=True)
                    gap = "\n" if format == "text" else ""
                if case.error:
                    print(case.error, file=sys.stderr)
            statuses.append(max(case.error.exit_status if case.error else 0 for case in cases))
            if page:
                played.append((file, cases))
            if arguments.debug and statuses[-1] and cases[0].was_played:
                to_debug = file, next(index for index, case in enumerate(cases) if case.error)
                break
        summary = _summary(files, statuses, time.monotonic() - start)
        if page:
            page.write_run(summary[0], played, executor, is_fresh=not arguments.saves)
    if to_debug:
        # The REPL is another subcommand, and so it is imported only when chosen.
        from rephrased_sim.repl.conversation import debug

        debug(to_debug[0].read().cases[to_debug[1]].lines, arguments.content)
    elif printer.is_one_of_many:
        print("\n".join(summary), file=sys.stderr)
    return max(statuses)


def _summary(files: Sequence[ScenarioFile], statuses: Sequence[int], seconds: float) -> list[str]:
    counts = collections.Counter(statuses)
    verdicts = ", ".join(f"{counts[status]} {_VERDICTS[status]}" for status in sorted({0, *counts}))
    lines = [f"{counted(len(files), 'scenario')} in {seconds:.1f} s: {verdicts}"]
    for file, status in zip(files, statuses, strict=False):  # --debug stops short.
        if status:
            lines.append(f"  {printable(file.name)} {_VERDICTS[status]}")
    return lines
