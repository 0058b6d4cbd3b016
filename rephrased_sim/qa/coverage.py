"""Measures the rules, refusals, performances, reactions and levels that scenarios exercise."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from rephrased_sim.basics.problems import RephrasedError, fold
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, is_shipped, load_content
from rephrased_sim.content.schema.conditions import SELF
from rephrased_sim.content.schema.devices import Device, Performance
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.reactions import DeviceReaction, Reaction
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.words import AnyRule, TemporaryRule
from rephrased_sim.engine import events
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import is_finished_by
from rephrased_sim.qa.executors import Executor
from rephrased_sim.qa.running.batch import for_each
from rephrased_sim.qa.running.finding import ScenarioFile
from rephrased_sim.script.runner import joined, play
from rephrased_sim.storage.store import Store

_REFUSALS = (events.Rejected, events.CommandRejected, events.RuneRefused, events.CarryRefused)
_GROUPS = (
    "Matrix cells",
    "Removed rules",
    "Rejection reasons",
    "Performances",
    "Reactions",
    "Levels",
)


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
    return Point("Performances", _author(device, performance), name, repr(performance))


def _author(device: Device, row: Authored) -> str:
    """A device that is like another shares that one's rows, which need exercising only once."""
    name = str(row.source.keys[1]) if row.source.keys[1:] else device.name
    return device.name if fold(name) == fold(device.name) else name


def _reaction(owner: str, row: Reaction | DeviceReaction) -> Point:
    whom = row.target or (isinstance(row, DeviceReaction) and row.noun) or SELF
    name = f"{row.id + ': ' if row.id else ''}{row.verb} to {whom} when {row.when}"
    return Point("Reactions", owner, name, repr(row))


def _removed_cell(noun: str, verb: str, status: str) -> Point:
    return Point("Removed rules", noun, f"{verb} from {status} is refused")


def _level(level: Level) -> Point:
    name, document = "is finished" if _has_an_end(level) else "is started", level.source.document
    return Point("Levels", level.name, name, document and document.text)


def _has_an_end(level: Level) -> bool:
    return bool(level.exits or level.goal)


def points_of(content: Content, *, with_shipped: bool) -> list[Point]:
    """A team's own are those that it wrote, and those that the shipped content alone lacks."""
    if with_shipped:
        points = [point for point, _ in _of_words_and_devices(content)]
        points += [_reason(event.kind, reason) for event in _REFUSALS for reason in event.reasons]
    else:
        shipped = {point for point, _ in _of_words_and_devices(load_content())}
        points = [
            point
            for point, row in _of_words_and_devices(content)
            if point not in shipped or not is_shipped(row.source)
        ]
    for name, path in content.level_files.items():
        is_own = not path.is_relative_to(SHIPPED_FOLDER)
        if is_own or with_shipped:
            level = content.level(name)
            points += [_reaction(level.name, row) for row in level.reactions]
            points += [_level(level)] if is_own else []
    return sorted(dict.fromkeys(points), key=lambda point: _GROUPS.index(point.group))


def _of_words_and_devices(content: Content) -> Iterator[tuple[Point, Authored]]:
    """A performance that no rule can start, such as one that a team replaced, is left out."""
    for word in content.words.values():
        yield from ((_cell(word.name, rule), rule) for rule in word.all_rules)
        for gone in word.removed_rules:
            if (gone.verb, gone.from_) not in word.cells:  # A later folder can give it back.
                yield _removed_cell(word.name, gone.verb, gone.from_), gone
    for device in content.devices.values():
        for rule in content.words[device.noun].all_rules:
            performance = device.performance(rule.verb, rule.from_, rule.to)
            if performance and (performance.duration or isinstance(rule, TemporaryRule)):
                yield _performance(device, performance), performance
        yield from ((_reaction(_author(device, row), row), row) for row in device.reactions)


class _Observer(Store):
    """A store is shown each event with the world of its own tick, whatever the level is by then."""

    def __init__(self) -> None:
        super().__init__()
        self.points: set[Point] = set()

    def follow(self, state: State, happened: Sequence[events.Event]) -> None:
        world, level = state.world, state.world.stage.level
        if is_finished_by(level, happened) or not _has_an_end(level):
            self.points.add(_level(level))
        for event in happened:
            if isinstance(event, events.RuleApplied):
                noun = world.stage.receivers[event.target].noun
                self.points.add(_cell(noun.name, noun.cells[event.verb, event.from_][0]))
            elif isinstance(event, events.PerformanceStarted):
                device = world.stage.receivers[event.target].shape.device
                playing = world.activity.performances[event.target]
                self.points.add(_performance(device, playing.performance))
            elif isinstance(event, events.Reacted):
                reaction = world.stage.reactions[event.key]
                row, owner = reaction.written, reaction.owner
                author = _author(owner.shape.device, row) if owner else level.name
                self.points.add(_reaction(author, row))
            elif isinstance(event, _REFUSALS):
                self.points.add(_reason(event.kind, event.reason))
                if isinstance(event, events.Rejected) and event.reason == "no_rule":
                    noun = world.stage.receivers[event.target].noun
                    self.points.add(_removed_cell(noun.name, event.verb, event.status))


def _exercise(content: Content, file: ScenarioFile) -> set[Point] | RephrasedError:
    observer = _Observer()
    try:
        errors = [play(case, content, observer).error for case in file.read().cases]
    except RephrasedError as error:
        return error
    return joined(filter(None, errors)) if any(errors) else observer.points


@attrs.frozen
class Coverage:
    points: list[Point]
    exercised: set[Point]
    errors: list[RephrasedError]
    """One for each scenario that earned nothing, since it failed."""

    def missed(self, points: Iterable[Point]) -> list[Point]:
        return [point for point in points if point not in self.exercised]

    def is_under(self, percent: float) -> bool:
        return len(self.exercised.intersection(self.points)) * 100 < percent * len(self.points)

    def percent(self, points: Sequence[Point]) -> float:
        """Rounded down, so that 100 means all."""
        return len(self.exercised.intersection(points)) * 1000 // len(points) / 10


def measure_coverage(
    executor: Executor, files: Sequence[ScenarioFile], *, with_shipped: bool
) -> Coverage:
    exercised, errors = set[Point](), list[RephrasedError]()
    for _, result in for_each(executor, _exercise, files):
        if isinstance(result, RephrasedError):
            errors.append(result)
        else:
            exercised |= result
    return Coverage(points_of(executor.content, with_shipped=with_shipped), exercised, errors)
