"""Commands that let the world run until something holds or it is solved, and that watch it."""

import math

from rephrased_sim.basics import limits
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.progress import status_line
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.queries import BoundComparison, bind_query
from rephrased_sim.engine.skipping import is_settled
from rephrased_sim.repl.lines import parse_line
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.commands.checks import bind, check_comparison, shortfall
from rephrased_sim.script.explain.wording import duration
from rephrased_sim.script.queries import QUERIES
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.writing import input_line
from rephrased_sim.solver.solving import solve

table = CommandTable()


@table.command(
    "until QUERY OP VALUE",
    "Waits for the first tick in which that holds; fails if the world settles first",
    "tool",
    check_comparison,
)
def until(bench: Workbench, *words: str) -> None:
    comparison = bind(bench.session, *words)
    if comparison.holds(bench.state):
        bench.screen.say("that holds already")
        return
    count_ticks = _ticks_on_the_clock if comparison.query.text == "tick" else _ticks_of_waiting
    ticks = count_ticks(bench.scratch(), comparison)
    bench.play([parse_line(input_line(IDLE, ticks))])
    bench.screen.say(f"that holds after {duration(ticks)}, at tick {bench.state.tick}")


def _ticks_of_waiting(session: Session, comparison: BoundComparison) -> int:
    first_tick = session.state.tick
    while not session.scene.activity.leaving_for:
        seen = session.seen
        session.hold(IDLE)
        if comparison.holds(session.state):
            return session.state.tick - first_tick
        if is_settled(session.state) and session.seen is seen:
            raise Failure(f"the world settles without {shortfall(session, comparison)}")
    raise Failure("the player is leaving this level; `wait 1t` starts the next")


def _ticks_on_the_clock(session: Session, comparison: BoundComparison) -> int:
    """The tick is the one thing that still changes once the world has settled."""
    state, now = session.state, session.state.tick
    goal = math.floor(comparison.expected) if isinstance(comparison.expected, float) else now
    for tick in (now + 1, goal, goal + 1):
        state.tick = tick
        if 0 < tick - now <= limits.DURATION_SECONDS * TICKS_PER_SECOND and comparison.holds(state):
            return tick - now
    raise Failure(f"no wait makes that hold: the tick is {now}")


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
