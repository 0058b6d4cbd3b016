"""Does one job on many scenarios, on any executor, with a progress bar."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence

import attrs

from rephrased_sim.basics.problems import printable
from rephrased_sim.basics.progress import tracked
from rephrased_sim.content.library import Content
from rephrased_sim.qa.executors import Executor
from rephrased_sim.qa.executors.executor import Result
from rephrased_sim.qa.running.finding import ScenarioFile, read_named_files

# Starting a process takes about as long as playing this many ordinary scenarios.
_SCENARIOS_PER_JOB = 50
# Sending a task costs about as much as playing a scenario, so a large suite goes in bundles.
_LARGEST_BUNDLE = 20
_FEWEST_BUNDLES = 100


def useful_jobs(files: Sequence[ScenarioFile]) -> int:
    return len(files) // _SCENARIOS_PER_JOB


def for_each(
    executor: Executor,
    work: Callable[[Content, ScenarioFile], Result],
    files: Sequence[ScenarioFile],
) -> Iterator[tuple[ScenarioFile, Result]]:
    size = max(1, min(len(files) // _FEWEST_BUNDLES, _LARGEST_BUNDLE))
    bundles = (_Bundle(files[start : start + size]) for start in range(0, len(files), size))
    done = executor.map(functools.partial(_work_on_bundle, work), bundles, _read_bundle)
    results = tracked(itertools.chain.from_iterable(done), len(files), "Playing")
    return zip(files, results, strict=True)


@attrs.frozen
class _Bundle:
    files: Sequence[ScenarioFile]

    def __str__(self) -> str:
        return printable(" or ".join(file.name for file in self.files))


def _work_on_bundle(
    work: Callable[[Content, ScenarioFile], Result], content: Content, bundle: _Bundle
) -> list[Result]:
    return [work(content, file) for file in bundle.files]


def _read_bundle(content: Content, bundle: _Bundle) -> None:
    for file in bundle.files:
        read_named_files(content, file)
