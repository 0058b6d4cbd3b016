"""Sorts the paths on the command line into content folders, levels and scenarios."""

from collections.abc import Iterable
from pathlib import Path

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import read_table
from rephrased_sim.script.parser import SUFFIX


@attrs.define
class Targets:
    given_folders: list[Path] = attrs.Factory(list)
    found_folders: list[Path] = attrs.Factory(list)
    """The content folders that lie somewhere inside a given path."""
    levels: list[Path] = attrs.Factory(list)
    scenarios: list[Path] = attrs.Factory(list)
    problems: list[Problem] = attrs.Factory(list)


def find_targets(paths: Iterable[Path]) -> Targets:
    targets = Targets()
    for path in dict.fromkeys(paths):
        try:
            _add_folder(targets, path) if path.is_dir() else _add_file(targets, path)
        except OSError as error:
            targets.problems.append(Problem(f"cannot be read: {error.strerror}", str(path)))
        except BadInput as error:
            targets.problems += error.at(str(path), None).problems
    return targets


def _add_file(targets: Targets, path: Path) -> None:
    path.stat()
    if fold(path.suffix) == SUFFIX:
        targets.scenarios.append(path)
    elif fold(path.suffix) != ".toml":
        raise BadInput(f"is neither a level (.toml), a scenario ({SUFFIX}) nor a folder")
    elif _holds_definitions(path):
        raise BadInput("holds definitions, not a level; give the content folder that it is in")
    else:
        targets.levels.append(path)


def _add_folder(targets: Targets, given: Path) -> None:
    files = _files(given)
    if not files:
        raise BadInput(f"holds no .toml or {SUFFIX} file")
    targets.scenarios += (path for path in files if fold(path.suffix) == SUFFIX)
    tables = [path for path in files if fold(path.suffix) == ".toml"]
    roots = {root for path in tables if (root := _content_root(path, given))}
    outermost = sorted(root for root in roots if roots.isdisjoint(root.parents))
    (targets.given_folders if given in roots else targets.found_folders).extend(outermost)
    targets.levels += (path for path in tables if roots.isdisjoint(path.parents))


def _content_root(path: Path, given: Path) -> Path | None:
    """Return the content folder that a file is evidence of, if it is not a level on its own."""
    folders = path.relative_to(given).parts[:-1]
    names = [fold(it) for it in folders]
    if "levels" in names:
        return given.joinpath(*folders[: names.index("levels")])
    return path.parent if _holds_definitions(path) else None


def _holds_definitions(path: Path) -> bool:
    try:
        table = read_table(path)
    except BadInput:
        return False  # It is reported when it is read as a level.
    # `board` and `flags` are keys of both, but only definitions have tables at the top.
    keys = authored_keys(Level)
    return bool(table) and all(key not in keys or isinstance(table[key], dict) for key in table)


def _files(folder: Path) -> list[Path]:
    found, waiting = list[Path](), [folder]
    while waiting:
        for path in waiting.pop().iterdir():
            if path.name.startswith("."):
                continue
            if path.is_dir() and not path.is_symlink():
                waiting.append(path)
            elif fold(path.suffix) in (".toml", SUFFIX):
                found.append(path)
        if len(found) > limits.CONTENT_FILES:
            raise BadInput(f"holds more than the limit of {limits.CONTENT_FILES} files")
    return sorted(found, key=Path.as_posix)
