"""Commands that let the world run until something holds or it is solved, and that watch it."""

import math

from rephrased_sim.basics import limits
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.progress import status_line
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.engine.comparisons import BoundCondition
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.queries import bind_query
from rephrased_sim.engine.resting import Restless, Vigil, is_settled
from rephrased_sim.repl.lines import parse_line
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.commands.checks import bind, check_condition, shortfall
from rephrased_sim.script.explain.wording import duration
from rephrased_sim.script.queries import QUERIES
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.writing import input_line
from rephrased_sim.solver.solving import solve

table = CommandTable()


@table.command(
    "until CONDITION...",
    "Waits for the first tick in which that holds; fails if the world settles first",
    "tool",
    check_condition,
)
def until(bench: Workbench, written: Condition) -> None:
    condition = bind(bench.session, written)
    if condition.holds(bench.state):
        bench.screen.say("that holds already")
        return
    ticks = _ticks_until(bench.scratch(), condition)
    bench.play([parse_line(input_line(IDLE, ticks))])
    bench.screen.say(f"that holds after {duration(ticks)}, at tick {bench.state.tick}")


def _ticks_until(session: Session, condition: BoundCondition) -> int:
    first_tick, vigil = session.state.tick, Vigil()
    last_mark = max(_marks(session, condition), default=0)
    while not session.scene.activity.leaving_for:
        events = session.advance(IDLE, 1)
        if condition.holds(session.state):
            return session.state.tick - first_tick
        if is_settled(session.state) and not events:
            return _tick_on_the_clock(session, condition, first_tick) - first_tick
        try:
            if session.state.tick > last_mark:
                vigil.see(session.state, events)
        except Restless as unrest:
            raise Failure(f"{unrest}, without {shortfall(session, condition)}") from None
    raise Failure("the player is leaving this level; `wait 1t` starts the next")


def _marks(session: Session, condition: BoundCondition) -> list[int]:
    """Return the ticks at which a comparison of the tick can turn, within the longest wait."""
    state = session.state
    values = (
        value
        for comparison in condition.comparisons
        if any(query.text == "tick" for query in comparison.queries)
        for value in (comparison.expected, *(query.read(state) for query in comparison.queries))
    )
    marks = (math.floor(value) for value in values if isinstance(value, int | float))
    last = state.tick + limits.DURATION_SECONDS * TICKS_PER_SECOND
    return sorted({mark + later for mark in marks if mark < last for later in (0, 1)})


def _tick_on_the_clock(session: Session, condition: BoundCondition, first_tick: int) -> int:
    """The tick is the one thing that still changes once the world has settled."""
    state, now, marks = session.state, session.state.tick, _marks(session, condition)
    if not marks:
        raise Failure(f"the world settles without {shortfall(session, condition)}")
    for tick in marks:
        state.tick = tick
        if now < tick and condition.holds(state):
            return tick
    raise Failure(f"no wait makes that hold: the tick is {first_tick}")


@table.command("solve", "Finds a way to solve the level from here, and lists its lines", "tool")
def show_solution(bench: Workbench) -> None:
    bench.screen.say(*_solution(bench))


@table.command("solve play", "Finds such a way, and plays it as one command", "tool")
def play_solution(bench: Workbench) -> None:
    lines = enumerate(_solution(bench), 1)
    bench.play([parse_line(text, "solution", number) for number, text in lines])


def _solution(bench: Workbench) -> list[str]:
    with status_line() as watch:
        findings = solve(bench.state, watch=watch)
    if findings.solution is None:
        raise Failure(*findings.faults)
    if not findings.solution.lines:
        bench.screen.say("the level is solved already")
    return list(findings.solution.lines)


@table.command("watch QUERY", "Tells its value after each command that changes it", "tool")
def watch(bench: Workbench, query: str) -> None:
    bench.watches[bind_query(query, bench.state.world.stage, QUERIES).text] = ""


@table.command("watch", "Tells the value of each watched query", "tool")
def show_watches(bench: Workbench) -> None:
    if not bench.watches:
        bench.screen.say("nothing is watched")
    bench.watches = dict.fromkeys(bench.watches, "")


@table.command("unwatch WATCHED", "Stops watching that query", "tool")
def unwatch(bench: Workbench, query: str) -> None:
    del bench.watches[Names("watched query", bench.watches).find(query)]


@table.command("unwatch", "Stops watching all", "tool")
def unwatch_all(bench: Workbench) -> None:
    bench.watches.clear()
