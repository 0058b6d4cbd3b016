"""Proves that a level has no solution, and says what stands in the way. Each reason is certain."""

from collections.abc import Iterator

from rephrased_sim.engine.dependencies import SOLVED
from rephrased_sim.engine.speech.runes import token_of
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.solver.bounds.possibilities import Possibilities
from rephrased_sim.solver.bounds.values import Values


def why_unsolvable(state: State) -> list[str]:
    """Return the reasons, or none if a solution cannot be ruled out."""
    if unknown_triggers(state.scene.stage):
        return []
    possible = Possibilities(state)
    values, stage = Values(possible), state.scene.stage
    exits = [
        trigger for trigger in stage.trigger_grid if trigger.ends_level and not stage.level.goal
    ]
    while possible.grow(values.may_wake) | values.grow():
        pass
    if state.scene.puzzle.solved or SOLVED in values.can_hold:
        return []
    if any(values.may_wake(exit) and _can_enter(exit, possible, values) for exit in exits):
        return []
    return list(_reasons(possible, values, exits))


def unknown_triggers(stage: Stage) -> list[Trigger]:
    """Return those of a kind that the solver has not been taught. They could do anything."""
    return [
        trigger for trigger in stage.trigger_grid if not (trigger.ends_level or trigger.only_saves)
    ]


def _can_enter(exit: Trigger, possible: Possibilities, values: Values) -> bool:
    watches = possible.stage.dependencies.deciders.get(("awake", exit.id), ())
    return possible.can_come_near(
        exit, *(test for watch in watches for test in values.place_tests(watch))
    )


def _reasons(possible: Possibilities, values: Values, exits: list[Trigger]) -> Iterator[str]:
    stage = possible.stage
    sleepers = [actor for actor in stage.actors.values() if not values.may_wake(actor)]
    yield from (f"{actor.id} never wakes: it needs {actor.when}" for actor in sleepers)
    for rune in stage.runes.values():
        if rune not in possible.at_hand and rune not in sleepers:
            yield f"{rune.id}, a rune of {rune.thing.word}, is never within reach"
        elif rune in possible.at_hand and token_of(rune) not in possible.tokens:
            yield f"{rune.id} never gives {rune.thing.word}"
    for receiver in stage.receivers.values():
        if not (receiver in possible.rules or receiver in sleepers or receiver.id in stage.runes):
            status = possible.course(receiver).rests[0].state.status
            yield f"{receiver.id} stays {status}: no sentence applies a rule to it"
    for exit in exits:
        if not possible.can_come_near(exit):
            yield f"no way leads to the exit {exit.id}"
        elif exit not in sleepers:
            yield f"the exit {exit.id} sleeps while the player is in it: it needs {exit.when}"
    for watch in stage.dependencies.deciders.get(SOLVED, ()):
        written = dict(zip(watch.comparisons, watch.condition.comparisons, strict=True))
        for group in values.impossible_parts(watch):
            yield f"the goal's {' and '.join(str(written[part]) for part in group)} never holds"
    if not (exits or stage.level.goal):
        yield "the level has neither a goal nor an exit"
