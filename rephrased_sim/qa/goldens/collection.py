"""A scenario file as a pytest test that compares its trace with syrupy."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pytest
from syrupy.assertion import SnapshotAssertion
from syrupy.data import SnapshotCollection, SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.location import PyTestLocation

from rephrased_sim.basics.files import short_path
from rephrased_sim.basics.problems import RephrasedError, printable
from rephrased_sim.basics.wording import path_argument, shell_command
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.project import content_folders
from rephrased_sim.qa.goldens.arguments import added_content
from rephrased_sim.qa.goldens.comparing import differences
from rephrased_sim.qa.goldens.difference import describe_difference, diff
from rephrased_sim.qa.goldens.files import (
    golden_path,
    read_golden,
    require_own_golden,
    write_golden,
)
from rephrased_sim.qa.goldens.summary import DIFFERENCES
from rephrased_sim.qa.goldens.traces import golden_text, golden_trace
from rephrased_sim.script.parser import read_scenario

_CONTENT = pytest.StashKey[Content]()


class GoldenExtension(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "trace"

    @classmethod
    def get_location(cls, *, test_location: PyTestLocation, index: object) -> str:
        return str(golden_path(test_location.item.path))

    @classmethod
    def dirname(cls, *, test_location: PyTestLocation) -> str:
        return str(golden_path(test_location.item.path).parent)

    @classmethod
    def matches_test_location(cls, **_: Any) -> bool:
        return True

    def discover_snapshots(self, **_: Any) -> SnapshotCollections:
        """Find none: syrupy would delete the goldens of scenarios that were left out or failed."""
        return SnapshotCollections()

    def read_snapshot_data_from_location(self, *, snapshot_location: str, **_: Any) -> str | None:
        return read_golden(Path(snapshot_location))

    @classmethod
    def write_snapshot_collection(
        cls, *, snapshot_collection: SnapshotCollection, **_: Any
    ) -> None:
        write_golden(Path(snapshot_collection.location), str(next(iter(snapshot_collection)).data))


class ScenarioModule(pytest.Module):
    """Only a function in a module can have fixtures, and syrupy's `snapshot` is one."""

    def _getobj(self) -> object:
        return None

    def collect(self) -> Iterable[pytest.Item]:
        yield ScenarioTest.from_parent(self, name=self.path.stem, callobj=scenario)


class ScenarioTest(pytest.Function):
    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


def scenario(request: pytest.FixtureRequest, snapshot: SnapshotAssertion) -> None:
    try:
        report = _compare(request, snapshot)
    except RephrasedError as error:
        report = [str(error)]
    if report:
        pytest.fail("\n".join(report), pytrace=False)


def _compare(request: pytest.FixtureRequest, snapshot: SnapshotAssertion) -> list[str]:
    config, path = request.config, request.path
    # Another test may have left the process in another folder.
    with contextlib.chdir(config.invocation_params.dir):
        added = added_content(config)
        if _CONTENT not in config.stash:
            config.stash[_CONTENT] = load_content(content_folders(added))
        golden_file, shown = short_path(require_own_golden(path)), short_path(path)
        # A failing scenario raises before syrupy sees its trace, so that no update accepts it.
        trace = golden_trace(read_scenario(shown), config.stash[_CONTENT])
        assertion = snapshot.use_extension(GoldenExtension)
        if golden_text(trace) == assertion:
            return []
    result, advice = assertion.executions[0], _how_to_accept(shown, added)
    if result.exception:
        raise result.exception
    if result.recalled_data is None:
        return [printable(f"{shown}: it has no golden yet: {golden_file}"), *advice]
    golden = str(result.recalled_data)
    request.node.stash[DIFFERENCES] = differences(golden, trace)
    return [*describe_difference(golden, trace), "", *diff(golden, trace), "", *advice]


def _how_to_accept(scenario: Path, added: list[Path]) -> list[str]:
    """Both commands find the project file for themselves, but not pytest's options."""
    name = path_argument(scenario)
    folders = [path_argument(folder) for folder in added]
    options = (word for folder in folders for word in ("--content", folder))
    commands = [shell_command("rephrased", "review", name, *options)]
    if "[" not in name and "::" not in name:  # pytest would take those for part of a test's name.
        # Apart from its option, a folder would count in pytest's choice of its root folder.
        options = (f"--content={folder}" for folder in folders)
        commands.append(shell_command("pytest", name, "--snapshot-update", *options))
    return [
        f"If the trace is right, accept it with{' either' if commands[1:] else ''}:",
        *(f"  {printable(text)}" for text in commands),
    ]
