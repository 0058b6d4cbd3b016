"""Gathers what a page tells, and writes it. The template escapes every value."""

import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from rephrased_sim.basics.outputs import text_seal
from rephrased_sim.basics.problems import Failure, RephrasedError, printable
from rephrased_sim.basics.wording import counted
from rephrased_sim.content.library import Content
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.qa.executors import Executor
from rephrased_sim.qa.goldens.changes import Change, Failed, Topic, changed_goldens, topics
from rephrased_sim.qa.goldens.difference import describe_difference, diff
from rephrased_sim.qa.page.pictures import Photographer
from rephrased_sim.qa.running.finding import ScenarioFile
from rephrased_sim.qa.running.printing import Printed
from rephrased_sim.script.explain.why import why_sentence
from rephrased_sim.script.parser import Case
from rephrased_sim.script.runner import play
from rephrased_sim.script.session import Session

# These keep a page of thousands of goldens small enough to send.
_MOST_DIFFS_OF_A_CHANGE = 25
_MOST_DIFF_LINES = 80
_MOST_FAILURES_REPLAYED = 100
_MOST_TRACES = 200
_MOST_TRACE_LINES = 300
_LINES_BEFORE_A_FAILURE = 25


class _Failure(NamedTuple):
    message: str
    why: Sequence[str]
    trace: Sequence[str] = ()
    picture: str | None = None


class _Diff(NamedTuple):
    name: str
    lines: Sequence[str]


class _Shared(NamedTuple):
    sort: str
    title: str
    consequences: Sequence[str]
    place: str
    picture: str | None
    diffs: Sequence[_Diff]
    more: Sequence[str]
    """The names of its other goldens."""


class Page:
    def __init__(self, path: Path, maker: str) -> None:
        self._path, self._seal = path, text_seal(maker, "<!-- {} -->")
        self._seal.require_replaceable(path)

    def write_review(
        self, scenarios: int, found: Sequence[Topic], failed: Sequence[Failed], content: Content
    ) -> None:
        goldens = len({change for topic in found for change in topic.changes})
        summary = (
            f"{counted(scenarios, 'scenario')}: {counted(len(found), 'change')} in "
            f"{counted(goldens, 'golden')}, and {len(failed):,} that could not be reviewed"
        )
        self._write(summary, found, failed, content)

    def write_run(
        self,
        summary: str,
        played: Sequence[tuple[ScenarioFile, Sequence[Printed]]],
        executor: Executor,
        *,
        is_fresh: bool,
    ) -> None:
        """What began from a save cannot be played again, for a picture or for its golden."""
        failed, passed = list[Failed](), list[tuple[ScenarioFile, list[str]]]()
        for file, cases in played:
            if problems := [one for case in cases if case.error for one in case.error.problems]:
                failed.append(Failed(RephrasedError(*problems), file if is_fresh else None))
            else:
                passed.append((file, [line for case in cases for line in case.lines]))
        on_disk = [file for file, _ in passed if is_fresh and file.given is None]
        changes = {
            found.golden: found
            for found in changed_goldens(executor, on_disk)
            if isinstance(found, Change) and found.old is not None
        }
        traces = [
            _Diff(file.name, _last(lines, _MOST_TRACE_LINES) if number < _MOST_TRACES else ())
            for number, (file, lines) in enumerate(passed)
        ]
        self._write(summary, topics(changes.values()), failed, executor.content, traces)

    def _write(
        self,
        summary: str,
        found: Sequence[Topic],
        failed: Sequence[Failed],
        content: Content,
        passed: Sequence[_Diff] = (),
    ) -> None:
        of_failures, of_changes = (Photographer(content, what) for what in ("failures", "changes"))
        failures = list[_Failure]()
        for number, (error, file) in enumerate(failed):
            replayed = _replayed(file, content, of_failures, number < _MOST_FAILURES_REPLAYED)
            failures += (replayed.get(str(one)) or _failure(str(one)) for one in error.problems)
        changes = [_shared(topic, of_changes) for topic in found]
        excuse = " ".join(dict.fromkeys((of_changes.excuse, of_failures.excuse))).strip()
        environment = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__, "."),
            autoescape=True,
            finalize=lambda value: printable(value) if type(value) is str else value,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        text = environment.get_template("page.html.jinja").render(
            command=self._seal.maker,
            summary=summary,
            failures=failures,
            changes=changes,
            passed=passed,
            excuse=excuse,
        )
        self._seal.write({self._path: text.encode()})
        note = f"wrote {self._path}{'. ' * bool(excuse)}{excuse}"
        print(printable(note), file=sys.stderr)


def _failure(problem: str) -> _Failure:
    """The lines under a failure's first are what `why` says of it."""
    message, *why = problem.split("\n")
    return _Failure(message, [line.removeprefix("  ") for line in why])


def _replayed(
    file: ScenarioFile | None, content: Content, photographer: Photographer, is_wanted: bool
) -> dict[str, _Failure]:
    """Play it again for the moment of each failure, which a worker does not send back."""
    found = {}
    with contextlib.suppress(RephrasedError):
        for case in file.read().cases if file and is_wanted else ():
            outcome = play(case, content)
            if outcome.error:
                problem, trace = str(outcome.error.problems[0]), outcome.text_trace()
                lines = _last([line.text for line in trace], _LINES_BEFORE_A_FAILURE)
                message, why, *_ = _failure(problem)
                if not why and isinstance(outcome.error, Failure):
                    why = _why_of_last_sentence(case, content)
                picture = photographer.of_failure(case, outcome)
                found[problem] = _Failure(message, why, lines, picture)
    return found


def _why_of_last_sentence(case: Case, content: Content) -> list[str]:
    session = Session(Playthrough(content))
    with contextlib.suppress(Failure):
        for line in case.lines:
            session.run(line, [])
    return list(why_sentence(session))


def _shared(topic: Topic, photographer: Photographer) -> _Shared:
    example, changes = topic.example, list(topic.changes)
    sort, _, title = topic.heading.partition(": ")
    place = ""
    if example.old is not None and example.trace:
        place = describe_difference(example.old, example.trace, topic.start_in(example))[0]
    diffs = [
        _Diff(one.name, diff(one.old or "", one.trace, _MOST_DIFF_LINES, topic.start_in(one)))
        for one in changes[:_MOST_DIFFS_OF_A_CHANGE]
    ]
    picture = photographer.of_difference(example, topic.changes[example])
    more = [change.name for change in changes[_MOST_DIFFS_OF_A_CHANGE:]]
    return _Shared(sort, title, topic.consequences, place, picture, diffs, more)


def _last(lines: list[str], most: int) -> list[str]:
    return ["...", *lines[-most:]] if lines[most:] else lines
