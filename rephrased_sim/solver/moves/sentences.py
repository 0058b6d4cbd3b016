"""The sentences that can be said in a situation, and where the player may stand to say each."""

import functools
import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs
import numpy as np

from rephrased_sim.basics.tables import Memo
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine.light.mirrors import Pane
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.speech.answers import answer
from rephrased_sim.engine.speech.hearing import Numbers, heard_from, squared_distances
from rephrased_sim.engine.speech.orb import orb_range
from rephrased_sim.solver.model.layouts import Region
from rephrased_sim.solver.model.outlooks import Gesture, Outlook, Outlooks
from rephrased_sim.solver.model.situations import Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, Area, Chosen, first_spot, split, union
from rephrased_sim.solver.model.stances import Stance, Stances
from rephrased_sim.solver.moves.causes import Cause
from rephrased_sim.solver.moves.voices import Source, Voice, Voices

_CLEAR_LEAD = 1 / 32  # Of an orb's range: about two ticks.


class Way(NamedTuple):
    """One way to say a sentence."""

    first: Source
    last: Source
    start: Area
    """Where the first word can be taken. Nowhere, for one that is pending already."""
    stand: Area
    """Where the player can be at the last."""
    presses: int


@attrs.frozen(eq=False, repr=False, kw_only=True)
class Sentence(Cause):
    """Two words, with all the ways to say them that come to the same."""

    sentences = 1

    stops: bool
    ways: list[Way]

    @property
    def gist(self) -> Hashable:
        return self.words, *[stance.index for stance in self.answers]

    def __str__(self) -> str:
        targets = ", ".join(stance.receiver.id for stance in self.answers)
        return " ".join(self.words) + (f" on {targets}" if targets else "")


