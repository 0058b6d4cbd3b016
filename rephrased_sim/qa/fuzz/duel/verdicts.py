"""What the solver says of a room, and whether that stands."""

from typing import Literal

import attrs

from rephrased_sim.basics.problems import RephrasedError
from rephrased_sim.basics.wording import counted
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.events import CommandAccepted
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.qa.fuzz.invariants.violation import crash
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.queries import read_query
from rephrased_sim.script.session import Passage, Session
from rephrased_sim.solver import solving

VerdictName = Literal["solved", "unsolvable", "undecided", "crashed"]


@attrs.frozen
class Verdict:
    name: VerdictName
    fewest: int | None = None
    solution: tuple[str, ...] = ()
    untried: tuple[str, ...] = ()
    """The kinds of move that the room allows, and that the solver says it did not try."""
    reason: str = ""
    """Why it is undecided, or how it crashed."""


@attrs.frozen
class Upset:
    """How a verdict is shown to be wrong."""

    kind: str
    message: str


def ask_solver(state: State) -> Verdict:
    findings = solving.solve(state)
    if findings.solution:
        return Verdict("solved", findings.fewest, tuple(findings.solution.lines), findings.untried)
    if findings.verdict == "unsolvable":
        return Verdict("unsolvable")
    reason = (
        f"it gave up {findings.gave_up}"
        if findings.gave_up
        else f"it did not try {findings.untried[-1]}"
    )
    return Verdict("undecided", untried=findings.untried, reason=reason)


def verdict_on(content: Content, level: Level) -> Verdict:
    state = Playthrough(content, level).state
    try:
        return ask_solver(state)
    except Exception as error:
        return Verdict("crashed", reason=crash(error).message)


def own_fault(content: Content, level: Level, verdict: Verdict) -> Upset | None:
    """Return what is wrong with a verdict that no bot is needed to show."""
    if verdict.name == "crashed":
        return Upset("solver crash", f"the solver raised {verdict.reason}")
    if verdict.name == "solved" and (fault := _solution_fault(content, level, verdict)):
        return Upset("false solution", f"the solver's solution {fault}")
    return None


def beaten(verdict: Verdict, sentences: int) -> Upset | None:
    """Return how a win in this many sentences beats a verdict, if it does."""
    won = f"real input wins in {counted(sentences, 'sentence')}"
    if verdict.name == "unsolvable":
        return Upset("unsolvable but won", f"the solver says unsolvable, but {won}")
    if verdict.name != "solved" or verdict.fewest is None or sentences >= verdict.fewest:
        return None
    message = f"the solver says that the fewest is {verdict.fewest}, but {won}"
    if verdict.untried:
        untried = "; ".join(verdict.untried)
        return Upset("won in fewer with moves untried", f"{message}. It did not try: {untried}")
    return Upset("won in fewer", f"{message}. It names no move as untried")


def _solution_fault(content: Content, level: Level, verdict: Verdict) -> str | None:
    session, passages = Session(Playthrough(content, level)), list[Passage]()
    try:
        for line in parse_scenario("\n".join(verdict.solution)).lines:
            if line.command.group == "set-up":
                return f"has `{line.text}`, which is not real input"
            session.run(line, passages)
    except RephrasedError as error:
        return f"does not play: {error.problems[0].message}"
    if not read_query(session.state, "solved"):
        return "does not solve the room"
    events = (event for passage in passages for event in passage.events)
    said = sum(isinstance(event, CommandAccepted) for event in events)
    return (
        None
        if said == verdict.fewest
        else f"says {counted(said, 'sentence')}, not {verdict.fewest}"
    )
