"""Finds each golden that would be made, changed or deleted, for a person to decide on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import attrs

from rephrased_sim.basics.files import short_path
from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError, printable
from rephrased_sim.content.library import Content
from rephrased_sim.qa.executors import Executor
from rephrased_sim.qa.goldens import files
from rephrased_sim.qa.goldens.comparing import differences
from rephrased_sim.qa.goldens.difference import Start
from rephrased_sim.qa.goldens.grouping import Difference, grouped
from rephrased_sim.qa.goldens.traces import GoldenLine, golden_text, golden_trace
from rephrased_sim.qa.running.batch import for_each
from rephrased_sim.qa.running.finding import ScenarioFile


@attrs.frozen(eq=False)
class Change:
    golden: Path
    old: str | None
    """None for a scenario that has no golden yet."""
    trace: list[GoldenLine]
    """Empty for a golden whose scenario is gone."""
    scenario: ScenarioFile | None = None

    @property
    def name(self) -> str:
        return printable(short_path(self.golden).as_posix())

    def apply(self) -> None:
        # A person can sit at the prompt for long, and what they accept is the diff they saw.
        if files.read_golden(self.golden) != self.old:
            message = "changed during the review, so it is left alone"
            raise BadInput(Problem(message, str(short_path(self.golden))))
        files.write_golden(self.golden, golden_text(self.trace) if self.trace else None)


class Failed(NamedTuple):
    error: RephrasedError
    scenario: ScenarioFile | None = None
    """The scenario, if it is in playing it that the error came."""


@attrs.frozen
class Topic:
    """What one answer decides: a change that goldens share, or a golden that is new or orphaned."""

    heading: str
    changes: Mapping[Change, Difference | None]
    """Each with where it shows. The first is the best example."""
    consequences: Sequence[str] = ()

    @property
    def example(self) -> Change:
        return next(iter(self.changes))

    def start_in(self, change: Change) -> Start:
        difference = self.changes[change]
        return (difference.old_line, difference.new_line) if difference else (0, 0)


def topics(changes: Iterable[Change]) -> list[Topic]:
    """A new golden stands alone, as nothing but reading it can show that it is right."""
    changed, alone = dict[Change, list[Difference]](), list[Topic]()
    for change in changes:
        if change.old is not None and change.trace:
            changed[change] = differences(change.old, change.trace)
        elif change.trace:
            alone.append(Topic(f"new: {change.name}", {change: None}))
        else:
            gone = "its scenario is gone, or runs under another path"
            alone.append(Topic(f"orphan: {change.name}: {gone}", {change: None}))
    shared = [
        Topic(
            group.heading,
            {change: group.goldens[change] for change in (group.example, *group.goldens)},
            group.consequences(),
        )
        for group in grouped(changed)
    ]
    return [*shared, *alone]


def changed_goldens(
    executor: Executor, scenarios: Sequence[ScenarioFile]
) -> Iterator[Change | Failed]:
    """An error takes its scenario's turn, so that it hides no other."""
    for file, trace in for_each(executor, _trace, scenarios):
        if isinstance(trace, RephrasedError):
            yield Failed(trace, file)
            continue
        try:
            golden = files.require_own_golden(Path(file.name))
            if (old := files.read_golden(golden)) != golden_text(trace):
                yield Change(golden, old, trace, file)
        except RephrasedError as error:
            yield Failed(error)


def orphaned_goldens(
    paths: Sequence[Path], scenarios: Sequence[ScenarioFile]
) -> Iterator[Change | Failed]:
    """Yield the orphans of each project whose scenarios these paths take in whole."""
    projects = {files.project_of(Path(file.name)) for file in scenarios if file.given is None}
    for project in sorted(projects):
        for golden in files.orphans(project) if files.is_covered(project, paths) else ():
            try:
                yield Change(golden, files.read_golden(golden), [])
            except RephrasedError as error:
                yield Failed(error)


def _trace(content: Content, file: ScenarioFile) -> list[GoldenLine] | RephrasedError:
    try:
        return golden_trace(file.read(), content)
    except RephrasedError as error:
        return error
