"""Spreads work over this process, local processes or a Dask cluster, behind one interface."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.qa.executors.executor import Executor

__all__ = ["Executor", "add_executor_options", "open_executor"]

# Windows waits on at most 63 handles at once.
MOST_JOBS = 60


def add_executor_options(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", "-j", type=int, metavar="N", help="use N local processes")
    where.add_argument(
        "--cluster", metavar="ADDRESS", help="use the workers of the Dask scheduler at ADDRESS"
    )


def open_executor(
    folders: Iterable[Path] = (),
    jobs: int | None = None,
    cluster: str | None = None,
    *,
    useful_jobs: int = MOST_JOBS,
) -> Executor:
    """Return the executor that the options ask for, with these content folders loaded.

    Given neither option, it uses one process a core, but no more than `useful_jobs`.
    """
    # Each kind is imported only when chosen, so that a run in this process starts quickly.
    if cluster is not None:
        try:
            from rephrased_sim.qa.executors.cluster import ClusterExecutor
        except ModuleNotFoundError:
            raise BadInput('--cluster needs Dask: pip install "rephrased[cluster]"') from None
        return ClusterExecutor(folders, cluster)
    if jobs is None:
        jobs = max(1, min(os.cpu_count() or 1, useful_jobs, MOST_JOBS))
    if not 1 <= jobs <= MOST_JOBS:
        raise BadInput(f"--jobs: expected a number from 1 to {MOST_JOBS}, found {jobs}")
    if jobs == 1:
        return Executor(folders)
    from rephrased_sim.qa.executors.processes import ProcessExecutor

    return ProcessExecutor(folders, jobs)
