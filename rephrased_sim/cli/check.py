"""`rephrased check`: prints every problem with its file and line, and counts them."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rephrased_sim.basics.problems import BadInput, Failure, Problem, Severity
from rephrased_sim.check.board import check_board
from rephrased_sim.check.devices import check_devices
from rephrased_sim.check.levels import check_levels
from rephrased_sim.check.scenarios import Draft
from rephrased_sim.check.targets import find_targets
from rephrased_sim.check.words import check_words
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import read_content


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a content folder, a level, a scenario, or a folder of them",
    )


def main(arguments: argparse.Namespace) -> int:
    problems, checked = check(arguments.paths, arguments.content)
    for problem in problems:
        print(problem, file=sys.stderr)
    counts = Counter(problem.severity for problem in problems)
    found = ", ".join(_counted(counts[it], it.value) for it in Severity if counts[it])
    scope = ", ".join(_counted(count, what) for what, count in checked.items() if count)
    print(f"Found {found or 'no problems'}{f' in {scope}' if scope else ''}.")
    if counts[Severity.ERROR]:
        return BadInput.exit_status
    return Failure.exit_status if counts[Severity.FAULT] else 0


def check(
    paths: Sequence[Path], content_folders: Sequence[Path] = ()
) -> tuple[list[Problem], dict[str, int]]:
    """Return the problems in order of place, and how many of each kind of thing were checked."""
    targets = find_targets(paths)
    drafts = [Draft.read(path) for path in targets.scenarios]
    # A folder that a scenario adds for itself is checked only as that scenario lays it.
    found = {path.resolve() for path in targets.found_folders}
    stacks = [it for draft in drafts for it in draft.stacks if found & set(map(Path.resolve, it))]
    claimed = {path.resolve() for stack in stacks for path in stack}
    unclaimed = (path for path in targets.found_folders if path.resolve() not in claimed)
    folders = tuple(dict.fromkeys((*content_folders, *targets.given_folders, *unclaimed)))

    content, problems = _check_content(folders, targets.levels)
    for stack in dict.fromkeys(stacks):
        problems += _check_content((*folders, *stack), ())[1]
    for draft in drafts:
        problems += draft.check(content)

    checked = {"scenario": len(drafts)}
    if content:
        sizes = (content.words, content.devices, _level_files(content, targets.levels))
        checked = dict(zip(("word", "device", "level"), map(len, sizes), strict=True)) | checked
    unique = {_identity(it): it for it in (*targets.problems, *problems)}
    return sorted(unique.values(), key=lambda it: (it.file or "", it.line or 0)), checked


def _check_content(
    folders: tuple[Path, ...], level_files: Sequence[Path]
) -> tuple[Content | None, list[Problem]]:
    """Return the content if all of its definitions load, and every problem."""
    try:
        content, errors = read_content(folders)
    except BadInput as error:
        return None, list(error.problems)
    return None if errors else content, [*errors, *_check_loaded(content, level_files)]


def _check_loaded(content: Content, level_files: Sequence[Path]) -> Iterator[Problem]:
    yield from check_board(content.board)
    yield from check_words(content)
    yield from check_devices(content)
    yield from check_levels(content, _level_files(content, level_files))


def _level_files(content: Content, given: Sequence[Path]) -> list[Path]:
    return list({it.resolve(): it for it in (*content.level_files.values(), *given)}.values())


def _identity(problem: Problem) -> tuple[object, ...]:
    """A file may be reached by two paths: as an argument, and from a scenario."""
    return problem.file and os.path.normpath(problem.file), problem.line, problem.message


def _counted(count: int, what: str) -> str:
    return f"{count} {what}{'s' * (count != 1)}"
