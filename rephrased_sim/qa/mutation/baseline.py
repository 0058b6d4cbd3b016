"""Plays each case once on the content as it is, to learn what it uses and what it gives."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rephrased_sim.basics.problems import Failure, Problem, RephrasedError
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.engine import events
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.qa.executors import Executor
from rephrased_sim.qa.goldens import files as golden_files
from rephrased_sim.qa.mutation.mutants import TUNING, Subject, subjects_of
from rephrased_sim.qa.running.batch import for_each
from rephrased_sim.qa.running.finding import ScenarioFile
from rephrased_sim.script.runner import play
from rephrased_sim.script.trace import ending_text, telling
from rephrased_sim.storage.store import Store


class Baseline(NamedTuple):
    """Of one case that passes."""

    file: ScenarioFile
    case: int
    subjects: frozenset[Subject]
    """No change to any other can affect it."""
    rows: frozenset[Keys]
    """The rules and performances that it played, a change to which it is likely to notice."""
    seconds: float
    trace: tuple[bytes, ...]
    """If it has a golden, a digest of what each line gave, and one of the ending."""


def digest(texts: Iterable[str]) -> bytes:
    return hashlib.blake2b("\n".join(texts).encode(), digest_size=8).digest()


def take_baselines(
    executor: Executor, files: Sequence[ScenarioFile]
) -> tuple[list[Baseline], list[RephrasedError]]:
    """A scenario that fails already, or whose golden does, can notice nothing."""
    baselines, errors = list[Baseline](), list[RephrasedError]()
    for file, played in for_each(executor, _play, files):
        try:
            if isinstance(played, RephrasedError):
                raise played
            text, cases = played
            golden = None
            if file.given is None:
                golden = golden_files.read_golden(golden_files.require_own_golden(Path(file.name)))
            if golden not in (None, text):
                message = "its trace differs from its golden already; run rephrased review"
                raise Failure(Problem(message, file.name))
            baselines += cases if golden else [case._replace(trace=()) for case in cases]
        except RephrasedError as error:
            errors.append(error)
    return baselines, errors


def _play(content: Content, file: ScenarioFile) -> tuple[str, list[Baseline]] | RephrasedError:
    texts, baselines = [], []
    try:
        for number, case in enumerate(file.read().cases):
            observer, start = _Observer(), time.perf_counter()
            outcome = play(case, content, observer)
            if outcome.error:
                return outcome.error
            seconds = time.perf_counter() - start
            tell = telling(case.lines)
            parts = [*map(list, map(tell, outcome.passages)), ending_text(outcome.state)]
            texts.append("".join(f"{text}\n" for part in parts for text in part))
            subjects, rows = frozenset(observer.subjects()), frozenset(observer.rows)
            trace = tuple(map(digest, parts))
            baselines.append(Baseline(file, number, subjects, rows, seconds, trace))
    except RephrasedError as error:
        return error
    return "\n".join(texts), baselines


class _Observer(Store):
    """A store is shown the world after each line, and with each event."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: set[Keys] = set()
        self._stages: list[Stage] = []
        self._verbs: set[Subject] = set()

    def follow(self, state: State, happened: Sequence[events.Event]) -> None:
        world, stages = state.world, self._stages
        if stages and stages[-1].tiles is world.stage.tiles and stages[-1].size <= world.stage.size:
            stages.pop()  # This is the same stage, perhaps with more placed on it.
        stages.append(world.stage)
        for event in happened:
            if isinstance(event, events.RuleApplied):
                receiver = world.stage.receivers[event.target]
                self._verbs |= subjects_of(world.stage.content.words[event.verb])
                self.rows.add(receiver.noun.cells[event.verb, event.from_][0].source.keys)
                if playing := world.activity.performances.get(event.target):
                    self.rows.add(playing.performance.source.keys)

    def subjects(self) -> Iterator[Subject]:
        yield from (TUNING, *self._verbs)
        records: dict[int, Authored] = {}
        for stage in self._stages:
            yield Subject("levels", stage.level.name)
            for receiver in stage.receivers.values():
                records |= {id(one): one for one in (receiver.noun, receiver.shape.device)}
        for record in records.values():
            yield from subjects_of(record)
