"""How a receiver answers an orb: the gates, then its noun's rule."""

from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.devices.performances import present
from rephrased_sim.engine.knowledge.words import succeed
from rephrased_sim.engine.records import Orb, Token
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.receiver import Receiver


def receive(state: State, receiver: Receiver, orb: Orb) -> None:
    if receiver.noun.name != orb.noun.word:
        return
    verb, status = orb.verb.word, receiver_state(state.scene, receiver).status
    rule = resolve(state.scene, receiver, orb.verb, orb.noun)
    if isinstance(rule, str):
        state.emit(events.Rejected, receiver.id, rule, verb, status)
        return
    apply_rule(state, receiver, rule, orb.clip)
    state.past = orb.before
    succeed(state, (verb, orb.noun.word), orb.clip)


def apply_rule(state: State, receiver: Receiver, rule: AnyRule, clip: int | None) -> None:
    state.emit(events.RuleApplied, receiver.id, rule.verb, rule.from_, rule.to)
    if rule.to != rule.from_:
        state.emit(events.StatusChanged, receiver.id, rule.from_, rule.to)
    present(state, receiver, rule, clip)


def resolve(
    scene: Scene, receiver: Receiver, verb: Token, noun: Token
) -> AnyRule | events.Rejection:
    """Return the rule that would apply now, or the first gate that fails."""
    if receiver.id in scene.activity.asleep:
        return "disabled"
    status, is_busy = (
        receiver_state(scene, receiver).status,
        receiver.id in scene.activity.performances,
    )
    return answer(receiver, status, is_busy, verb, noun)


def answer(
    receiver: Receiver, status: str, is_busy: bool, verb: Token, noun: Token
) -> AnyRule | events.Rejection:
    """Return how a receiver that is awake would answer."""
    if not receiver.thing.enabled:
        return "disabled"
    if warded_words(receiver, verb, noun):
        return "drawn_refused"
    rules = receiver.noun.cells.get((verb.word, status))
    if not rules:
        return "no_rule"
    if len(rules) > 1:
        return "ambiguous_rule"
    if is_busy and not rules[0].stops_motion:
        return "busy"
    return rules[0]


def warded_words(receiver: Receiver, verb: Token, noun: Token) -> list[str]:
    """Return those of a sentence's words that it refuses for being drawn."""
    accepted = receiver.thing.drawn
    return [
        token.word
        for kind, token in (("verbs", verb), ("nouns", noun))
        if token.origin == "drawn" and accepted not in ("on", kind)
    ]
