"""How a check or a failing line came out, and when another play has it come out in the same way."""

from collections.abc import Hashable, Iterable
from typing import cast

import attrs

from rephrased_sim.basics.problems import Failure, RephrasedError
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.engine.comparisons import BoundCondition
from rephrased_sim.engine.dependencies import Fact
from rephrased_sim.engine.events import LevelStarted
from rephrased_sim.engine.queries import BoundQuery
from rephrased_sim.engine.resting import is_at_rest
from rephrased_sim.engine.state import State
from rephrased_sim.qa.shrinking.causes import Causes, gist
from rephrased_sim.script.commands import checks
from rephrased_sim.script.session import Line, Session

_CARRIED_BETWEEN_LEVELS = {"flag", "used", "learned", "clips"}


@attrs.frozen
class Outcome:
    passes: bool
    is_earned: bool = False
    """Whether it passes only thanks to the play since the last set-up or check."""
    level: str | None = None
    found: Hashable = None
    cause: Hashable = None
    """Both are known only where the outcome is not earned, and so says little by itself."""
    is_at_rest: bool = False

    def is_kept_by(self, other: "Outcome") -> bool:
        """Coming to rest is no change, but stopping short of it could hide what comes next."""
        return other.is_at_rest >= self.is_at_rest and self == attrs.evolve(
            other, is_at_rest=self.is_at_rest
        )


def check(
    session: Session, line: Line, causes: Causes, untouched: State, *, in_full: bool
) -> Outcome:
    """Run an `expect` line. With `in_full`, an earned outcome is told like any other."""
    session.is_checking = True
    if line.command.run is checks.expect:
        condition = checks.bind(session, cast(Condition, line.arguments[0]))
        return _of_condition(condition, session.state, causes, untouched, in_full)
    state = session.state
    try:
        line.command.run(session, *line.arguments)
        passes = True
    except Failure:
        passes = False
    if line.command.run is checks.expect_events:
        return _in_full(passes, sum(1 for _ in session.seen_events()), (), state, causes)
    kind, wanted = cast(tuple[str, checks.Wanted], line.arguments)
    pattern = checks.event_pattern(session, kind, wanted)
    found = [event for event in session.seen_events() if pattern.matches(event)]
    if found:
        count = len(found) if "count" in wanted else None
        cause = causes.arrival if pattern.event is LevelStarted else None
        return Outcome(passes, False, state.world.stage.level.name, (gist(found[0]), count), cause)
    names = (str(value) for value in pattern.fields.values())
    facts: list[Fact] = [("status", name) for name in names if name in state.world.stage.actors]
    return _in_full(passes, None, facts, state, causes)


def refusal(error: RephrasedError, state: State, causes: Causes) -> Outcome:
    """Return the outcome of an action that could not be carried out."""
    message = error.problems[0].message.partition("\n")[0]
    facts: list[Fact] = [("status", id) for id in message.split() if id in state.world.stage.actors]
    return _in_full(False, message, facts, state, causes)


def _of_condition(
    condition: BoundCondition, state: State, causes: Causes, untouched: State, in_full: bool
) -> Outcome:
    queries = [query for comparison in condition.comparisons for query in comparison.queries]
    facts = [fact for query in queries for fact in query.reads]
    is_local = any(aspect not in _CARRIED_BETWEEN_LEVELS for aspect, _ in facts)
    level, passes = state.world.stage.level.name if is_local else None, condition.holds(state)
    is_same_stage = untouched.world.stage is state.world.stage
    if passes and not in_full and is_same_stage and not condition.holds(untouched):
        return Outcome(True, True, level)
    found = tuple(_roughly(query, state) if passes else query.read(state) for query in queries)
    cause = causes.behind(facts, state)
    has_changed = is_same_stage and any(one.read(state) != one.read(untouched) for one in queries)
    if not (cause or has_changed):
        # Nothing shows why, so neither the last deed nor the arrangement may go.
        cause = causes.last_deed(state), tuple(state.world.stage.placed)
    return Outcome(passes, False, level, found, cause, is_at_rest(state.scene))


def _roughly(query: BoundQuery, state: State) -> Hashable:
    if {"time", "clips"} & set(query.query.reads):
        return None
    value = query.read(state)
    return round(value) if isinstance(value, float) else value


def _in_full(
    passes: bool, found: Hashable, facts: Iterable[Fact], state: State, causes: Causes
) -> Outcome:
    cause = causes.behind(facts, state) or causes.last_deed(state)
    return Outcome(
        passes, False, state.world.stage.level.name, found, cause, is_at_rest(state.scene)
    )
