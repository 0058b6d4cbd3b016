"""Says what a played route did, and which kinds of move a search left untried."""

import itertools
from collections.abc import Iterator, Sequence

from rephrased_sim.basics.wording import listed
from rephrased_sim.content.schema.added_behaviours import AddedBehaviour
from rephrased_sim.engine import events
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.speech.hearing import is_touched
from rephrased_sim.solver.bounds.proof import unknown_triggers
from rephrased_sim.solver.findings import Passage, Route, Said
from rephrased_sim.solver.model.situations import MOST_CLIPS, Room
from rephrased_sim.solver.moves.playing import Play

MECHANICS = (
    "world",
    "drawn",
    "mixed",
    "learning",
    "offered word",
    "ward",
    "several",
    "carrying",
    "broken rune",
    "half rune",
    "sleeping rune",
    "sleeping receiver",
    "beam",
    "plate",
    "reaction",
    "reflection",
    "ride",
    "dash",
    "push",
    "held word",
    "timed stop",
    "interjection",
    "two motions",
    "replay",
    "unsay",
)
BETWEEN_SPOTS = "standing between the spots that it looks at, which are up to 0.5 m apart"


def route_of(plays: Sequence[Play], room: Room) -> Route:
    passages, used, learned = [], set[str](), set[str]()
    for play in plays:
        said = tuple(_said(play))
        used.update(_mechanics(play, said, room, learned))
        learned.update(event.word for event in play.events if isinstance(event, events.Learned))
        passages.append(Passage(tuple(play.lines), said))
    return Route(
        tuple(passage for passage in passages if passage.lines),
        tuple(name for name in MECHANICS if name in used),
    )


def _said(play: Play) -> Iterator[Said]:
    """An orb can wake a receiver on its way, so the events tell more than was foreseen."""
    applied: list[list[str]] = []
    for before, event in itertools.pairwise([None, *play.events]):
        if isinstance(event, events.OrbStarted):
            applied.append([])
        elif isinstance(event, events.RuleApplied) and isinstance(before, events.OrbContact):
            applied[-1].append(event.target)
    for (orb, _), targets in zip(play.spoken, applied, strict=True):
        yield Said(orb.verb.word, orb.noun.word, orb.verb.rune, orb.noun.rune, tuple(targets))


def _mechanics(play: Play, said: Sequence[Said], room: Room, learned: set[str]) -> Iterator[str]:
    stage, moved = room.stage, list[set[str]]()
    for (orb, scene), sentence in zip(play.spoken, said, strict=True):
        runes = [stage.runes[token.rune].thing for token in (orb.verb, orb.noun) if token.rune]
        targets = [stage.receivers[id] for id in sentence.targets]
        direct = [
            is_touched(
                distance_squared(target.position(scene), orb.centres[0]), orb.range, target.radius
            )
            for target in targets
        ]
        moved.append({target.id for target in targets if room.relevance.can_move(target)})
        facts = {
            ("drawn", "mixed", "world")[len(runes)]: True,
            "learning": any(
                token.word in learned and not token.rune for token in (orb.verb, orb.noun)
            ),
            "offered word": any(
                token.word in stage.level.offered for token in (orb.verb, orb.noun)
            ),
            "ward": any(target.thing.drawn != "on" for target in targets),
            "several": len(targets) > 1,
            "broken rune": orb.noun.word == stage.tuning.rune_noun and bool(targets),
            "half rune": any(rune.carved is not None for rune in runes),
            "sleeping rune": any(rune.when for rune in runes),
            "sleeping receiver": any(target.when for target in targets),
            "reflection": len(orb.centres) > 1 and not all(direct),
        }
        yield from (name for name, holds in facts.items() if holds)
    kinds = {type(event) for event in play.events}
    lit = [
        event.target for event in play.events if isinstance(event, events.BeamLit | events.BeamLeft)
    ]
    reacted = {event.target for event in play.events if isinstance(event, events.Reacted)}
    is_stopped, is_ride = (
        events.PerformanceStopped in kinds,
        any(play.mounts & ids for ids in (*moved, reacted)),
    )
    facts = {
        "carrying": events.RunePickedUp in kinds,
        "beam": any(room.relevance.is_read(id, "light") for id in lit),
        "plate": any(
            isinstance(event, events.PlatePressed | events.PlateReleased)
            and room.relevance.is_read(event.id, "pressed")
            for event in play.events
        ),
        "reaction": any(
            isinstance(event, events.Reacted) and event.key in room.relevance.reactions
            for event in play.events
        ),
        "ride": is_ride,
        "dash": play.has_hurried and not is_ride and len(said) <= 1,
        "push": bool({events.PlayerPushed, events.PlayerReturned} & kinds),
        "held word": bool(said and play.scene.activity.pending),
        "timed stop": is_stopped,
        "interjection": len(said) > 1 and not is_stopped,
        "two motions": len(said) > 1 and not is_stopped and all(moved) and play.has_hurried,
        "replay": events.WorldReset in kinds,
        "unsay": events.Unsaid in kinds,
    }
    yield from (name for name, holds in facts.items() if holds)


def untried_moves(room: Room) -> Iterator[str]:
    """Yield each kind of move that the room allows, and that no search of it tries."""
    relevance, stage = room.relevance, room.stage
    courses = {receiver: relevance.courses[receiver] for receiver in relevance.receivers}
    timed = [
        receiver
        for receiver, course in courses.items()
        if course.plans and (relevance.can_move(receiver) or relevance.is_noticed(receiver))
    ]
    nouns = [receiver.noun.name for receiver in courses]
    longest = max(
        (plan.duration for receiver in timed for plan in courses[receiver].plans), default=0
    )
    has_rivals = len(set(nouns)) < len(nouns)
    learned = {word for word, memory in room.state.knowledge.items() if memory.learned}
    current = room.state.scene.puzzle.checkpoint
    if longest > stage.tuning.orb_duration and len(courses) > 1:
        yield "three sentences in one motion"
    if any(courses[receiver].can_stop for receiver in timed):
        yield "stopping a motion between two quarter seconds"
    played = (plan.performance.behaviour for receiver in timed for plan in courses[receiver].plans)
    for offer in dict.fromkeys(one.offer for one in played if isinstance(one, AddedBehaviour)):
        yield f"timings that only {offer} allows"
    if any(nouns.count(receiver.noun.name) > 1 for receiver in timed):
        yield "using the time that one orb takes between two receivers"
    if timed and room.portables:
        yield "putting a rune down in mid-motion"
    if has_rivals or stage.mirror_grid:
        yield BETWEEN_SPOTS
    if courses and any(checkpoint.id != current for checkpoint in room.checkpoints):
        yield "Reset to a checkpoint on the way"
    if len(courses) > 1 and has_board(room.state.scene) and not relevance.words <= learned:
        yield "taking back several sentences, to keep their words"
    if relevance.reactions:
        yield "three sentences, plates or the like within the time of one reaction"
    if relevance.is_delicate:
        yield "every order of walking and handling, which its conditions can tell apart"
    if "clips" in relevance.aspects:
        yield "entering the Palace while a clip is being recorded"
        yield f"more than {MOST_CLIPS} sentences for the sake of their clips"
    for trigger in unknown_triggers(stage):
        yield f"entering {trigger.id}, a {trigger.kind}, which it cannot model"
    if ids := [receiver.id for receiver in relevance.bystanders if relevance.can_move(receiver)]:
        yield f"speaking to {listed(ids)}, which stand apart from the puzzle"
