"""`rephrased coverage`: the cells, rejection reasons and performances that scenarios exercise."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rephrased_sim.basics.problems import BadInput, Failure, RephrasedError
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.devices import Device, Performance
from rephrased_sim.content.schema.words import AnyRule, TemporaryRule
from rephrased_sim.engine import events
from rephrased_sim.engine.state import State
from rephrased_sim.qa.executors import add_executor_options
from rephrased_sim.qa.running.batch import add_paths_argument, executor_for, for_each
from rephrased_sim.qa.running.finding import ScenarioFile, scenario_files
from rephrased_sim.script.runner import joined, play
from rephrased_sim.storage.store import Store

_REFUSALS = (events.Rejected, events.CommandRejected, events.RuneRefused, events.CarryRefused)


class Point(NamedTuple):
    """One thing that a scenario can exercise."""

    group: str
    subject: str
    name: str
    definition: object = None
    """A scenario's own content may give the same name another meaning, which does not count."""


def _cell(noun: str, rule: AnyRule) -> Point:
    to = "" if isinstance(rule, TemporaryRule) else f" to {rule.to}"
    return Point("Matrix cells", noun, f"{rule.verb} from {rule.from_}{to}", rule.stops_motion)


def _reason(kind: str, reason: str) -> Point:
    return Point("Rejection reasons", kind, reason)


def _performance(device: Device, performance: Performance) -> Point:
    before = f" from {performance.from_}" if performance.from_ else ""
    name = f"{performance.verb or 'any verb'}{before} to {' or '.join(performance.to)}"
    return Point("Performances", device.name, name, repr(performance))


def points_of(content: Content) -> Iterator[Point]:
    """A performance that no rule can start, such as one that a team replaced, is left out."""
    for word in content.words.values():
        yield from (_cell(word.name, rule) for rule in word.all_rules)
    for refusal in _REFUSALS:
        yield from (_reason(refusal.kind, reason) for reason in refusal.reasons)
    for device in content.devices.values():
        for rule in content.words[device.noun].all_rules:
            performance = device.performance(rule.verb, rule.from_, rule.to)
            if performance and (performance.duration or isinstance(rule, TemporaryRule)):
                yield _performance(device, performance)


class _Observer(Store):
    """A store is shown each event with the world of its own tick, whatever the level is by then."""

    def __init__(self) -> None:
        super().__init__()
        self.points: set[Point] = set()

    def follow(self, state: State, happened: Sequence[events.Event]) -> None:
        world = state.world
        for event in happened:
            if isinstance(event, events.RuleApplied):
                noun = world.stage.receivers[event.target].noun
                self.points.add(_cell(noun.name, noun.cells[event.verb, event.from_][0]))
            elif isinstance(event, events.PerformanceStarted):
                device = world.stage.receivers[event.target].shape.device
                playing = world.flight.performances[event.target]
                self.points.add(_performance(device, playing.performance))
            elif isinstance(event, _REFUSALS):
                self.points.add(_reason(event.kind, event.reason))


def _exercise(content: Content, file: ScenarioFile) -> set[Point] | RephrasedError:
    observer = _Observer()
    try:
        errors = [play(case, content, observer).error for case in file.read().cases]
    except RephrasedError as error:
        return error
    return joined(filter(None, errors)) if any(errors) else observer.points


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths_argument(parser)
    parser.add_argument(
        "--fail-under", type=float, default=0, metavar="PERCENT", help="fail if the total is less"
    )
    add_executor_options(parser)


def main(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.fail_under <= 100:
        raise BadInput(f"--fail-under: expected 0 to 100, found {arguments.fail_under:g}")
    files, exercised, errors = scenario_files(arguments.paths), set[Point](), []
    with executor_for(files, arguments) as executor:
        points = list(dict.fromkeys(points_of(executor.content)))
        for _, result in for_each(executor, _exercise, files):
            if isinstance(result, RephrasedError):
                errors.append(result)
            else:
                exercised |= result
    if len(errors) < len(files):
        _print_table(points, exercised)
        sys.stdout.flush()
    if len(exercised.intersection(points)) * 100 < arguments.fail_under * len(points):
        total = _percent(points, exercised)
        errors.append(Failure(f"coverage is {total}, under {arguments.fail_under:g}%"))
    if errors:
        raise joined(errors)
    return 0


def _percent(points: Sequence[Point], exercised: set[Point]) -> str:
    """Rounded down, so that 100% means all."""
    return f"{len(exercised.intersection(points)) * 1000 // len(points) / 10:g}%"


def _print_table(points: Sequence[Point], exercised: set[Point]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def add_row(title: str, some: Sequence[Point], is_total: bool = False) -> None:
        missed = [it.name for it in some if it not in exercised]
        table.add_row(
            Text(title),
            f"{len(some) - len(missed)}/{len(some)}",
            Text(_percent(some, exercised), "red" if missed else "green"),
            Text("" if is_total else "\n".join(missed)),
            style="bold" if is_total else None,
        )

    counts = Column("Exercised", justify="right"), Column("", justify="right")
    table = Table(
        Column("", overflow="fold"), *counts, Column("Missed", overflow="fold"), box=box.SIMPLE_HEAD
    )
    for group, grouped in _split(points, "group").items():
        add_row(group, grouped, is_total=True)
        for subject, some in _split(grouped, "subject").items():
            add_row(f"  {subject}", some)
        table.add_section()
    add_row("Total", points, is_total=True)
    Console().print(table)


def _split(points: Iterable[Point], field: str) -> dict[str, list[Point]]:
    parts: dict[str, list[Point]] = {}
    for point in points:
        parts.setdefault(getattr(point, field), []).append(point)
    return parts
