"""Spreads work over this process, local processes or a Dask cluster, behind one interface."""

import os
from collections.abc import Iterable
from pathlib import Path

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.qa.executors.executor import Executor

__all__ = ["Executor", "open_executor"]

# Windows waits on at most 63 handles at once.
MOST_JOBS = 60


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
