"""When each reaction counts and acts, and on whom, by looking at them all and at every receiver."""

from collections.abc import Iterator, Mapping, Sequence

from rephrased_sim.basics.problems import fold
from rephrased_sim.content.schema.conditions import SELF
from rephrased_sim.content.schema.reactions import DeviceReaction
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine import events
from rephrased_sim.engine.dependencies import SOLVED
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.reactions.acting import forget_counts
from rephrased_sim.engine.reactions.binding import WorldReaction
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.speech.answers import apply_rule
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.tick import step
from rephrased_sim.qa.fuzz.invariants.conditions import holds
from rephrased_sim.qa.fuzz.invariants.violation import Violation


def check_counts(state: State, before: Mapping[str, int]) -> None:
    """A count starts as its condition comes to hold. `before` has those that were under way."""
    scene = state.scene
    if not scene.activity.doubted <= {SOLVED}:
        return  # A ring of conditions has yet to go round.
    for key, reaction in scene.stage.reactions.items():
        due, afresh = scene.activity.due.get(key), scene.clock + max(reaction.written.after, 1)
        expected = before.get(key, afresh) if _holds(state, reaction) else None
        if due != expected:
            words = (
                "at no time" if clock is None else f"in {clock - scene.clock} ticks"
                for clock in (due, expected)
            )
            raise Violation("counts", "{} is due {}, not {}".format(reaction.id, *words))


def check_acts(before: State, input: Input, after: State, happened: Sequence[Event]) -> None:
    """`before` is a copy from one tick earlier, and is used up."""
    due = {key: at for key, at in before.scene.activity.due.items() if at <= after.scene.clock}
    acts = [event for event in happened if isinstance(event, events.Reacted)]
    if not (due or acts):
        return
    moment = _until_reactions_act(before, input) if happened else after.copy()
    if acts:
        _check_nothing_is_learned(moment, after, acts)
    found, expected = [(act.id, act.verb, act.target) for act in acts], list(_acts(moment, due))
    if found != expected:
        words = (
            "; ".join("{} says {} to {}".format(*act) for act in some) or "none acts"
            for some in (found, expected)
        )
        raise Violation("reactions", "{}, where the rules have it that {}".format(*words))


def _until_reactions_act(state: State, input: Input) -> State:
    """Play a tick with none, and then take back all that follows later in it than they act."""
    was = state.scene.copy()
    forget_counts(state.scene)
    step(state, input)
    activity, puzzle = state.scene.activity, state.scene.puzzle
    activity.asleep, activity.lit = was.activity.asleep, was.activity.lit
    activity.pressed, puzzle.checkpoint = was.activity.pressed, was.puzzle.checkpoint
    puzzle.flags, puzzle.solved = was.puzzle.flags, was.puzzle.solved
    return state


def _check_nothing_is_learned(without: State, state: State, acts: Sequence[events.Reacted]) -> None:
    if (without.knowledge, without.shelf.next_clip) != (state.knowledge, state.shelf.next_clip):
        raise Violation("no lesson", f"{acts[0].id} changed a word, or started a clip")


def _acts(state: State, due: Mapping[str, int]) -> Iterator[tuple[str, str, str]]:
    scene = state.scene
    reactions = scene.stage.reactions.values()
    for reaction in sorted(reactions, key=lambda one: fold(one.owner.id) if one.owner else ""):
        clock = due.get(reaction.key)
        if clock == scene.clock or (clock is not None and _holds(state, reaction)):
            for target in _targets(scene, reaction):
                if rule := _accepted(scene, target, reaction.written.verb):
                    apply_rule(state, target, rule, None)
                    yield reaction.id, rule.verb, target.id


def _holds(state: State, reaction: WorldReaction) -> bool:
    return holds(state, reaction.written.when, reaction.owner.id if reaction.owner else None)


def _targets(scene: Scene, reaction: WorldReaction) -> list[Receiver]:
    row, owner, stage = reaction.written, reaction.owner, scene.stage
    if owner and isinstance(row, DeviceReaction) and row.range is not None:
        distances = sorted(
            (distance_squared(owner.position(scene), other.position(scene)), fold(id), other)
            for id, other in stage.receivers.items()
            if other is not owner and str(other.noun.name) == row.noun
        )
        return [other for distance, _, other in distances if distance <= row.range**2]
    name = row.target or SELF
    return [owner if owner and fold(name) == SELF else stage.receivers[stage.ids.find(name)]]


def _accepted(scene: Scene, target: Receiver, verb: str) -> AnyRule | None:
    status = receiver_state(scene, target).status
    rules = [rule for rule in target.noun.all_rules if (rule.verb, rule.from_) == (verb, status)]
    if len(rules) != 1 or not target.thing.enabled or target.id in scene.activity.asleep:
        return None
    return (
        rules[0] if rules[0].stops_motion or target.id not in scene.activity.performances else None
    )
