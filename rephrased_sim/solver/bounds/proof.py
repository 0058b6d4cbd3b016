"""Proves that a level has no solution, and says what stands in the way. Each reason is certain."""

import itertools
from collections.abc import Iterator

from rephrased_sim.engine.dependencies import SOLVED
from rephrased_sim.engine.knowledge import saves
from rephrased_sim.engine.knowledge.unsaying import last_sentence, unsay
from rephrased_sim.engine.speech.runes import token_of
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.solver.bounds.possibilities import Possibilities
from rephrased_sim.solver.bounds.values import Values


def why_unsolvable(state: State) -> list[str]:
    """Return the reasons, or none if a solution cannot be ruled out."""
    return _why_none_wins(_with_ways_back(state))


def why_lost_without_going_back(state: State) -> list[str]:
    """Return the reasons why a win, if there is one, needs unsay, Reset, Replay or a restart."""
    return _why_none_wins([state])


def _with_ways_back(state: State) -> list[State]:
    """Return a state, and where unsay, Reset and Replay lead, with or without a restart first."""
    restarted = state.copy()
    saves.load(restarted, state.save, state.shelf)
    # Each later state that unsay leads to can be played to from the earliest.
    earliest = state.copy()
    while last_sentence(earliest):
        unsay(earliest)
    starts = [state, *[earliest] * bool(last_sentence(state))]
    for before, go_back in itertools.product((state, restarted), (saves.reset, saves.replay)):
        after = before.copy()
        go_back(after)
        if all(_outset(after) != _outset(start) for start in starts):
            starts.append(after)
    return starts


def _outset(state: State) -> object:
    scene = state.scene
    return scene.puzzle, scene.player.position, scene.activity.asleep, state.knowledge


def _why_none_wins(starts: list[State]) -> list[str]:
    """Return the reasons that hold from all these starts. Words won in one are known in all."""
    stage = starts[0].scene.stage
    if unknown_triggers(stage):
        return []
    exits = [
        trigger for trigger in stage.trigger_grid if trigger.ends_level and not stage.level.goal
    ]
    plays = [(possible, Values(possible)) for possible in map(Possibilities, starts)]
    for possible, _ in plays[1:]:
        possible.share_words_with(plays[0][0])
    while sum(
        possible.grow(values.may_wake, values.can_hold.__contains__) | values.grow()
        for possible, values in plays
    ):
        pass
    if any(_can_win(possible, values, exits) for possible, values in plays):
        return []
    first, *others = (list(_reasons(possible, values, exits)) for possible, values in plays)
    return [reason for reason in first if all(reason in reasons for reasons in others)]


def unknown_triggers(stage: Stage) -> list[Trigger]:
    """Return those of a kind that the solver has not been taught. They could do anything."""
    return [
        trigger for trigger in stage.trigger_grid if not (trigger.ends_level or trigger.only_saves)
    ]


def _can_win(possible: Possibilities, values: Values, exits: list[Trigger]) -> bool:
    return (
        possible.scene.puzzle.solved
        or SOLVED in values.can_hold
        or any(values.may_wake(exit) and _can_enter(exit, possible, values) for exit in exits)
    )


def _can_enter(exit: Trigger, possible: Possibilities, values: Values) -> bool:
    watches = possible.stage.dependencies.deciders.get(("awake", exit.id), ())
    return possible.can_come_near(
        exit, *(test for watch in watches for test in values.place_tests(watch.condition))
    )


def _reasons(possible: Possibilities, values: Values, exits: list[Trigger]) -> Iterator[str]:
    stage = possible.stage
    sleepers = [
        one for one in stage.actors.values() if not (one.only_tells or values.may_wake(one))
    ]
    yield from (f"{actor.id} never wakes: it needs {actor.when}" for actor in sleepers)
    for rune in stage.runes.values():
        if rune not in possible.at_hand and rune not in sleepers:
            yield f"{rune.id}, a rune of {rune.thing.word}, is never within reach"
        elif rune in possible.at_hand and token_of(rune) not in possible.tokens:
            yield f"{rune.id} never gives {rune.thing.word}"
    for receiver in stage.receivers.values():
        if not (receiver in possible.rules or receiver in sleepers or receiver.id in stage.runes):
            status = possible.course(receiver).rests[0].state.status
            speakers = "sentence or reaction" if stage.reactions else "sentence"
            yield f"{receiver.id} stays {status}: no {speakers} applies a rule to it"
    for plate in stage.plates.values():
        if not possible.can_press(plate):
            yield f"nothing ever presses {plate.id}"
    for exit in exits:
        if not possible.can_come_near(exit):
            yield f"no way leads to the exit {exit.id}"
        elif exit not in sleepers:
            yield f"the exit {exit.id} sleeps while the player is in it: it needs {exit.when}"
    for watch in stage.dependencies.deciders.get(SOLVED, ()):
        for parts in values.impossible_parts(watch.condition):
            yield f"the goal's {' and '.join(map(str, parts))} never holds"
    if not (exits or stage.level.goal):
        yield "the level has neither a goal nor an exit"
