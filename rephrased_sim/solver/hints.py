"""Graded hints. They are ids, words and places, so that the game need give no meaning away."""

from collections.abc import Callable
from typing import Literal

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine import tick
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge.unsaying import last_sentence
from rephrased_sim.engine.state import State
from rephrased_sim.simulation import Moment, state_of
from rephrased_sim.solver.directions import Step, directions
from rephrased_sim.solver.findings import Findings
from rephrased_sim.solver.solving import DEFAULT_LIMIT, Solver

_MOST_TAKEN_BACK = 8


@attrs.frozen
class Hint:
    """Each hint of a series holds all that the one before it did."""

    kind: Literal["look", "noun", "sentence", "how", "leave", "unsay", "reset", "replay"]
    things: tuple[str, ...] = ()
    """The receivers that the next sentence changes, or the exit to leave by."""
    words: tuple[str, ...] = ()
    """A noun; or a verb and a noun, and two more if another sentence must follow in time."""
    runes: tuple[str | None, ...] = ()
    """The rune that gives each word. None is a word to draw."""
    carry: tuple[str, ...] = ()
    """Runes to pick up or put down."""
    places: tuple[Vector, ...] = ()
    """Where to go, in order, in millimetres."""
    steps: tuple[Step, ...] = ()
    """All that there is to do, in order."""
    times: int = 0
    """How many sentences to take back."""


def hints(
    state: Moment, *, limit: int = DEFAULT_LIMIT, is_cancelled: Callable[[], bool] = lambda: False
) -> list[Hint]:
    """Return hints for the next step, the gentlest first, or none if there is nothing to tell.

    It only reads the state, so a snapshot can be handed to another thread.
    """
    state = state_of(state)

    def search(start: State) -> Findings:
        return Solver(start, limit, lambda _: is_cancelled()).run(is_any_enough=True)

    findings = search(state)
    if findings.solution or findings.gave_up:
        return _graded(state, findings)
    earlier = state.copy()
    for times in range(1, _MOST_TAKEN_BACK + 1):
        if last_sentence(earlier) is None:
            break
        tick.step(earlier, Input(unsay=True))
        if search(earlier).solution:
            return [Hint("unsay", times=times)]
    for hint, input in ((Hint("reset"), Input(reset=True)), (Hint("replay"), Input(replay=True))):
        afresh = state.copy()
        tick.step(afresh, input)
        if search(afresh).solution:
            return [hint]
    return []


def _graded(state: State, findings: Findings) -> list[Hint]:
    passages = findings.solution.passages if findings.solution else ()
    if not passages:
        return []
    # The next step runs to the end of the first passage that says anything, or else to the exit.
    last = next(
        (index for index, passage in enumerate(passages) if passage.said), len(passages) - 1
    )
    first_lines, later_lines = (
        [line for passage in part for line in passage.lines]
        for part in (passages[: last + 1], passages[last + 1 :])
    )
    steps = directions(state.copy(), first_lines, later_lines)
    sentences = passages[last].said
    if not sentences:
        things = (findings.exit,) if findings.exit else ()
        return [_with_steps(Hint("leave", things), steps)] if things or steps else []
    look = Hint("look", sentences[0].targets)
    words = tuple(word for said in sentences for word in (said.verb, said.noun))
    runes = tuple(rune for said in sentences for rune in (said.verb_rune, said.noun_rune))
    return [
        look,
        attrs.evolve(look, kind="noun", words=words[1:2]),
        attrs.evolve(look, kind="sentence", words=words),
        _with_steps(Hint("how", look.things, words, runes), steps),
    ]


def _with_steps(hint: Hint, steps: list[Step]) -> Hint:
    handled = (step for step in steps if step.action in ("pick_up", "put_down"))
    carry = dict.fromkeys(step.rune for step in handled if step.rune)
    places = tuple(step.place for step in steps if step.place)
    return attrs.evolve(hint, carry=tuple(carry), places=places, steps=tuple(steps))
