"""Has pytest collect exactly the scenarios that `rephrased run` finds in the same paths."""

import fnmatch
import functools
from collections.abc import Generator
from pathlib import Path

import pytest

from rephrased_sim.basics.files import read_text, short_path
from rephrased_sim.basics.finding import leads_back, normal_path
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.script.finding import find_scenarios, is_scenario, without_repeats


def given_paths(config: pytest.Config) -> list[Path]:
    return [normal_path(config.invocation_params.dir / text) for text in config.args]


class ScenarioSelection:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._reopened: set[Path] = set()
        """The folders that pytest would pass over, such as `build`, and that hold scenarios."""

    @functools.cached_property
    def _folders(self) -> list[Path]:
        return [path for path in given_paths(self._config) if path.is_dir()]

    @functools.cached_property
    def _wanted(self) -> set[Path]:
        """The scenarios, and the folders on the way to them."""
        wanted, seen = set[Path](), set[Path]()
        for folder in self._folders:
            # pytest reports a folder that it cannot read, unless it was told to ignore that.
            for path in without_repeats(find_scenarios(folder, skip_unreadable=True), seen):
                wanted.update((path, *path.parents))
        return wanted

    @pytest.hookimpl(wrapper=True)
    def pytest_ignore_collect(
        self, collection_path: Path
    ) -> Generator[None, bool | None, bool | None]:
        path, is_ignored = collection_path, (yield)
        if not any(path.is_relative_to(folder) for folder in self._folders):
            return is_ignored
        if path in self._wanted:
            if is_ignored and self._is_passed_over_by_name(path):
                self._reopened.add(path)
                return False
            return is_ignored
        is_unwanted = leads_back(path) if path.is_dir() else is_scenario(path)
        # Python tests in a reopened folder stay as pytest would have them.
        return is_unwanted or not self._reopened.isdisjoint(path.parents) or is_ignored

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        """pytest says nothing of a broken link, and a test would go missing unseen."""
        for path in self._broken_links:
            if path.parent == collector.path and not self._is_ignored_by_option(path):
                try:
                    read_text(short_path(path))
                except BadInput as error:
                    raise pytest.UsageError(str(error)) from None

    @functools.cached_property
    def _broken_links(self) -> list[Path]:
        return sorted(path for path in self._wanted if not path.exists())

    def _is_passed_over_by_name(self, path: Path) -> bool:
        patterns = self._config.getini("norecursedirs")
        is_named = path.is_dir() and any(map(path.match, patterns))
        return is_named and not self._is_ignored_by_option(path)

    def _is_ignored_by_option(self, path: Path) -> bool:
        def paths(option: str) -> list[Path]:
            return [normal_path(Path(text)) for text in self._config.getoption(option) or ()]

        patterns = map(str, paths("ignore_glob"))
        return path in paths("ignore") or any(fnmatch.fnmatch(str(path), glob) for glob in patterns)
