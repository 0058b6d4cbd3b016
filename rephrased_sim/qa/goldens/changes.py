"""Finds each golden that would be made, changed or deleted, for a person to decide on."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs

from rephrased_sim.basics.files import short_path
from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError
from rephrased_sim.content.library import Content
from rephrased_sim.qa.executors import Executor
from rephrased_sim.qa.goldens import files
from rephrased_sim.qa.goldens.traces import GoldenLine, golden_text, golden_trace
from rephrased_sim.qa.running.batch import for_each
from rephrased_sim.qa.running.finding import ScenarioFile


@attrs.frozen
class Change:
    golden: Path
    old: str | None
    """None for a scenario that has no golden yet."""
    trace: list[GoldenLine]
    """Empty for a golden whose scenario is gone."""

    def apply(self) -> None:
        # A person can sit at the prompt for long, and what they accept is the diff they saw.
        if files.read_golden(self.golden) != self.old:
            message = "changed during the review, so it is left alone"
            raise BadInput(Problem(message, str(short_path(self.golden))))
        files.write_golden(self.golden, golden_text(self.trace) if self.trace else None)


def changed_goldens(
    executor: Executor, scenarios: Sequence[ScenarioFile]
) -> Iterator[Change | RephrasedError]:
    """An error takes its scenario's turn, so that it hides no other."""
    for file, trace in for_each(executor, _trace, scenarios):
        try:
            if isinstance(trace, RephrasedError):
                raise trace
            golden = files.require_own_golden(Path(file.name))
            if (old := files.read_golden(golden)) != golden_text(trace):
                yield Change(golden, old, trace)
        except RephrasedError as error:
            yield error


def orphaned_goldens(
    paths: Sequence[Path], scenarios: Sequence[ScenarioFile]
) -> Iterator[Change | RephrasedError]:
    """Yield the orphans of each project whose scenarios these paths take in whole."""
    projects = {files.project_of(Path(file.name)) for file in scenarios if file.given is None}
    for project in sorted(projects):
        for golden in files.orphans(project) if files.is_covered(project, paths) else ():
            try:
                yield Change(golden, files.read_golden(golden), [])
            except RephrasedError as error:
                yield error


def _trace(content: Content, file: ScenarioFile) -> list[GoldenLine] | RephrasedError:
    try:
        return golden_trace(file.read(), content)
    except RephrasedError as error:
        return error
