"""Tries mutants on the cases that they could affect. This is the workers' part."""

import contextlib
import functools
from collections.abc import Sequence
from typing import Literal, NamedTuple

import attrs

from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.content.library import Content
from rephrased_sim.qa.mutation.baseline import Baseline, digest
from rephrased_sim.qa.mutation.bearing import as_played
from rephrased_sim.qa.mutation.mutants import Mutant, Subject, heirs_of, mutate
from rephrased_sim.qa.mutation.sites import Place
from rephrased_sim.qa.running.finding import ScenarioFile, read_named_files
from rephrased_sim.qa.watchdog import Overdue, allowing
from rephrased_sim.script.commands import set_up
from rephrased_sim.script.parser import Case
from rephrased_sim.script.runner import play
from rephrased_sim.script.session import Passage, Session
from rephrased_sim.script.trace import ending_text, telling

# A case hangs if it takes this long, and many times as long as it did before.
PATIENCE_SECONDS = 10.0
_PATIENCE_TIMES = 20

Fate = Literal["noticed", "missed", "hangs", "crashes", "inert", "unloadable"]


class Verdict(NamedTuple):
    fate: Fate
    change: str


@attrs.frozen
class Batch:
    """Neighbouring values of one subject. The case that noticed one often notices the next."""

    subject: Subject
    places: Sequence[Place]
    baselines: Sequence[Baseline]
    """The quickest first."""

    def __str__(self) -> str:
        return f"a change to {'.'.join(map(str, self.places[0].keys))}"


def read_batch(content: Content, batch: Batch) -> None:
    for file in {baseline.file: None for baseline in batch.baselines}:
        read_named_files(content, file)


def try_batch(content: Content, batch: Batch) -> list[Verdict]:
    trial = _Trial(content, batch)
    return [trial.verdict(place) for place in batch.places]


class _Trial:
    def __init__(self, content: Content, batch: Batch) -> None:
        self._content, self._subject = content, batch.subject
        self._heirs = heirs_of(content, batch.subject)
        self._baselines = list(batch.baselines)
        self._read = functools.cache(ScenarioFile.read)
        self._as_played = functools.cache(lambda name: as_played(content.devices[name], content))

    def verdict(self, place: Place) -> Verdict:
        told = "is changed"
        try:
            with allowing(PATIENCE_SECONDS):
                made = mutate(self._content, self._subject, self._heirs, place)
                if made is None:
                    return Verdict("unloadable", told)
                mutant, mutated = made
                told = mutant.change.told
                if self._is_inert(mutated):
                    return Verdict("inert", told)
            return Verdict("noticed" if self._is_noticed(mutant, mutated) else "missed", told)
        except Overdue:
            return Verdict("hangs", told)
        except Exception:
            return Verdict("crashes", told)

    def _is_inert(self, mutated: Content) -> bool:
        if self._subject.section != "devices":
            return False
        # An added behaviour may refuse the trial's object. Then it is for the scenarios to tell.
        with contextlib.suppress(BadInput):
            return all(
                device is self._content.devices[name]
                or as_played(device, mutated) == self._as_played(name)
                for name, device in mutated.devices.items()
            )
        return False

    def _is_noticed(self, mutant: Mutant, mutated: Content) -> bool:
        row = mutant.place.keys[:4]
        for baseline in sorted(self._baselines, key=lambda baseline: row not in baseline.rows):
            case = _keeping(mutant, self._read(baseline.file).cases[baseline.case])
            with allowing(PATIENCE_SECONDS + _PATIENCE_TIMES * baseline.seconds):
                is_noticed = _goes_otherwise(case, mutated, baseline)
            if is_noticed:
                self._baselines.remove(baseline)
                self._baselines.insert(0, baseline)
                return True
        return False


def _goes_otherwise(case: Case, content: Content, baseline: Baseline) -> bool:
    """It is played only as far as the first line that fails, or departs from its golden."""
    if not baseline.trace:
        return play(case, content).error is not None
    tell, expected = telling(case.lines), iter(baseline.trace)

    def check(passage: Passage) -> None:
        if digest(tell(passage)) != next(expected):
            raise Failure("the trace differs from its golden")

    outcome = play(case, content, None, check)
    return outcome.error is not None or digest(ending_text(outcome.state)) != next(expected)


def _keeping(mutant: Mutant, case: Case) -> Case:
    """A `content` line reads every folder afresh, so the change is made again after it."""

    def add_content(session: Session, folder: str) -> None:
        set_up.content(session, folder)
        content = session.playthrough.content
        session.playthrough.use_content(mutant.applied(content, heirs_of(content, mutant.subject)))

    lines = (
        attrs.evolve(line, command=attrs.evolve(line.command, run=add_content))
        if line.command.run is set_up.content
        else line
        for line in case.lines
    )
    return attrs.evolve(case, lines=tuple(lines))
