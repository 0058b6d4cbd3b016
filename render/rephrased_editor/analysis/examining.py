"""The analysis of one state of the editor's files, as a stream of results, the quickest first."""

import contextlib
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import attrs

from rephrased_editor.analysis.findings import Finding, Kind, Severity, Verdict
from rephrased_editor.documents.rewriting import parsed, value_at
from rephrased_editor.documents.unsaved_disk import reading_unsaved
from rephrased_sim.basics.files import read_text, whole_path
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.wording import counted
from rephrased_sim.check.checking import check_content
from rephrased_sim.check.sight import unseen_things
from rephrased_sim.content.loading.folders import read_content
from rephrased_sim.content.schema.key_lines import Keys, key_lines
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.solver.budget import Progress
from rephrased_sim.solver.findings import Findings, Route
from rephrased_sim.solver.needs import needs
from rephrased_sim.solver.solving import Solver

_GLANCE_SECONDS = 0.6
"""A room that takes longer for a first verdict gets it after the other quick results."""


@attrs.frozen
class Job:
    folders: tuple[Path, ...]
    texts: Mapping[Path, str]
    """What the open files hold, saved or not."""
    room: Path | None


@attrs.frozen
class Result:
    """It replaces all earlier findings of its kinds."""

    kinds: tuple[Kind, ...]
    findings: tuple[Finding, ...] = ()
    verdict: Verdict | None = None
    fewest: int | None = None


def examine(job: Job, pause: Callable[[str], None]) -> Iterator[Result]:
    """`pause` is called often, with what is being done. It stops the work by raising."""
    with reading_unsaved(job.texts):
        room = _Room.load(job, pause)
        if room:
            yield from room.glance()
        pause("Checking")
        problems = check_content(job.folders, [job.room] if job.room else [])[1]
        found = (_checked(problem, job.room) for problem in dict.fromkeys(problems))
        yield Result(("check",), tuple(found))
        if room:
            yield from room.study()


def _checked(problem: Problem, room: Path | None) -> Finding:
    severity: Any = problem.severity.value
    finding = Finding("check", severity, problem.message, problem.file, problem.line)
    with contextlib.suppress(BadInput, ValueError, RecursionError):
        text = read_text(Path(problem.file or ""))
        data, path = parsed(text), problem.message.partition(": ")[0]
        keys = next((keys for keys in key_lines(text) if Source(None, keys).path == path), ())
        finding = attrs.evolve(finding, keys=keys)
        if whole_path(Path(problem.file or "")) == room:
            return _pointed(finding, data)
    return finding


def _pointed(finding: Finding, level: dict[str, Any]) -> Finding:
    """Add the thing and the point that its place in the file stands for."""
    keys, row = finding.keys, value_at(level, finding.keys[:2])
    things, point = finding.things, None
    if keys[:1] == ("start",):
        point = level.get("start")
    elif keys == ("map",) and (tile := re.search(r" at (\d+) (\d+) ", finding.message)):
        point = [int(tile[1]), int(tile[2])]
    elif isinstance(row, dict) and "id" in row:
        things = things or tuple(str(row[key]) for key in ("id", "target") if key in row)
        rows = (row for rows in level.values() if isinstance(rows, list) for row in rows)
        placed = (row for row in (row, *rows) if isinstance(row, dict) and "x" in row)
        point = next(([row["x"], row.get("y")] for row in placed if row.get("id") in things), None)
    match point:
        case [int() | float() as x, int() | float() as y, *_]:
            return attrs.evolve(finding, things=things, point=(x, y))
    return attrs.evolve(finding, things=things)


