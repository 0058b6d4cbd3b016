"""Keeps a report on the open room up to date."""

import time
import typing
from typing import Self

import attrs

from rephrased_editor.analysis.examining import Job
from rephrased_editor.analysis.findings import Finding, Report, Severity
from rephrased_editor.analysis.worker import Message, Worker
from rephrased_editor.documents.level_document import LevelDocument
from rephrased_editor.documents.workspace import Workspace

_PATIENCE_SECONDS = 3
"""A process that has not left its old job after this long is replaced."""
_GRAVEST_FIRST = typing.get_args(Severity)


class Analyst:
    """It starts its process at once. That ends with `close`, or with the editor's own."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.worker = Worker()
        self.report = Report()
        self._job: Job | None = None
        self._version: object = None
        self._number = 0
        self._is_gone = False
        self._is_busy = False
        """Whether the process has begun a job, and not finished one since."""
        self._waiting_since: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def follow(self, room: LevelDocument | None) -> Report:
        """Call it in each frame. It is the same object until there is something new.

        Any change to an open file, or to the content on disk, starts the analysis again. With no
        room, only `check` runs.
        """
        workspace = self._workspace
        job = Job(workspace.folders, workspace.texts, room.path if room else None)
        while not self.worker.messages.empty():
            self._take(self.worker.messages.get())
        if (job, workspace.changes_on_disk) != self._version:
            self._version = job, workspace.changes_on_disk
            self._start(job)
        since = self._waiting_since
        if since is not None and time.monotonic() - since > _PATIENCE_SECONDS:
            self._is_gone, self._waiting_since = True, None
            self._start(job)
        return self.report

    def close(self) -> None:
        self.worker.stop()
        self.worker.join()

    def _start(self, job: Job) -> None:
        kept = self.report.findings if self._job and self._job.room == job.room else ()
        stale = (attrs.evolve(found, is_stale=True) for found in kept if found.kind != "crash")
        self._job, self._number = job, self._number + 1
        self.report = Report(tuple(stale), doing="Starting")
        if self._is_gone:
            self.worker.stop()
            self.worker, self._is_gone, self._is_busy = Worker(), False, False
        elif self._is_busy and self._waiting_since is None:
            self._waiting_since = time.monotonic()
        self.worker.submit(self._number, job)

    def _take(self, message: Message | None) -> None:
        if message is None:
            # Another starts only with the next job, in case this one cannot start at all.
            self._is_gone, self._waiting_since = True, None
            if self.report.doing:
                self._finish("Its process ended.")
            return
        self._is_busy, self._waiting_since = message.doing is not None, None
        if message.job != self._number:
            self._waiting_since = time.monotonic() if self._is_busy else None
        elif message.doing is None:
            self._finish(message.crash)
        elif result := message.result:
            kept = [found for found in self.report.findings if found.kind not in result.kinds]
            self._show([*kept, *result.findings], message.doing)
            if result.verdict:
                self.report = attrs.evolve(
                    self.report, verdict=result.verdict, fewest=result.fewest
                )
        else:
            self.report = attrs.evolve(self.report, doing=message.doing)

    def _finish(self, crash: str | None) -> None:
        findings = [found for found in self.report.findings if not found.is_stale]
        if crash:
            message = f"the analysis crashed, and starts again with the next edit\n{crash}"
            findings.append(Finding("crash", "error", message.strip()))
        self._show(findings, None)

    def _show(self, findings: list[Finding], doing: str | None) -> None:
        findings.sort(
            key=lambda found: (found.kind != "verdict", _GRAVEST_FIRST.index(found.severity))
        )
        self.report = attrs.evolve(self.report, findings=tuple(findings), doing=doing)
