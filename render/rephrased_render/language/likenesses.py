"""A mural for any word, made up from its rules: it shows the word at work, and never its name."""

import contextlib
from collections.abc import Collection, Iterator

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Coordinate, Vector
from rephrased_sim.content.schema.things import Mural
from rephrased_sim.content.schema.vocabulary import Name, NounName, Status, VerbName
from rephrased_sim.content.schema.words import AnyRule, TemporaryRule, Word
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.inscription import WorldMural, place_mural


def likeness(stage: Stage, word: str, met: Collection[str]) -> WorldMural | None:
    """Return a noun's device, or a verb's work on one. A verb that has no rule has no likeness."""
    for mural in _candidates(stage, stage.content.words[word], met):
        with contextlib.suppress(BadInput):
            placed = place_mural(stage, mural, Vector())
            if len(placed.bodies) == 1 or placed.bodies[0].pose != placed.bodies[1].pose:
                return placed
            if placed.bodies[0].angle != placed.bodies[1].angle:
                return placed
    return None


def _candidates(stage: Stage, word: Word, met: Collection[str]) -> Iterator[Mural]:
    if word.type == "noun":
        yield _mural(word)
        return

    def unlikeness(pair: tuple[Word, AnyRule]) -> tuple[bool, ...]:
        noun, rule = pair
        is_shared = not isinstance(rule, TemporaryRule) and any(
            other.verb != rule.verb and (other.from_, other.to) == (rule.from_, rule.to)
            for other in noun.rules
        )
        # A status that no sentence leads to belongs to a set piece, which is not to be spoiled.
        is_rare = rule.from_ not in noun.statuses_from([noun.default_status])
        is_unusual, is_brief = rule.from_ != noun.default_status, isinstance(rule, TemporaryRule)
        return is_shared, is_rare, noun.name not in met, is_unusual, is_brief

    verb, nouns = VerbName(word.name), stage.content.words.values()
    uses = [(noun, rule) for noun in nouns for rule in noun.all_rules if rule.verb == verb]
    for noun, rule in sorted(uses, key=unlikeness):
        yield _mural(noun, rule.from_, rule.verb)


def _mural(noun: Word, before: Status | None = None, verb: VerbName | None = None) -> Mural:
    return Mural(
        id=Name("likeness"),
        x=Coordinate(0),
        y=Coordinate(0),
        noun=NounName(noun.name),
        before=before,
        verb=verb,
        source=noun.source,
    )
