"""What one room must pass."""

import itertools
import time
from collections.abc import Iterator

import attrs
from rephrased_render.extra import needing_play_extra

from rephrased_sim.basics.problems import BadInput, Problem, Severity
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.qa.proving.luck import chance_of_winning
from rephrased_sim.solver.findings import Findings
from rephrased_sim.solver.needs import need_of
from rephrased_sim.solver.solving import DEFAULT_LIMIT, Solver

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
    start = Playthrough(content, level).state
    solver = Solver(start)
    findings = solver.run(softlocks=True)
    messages = [("par", fault) for fault in (*findings.faults, *_flaws(level, findings))]
    if findings.fewest is not None:
        messages += (("needs", fault) for fault in _needless(start, findings.fewest))
    faults = tuple((level.source / key).problem(text, Severity.FAULT) for key, text in messages)
    with needing_play_extra():
        from rephrased_sim.check.sight import check_sight
    faults += tuple(check_sight(start.scene.stage))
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


def _needless(start: State, fewest: int) -> Iterator[str]:
    """A ward or an obstacle is needed too, if the room is easier without it."""
    names = start.scene.stage.level.needs
    if not names:
        yield "it does not say what its idea needs"
    for name in names:
        try:
            need = need_of(start, name, fewest, DEFAULT_LIMIT)
        except BadInput as error:
            yield error.problems[0].message
        else:
            yield from [str(need)] * (need.verdict in ("spare", "undecided"))
