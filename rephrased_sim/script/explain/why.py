"""Chooses what to tell about a thing, a query or the last sentence."""

from collections.abc import Iterator

from rephrased_sim.basics.units import Value
from rephrased_sim.engine import events
from rephrased_sim.engine.dependencies import Fact
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.queries import BoundQuery
from rephrased_sim.engine.reactions.binding import reactions_on
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.engine.things.plate import WorldPlate
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import WorldRune
from rephrased_sim.engine.things.zone import CameraZone
from rephrased_sim.navigation.goals import beside
from rephrased_sim.navigation.obstacles import why_blocked
from rephrased_sim.script.explain import standing
from rephrased_sim.script.explain.causes import Chain
from rephrased_sim.script.explain.delivery import explain_delivery, headline
from rephrased_sim.script.explain.reactions import explain_plate, explain_reactions
from rephrased_sim.script.explain.sentence import LastSentence
from rephrased_sim.script.explain.wording import duration
from rephrased_sim.script.session import Session, newest_first

_MOST_RECEIVERS_TOLD = 5
_MOST_SETBACKS_TOLD = 3
_SETBACKS = (
    events.CommandRejected,
    events.RuneRefused,
    events.PatternInvalid,
    events.WorldReset,
    events.Unsaid,
)


def why_thing(session: Session, id: str) -> Iterator[str]:
    state, world = session.state, session.state.world
    actor, receiver = world.stage.actors[id], world.stage.receivers.get(id)
    if receiver:
        reactions = reactions_on(world.stage, receiver)
        if not reactions or (session.sentence and receiver.thing.collision):
            yield from _tell_sentence(session, [receiver])
        yield from _causes(session, ("status", id))
        playing = world.activity.performances.get(id)
        busy = f", and busy for {duration(playing.end - world.clock)} more" if playing else ""
        yield f"{id} is {receiver_state(world, receiver).status} now{busy}"
        yield from explain_reactions(state, reactions, receiver)
        own = [
            reaction
            for reaction in world.stage.reactions.values()
            if reaction.owner is receiver and reaction.target is not receiver
        ]
        yield from explain_reactions(state, own)
    if isinstance(actor, WorldRune):
        yield from standing.explain_rune(state, actor)
        if not receiver:
            yield from _tell_setbacks(session, _story(session))
    elif isinstance(actor, Trigger):
        yield from standing.explain_trigger(state, actor)
    elif isinstance(actor, CameraZone):
        yield from standing.explain_zone(state, actor)
    elif isinstance(actor, WorldPlate):
        yield from explain_plate(state, actor)
    yield from standing.explain_conditions(state, ("awake", id))
    yield from _causes(session, ("awake", id), ("pressed", id))


def why_reaction(session: Session, id: str) -> Iterator[str]:
    reactions = session.state.world.stage.reactions.values()
    named = [reaction for reaction in reactions if reaction.id == id]
    yield from explain_reactions(session.state, named)
    yield from _causes(session, *(reaction.fact for reaction in named))


def why_sentence(session: Session) -> Iterator[str]:
    """Tell of the last sentence, and of the receivers of its noun that are nearest to it."""
    world, receivers = session.state.world, []
    if session.sentence:
        orb = session.sentence.orb
        receivers = [
            heard for heard in world.stage.receivers.values() if heard.noun.name == orb.noun.word
        ]
        receivers.sort(
            key=lambda receiver: distance_squared(receiver.position(world), orb.centres[0])
        )
    return _tell_sentence(session, receivers)


def why_query(session: Session, query: BoundQuery, expected: Value) -> Iterator[str]:
    """Tell what bears on a query that has not the expected value, going by what it reads."""
    state, world = session.state, session.state.world
    for fact in query.reads:
        match fact:
            case "light", _:
                yield from standing.explain_light(state)
                yield from _causes(session, fact)
            case "pressed", str(id):
                yield from why_thing(session, id)
            case "awake" | "flag", _:
                yield from standing.explain_conditions(state, fact)
                yield from _causes(session, fact)
            case "solved", _:
                yield from standing.explain_goal(state)
            case "ground", _ if not query.read(state):
                yield why_blocked(world, beside(world, world.stage.actors[str(query.subject)]))
            case "status" | "busy" | "place", str(id) if id in world.stage.receivers:
                yield from why_thing(session, id)
            case "candidate" | "checkpoint" | "view", _ if expected in world.stage.actors:
                yield from why_thing(session, str(expected))
            case "pending", _:
                yield from _tell_setbacks(session, _story(session))
            case "used" | "learned", _:
                yield from why_sentence(session)


def _causes(session: Session, *facts: Fact) -> list[str]:
    story = list(newest_first(session.since_start))[::-1]
    return Chain(session.state.world.stage, story).explain(facts)


def _story(session: Session) -> list[Event]:
    return list(newest_first(session.since_sentence))[::-1]


def _tell_sentence(session: Session, receivers: list[Receiver]) -> Iterator[str]:
    sentence, story = session.sentence, _story(session)
    said = [event for event in story if isinstance(event, events.CommandAccepted)]
    if said and (sentence is None or said[-1].tick != sentence.tick):
        last = said[-1]
        yield f"{last.verb} {last.noun} was said at tick {last.tick}, and reset in that same tick"
    elif sentence is None:
        yield "no sentence has been said"
    else:
        yield from _tell_deliveries(session, sentence, receivers, story)
    yield from _tell_setbacks(session, story)


def _tell_deliveries(
    session: Session, sentence: LastSentence, receivers: list[Receiver], story: list[Event]
) -> Iterator[str]:
    after = story[
        next(at for at, event in enumerate(story) if isinstance(event, events.OrbStarted)) :
    ]
    if any(isinstance(event, events.LevelStarted) for event in after):
        yield "no sentence has been said since this level began"
        return
    yield headline(sentence)
    if not receivers:
        yield f"there is no {sentence.orb.noun.word} here"
    for receiver in receivers[:_MOST_RECEIVERS_TOLD]:
        yield from explain_delivery(session.state.world, receiver, sentence, after)
    if len(receivers) > _MOST_RECEIVERS_TOLD:
        yield f"{len(receivers) - _MOST_RECEIVERS_TOLD} more of that noun are further off"


def _tell_setbacks(session: Session, story: list[Event]) -> Iterator[str]:
    """Tell what has kept a newer sentence from being said, or has undone the last."""
    setbacks = [
        event
        for event in story
        if isinstance(event, _SETBACKS)
        or (
            isinstance(event, events.PendingChanged)
            and event.reason not in ("activated", "evaluated")
        )
    ]
    for event in setbacks[-_MOST_SETBACKS_TOLD:]:
        yield f"at tick {event.tick}, {event.story()}"
    if pending := session.state.world.activity.pending:
        yield f"{pending.word} is pending, and waits for a second word"
