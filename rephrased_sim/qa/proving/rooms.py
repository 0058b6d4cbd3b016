"""What one room must pass."""

import itertools
import time
from collections.abc import Iterator

import attrs

from rephrased_sim.basics.problems import BadInput, Problem, Severity
from rephrased_sim.basics.wording import counted
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.qa.proving.luck import chance_of_winning
from rephrased_sim.qa.proving.without import without
from rephrased_sim.solver.findings import Findings
from rephrased_sim.solver.solving import Solver

_MOST_RUNNING = 2


@attrs.frozen
class Proof:
    name: str
    faults: tuple[Problem, ...]
    sentences: tuple[str, ...] = ()
    """Those of a shortest solution."""
    mechanics: tuple[str, ...] = ()
    luck: float | None = None
    """The chance that sentences said at random win within twice the par."""
    states: int = 0
    seconds: float = attrs.field(default=0, eq=False)


def prove_room(content: Content, name: str) -> Proof:
    began, level = time.process_time(), content.level(name)
    solver = Solver(Playthrough(content, level).state)
    findings = solver.run(softlocks=True)
    messages = [("par", fault) for fault in (*findings.faults, *_flaws(level, findings))]
    if findings.solution:
        messages += (("needs", fault) for fault in _needless(level, content, findings))
    faults = tuple((level.source / key).problem(text, Severity.FAULT) for key, text in messages)
    if findings.solution is None or solver.search is None:
        return Proof(level.name, faults)
    sentences = tuple(f"{said.verb} {said.noun}" for said in findings.solution.sentences)
    luck = None if findings.gave_up else chance_of_winning(solver.search, 2 * len(sentences))
    seconds = time.process_time() - began
    return Proof(
        level.name, faults, sentences, findings.solution.mechanics, luck, findings.states, seconds
    )


def _flaws(level: Level, findings: Findings) -> Iterator[str]:
    if level.par is None:
        yield "it has no par"
    if findings.needs_quick_hands:
        yield "it needs quick hands: no way was found to reach the par at 0.8 s a press"
    said = findings.solution.sentences if findings.solution else ()
    for (verb, noun), run in itertools.groupby(said, lambda one: (one.verb, one.noun)):
        if (times := len(list(run))) > _MOST_RUNNING:
            yield f"its solution says {verb} {noun} {times} times running"


def _needless(level: Level, content: Content, findings: Findings) -> Iterator[str]:
    """A ward or an obstacle is needed too, if the room is easier without it."""
    assert findings.fewest is not None
    if not level.needs:
        yield "it does not say what its idea needs"
    for need in level.needs:
        try:
            poorer = without(level, content, need)
        except BadInput as error:
            yield error.problems[0].message
            continue
        solver = Solver(Playthrough(content, poorer).state)
        if solver.fewest_up_to(findings.fewest) == findings.fewest:
            yield f"it is still solved in {counted(findings.fewest, 'sentence')} without {need}"
