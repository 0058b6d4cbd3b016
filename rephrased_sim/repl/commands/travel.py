"""Commands that move through history."""

import itertools
from pathlib import Path

from rephrased_sim.basics.names import Names, valid_name
from rephrased_sim.basics.problems import Failure, Problem
from rephrased_sim.engine.hashing import digest
from rephrased_sim.engine.state import State
from rephrased_sim.repl.facts import differences
from rephrased_sim.repl.history import Step
from rephrased_sim.repl.screen import FAINT, PLAIN, STRONG, THING, Row, columns
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.lines import relative_to
from rephrased_sim.script.table import CommandTable

table = CommandTable()


@table.command("undo", "Takes back the last command that was played", "tool")
def undo(bench: Workbench) -> None:
    first, *further = bench.history.undo()
    more = f" and {len(further)} more" if further else ""
    bench.screen.say(f"undid {relative_to(Path(), first.text)}{more}; at tick {bench.state.tick}")


@table.command("redo", "Returns to where the last `undo`, `rewind` or `goto` left from", "tool")
def redo(bench: Workbench) -> None:
    bench.history.redo()
    _tell_tick(bench)


@table.command("rewind DURATION", "Goes back in time, also into the middle of a command", "tool")
def rewind(bench: Workbench, ticks: int) -> None:
    bench.history.rewind(ticks)
    _tell_tick(bench)


@table.command("history", "Lists the lines of this branch, each with the tick it ended in", "tool")
def history(bench: Workbench) -> None:
    rows: list[Row] = []
    for number, step in enumerate(bench.history.now.branch()[1:], 1):
        marks = "".join(f"  [{name}]" for name, marked in bench.marks.items() if marked is step)
        place = f"{number:>4} {step.tick:>7}t  "
        rows.append([(FAINT, place), (PLAIN, relative_to(Path(), step.text)), (THING, marks)])
    bench.screen.draw(rows or [[(PLAIN, "nothing has been played")]])


@table.command("mark NAME", "Names this moment", "tool")
def mark(bench: Workbench, name: str) -> None:
    old = Names("mark", bench.marks).get(name)
    moved = f", no longer tick {bench.marks[old].tick}" if old else ""
    name = old or valid_name(name)
    bench.marks[name] = bench.history.now
    bench.screen.say(f"{name} is tick {bench.state.tick}{moved}")


@table.command("marks", "Lists the marks", "tool")
def marks(bench: Workbench) -> None:
    rows = [
        [
            (THING, name),
            (PLAIN, f"tick {step.tick}"),
            (FAINT, f"after {relative_to(Path(), step.text)}" if step.text else "the start"),
        ]
        for name, step in bench.marks.items()
    ]
    bench.screen.draw(columns(rows) or [[(PLAIN, "there is no mark")]])


@table.command("goto MARK", "Goes to a mark. What is played next is a new branch", "tool")
def goto(bench: Workbench, name: str) -> None:
    step = _marked(bench, name)
    if not bench.history.is_stale(step):
        bench.history.go(step)
        _tell_tick(bench)
        return
    before = bench.history.snapshot_at(step).state
    _tell_replay(bench, before, bench.history.go_afresh(step), name)


@table.command("compare MARK MARK", "Lists how two marks differ", "tool")
@table.command("compare MARK", "Lists how a mark differs from now", "tool")
def compare(bench: Workbench, first: str, second: str | None = None) -> None:
    def state_at(name: str) -> State:
        return bench.history.snapshot_at(_marked(bench, name)).state

    after = state_at(second) if second else bench.state
    rows = _differences(state_at(first), after, first, second or "now")
    if not rows:
        is_same = digest(state_at(first)) == digest(after)
        verdict = "they are the same" if is_same else "they differ only in finer state"
        rows = [[(PLAIN, verdict)]]
    bench.screen.draw(rows)


@table.command("reload", "Reads the content again, and plays this branch on it", "tool")
def reload(bench: Workbench) -> None:
    last, before = bench.history.now, bench.state.copy()
    problems = bench.history.reload()
    _tell_replay(bench, before, problems, _mark_for(bench, last) if problems else "")


def _tell_replay(bench: Workbench, before: State, problems: list[Problem], mark: str) -> None:
    bench.screen.say(f"played again on the content as it is now; at tick {bench.state.tick}")
    bench.screen.draw(_differences(before, bench.state, "before", "now"))
    if problems:
        rule = "a failed check is left out, and a failed action ends the branch"
        raise Failure(*problems, f"{rule}; the mark {mark} keeps it whole")


def _mark_for(bench: Workbench, step: Step) -> str:
    """Return the name of a mark for that step, making one if it has none."""
    taken = Names("mark", bench.marks)
    free = (f"kept{number}" for number in itertools.count(1) if not taken.get(f"kept{number}"))
    given = (name for name, marked in bench.marks.items() if marked is step)
    name = next(given, None) or next(free)
    bench.marks[name] = step
    return name


def _differences(before: State, after: State, *titles: str) -> list[Row]:
    rows: list[Row] = [
        [(THING, query), (PLAIN, was or "-"), (STRONG, now or "-")]
        for query, was, now in differences(before, after)
    ]
    return columns([[(FAINT, title) for title in ("", *titles)], *rows]) if rows else []


def _marked(bench: Workbench, name: str) -> Step:
    return bench.marks[Names("mark", bench.marks).find(name)]


def _tell_tick(bench: Workbench) -> None:
    bench.screen.say(f"at tick {bench.state.tick}")
