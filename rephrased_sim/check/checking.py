"""Runs every check on the content, levels and scenarios that some paths hold."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from rephrased_sim.basics.finding import find_content_files
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.check.appearance import check_models
from rephrased_sim.check.board import check_board
from rephrased_sim.check.devices import check_devices
from rephrased_sim.check.file_names import check_file_names
from rephrased_sim.check.levels import check_levels
from rephrased_sim.check.scenarios import Draft
from rephrased_sim.check.shipped import SHIPPED_LEVELS, worth_telling
from rephrased_sim.check.sounds import check_sounds
from rephrased_sim.check.targets import find_targets
from rephrased_sim.check.themes import check_themes
from rephrased_sim.check.timelines import check_timelines
from rephrased_sim.check.words import check_words
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, read_content
from rephrased_sim.engine.staging import build_stage


def check(
    paths: Sequence[Path],
    content_folders: Sequence[Path] = (),
    *,
    has_project: bool = False,
    with_camera: bool = False,
) -> tuple[list[Problem], dict[str, int]]:
    """Return the problems in order of place, and how many of each kind of thing were checked.

    A content folder that is only found inside a path serves the scenarios too, unless a project
    file says which content they have.
    """
    targets = find_targets(paths, content_folders)
    drafts = [Draft.read(path) for path in targets.scenarios]
    # A folder that a scenario adds for itself is checked only as that scenario lays it.
    found = {path.resolve() for path in targets.found_folders}
    stacks = [
        stack for draft in drafts for stack in draft.stacks if found & set(map(Path.resolve, stack))
    ]
    claimed = {path.resolve() for stack in stacks for path in stack}
    unclaimed = tuple(path for path in targets.found_folders if path.resolve() not in claimed)
    folders = (*content_folders, *targets.given_folders)
    if not has_project:
        folders += unclaimed
    elif unclaimed:
        stacks.append(unclaimed)

    # With nothing else to check, it is the shipped levels that are asked about.
    asked = targets.levels if paths or folders else find_content_files(SHIPPED_LEVELS)
    content, problems = check_content(folders, asked)
    for stack in dict.fromkeys(stacks):
        problems += check_content((*folders, *stack), ())[1]
    if content and with_camera:
        problems += _check_camera(content, targets.levels)
    for draft in drafts:
        problems += draft.check(content)
    problems += check_file_names((*paths, *content_folders))

    checked = {"scenario": len(drafts)}
    if content:
        sizes = (content.words, content.devices, _level_files(content, targets.levels))
        checked = dict(zip(("word", "device", "level"), map(len, sizes), strict=True)) | checked
    unique = {_identity(problem): problem for problem in (*targets.problems, *problems)}
    return sorted(unique.values(), key=_place), checked


def check_content(
    folders: tuple[Path, ...], level_files: Sequence[Path]
) -> tuple[Content | None, list[Problem]]:
    """Return the content if all of its definitions load, and every problem.

    A shipped level that nothing changes is searched only if it is given.
    """
    try:
        content, errors = read_content(folders)
    except BadInput as error:
        return None, list(error.problems)
    files = _level_files(content, level_files)
    found = (*_check_definitions(content), *check_levels(content, files, level_files))
    return None if errors else content, [*errors, *worth_telling(content, found)]


def _check_definitions(content: Content) -> Iterator[Problem]:
    yield from check_board(content.board)
    yield from check_words(content)
    yield from check_devices(content)
    yield from check_themes(content)
    yield from check_models(content)
    yield from check_timelines(content)
    yield from check_sounds(content)


def _check_camera(content: Content, given: Sequence[Path]) -> Iterator[Problem]:
    """It looks at the levels that are given by path, or else a team's own, or else all."""
    from rephrased_render.extra import needing_play_extra  # Nothing else here needs the renderer.

    with needing_play_extra():
        from rephrased_sim.check.sight import check_sight

    files = list(content.level_files.values())
    own = [path for path in files if not path.is_relative_to(SHIPPED_FOLDER)]
    for path in given or own or files:
        with contextlib.suppress(BadInput):  # It has been reported.
            yield from check_sight(build_stage(content, content.read_level(path)))


def _level_files(content: Content, given: Sequence[Path]) -> list[Path]:
    paths = (*content.level_files.values(), *given)
    return list({path.resolve(): path for path in paths}.values())


def _identity(problem: Problem) -> tuple[object, ...]:
    """A file may be reached by two paths: as an argument, and from a scenario."""
    return problem.file and os.path.normpath(problem.file), problem.line, problem.message


def _place(problem: Problem) -> tuple[str, int]:
    return problem.file or "", problem.line or 0