class _Room:
    def __init__(self, start: State, pause: Callable[[str], None]) -> None:
        self._start, self._stage, self._pause = start, start.scene.stage, pause
        self._level = self._stage.level

    @classmethod
    def load(cls, job: Job, pause: Callable[[str], None]) -> "_Room | None":
        with contextlib.suppress(BadInput):  # `check` says why.
            content, problems = read_content(job.folders)
            if job.room and not problems:
                return cls(Playthrough(content, content.read_level(job.room)).state, pause)
        return None

    def glance(self) -> Iterator[Result]:
        deadline = time.process_time() + _GLANCE_SECONDS

        def watch(_: Progress) -> bool:
            self._pause("Solving")
            return time.process_time() > deadline

        found = Solver(self._start, watch=watch).run(is_any_enough=True)
        if found.solution or not found.gave_up:
            yield Result(("verdict",), (self._verdict(found),), found.verdict, found.fewest)

    def study(self) -> Iterator[Result]:
        self._pause("Looking through the camera")
        unseen = []
        for thing in unseen_things(self._stage):
            message = f"the camera cannot see {thing.id}: {thing.reason}"
            unseen.append(self._finding("unseen", "warning", message, [thing.id]))
        yield Result(("unseen",), tuple(unseen))

        found = self._solved("Looking for the shortest solution", softlocks=False)
        findings = (self._verdict(found), *self._against_par(found))
        kinds: tuple[Kind, ...] = ("verdict", "par", "shortcut", "quick hands")
        yield Result(kinds, findings, found.verdict, found.fewest)
        if found.fewest is None:
            return
        explored = self._solved("Looking for dead ends", softlocks=True)
        yield Result(("dead end",), tuple(self._dead_ends(explored)))

        doing, unneeded = "Trying the room without each thing", []
        for need in needs(self._start, found.fewest, watch=lambda _: self._pause(doing)):
            self._pause(doing)
            if need.verdict in ("spare", "undecided"):
                severity: Severity = "warning" if need.verdict == "spare" else "note"
                unneeded.append(self._finding("unneeded", severity, str(need), [need.id]))
        yield Result(("unneeded",), tuple(unneeded))

    def _solved(self, doing: str, *, softlocks: bool) -> Findings:
        self._pause(doing)
        return Solver(self._start, watch=lambda _: self._pause(doing)).run(softlocks)

    def _verdict(self, found: Findings) -> Finding:
        if found.solution is None:
            names = (self._stage.ids.get(name) for name in re.findall(r"[\w-]+", found.faults[0]))
            things = filter(None, names) if found.out_of_reach else ()
            return self._finding("verdict", "fault", found.faults[0], things)
        said = found.solution.sentences
        lines = [f"solved in {counted(len(said), 'sentence')}", *(f"  {each}" for each in said)]
        exits = [found.exit] if found.exit else []
        return self._finding("verdict", "note", "\n".join(lines), exits, found.solution)

    def _against_par(self, found: Findings) -> Iterator[Finding]:
        route, par = found.solution, ("par",)
        if route is None:
            return
        if found.par is None:
            message = f"it has no par; the fewest sentences found is {found.fewest}"
            yield self._finding("par", "note", message, route=route, keys=par)
        elif found.fewest != found.par:
            kind: Kind = "shortcut" if found.is_shortcut else "par"
            message = attrs.evolve(found, gave_up=None).faults[0]
            yield self._finding(kind, "fault", message, _targets(route), route, par)
        if found.needs_quick_hands:
            message = "it needs quick hands: at 0.8 s for each press, no solution is as short"
            yield self._finding("quick hands", "warning", message, _targets(route), route)

    def _dead_ends(self, found: Findings) -> Iterator[Finding]:
        for dead_end in found.dead_ends:
            severity: Severity = "note" if dead_end.reset_helps else "fault"
            named = filter(None, map(self._stage.ids.get, re.findall(r"[\w-]+", dead_end.cause)))
            things = [id for id in named if id in dead_end.cause] or _targets(dead_end.route)
            yield self._finding("dead end", severity, str(dead_end), things, dead_end.route)
        if found.gave_up:
            message = f"gave up {found.gave_up}, so there may be more dead ends"
            yield self._finding("dead end", "fault", message)

    def _finding(
        self,
        kind: Kind,
        severity: Severity,
        message: str,
        things: Iterable[str] = (),
        route: Route | None = None,
        keys: Keys = (),
    ) -> Finding:
        """Its place is that of its first thing, unless `keys` say otherwise."""
        level, ids = self._level, tuple(dict.fromkeys(things))
        sources: dict[str, Source] = {row.id: row.source for row in level.reactions}
        sources |= {thing.id: thing.source for thing in level.things}
        source = attrs.evolve(level.source, keys=keys)
        if ids and not keys:
            source = sources[ids[0]]
        ids += tuple(row.target for row in level.reactions if row.id in ids)
        homes = (actor.home for id in ids if (actor := self._stage.actors.get(id)))
        point = next(((home.x / 1000, home.y / 1000) for home in homes), None)
        place, lines = source.problem(""), tuple(route.lines) if route else ()
        return Finding(
            kind, severity, message, place.file, place.line, source.keys, ids, point, lines
        )


def _targets(route: Route) -> list[str]:
    """The last to be spoken to comes first."""
    return [id for said in reversed(route.sentences) for id in said.targets]
