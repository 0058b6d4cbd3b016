"""Shares the mutants out among the workers, and gathers what became of each."""

import collections
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from rephrased_sim.content.schema.sources import Source
from rephrased_sim.qa.executors import Executor
from rephrased_sim.qa.executors.executor import WorkersDied
from rephrased_sim.qa.mutation.baseline import Baseline
from rephrased_sim.qa.mutation.mutants import Subject
from rephrased_sim.qa.mutation.sites import Place
from rephrased_sim.qa.mutation.trials import Batch, Fate, Verdict, read_batch, try_batch

_LARGEST_BATCH = 25


class Result(NamedTuple):
    subject: Subject
    source: Source
    fate: Fate
    change: str


class Score(NamedTuple):
    noticed: int
    tried: int

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Score":
        """A hang or a crash would not go unnoticed."""
        fates = collections.Counter(result.fate for result in results)
        noticed = fates["noticed"] + fates["hangs"] + fates["crashes"]
        return cls(noticed, noticed + fates["missed"])

    @property
    def percent(self) -> float:
        """Rounded down, so that 100 means all."""
        return self.noticed * 1000 // self.tried / 10 if self.tried else 100

    def is_under(self, percent: float) -> bool:
        return self.noticed * 100 < percent * self.tried


def try_all(
    executor: Executor, values: Sequence[tuple[Subject, Source]], baselines: Sequence[Baseline]
) -> Iterator[Result]:
    """Yield a result for each value, those of one subject together."""
    by_subject: dict[Subject, list[Source]] = {}
    for subject, source in values:
        by_subject.setdefault(subject, []).append(source)
    quickest_first = sorted(baselines, key=lambda baseline: baseline.seconds)
    batches = []
    for subject, sources in by_subject.items():
        affected = [baseline for baseline in quickest_first if subject in baseline.subjects]
        places = [Place.of(source) for source in sources]
        for start in range(0, len(places), _LARGEST_BATCH):
            batches.append(Batch(subject, places[start : start + _LARGEST_BATCH], affected))
    in_order = ((subject, source) for subject, some in by_subject.items() for source in some)
    for value, verdict in zip(in_order, _verdicts(executor, batches), strict=True):
        yield Result(*value, *verdict)


def _verdicts(executor: Executor, batches: list[Batch]) -> Iterator[Verdict]:
    """A batch that kills its workers is tried again a value at a time, to find which does."""
    waiting = collections.deque(batches)
    while waiting:
        try:
            for verdicts in executor.map(try_batch, list(waiting), read_batch):
                waiting.popleft()
                yield from verdicts
        except WorkersDied:
            fatal = waiting.popleft()
            if len(fatal.places) == 1:
                yield Verdict("crashes", "is changed")
            else:
                waiting.extendleft(attrs.evolve(fatal, places=[at]) for at in fatal.places[::-1])
