"""Finds a scenario's bad input on every line. Whether its expectations hold is for `run` to say.

Its names depend on the world that its own lines build, so it is played, in a throw-away store.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import attrs

from rephrased_sim.basics.files import read_text, written_path
from rephrased_sim.basics.problems import BadInput, Failure, Problem, fold
from rephrased_sim.check.faults import mentions
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.commands import set_up
from rephrased_sim.script.parser import Case, parse_scenario, read_scenario
from rephrased_sim.script.session import Line, Session


@attrs.frozen
class Draft:
    """A scenario that may have mistakes."""

    problems: tuple[Problem, ...]
    cases: tuple[Case, ...] = ()
    """Less the lines that do not parse."""
    lost_ids: frozenset[str] = frozenset()
    """What those lines would have placed."""

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls((), read_scenario(path).cases)
        except BadInput as error:
            problems = error.problems
        numbers = {problem.line for problem in problems if problem.file == str(path)}
        kept, lost_ids = list[str](), set[str]()
        try:
            for number, text in enumerate(read_text(path).split("\n"), 1):
                if number in numbers and not _can_do_without(text, lost_ids):
                    break
                kept.append("" if number in numbers else text)
            cases = parse_scenario("\n".join(kept), str(path), path.parent).cases
        except BadInput:
            return cls(problems)  # The mistake is in a file that it sources.
        return cls(problems, cases, frozenset(lost_ids))

    @property
    def stacks(self) -> list[tuple[Path, ...]]:
        """The content folders that each case adds."""
        return [
            tuple(
                written_path(str(*line.arguments), line.folder)
                for line in case.lines
                if line.command.run is set_up.content
            )
            for case in self.cases
        ]

    def check(self, content: Content | None) -> Iterator[Problem]:
        """With no content, only its syntax can be judged."""
        yield from self.problems
        if content is None:
            return
        seen = set[Problem]()
        for case in self.cases:
            for error in self._play(case, Session(Playthrough(content))):
                if not seen.issuperset(error.problems):
                    seen.update(error.problems)
                    yield from case.blame(error).problems

    def _play(self, case: Case, session: Session) -> Iterator[BadInput]:
        lost_ids, is_astray = set(self.lost_ids), bool(self.problems)
        for line in case.lines:
            if not (lost_ids and mentions(line.text, lost_ids)):
                try:
                    session.run(line, [])
                    continue
                except Failure:
                    if line.command.group == "check":
                        continue
                except BadInput as error:
                    if is_astray and _fits_a_later_level(session, line):
                        continue
                    yield error
            is_astray = True
            if not _can_do_without(line.text, lost_ids):
                return


def _can_do_without(text: str, lost_ids: set[str]) -> bool:
    """Note the id that a failed line did not place: later lines are not to blame for naming it."""
    command, *arguments = fold(text).split() or [""]
    if command == "place":
        lost_ids.update(arguments[1:2])
    return command not in ("case", "content", "level", "source")


def _fits_a_later_level(session: Session, line: Line) -> bool:
    """After a failed action, the player may be in the level before the one that was meant."""
    before = session.snapshot()
    for level in _later_levels(session.playthrough.content, session.state.world.stage.level):
        try:
            session.playthrough.start_level(level)
            with contextlib.suppress(Failure):
                session.run(line, [])
        except BadInput:
            session.restore(before)
        else:
            return True
    return False


def _later_levels(content: Content, first: Level) -> Iterator[Level]:
    leads_to = content.campaign.leads_to
    names = leads_to(first)
    for name in names:
        with contextlib.suppress(BadInput):  # A level's own errors are reported with the content.
            level = content.level(name)
            yield level
            names += [onward for onward in leads_to(level) if onward not in names]
