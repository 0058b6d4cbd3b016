"""Commands that let the world run until something holds or it is solved, and that watch it."""

import functools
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
from rephrased_sim.engine.state import NEVER
from rephrased_sim.repl.lines import parse_line
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.commands.checks import (
    EventPattern,
    Wanted,
    bind,
    check_condition,
    check_event,
    event_pattern,
    shortfall,
)
from rephrased_sim.script.explain.wording import duration
from rephrased_sim.script.queries import QUERIES
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.writing import event_text, input_line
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


@table.command(
    "until event KIND [FIELD=VALUE...]",
    "Waits for the next such event; fails if the world settles, or only repeats itself, first",
    "tool",
    functools.partial(check_event, can_count=False),
)
def until_event(bench: Workbench, kind: str, wanted: Wanted) -> None:
    ticks = _ticks_until_event(bench.scratch(), event_pattern(bench.session, kind, wanted))
    bench.play([parse_line(input_line(IDLE, ticks))])
    bench.screen.say(f"that came after {duration(ticks)}, at tick {bench.state.tick}")


def _ticks_until_event(session: Session, pattern: EventPattern) -> int:
    state, vigil, named = session.state, Vigil(), event_text(pattern.event.kind, pattern.fields)
    first_tick = state.tick
    # The first tick can find a rune within reach, and a clip plays on in a world that has settled.
    clips = state.viewing.clips if state.viewing else ()
    last_tick = (
        first_tick + 1 + max((state.shelf.lengths.get(clip, 0) for clip in clips), default=0)
    )
    while not is_settled(state) or state.tick < last_tick:
        events = session.advance(IDLE, last_tick - state.tick if is_settled(state) else NEVER)
        if any(map(pattern.matches, events)):
            return state.tick - first_tick
        if events and not state.viewing:
            last_tick = state.tick + 1  # What follows from an event may take one more tick.
        try:
            vigil.see(state, events)
        except Restless as unrest:
            raise Failure(f"{unrest}, without an event {named}") from None
    raise Failure(f"the world settles without an event {named}")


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
