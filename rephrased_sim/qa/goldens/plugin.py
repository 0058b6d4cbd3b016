"""The pytest plugin: collects `*.scenario` files, and fails a full run that leaves an orphan."""

from pathlib import Path

import pytest

from rephrased_sim.basics.files import short_path
from rephrased_sim.basics.problems import Problem
from rephrased_sim.qa.goldens.arguments import mend_arguments
from rephrased_sim.qa.goldens.files import is_covered, orphans, project_of
from rephrased_sim.qa.goldens.selection import ScenarioSelection, given_paths
from rephrased_sim.qa.goldens.summary import GroupedFailures
from rephrased_sim.script.finding import SCENARIOS_FOLDER, is_scenario


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("rephrased").addoption(
        "--content",
        action="append",
        default=[],
        metavar="DIR",
        help="add a content folder over the shipped content and the project's, for every scenario",
    )


def pytest_configure(config: pytest.Config) -> None:
    mend_arguments(config)
    config.pluginmanager.register(ScenarioSelection(config))
    config.pluginmanager.register(GroupedFailures())
    is_xdist_worker = hasattr(config, "workerinput")
    if not is_xdist_worker:
        config.pluginmanager.register(OrphanCheck(config))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not is_scenario(file_path):
        return None
    if not parent.config.pluginmanager.hasplugin("syrupy"):
        raise pytest.UsageError("scenarios need syrupy: install rephrased with the extra `test`")
    # Imported here, so that a project with no scenario needs no syrupy.
    from rephrased_sim.qa.goldens.collection import ScenarioModule

    return ScenarioModule.from_parent(parent, path=file_path)


class OrphanCheck:
    """Judges by the files on disk, so it is the same with xdist and after any failure."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        folders = (config.rootpath, Path.cwd())
        self._projects = {folder for folder in folders if (folder / SCENARIOS_FOLDER).is_dir()}
        self._orphans: list[Path] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        path = self._config.rootpath / report.location[0]
        if report.when == "call" and is_scenario(path):
            self._projects.add(project_of(path))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._orphans = [
            orphan
            for project in sorted(self._projects)
            if self._is_full_run(project)
            for orphan in orphans(project)
        ]
        if self._orphans and session.exitstatus in (
            pytest.ExitCode.OK,
            pytest.ExitCode.NO_TESTS_COLLECTED,
        ):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._orphans:
            terminalreporter.section("orphaned goldens", red=True)
        for orphan in self._orphans:
            message = "its scenario is gone, or runs under another path; delete it or rename it"
            terminalreporter.line(str(Problem(message, str(short_path(orphan)))))

    def _is_full_run(self, project: Path) -> bool:
        config = self._config
        narrowing = ("keyword", "markexpr", "deselect", "lf")
        if any(config.getoption(option, None) for option in narrowing):
            return False
        return is_covered(project, given_paths(config))
