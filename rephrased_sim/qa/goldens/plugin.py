"""The pytest plugin: collects `*.scenario` files, and fails a full run that leaves an orphan."""

from pathlib import Path

import pytest

from rephrased_sim.basics.problems import Problem
from rephrased_sim.qa.goldens.files import SCENARIOS, is_covered, orphans, project_of, shown
from rephrased_sim.qa.running.finding import is_scenario


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("rephrased").addoption(
        "--content",
        action="append",
        default=[],
        metavar="DIR",
        help="add a content folder to the shipped content, for every scenario",
    )


def pytest_configure(config: pytest.Config) -> None:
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
        self._projects = {it for it in (config.rootpath, Path.cwd()) if (it / SCENARIOS).is_dir()}
        self._orphans: list[Path] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        path = self._config.rootpath / report.location[0]
        if report.when == "call" and is_scenario(path):
            self._projects.add(project_of(path))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._orphans = [
            orphan
            for it in sorted(self._projects)
            if self._is_full_run(it)
            for orphan in orphans(it)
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
            terminalreporter.line(
                str(Problem("its scenario is gone; delete it or rename it", str(shown(orphan))))
            )

    def _is_full_run(self, project: Path) -> bool:
        config = self._config
        if any(config.getoption(it, None) for it in ("keyword", "markexpr", "deselect", "lf")):
            return False
        return is_covered(project, (config.invocation_params.dir / it for it in config.args))
