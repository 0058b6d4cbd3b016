"""`rephrased run --watch`: after each edit, runs again the scenarios that read what changed."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from rephrased_sim.basics.files import DISK
from rephrased_sim.basics.problems import BadInput, RephrasedError
from rephrased_sim.content.loading.copies import FileCopies
from rephrased_sim.content.loading.folders import (
    SHIPPED_FOLDER,
    forget_shipped_content,
    load_content,
)
from rephrased_sim.content.project import content_folders, find_project_file
from rephrased_sim.qa.running.finding import ScenarioFile, read_named_files, scenario_files

_PAUSE_SECONDS = 0.25

Stamps = dict[str, tuple[int, int] | None]
"""When each file was written, and its size; none for one that is missing."""


class Watcher:
    def __init__(self, paths: Sequence[Path], added_content: Sequence[Path]) -> None:
        self._paths, self._added_content = paths, added_content
        self._content: Stamps | None = None
        self._scenarios: dict[str, tuple[list[str], list[str], Stamps]] = {}
        """The files and the content folders that each reads, and how those were when it ran."""

    def stale(self) -> list[ScenarioFile]:
        """Return the scenarios that are new or affected since the last call."""
        try:
            folders = content_folders(self._added_content)
        except BadInput:
            folders = ()  # The run will say so, and the mended project makes all stale again.
        project = find_project_file()
        content = _stamps([str(project)] if project else [], map(str, (SHIPPED_FOLDER, *folders)))
        if content != self._content:
            forget_shipped_content()
            self._content, self._scenarios = content, {}
        files = scenario_files(self._paths, folders)
        self._scenarios = {
            file.name: known
            for file in files
            if (known := self._scenarios.get(file.name)) and _stamps(*known[:2]) == known[2]
        }
        stale = [file for file in files if file.name not in self._scenarios]
        if stale:
            self._remember(stale, folders)
        return stale

    def _remember(self, files: Sequence[ScenarioFile], laid: Sequence[Path]) -> None:
        """Stamps are taken before the run, so that an edit made during it is not missed."""
        try:
            content = load_content(laid)
        except BadInput:
            content = None  # The run will say so, and the mended content makes all stale again.
        for file in files:
            copies = FileCopies()
            if content:
                with copies.copying():
                    read_named_files(content, file)
            misspelt = (name for name, found in copies.paths.items() if isinstance(found, BadInput))
            names, folders = [*copies.texts, *misspelt], list(copies.folders)
            self._scenarios[file.name] = names, folders, _stamps(names, folders)


def watch(
    paths: Sequence[Path],
    added_content: Sequence[Path],
    run: Callable[[list[ScenarioFile]], object],
) -> NoReturn:
    """Go on until Ctrl-C."""
    watcher = Watcher(paths, added_content)
    while True:
        if stale := watcher.stale():
            try:
                run(stale)
            except RephrasedError as error:
                print(error, file=sys.stderr)
            print("Watching for changes; Ctrl-C stops.\n", file=sys.stderr)
        time.sleep(_PAUSE_SECONDS)


def _stamps(files: Iterable[str], folders: Iterable[str]) -> Stamps:
    stamps: Stamps = dict.fromkeys(files)
    for folder in folders:
        with contextlib.suppress(BadInput):
            stamps |= dict.fromkeys(map(str, DISK.get().content_files(Path(folder))))
    for name in stamps:
        with contextlib.suppress(OSError, ValueError):
            status = os.stat(name)  # noqa: PTH116 (a Path for each would double the cost)
            stamps[name] = status.st_mtime_ns, status.st_size
    return stamps
