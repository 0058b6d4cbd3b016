"""Says what a played route did, and what an unsolvable level kept out of reach."""

from collections.abc import Iterator, Sequence

import attrs

from rephrased_sim.basics.problems import fold
from rephrased_sim.content.schema.things import ConditionalThing
from rephrased_sim.engine import events
from rephrased_sim.engine.queries import bind_comparison
from rephrased_sim.solver.findings import Passage, Route, Said
from rephrased_sim.solver.model.plans import Move
from rephrased_sim.solver.model.sentences import Sentence
from rephrased_sim.solver.model.situation import Arena, Situation
from rephrased_sim.solver.moves.take import Take
from rephrased_sim.solver.search.graph import Graph

_BEAM_EVENTS = (events.BeamLit, events.BeamLeft)

MECHANICS = {
    "world": "a sentence of two runes",
    "drawn": "a sentence of two drawn words",
    "mixed": "a sentence of a rune and a drawn word",
    "learning": "a word is drawn that was learned on the way",
    "ward": "a receiver that is warded against drawn words applies a rule",
    "several": "one sentence changes several receivers",
    "carrying": "a rune is picked up",
    "broken rune": "a rune is mended",
    "half rune": "a partly carved rune gives its word",
    "sleeping rune": "a rune with a `when` gives its word",
    "sleeping receiver": "a receiver with a `when` applies a rule",
    "beam": "a beam falls on, or leaves, a thing that a condition reads",
    "reflection": "only the mirror image of an orb reaches a receiver",
    "ride": "the player is carried by a receiver",
    "dash": "the player walks against the clock",
    "held word": "a word is taken along from a rune that is then out of reach",
    "timed stop": "a sentence stops a motion part of the way",
    "interjection": "another sentence is said while a motion holds",
}


def said(sentence: Sentence) -> Said:
    targets = tuple(it.id for it, _ in sentence.rules)
    return Said(*sentence.words, sentence.verb.token.rune, sentence.noun.token.rune, targets)


def summary(move: Move) -> str:
    if move.sentences:
        is_ride = move.timing and any(it.mount for it in move.timing.strides)
        return ", then ".join(str(said(it)) for it in move.sentences) + (
            ", riding" if is_ride else ""
        )
    handled = (f"{'putting down' if at else 'picking up'} {id}" for id, at in move.luggage)
    return next(handled, "walking on" if move.stand > 0 else "giving up a word")


def route(takes: Sequence[tuple[Move | None, Take]], arena: Arena) -> Route:
    passages, used, learned = [], set[str](), set[str]()
    for move, take in takes:
        used.update(_mechanics(move, take, arena, learned))
        learned.update(it.word for it in take.events if isinstance(it, events.Learned))
        carried = (events.RunePickedUp, events.RuneDropped)
        runes = dict.fromkeys(it.rune for it in take.events if isinstance(it, carried))
        spoken = tuple(_as_played(take))
        passages.append(Passage(tuple(take.lines), spoken, tuple(runes), tuple(take.places)))
    return Route(
        tuple(it for it in passages if it.lines), tuple(it for it in MECHANICS if it in used)
    )


def _as_played(take: Take) -> Iterator[Said]:
    """An orb can wake a receiver on its way, so the events tell more than was foreseen."""
    applied: list[list[str]] = []
    for event in take.events:
        if isinstance(event, events.OrbStarted):
            applied.append([])
        elif isinstance(event, events.RuleApplied) and applied:
            applied[-1].append(event.target)
    for sentence, targets in zip(take.sentences, applied, strict=False):
        yield attrs.evolve(said(sentence), targets=tuple(targets))


def _mechanics(move: Move | None, take: Take, arena: Arena, learned: set[str]) -> Iterator[str]:
    stage = arena.stage
    rune_noun = stage.content.words.get(stage.tuning.rune_noun)
    for sentence, played in zip(take.sentences, _as_played(take), strict=False):
        tokens = (sentence.verb.token, sentence.noun.token)
        runes = [stage.runes[it.rune].thing for it in tokens if it.rune]
        targets = [stage.receivers[id] for id in played.targets]
        facts = {
            ("drawn", "mixed", "world")[len(runes)]: True,
            "learning": any(it.word in learned and not it.rune for it in tokens),
            "ward": any(it.thing.drawn != "on" for it in targets),
            "several": len(targets) > 1,
            "broken rune": any(it.id in stage.runes and it.noun is rune_noun for it in targets),
            "half rune": any(it.carved is not None for it in runes),
            "sleeping rune": any(it.when for it in runes),
            "sleeping receiver": any(it.thing.when for it in targets),
            "reflection": any(it.id in take.reflected for it in targets),
        }
        yield from (name for name, holds in facts.items() if holds)
    for event in take.events:
        if isinstance(event, events.RunePickedUp):
            yield "carrying"
        if (
            isinstance(event, _BEAM_EVENTS)
            and fold(f"{event.target}.lit") in arena.bearings.queries
        ):
            yield "beam"
        if isinstance(event, events.PerformanceStopped):
            yield "timed stop"
    if move and (timing := move.timing):
        if any(it.mount for it in timing.strides):
            yield "ride"
        elif timing.strides and not timing.follow_up:
            yield "dash"
        if move.pending:
            yield "held word"
        if timing.follow_up and not timing.follow_up.sentence.rules[0][1].stops_motion:
            yield "interjection"


def out_of_reach(graph: Graph, situations: Sequence[Situation]) -> Iterator[str]:
    arena, stage = graph.arena, graph.arena.stage
    repertoires = {arena.repertoire(it) for it in situations}
    moves = {move for it in situations for move in graph.moves.of(it)}
    usable = {id for it in repertoires for id in it.runes}
    speaking = {id for it in repertoires for id in it.speaking}
    speaking |= {
        it.token.rune or "" for move in moves for s in move.sentences for it in (s.verb, s.noun)
    }
    answering = {it.id for move in moves for s in move.sentences for it, _ in s.rules}
    asleep = set.intersection(*(it.state.scene.activity.asleep for it in situations))

    for thing in (*stage.level.things, *stage.placed):
        if isinstance(thing, ConditionalThing) and thing.id in asleep:
            yield f"{thing.id} never wakes: it needs {thing.when}"
    for rune in stage.runes.values():
        if rune.id in usable - speaking:
            yield f"{rune.id} is within reach, but never gives {rune.thing.word}"
        elif rune.id not in speaking | asleep:
            yield f"{rune.id}, a rune of {rune.thing.word}, is never within reach"
    for id, stance in zip(stage.receivers, situations[0].stances, strict=True):
        if id not in answering | asleep and id not in stage.runes:
            yield f"{id} stays {stance.state.status}: no sentence applies a rule to it"
    for exit in arena.exits:
        if not any(arena.inside(exit) & it.region for it in situations):
            yield f"no way leads to the exit {exit.id}"
    if stage.level.goal:
        parts = stage.level.goal.comparisons
        bound = ((it, bind_comparison(it, stage)) for it in parts)
        unmet = [it for it, test in bound if not any(test.holds(s.state) for s in situations)]
        yield from (f"the goal's {it} never holds" for it in unmet)
        if not unmet:
            yield "each part of the goal holds at some time, but never all at once"
    elif not arena.exits:
        yield "the level has neither a goal nor an exit"
