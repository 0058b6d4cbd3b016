"""Finds the files under a folder. Every command and pytest ask here, so all find the same.

Hidden names and Python's virtual environments are passed over. Links to folders are followed,
unless they lead back up, and a folder that several paths lead to is listed once. A link to a file
is a file of its own, since a level is named by its file and a scenario's paths start beside it.
"""

import heapq
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rephrased_sim.basics.problems import fold

PROJECT_FILE = "rephrased.toml"
LEVELS_FOLDER = "levels"

_SETTINGS_FILES = (PROJECT_FILE, "pyproject.toml")


def find_files(
    folder: Path, suffix: str | None, home: str | None = None, *, skip_unreadable: bool = False
) -> list[Path]:
    """Return the files with this suffix, or any, in one order everywhere, or raise `OSError`.

    Of several paths to a file, the one through a folder named `home` is taken, because that name
    gives the file its meaning. After that, the one with the fewest links is.
    """
    best: dict[Path, list[Path]] = {}
    for route, files in _walk(folder, home, skip_unreadable):
        if route.real not in best or route.is_home:
            best[route.real] = [path for path in files if suffix in (None, fold(path.suffix))]
    return sorted((path for files in best.values() for path in files), key=Path.as_posix)


def find_content_files(folder: Path) -> list[Path]:
    """A project's own settings are TOML too, but no content."""
    return [
        path
        for path in find_files(folder, ".toml", LEVELS_FOLDER)
        if path.name not in _SETTINGS_FILES
        or LEVELS_FOLDER in map(fold, path.relative_to(folder).parts)
    ]


def leads_back(folder: Path) -> bool:
    """Return whether this is a link to a folder that holds it, so that following it would loop."""
    real = folder.resolve()
    return any(parent.resolve().is_relative_to(real) for parent in normal_path(folder).parents)


def normal_path(path: Path) -> Path:
    """Make a path absolute, with no `..` in it. Links are not followed."""
    return Path(os.path.normpath(path.absolute()))


class _Route(NamedTuple):
    """A way to a folder. The better of two sorts first."""

    links: int
    name: str
    real: Path
    is_home: bool


def _walk(
    top: Path, home: str | None, skip_unreadable: bool
) -> Iterator[tuple[_Route, list[Path]]]:
    """Yield each real folder by its best route through `home`, and by its best other route."""
    waiting = [_Route(0, top.as_posix(), Path(os.path.realpath(top)), fold(top.name) == home)]
    visited = set()
    while waiting:
        route = heapq.heappop(waiting)
        if (route.real, route.is_home) in visited:
            continue
        visited.add((route.real, route.is_home))
        try:
            paths = [path for path in Path(route.name).iterdir() if not path.name.startswith(".")]
        except OSError:
            if skip_unreadable:
                continue
            raise
        files = []
        for path in paths:
            # Unlike the methods of Path, these raise for no path, however odd.
            if not os.path.isdir(path):  # noqa: PTH112
                files.append(path)
            elif not os.path.isfile(path / "pyvenv.cfg"):  # noqa: PTH113
                real = path.resolve()
                is_link = real != route.real / path.name  # Windows' junctions count too.
                if not (is_link and leads_back(path)):
                    is_home = route.is_home or fold(path.name) == home
                    child = _Route(route.links + is_link, path.as_posix(), real, is_home)
                    heapq.heappush(waiting, child)
        yield route, files
