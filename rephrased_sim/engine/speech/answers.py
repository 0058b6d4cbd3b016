"""How a receiver answers an orb: the gates, then its noun's rule."""

from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.devices.performances import present
from rephrased_sim.engine.knowledge.words import succeed
from rephrased_sim.engine.records import Orb, Token
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actors import Receiver


def receive(state: State, receiver: Receiver, orb: Orb) -> None:
    if receiver.noun.name != orb.noun.word:
        return
    verb, status = orb.verb.word, receiver_state(state.scene, receiver).status
    answer = resolve(state.scene, receiver, orb.verb, orb.noun)
    if isinstance(answer, str):
        state.emit(events.Rejected, receiver.id, answer, verb, status)
        return
    state.emit(events.RuleApplied, receiver.id, verb, status, answer.to)
    if answer.to != status:
        state.emit(events.StatusChanged, receiver.id, status, answer.to)
    present(state, receiver, answer, orb.clip)
    succeed(state, (verb, orb.noun.word), orb.clip)


def resolve(
    scene: Scene, receiver: Receiver, verb: Token, noun: Token
) -> AnyRule | events.Rejection:
    """Return the rule that would apply now, or the first gate that fails."""
    thing = receiver.thing
    if not thing.enabled or receiver.id in scene.activity.asleep:
        return "disabled"
    if (verb.origin == "drawn" and thing.drawn not in ("on", "verbs")) or (
        noun.origin == "drawn" and thing.drawn not in ("on", "nouns")
    ):
        return "drawn_refused"
    rules = receiver.noun.cells.get((verb.word, receiver_state(scene, receiver).status))
    if not rules:
        return "no_rule"
    if len(rules) > 1:
        return "ambiguous_rule"
    if receiver.id in scene.activity.performances and not rules[0].stops_motion:
        return "busy"
    return rules[0]
