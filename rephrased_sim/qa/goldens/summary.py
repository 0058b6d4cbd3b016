"""Has pytest tell each change that goldens share once, and not once for every golden."""

from collections.abc import Generator

import pytest

from rephrased_sim.basics.wording import counted
from rephrased_sim.qa.goldens.grouping import Difference, Group, followed_by, grouped

DIFFERENCES = pytest.StashKey[list[Difference]]()

_FIELD = "golden_differences"
_MOST_CONSEQUENCES = 5


class GroupedFailures:
    def __init__(self) -> None:
        self._groups: list[Group[pytest.TestReport]] = []
        self._hidden: list[pytest.TestReport] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """An xdist worker sends whatever a report holds, if that is plain."""
        report = yield
        if report.when == "call" and DIFFERENCES in item.stash:
            setattr(report, _FIELD, list(map(tuple, item.stash[DIFFERENCES])))
        return report

    @pytest.hookimpl(specname="pytest_terminal_summary", wrapper=True, tryfirst=True)
    def pytest_before_the_failures(
        self, terminalreporter: pytest.TerminalReporter
    ) -> Generator[None, None, None]:
        """Only one golden of a group is shown in full, unless `-v` asks for them all."""
        failed = terminalreporter.stats.get("failed", [])
        reports = [report for report in failed if hasattr(report, _FIELD)]
        reports.sort(key=lambda report: report.nodeid)  # Workers finish in any order.
        self._groups = grouped(
            {report: list(map(Difference._make, getattr(report, _FIELD))) for report in reports}
        )
        for report in reports:
            # With CI set, pytest's short list has all of this message, which is the whole failure.
            if crash := getattr(report.longrepr, "reprcrash", None):
                crash.message = crash.message.partition("\n")[0]
        if terminalreporter.verbosity < 1:
            hidden = set(reports) - {group.example for group in self._groups}
            self._hidden = [report for report in reports if report in hidden]
            failed[:] = [report for report in failed if report not in hidden]
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        """This comes after the failures, and before the short list and the count of them."""
        if not self._groups:
            return
        terminalreporter.stats["failed"] += self._hidden
        terminalreporter.section("changes to goldens", red=True)
        for group in self._groups:
            terminalreporter.line(group.heading, bold=True)
            for line in followed_by(group.consequences(), _MOST_CONSEQUENCES):
                terminalreporter.line(line)
        if self._hidden:
            left_out = counted(len(self._hidden), "more failure")
            terminalreporter.line(f"One golden of each is shown above; -v shows {left_out}.")
        terminalreporter.line("`rephrased review` asks once about each change.")
