"""Sorts the paths on the command line into content folders, levels and scenarios."""

import contextlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import DISK, unreadable, whole_path
from rephrased_sim.basics.finding import LEVELS_FOLDER, PROJECT_FILE, find_content_files
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.project import read_project
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import read_table
from rephrased_sim.script.finding import find_scenarios, refuse_mistaken_name, without_repeats
from rephrased_sim.script.parser import SUFFIX


@attrs.define
class Targets:
    given_folders: list[Path] = attrs.Factory(list)
    found_folders: list[Path] = attrs.Factory(list)
    """The content folders that lie somewhere inside a given path."""
    levels: list[Path] = attrs.Factory(list)
    scenarios: list[Path] = attrs.Factory(list)
    problems: list[Problem] = attrs.Factory(list)


def find_targets(paths: Iterable[Path], content_folders: Sequence[Path] = ()) -> Targets:
    """The files of `content_folders` are checked with that content, so they are no targets."""
    targets, loaded = Targets(), set[Path]()
    for folder in content_folders:
        with contextlib.suppress(BadInput):  # Loading it will say so.
            loaded.update(map(whole_path, DISK.get().content_files(folder)))
    for path in dict.fromkeys(paths):
        try:
            refuse_mistaken_name(path, content_folders, "check")
            _add_folder(targets, path, loaded) if path.is_dir() else _add_file(targets, path)
        except OSError as error:
            targets.problems.append(Problem(unreadable(path, error), str(path)))
        except BadInput as error:
            targets.problems += error.at(str(path), None).problems
    targets.scenarios = without_repeats(targets.scenarios, set())
    return targets


def _add_file(targets: Targets, path: Path) -> None:
    path.stat()
    if fold(path.suffix) == SUFFIX:
        targets.scenarios.append(path)
    elif path.name == PROJECT_FILE:
        targets.given_folders += read_project(path)
    elif fold(path.suffix) != ".toml":
        raise BadInput(f"is neither a level (.toml), a scenario ({SUFFIX}) nor a folder")
    elif _holds_definitions(path):
        raise BadInput("holds definitions, not a level; give the content folder that it is in")
    else:
        targets.levels.append(path)


def _add_folder(targets: Targets, given: Path, loaded: set[Path]) -> None:
    scenarios, tables = find_scenarios(given), find_content_files(given)
    if not scenarios and not tables:
        raise BadInput(f"holds no .toml or {SUFFIX} file")
    if len(tables) > limits.CONTENT_FILES:
        raise BadInput(f"holds more than the limit of {limits.CONTENT_FILES} .toml files")
    targets.scenarios += scenarios
    tables = [path for path in tables if whole_path(path) not in loaded]
    roots = {root for path in tables if (root := _content_root(path, given))}
    outermost = sorted(root for root in roots if roots.isdisjoint(root.parents))
    (targets.given_folders if given in roots else targets.found_folders).extend(outermost)
    targets.levels += (path for path in tables if roots.isdisjoint(path.parents))


def _content_root(path: Path, given: Path) -> Path | None:
    """Return the content folder that a file is evidence of, if it is not a level on its own."""
    folders = path.relative_to(given).parts[:-1]
    names = [fold(name) for name in folders]
    if LEVELS_FOLDER in names:
        return given.joinpath(*folders[: names.index(LEVELS_FOLDER)])
    return path.parent if _holds_definitions(path) else None


def _holds_definitions(path: Path) -> bool:
    try:
        table = read_table(path)
    except BadInput:
        return False  # It is reported when it is read as a level.
    # `board` and `flags` are keys of both, but only definitions have tables at the top.
    keys = authored_keys(Level)
    return bool(table) and all(key not in keys or isinstance(table[key], dict) for key in table)
