"""Plays one scenario file into the text that `rephrased run` prints for it."""

from pathlib import Path
from typing import NamedTuple

import attrs

from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError, printable
from rephrased_sim.content.library import Content
from rephrased_sim.engine.hashing import digest
from rephrased_sim.qa.running.finding import ScenarioFile
from rephrased_sim.script.parser import Case
from rephrased_sim.script.runner import Outcome, play
from rephrased_sim.script.trace import json_trace
from rephrased_sim.storage.store import open_store


class Printed(NamedTuple):
    """For one case, or for a file that could not be played."""

    lines: list[str]
    error: RephrasedError | None
    was_played: bool = True


@attrs.frozen
class Printer:
    format: str | None
    """None prints no trace."""
    with_hash: bool
    is_one_of_many: bool
    saves: Path | None

    def __call__(self, content: Content, file: ScenarioFile) -> list[Printed]:
        try:
            cases = file.read().cases
            if self.saves and len(cases) > 1:
                message = "each case starts fresh, so none can continue from --saves"
                raise BadInput(Problem(message, file.name, cases[1].lines[0].number))
            return [self._play(content, file, case) for case in cases]
        except RephrasedError as error:
            return [Printed([], error, was_played=False)]

    def _play(self, content: Content, file: ScenarioFile, case: Case) -> Printed:
        outcome = play(case, content, open_store(self.saves))
        lines = self._trace(file, case, outcome)
        if self.with_hash:
            lines.append(digest(outcome.state))
        return Printed(lines, outcome.error)

    def _trace(self, file: ScenarioFile, case: Case, outcome: Outcome) -> list[str]:
        if self.format == "jsonl":
            labels = {"scenario": file.name} if self.is_one_of_many else {}
            if case.title:
                labels["case"] = case.title.partition(" ")[2]
            return json_trace(outcome.passages, **labels)
        if self.format == "text":
            heading = [f"== {printable(file.name)} =="] if self.is_one_of_many else []
            return [*heading, *(line.text for line in outcome.text_trace())]
        return []
