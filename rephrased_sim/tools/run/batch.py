"""Does one job on many scenarios, wherever the command line says, with a progress bar."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rephrased_sim.content.library import Content
from rephrased_sim.tools.executors import Executor, open_executor
from rephrased_sim.tools.executors.executor import Result
from rephrased_sim.tools.golden.files import SCENARIOS
from rephrased_sim.tools.progress import tracked
from rephrased_sim.tools.run.finding import ScenarioFile, read_named_files

# Starting a process takes about as long as playing this many ordinary scenarios.
_SCENARIOS_PER_JOB = 50


def add_paths_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path(SCENARIOS)],
        metavar="PATH",
        help=f"a scenario or a folder of them; {SCENARIOS}/ by default",
    )


def executor_for(files: Sequence[ScenarioFile], arguments: argparse.Namespace) -> Executor:
    useful_jobs = len(files) // _SCENARIOS_PER_JOB
    return open_executor(
        arguments.content, arguments.jobs, arguments.cluster, useful_jobs=useful_jobs
    )


def for_each(
    executor: Executor,
    work: Callable[[Content, ScenarioFile], Result],
    files: Sequence[ScenarioFile],
) -> Iterator[tuple[ScenarioFile, Result]]:
    results = tracked(executor.map(work, files, read_named_files), len(files), "Playing")
    return zip(files, results, strict=True)
