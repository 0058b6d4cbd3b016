"""Shrinks a scenario to the fewest, plainest lines in which its checks come out as they did."""

import sys
from collections.abc import Collection, Sequence
from pathlib import Path

import attrs

from rephrased_sim.basics.files import read_text
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.content.library import Content
from rephrased_sim.qa.shrinking.original import Original, play_original
from rephrased_sim.qa.shrinking.polishing import polish
from rephrased_sim.qa.shrinking.rehearsal import Rehearsal, is_check
from rephrased_sim.qa.shrinking.retelling import retell
from rephrased_sim.script.lines import lone_line, name_of, relative_to
from rephrased_sim.script.parser import Case
from rephrased_sim.script.session import Line
from rephrased_sim.script.tallies import recorded_lines


@attrs.frozen
class Shrunk:
    lines: tuple[str, ...]
    """With absolute paths."""
    results: list[tuple[Line, str]]
    """Each line of the original that counts, and what came of it."""
    notes: list[Problem]

    def text(self, folder: Path) -> str:
        """Return it for a file in that folder."""
        return "".join(f"{relative_to(folder, line)}\n" for line in self.lines)


def shrink(content: Content, case: Case) -> Shrunk:
    recorded = _recorded(case.lines)
    rehearsal, original = _first_play(content, case.lines, recorded)
    results, notes = original.results, original.notes
    if not results:
        raise BadInput(*notes, Problem(_nothing_to_keep(bool(recorded)), case.file))
    if rehearsal.aim.crash and rehearsal.aim.checks:
        # The crash is the point, so no check is kept.
        actions = [line for line in case.lines if name_of(line) != "expect"]
        rehearsal, original = _first_play(content, actions, ())
    lines = _shortest(rehearsal, original)
    if rehearsal.work_left <= 0:
        notes.append(Problem("shrinking stopped at its limit; shrink the result again", case.file))
    elif _has_play(case.lines) and not _has_play([lone_line(line, "", 1) for line in lines]):
        message = "no play is needed for this; add an `expect` line that says what happened"
        notes.append(Problem(message, case.file))
    return Shrunk(lines, results, notes)


def _shortest(rehearsal: Rehearsal, original: Original) -> tuple[str, ...]:
    """Guess how each trial ends. If the result does not bear that out, play each to its end."""
    as_it_was = [line for stretch in original.stretches for line in stretch.lines]
    start, work = original.before(0), rehearsal.work_left

    def search() -> tuple[str, ...]:
        rehearsal.work_left = work
        return polish(rehearsal, start, retell(rehearsal, original), as_it_was)

    rehearsal.endings = {}
    lines, left = search(), rehearsal.work_left
    rehearsal.endings, rehearsal.work_left = None, sys.maxsize
    if rehearsal.play(start, lines) < 0:
        return search()
    rehearsal.work_left = left
    return lines


def fails(content: Content, case: Case) -> bool:
    """Return whether a line that counts fails or crashes."""
    original = _first_play(content, case.lines, _recorded(case.lines))[1]
    return any(result != "passes" for _, result in original.results)


def _first_play(
    content: Content, lines: Sequence[Line], recorded: Collection[int]
) -> tuple[Rehearsal, Original]:
    rehearsal = Rehearsal(content)
    work = rehearsal.work_left
    original = play_original(rehearsal, lines, recorded)
    rehearsal.work_left = work
    return rehearsal, original


def _recorded(lines: Sequence[Line]) -> set[int]:
    files = dict.fromkeys(line.file for line in lines if is_check(line.text))
    numbers = {file: recorded_lines(read_text(Path(file))) for file in files}
    return {at for at, line in enumerate(lines) if line.number in numbers.get(line.file, ())}


def _has_play(lines: Sequence[Line]) -> bool:
    return any(line.command.group == "action" for line in lines)


def _nothing_to_keep(is_recording: bool) -> str:
    whose = "every `expect` line is the recorder's" if is_recording else "it has no `expect` line"
    return f"there is nothing to keep: {whose}, and it does not crash; add one for what matters"
