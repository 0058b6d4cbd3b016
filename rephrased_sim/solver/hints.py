"""Graded hints. They are ids, words and places, so that the game need give no meaning away."""

from collections.abc import Callable
from typing import Literal

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import State
from rephrased_sim.engine.tick import step
from rephrased_sim.solver.findings import Findings
from rephrased_sim.solver.solving import DEFAULT_LIMIT, detached, solve


@attrs.frozen
class Hint:
    """Each hint of a series holds all that the one before it did."""

    kind: Literal["look", "noun", "sentence", "how", "leave", "reset", "replay"]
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


def hints(
    state: State, *, limit: int = DEFAULT_LIMIT, is_cancelled: Callable[[], bool] = lambda: False
) -> list[Hint]:
    """Return hints for the next step, the gentlest first, or none if there is nothing to tell.

    It only reads the state, so a snapshot can be handed to another thread.
    """

    def search(start: State) -> Findings:
        return solve(start, limit=limit, watch=lambda _: is_cancelled())

    findings = search(state)
    if findings.solution or findings.gave_up:
        return _graded(findings)
    for hint, input in ((Hint("reset"), Input(reset=True)), (Hint("replay"), Input(replay=True))):
        afresh = detached(state)
        step(afresh, input)
        if search(afresh).solution:
            return [hint]
    return []


def _graded(findings: Findings) -> list[Hint]:
    carry, places = list[str](), list[Vector]()
    for passage in findings.solution.passages if findings.solution else ():
        carry += passage.carried
        places += passage.places
        if passage.said:
            look = Hint("look", passage.said[0].targets)
            words = tuple(word for it in passage.said for word in (it.verb, it.noun))
            runes = tuple(rune for it in passage.said for rune in (it.verb_rune, it.noun_rune))
            return [
                look,
                attrs.evolve(look, kind="noun", words=words[1:2]),
                attrs.evolve(look, kind="sentence", words=words),
                Hint("how", look.things, words, runes, tuple(dict.fromkeys(carry)), tuple(places)),
            ]
    if findings.exit or carry or places:
        things = (findings.exit,) if findings.exit else ()
        return [Hint("leave", things, carry=tuple(dict.fromkeys(carry)), places=tuple(places))]
    return []
