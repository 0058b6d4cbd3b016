"""Says which gate of a receiver stopped a sentence, and what would get past it."""

from rephrased_sim.content.schema.words import Word
from rephrased_sim.engine.events import Rejected
from rephrased_sim.engine.records import Orb
from rephrased_sim.engine.speech.answers import warded_words
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.script.explain.sentence import Approach
from rephrased_sim.script.explain.wording import duration


def explain_rejection(receiver: Receiver, event: Rejected, orb: Orb, contact: Approach) -> str:
    thing, noun, verb, status = receiver.thing, receiver.noun, event.verb, event.status
    match event.reason:
        case "disabled" if not thing.enabled:
            return f"{thing.id} is switched off (enabled=off)"
        case "disabled":
            return f"{thing.id} was asleep: it works only when {thing.when}"
        case "drawn_refused":
            refused = " and ".join(warded_words(receiver, orb.verb, orb.noun))
            return f"{thing.id} is warded (drawn={thing.drawn}) against a drawn {refused}"
        case "no_rule":
            return f"{noun.name} has no rule for {verb} from {status}{_way_on(noun, verb, status)}"
        case "ambiguous_rule":
            results = ", ".join(rule.to for rule in noun.cells[verb, status])
            return f"{noun.name} has several rules for {verb} from {status}, to {results}"
        case "busy":
            left = contact.busy_until - contact.clock
            return f"{thing.id} was busy: its performance had {duration(left)} left"


def _way_on(noun: Word, verb: str, status: str) -> str:
    """Find the fewest verbs that lead to a status from which this verb has a rule."""
    if all(rule.verb != verb for rule in noun.all_rules):
        return ", or from any other status"
    ways: list[tuple[str, tuple[str, ...]]] = [(status, ())]
    for reached, verbs in ways:
        if (verb, reached) in noun.cells:
            return f"; {', then '.join(verbs)} leads on from there"
        for rule in noun.rules:
            is_new = all(rule.to != known for known, _ in ways)
            if is_new and noun.cells.get((rule.verb, reached)) == [rule]:
                ways.append((rule.to, (*verbs, rule.verb)))
    return "; no verb leads from there to a status that has one"
