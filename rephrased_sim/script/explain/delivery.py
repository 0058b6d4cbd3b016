"""Says what the last sentence did to a receiver, or by how much it missed."""

import itertools
from collections.abc import Iterator

from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.script.explain.gates import explain_rejection
from rephrased_sim.script.explain.sentence import Approach, LastSentence
from rephrased_sim.script.explain.wording import duration, metres, point


def headline(sentence: LastSentence) -> str:
    orb = sentence.orb
    return (
        f"the last sentence was {orb.verb.word} {orb.noun.word}, at tick {sentence.tick}, "
        f"from {orb.noun.rune or 'Sol'} at {point(orb.centres[0])}"
    )


def explain_delivery(
    world: Scene, receiver: Receiver, sentence: LastSentence, story: list[Event]
) -> Iterator[str]:
    """`story` is every event from the sentence's tick on."""
    id, orb = receiver.id, sentence.orb
    approaches = list(sentence.approaches(id))
    if not approaches:
        yield f"{id} was placed after the orb had gone"
        return
    if receiver.noun.name != orb.noun.word:
        yield f"{id} ignores it: its noun is {receiver.noun.name}, not {orb.noun.word}"
        return
    if not receiver.thing.collision:
        yield f"no orb touches {id} (collision=off)"
        return
    nearest = min(reversed(approaches), key=lambda approach: approach.gap)
    mirrors = [event.target for event in story if isinstance(event, events.OrbReflected)]
    origin = f"image in {mirrors[nearest.centre - 1]}" if nearest.centre else "centre"
    whereabouts = f"{metres(nearest.distance)} from the orb's {origin}"

    for contact, event in itertools.pairwise(story):
        is_its = isinstance(contact, events.OrbContact) and contact.target == id
        if is_its and isinstance(event, events.RuleApplied | events.Rejected):
            yield f"the orb reached {id} at tick {event.tick}, {whereabouts}"
            if isinstance(event, events.Rejected):
                yield explain_rejection(receiver, event, orb, nearest)
            elif event.from_ == event.to:
                yield f"{id} answered {event.verb}, which leaves it {event.to}"
            else:
                yield f"{id} answered {event.verb}, and went from {event.from_} to {event.to}"
            return
    if world.activity.orb is None and not any(
        isinstance(event, events.OrbEnded) for event in story
    ):
        yield f"a reset or a restart cleared the orb before it reached {id}"
    elif nearest.is_touched:
        wait = duration(nearest.clock - world.clock)
        yield f"the orb is still growing, and reaches {id} in {wait}"
    else:
        has_moved = any(approach.position != nearest.position for approach in approaches)
        yield from _explain_miss(receiver, sentence, nearest, whereabouts, has_moved)


def _explain_miss(
    receiver: Receiver, sentence: LastSentence, nearest: Approach, whereabouts: str, has_moved: bool
) -> Iterator[str]:
    orb, gap = sentence.orb, metres(nearest.gap)
    if has_moved:
        yield (
            f"{receiver.id} was on the move; the orb's edge comes nearest "
            f"{duration(nearest.clock - orb.start)} after the sentence, {gap} short of it"
        )
    else:
        yield f"{receiver.id} is {gap} beyond the orb's range"
    yield (
        f"at {point(nearest.position)} it is {whereabouts}; the orb's "
        f"{metres(orb.radius(nearest.clock))} and its own radius of {metres(receiver.radius)} "
        f"make {metres(nearest.distance - nearest.gap)}"
    )
