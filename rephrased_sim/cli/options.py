"""The arguments that several commands take."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rephrased_sim.basics.typed_paths import typed_paths
from rephrased_sim.cli.path_arguments import Flattened
from rephrased_sim.qa.executors import Executor, open_executor
from rephrased_sim.qa.running.batch import useful_jobs
from rephrased_sim.qa.running.finding import ScenarioFile
from rephrased_sim.script.finding import SCENARIOS_FOLDER

if TYPE_CHECKING:
    from rephrased_sim.qa.page.writing import Page


def add_paths_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=typed_paths,
        action=Flattened,
        default=[Path(SCENARIOS_FOLDER)],
        metavar="PATH",
        help=f"a scenario or a folder of them; {SCENARIOS_FOLDER}/ by default",
    )


def add_executor_options(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", "-j", type=int, metavar="N", help="use N local processes")
    where.add_argument(
        "--cluster", metavar="ADDRESS", help="use the workers of the Dask scheduler at ADDRESS"
    )


def add_html_option(parser: "argparse._ActionsContainer", help: str) -> None:
    parser.add_argument("--html", type=Path, metavar="FILE", help=help)


def page_for(arguments: argparse.Namespace) -> "Page | None":
    """Refuse a path that cannot take the page, before any work."""
    if arguments.html is None:
        return None
    from rephrased_sim.qa.page.writing import Page

    return Page(arguments.html, f"rephrased {arguments.subcommand}")


def executor_for(files: Sequence[ScenarioFile], arguments: argparse.Namespace) -> Executor:
    return open_executor(
        arguments.content, arguments.jobs, arguments.cluster, useful_jobs=useful_jobs(files)
    )