class Sentences:
    def __init__(self, room: Room, outlooks: Outlooks, voices: Voices) -> None:
        self._room, self._outlooks, self.voices = room, outlooks, voices
        stage, first = room.stage, room.table.first
        self.nouns: dict[str, list[int]] = {}
        """The indexes of each noun's receivers."""
        for stance in first:
            if stance.receiver.thing.collision:  # A reaction can change one that no orb touches.
                self.nouns.setdefault(stance.receiver.noun.name, []).append(stance.index)
        self._is_idle_talk_read = bool({"used", "clips"} & room.relevance.aspects)
        for word in sorted(room.relevance.words) if self._is_idle_talk_read else ():
            if stage.content.words[word].type == "noun":
                self.nouns.setdefault(word, [])
        self._rules = Memo(_rule_applied)
        self._heard: dict[Hashable, bool] = {}
        self._sentences: dict[Hashable, dict[Hashable, list[Sentence]]] = {}

    def of(
        self,
        situation: Situation,
        nouns: Iterable[str],
        earlier: tuple[Voice, Region] | None = None,
    ) -> Iterator[list[Sentence]]:
        """Yield those about each noun. `earlier` has the words that were at hand on the way."""
        voice, stances = self.voices.of(situation), situation.stances
        shared: Hashable = (
            voice,
            situation.region,
            situation.pending,
            earlier,
        )
        if is_delicate := self._room.relevance.is_delicate:
            shared = (shared, self._outlooks.key(situation))
        looks = tuple([stances[index].look for index in self.voices.mirrors])
        known = self._sentences.get(shared) or self._sentences.setdefault(shared, {})
        for noun in nouns:
            receivers = tuple([stances[index] for index in self.nouns[noun]])
            if (noun, receivers, looks) not in known:
                # Most turns of a mirror change nothing about whom an orb can touch from where.
                alike: Hashable = (noun, receivers, looks)
                if looks and not (earlier or situation.pending or is_delicate):
                    sources = voice.by_word.get(noun, ())
                    hearing = (self._parts(situation, source, receivers) for source in sources)
                    alike = (noun, receivers, tuple(map(tuple, hearing)))
                if alike not in known:
                    known[alike] = self._about(situation, noun, voice, earlier)
                    self._room.budget.spend(len(known[alike]) // 4)
                known[noun, receivers, looks] = known[alike]
            yield known[noun, receivers, looks]

    def _about(
        self, situation: Situation, noun: str, voice: Voice, earlier: tuple[Voice, Region] | None
    ) -> list[Sentence]:
        room, stances = self._room, situation.stances
        receivers = tuple([stances[index] for index in self.nouns[noun]])
        statuses = {stance.status for stance in receivers}
        verbs = [
            verb for verb, status in room.stage.content.words[noun].cells if status in statuses
        ]
        if self._is_idle_talk_read:
            verbs = [
                word
                for word in sorted(room.relevance.words)
                if room.stage.content.words[word].type == "verb"
            ]
        outlook, found = self._outlooks.of(situation), dict[Hashable, Sentence]()
        parts = functools.cache(lambda source: self._parts(situation, source, receivers))
        for verb in dict.fromkeys(verbs):
            for way in self._ways(situation, verb, noun, voice, earlier):
                is_noun_first = way.first.token.word == noun
                noun_source, verb_source = way[:2] if is_noun_first else way[1::-1]
                for area, touched in parts(noun_source):
                    # A fetched noun's orb starts where it is taken, a drawn one's at the end.
                    is_at_start = is_noun_first and noun_source.is_fetched
                    narrowed = (
                        way._replace(start=way.start & area)
                        if is_at_start
                        else way._replace(stand=way.stand & area)
                    )
                    if narrowed.stand and (narrowed.start or not is_at_start):
                        self._add(
                            found,
                            situation,
                            outlook,
                            narrowed,
                            verb_source.token,
                            noun_source.token,
                            touched,
                            area,
                        )
        return list(found.values())

    def _ways(
        self,
        situation: Situation,
        verb: str,
        noun: str,
        voice: Voice,
        earlier: tuple[Voice, Region] | None,
    ) -> Iterator[Way]:
        """Yield the pairs of sources that can be joined, the plainest first."""
        room, region, pending = self._room, situation.region.area, situation.pending
        reads_pending = "pending" in room.relevance.aspects
        for one, other in ((verb, noun), (noun, verb)):
            firsts = [
                (source, source.usable & region)
                for source in voice.by_word.get(one, ())
                if self.voices.is_at_hand(situation, source)
            ]
            if earlier:
                before, there = earlier
                firsts += (
                    (source, source.usable & there.area)
                    for source in before.by_word.get(one, ())
                    if source.place
                )
            if pending:
                firsts = [(self.voices.held(situation, pending), 0)] if pending.word == one else []
            for first, start in firsts:
                holding = (
                    self.voices.of(situation, Gesture(first.token)) if reads_pending else voice
                )
                for last in holding.by_word.get(other, ()) if start or pending else ():
                    stand = last.usable & first.leash & region
                    # Drawing first gives no place to stand that drawing last does not.
                    is_idle = not first.token.rune and (one == noun or bool(last.token.rune))
                    is_needed = not is_idle or pending or earlier or room.relevance.is_delicate
                    if stand and is_needed and self.voices.is_at_hand(situation, last):
                        yield Way(first, last, start, stand, first.presses + last.presses)

    def _parts(
        self, situation: Situation, noun: Source, receivers: Stances
    ) -> list[tuple[Area, Stances]]:
        """Divide the places to start an orb by whom it touches, and in what order if it matters."""
        spots, stances = self._room.spots, situation.stances
        reach, glasses = (
            orb_range(self._room.stage, noun.token),
            (None, *self.voices.panes(stances)),
        )
        if place := noun.place:
            hearers = [
                stance
                for stance in receivers
                if any(self._hears(stance, place, reach, glass) for glass in glasses)
            ]
            return [(EVERYWHERE, tuple(hearers))]
        origins = [
            union([self._origins(stance, reach, glass, stances) for glass in glasses])
            for stance in receivers
        ]
        parts = []
        for part in split(noun.usable & situation.region.area, origins):
            touched = tuple(itertools.compress(receivers, [area & part for area in origins]))
            orders = [part]
            if self._are_chained(touched):
                pairs = list(itertools.permutations(touched, 2))
                sides = [
                    spots.select(
                        (pair, reach), functools.partial(_is_sooner, *pair, reach), stances
                    )
                    for pair in pairs
                ]
                pieces = split(part, sides)
                clear = [
                    piece
                    for piece in pieces
                    if 2 * sum(bool(piece & side) for side in sides) == len(pairs)
                ]
                orders = [*clear, part & ~union(clear)]
            parts += [(piece, touched) for piece in orders if piece]
        return parts

    def _add(
        self,
        found: dict[Hashable, Sentence],
        situation: Situation,
        outlook: Outlook,
        way: Way,
        verb: Token,
        noun: Token,
        touched: Stances,
        origins: Area,
    ) -> None:
        room, relevance = self._room, self._room.relevance
        rules = [(stance, rule) for stance in touched if (rule := self._rules[stance, verb, noun])]
        sleepy = [stance.receiver.id for stance, _ in rules if stance.receiver.when]
        is_foreseen = not (
            sleepy and (relevance.is_delicate or self._are_chained([stance for stance, _ in rules]))
        )
        if is_foreseen:
            rules = [(stance, rule) for stance, rule in rules if outlook.awake(stance.receiver.id)]
        elif not (
            relevance.is_delicate or any(outlook.awake(stance.receiver.id) for stance, _ in rules)
        ):
            return
        words: Hashable = (verb.word, noun.word)
        if not rules:
            if not self._is_idle_talk_read:
                return
            words = tuple(
                word for word in (verb.word, noun.word) if relevance.is_read(word, "used")
            )
            if not (words or "clips" in relevance.aspects):
                return
        answers = tuple([room.table.answered(stance, rule) for stance, rule in rules])
        runes = []
        for source, area in ((way.first, way.start), (way.last, way.stand)):
            if source.is_fetched:
                index = room.portables.index(room.stage.runes[source.token.rune or ""])
                runes.append(
                    (
                        index,
                        room.lying(index, room.spots.place(first_spot(area), situation.stances)),
                    )
                )
        # Where conditions can tell, so can the place from which it is said.
        cuts = [*map(outlook.awake, sleepy), *outlook.by_reactions.values()]
        is_foreseen = is_foreseen and not relevance.reactions
        areas = [way.stand] if is_foreseen else split(way.stand, cuts)
        for area in areas:
            key = (
                words,
                answers,
                frozenset(runes),
                is_foreseen
                or (bool(sleepy) and (origins, noun), *(bool(area & cut) for cut in cuts)),
            )
            if key not in found:
                stops = any(stance.plan for stance, _ in rules)
                found[key] = Sentence(
                    words=(verb.word, noun.word),
                    answers=answers,
                    runes=tuple(runes),
                    is_foreseen=is_foreseen,
                    stops=stops,
                    ways=[],
                )
            found[key].ways.append(way._replace(stand=area))

    def _are_chained(self, touched: Sequence[Stance]) -> bool:
        """Return whether the first that an orb reaches might wake another, or put it to sleep."""
        can_wake = self._room.relevance.can_wake
        return any(
            can_wake(one.receiver, other.receiver)
            for other in touched
            if other.receiver.when
            for one in touched
            if one is not other
        )

    def _hears(self, stance: Stance, origin: Vector, reach: int, glass: Pane | None) -> bool:
        key = (stance.shape, origin, reach, glass)
        if key not in self._heard:
            heard = heard_from(
                np.array([origin]), reach, stance.receiver, stance.body.position, glass
            )
            self._heard[key] = bool(heard[0])
        return self._heard[key]

    def _origins(self, stance: Stance, reach: int, glass: Pane | None, stances: Stances) -> Area:
        return self._room.spots.select(
            (stance.shape, reach, glass),
            lambda points: heard_from(points, reach, stance.receiver, stance.body.position, glass),
            stances,
        )


def _rule_applied(spoken: tuple[Stance, Token, Token]) -> AnyRule | None:
    stance, verb, noun = spoken
    reply = answer(stance.receiver, stance.status, bool(stance.plan), verb, noun)
    return None if isinstance(reply, str) else reply


def _is_sooner(one: Stance, other: Stance, reach: int, points: Numbers) -> Chosen:
    """Return from where an orb gets to one receiver well before it gets to the other."""
    near, far = (
        np.sqrt(squared_distances(points, stance.body.position)) - stance.receiver.radius
        for stance in (one, other)
    )
    is_sooner: Chosen = near + reach * _CLEAR_LEAD < far
    return is_sooner
