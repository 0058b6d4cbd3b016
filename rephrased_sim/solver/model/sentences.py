"""The sentences that can be said from a region, and where the player may stand to end each."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine.devices.bodies import body, receiver_state, rune_position
from rephrased_sim.engine.light.mirrors import Pane
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.speech.answers import resolve
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.speech.runes import candidate_at, refusal, token_of
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actors import Receiver, WorldRune
from rephrased_sim.solver.model.ground import Fence, Layout
from rephrased_sim.solver.model.reach import Part, Reach, touched_from, working_panes
from rephrased_sim.solver.model.spots import Area, Ball, split

# A rune put down nearer than this to another would be hard to single out.
_ELBOW_ROOM_MM = 700


@attrs.frozen(eq=False)
class Source:
    """Somewhere that a word comes from."""

    token: Token
    at: Vector | None
    """Where its rune lies, or is to be put. A drawn word has no place."""
    usable: Area
    """Where the player can take the word. Nowhere, for one that is already pending."""
    leash: Area
    """Where the player can get to while it stays pending."""
    is_fetched: bool = False


@attrs.frozen(eq=False)
class Sentence:
    verb: Source
    noun: Source
    is_verb_first: bool
    stand: Area
    """Where the player can be at its second word."""
    touched: tuple[Receiver, ...]
    """The receivers of its noun that the orb reaches, nearest first if that can matter."""
    rules: tuple[tuple[Receiver, AnyRule], ...]

    @property
    def first(self) -> Source:
        return self.verb if self.is_verb_first else self.noun

    @property
    def last(self) -> Source:
        return self.noun if self.is_verb_first else self.verb

    @property
    def words(self) -> tuple[str, str]:
        return self.verb.token.word, self.noun.token.word

    @property
    def fetches(self) -> tuple[tuple[str, Vector], ...]:
        fetched = (it for it in (self.noun, self.verb) if it.is_fetched)
        return tuple((it.token.rune, it.at) for it in fetched if it.token.rune and it.at)


class Speaker(NamedTuple):
    layout: Layout
    region: Area
    learned: frozenset[str]
    held: tuple[str, ...] = ()
    """Runes outside the region whose word may be pending."""
    fetchable: tuple[str, ...] | None = None
    """The runes that can have been put down in `floor`. With none, it is whichever are at hand."""
    floor: Area = -1


class Repertoire:
    """The words within a player's reach. It outlives changes of status that leave them alone."""

    def __init__(self, state: State, speaker: Speaker) -> None:
        self.scene = state.scene
        self._stage = state.scene.stage
        self._spots = speaker.layout.ground.spots
        self._reach = Reach(self._spots, speaker.region)
        self.speaker = speaker
        self.nouns: dict[str, list[Receiver]] = {}
        for receiver in self._stage.receivers.values():
            if receiver.thing.collision:
                self.nouns.setdefault(receiver.noun.name, []).append(receiver)
        self._helped: dict[tuple[str, Pane], bool] = {}
        self._sources: dict[str, list[Source]] = {}

    @functools.cached_property
    def runes(self) -> dict[str, Source]:
        """The runes that can be the candidate where they lie, whether or not they give a word."""
        sources = (
            self._rune_source(self.scene, rune)
            for rune in self._stage.runes.values()
            if rune.id != self.scene.puzzle.carrying
        )
        return {it.token.rune: it for it in sources if it.usable and it.token.rune}

    @functools.cached_property
    def speaking(self) -> tuple[str, ...]:
        return tuple(id for id in self.runes if not refusal(self.scene, self._stage.runes[id]))

    @functools.cached_property
    def droppable(self) -> Area:
        area = self.speaker.region & self.speaker.floor & self.speaker.layout.ground.fixed
        for rune in self._stage.runes.values():
            if rune.id != self.scene.puzzle.carrying:
                area &= ~self._spots.within(Ball(rune_position(self.scene, rune), _ELBOW_ROOM_MM))
        return area

    def can_forget(self, id: str) -> bool:
        """Return whether the player can be rid of a rune's pending word, and say nothing by it."""
        words, runes = self._stage.content.words, self._stage.runes
        known = [*self.speaker.learned, *(runes[it].thing.word for it in self.speaking)]
        out_of_range = self.speaker.region & ~self._spots.within(range_of(self.scene, runes[id]))
        return bool(out_of_range) or any(
            words[it].type == words[runes[id].thing.word].type for it in known
        )

    def sentences(self, scene: Scene, noun: str) -> Iterator[Sentence]:
        """Yield those that apply a rule, the plainest ways of saying them first."""
        receivers = self.nouns[noun]
        statuses = {receiver_state(scene, it).status for it in receivers}
        cells = receivers[0].noun.cells
        verbs = dict.fromkeys(verb for verb, status in cells if status in statuses)
        for noun_source in self._sources_of(scene, noun) if verbs else ():
            reaches = self._reaches(scene, noun_source, receivers)
            for verb in verbs:
                for verb_source in self._sources_of(scene, verb):
                    yield from self._pair(scene, verb_source, noun_source, reaches)

    def _pair(
        self, scene: Scene, verb: Source, noun: Source, reaches: list[Part]
    ) -> Iterator[Sentence]:
        is_crowded = verb.at and noun.at and Ball(verb.at, _ELBOW_ROOM_MM).holds(noun.at)
        if is_crowded and (verb.is_fetched or noun.is_fetched):
            return
        for area, touched in reaches:
            answers = ((it, resolve(scene, it, verb.token, noun.token)) for it in touched)
            rules = tuple((it, rule) for it, rule in answers if not isinstance(rule, str))
            if not rules:
                continue
            for is_verb_first, first, last in ((True, verb, noun), (False, noun, verb)):
                if stand := first.leash & last.usable & area:
                    yield Sentence(verb, noun, is_verb_first, stand, tuple(touched), rules)
                if not (verb.at or noun.at):
                    break

    def _reaches(self, scene: Scene, noun: Source, receivers: list[Receiver]) -> list[Part]:
        region, stage = self.speaker.region, self._stage
        if noun.at and noun.token.rune:
            reach = stage.runes[noun.token.rune].command
            return [(region, touched_from(scene, noun.at, receivers, reach))]
        return self._reach.parts(scene, region, receivers, stage.tuning.drawn_range)

    def is_helped(self, noun: str, glass: Pane) -> bool:
        """Return whether a mirror could ever bring an orb of this noun to more receivers."""
        if (noun, glass) not in self._helped:
            self._helped[noun, glass] = any(
                self._reach.is_extended(self.scene, glass, it, self._runes_of(noun))
                for it in self.nouns[noun]
            )
        return self._helped[noun, glass]

    def _runes_of(self, word: str) -> list[WorldRune]:
        return [it for it in self._stage.runes.values() if it.thing.word == word]

    def _sources_of(self, scene: Scene, word: str) -> list[Source]:
        sources = self._sources.get(word)
        runes = self._runes_of(word)
        if sources is None:
            region, sources = self.speaker.region, []
            for rune in runes:
                if rune.id in self.speaking:
                    sources.append(self.runes[rune.id])
                elif rune.id in self.speaker.held:
                    ball = range_of(self.scene, rune)
                    leash = region & self._spots.within(ball)
                    sources.append(Source(token_of(rune), ball.centre, 0, leash))
            if word in self.speaker.learned and has_board(scene):
                sources.append(Source(Token(word, "drawn"), None, region, region))
            self._sources[word] = sources
        portable = (it for it in runes if it.id in self.fetchable)
        return [*sources, *(it for rune in portable for it in self._fetched(scene, rune))]

    @functools.cached_property
    def fetchable(self) -> tuple[str, ...]:
        if self.speaker.fetchable is not None:
            return self.speaker.fetchable
        if carrying := self.scene.puzzle.carrying:
            return (carrying,)
        return tuple(id for id in self.runes if self._stage.runes[id].thing.portable)

    def _fetched(self, scene: Scene, rune: WorldRune) -> Iterator[Source]:
        trial = self.scene.copy()
        trial.puzzle.carrying = None
        for spot in self.drop_spots(scene, rune):
            trial.puzzle.dropped[rune.id] = spot
            if not refusal(trial, rune):
                yield attrs.evolve(self._rune_source(trial, rune), is_fetched=True)

    def drop_spots(self, scene: Scene, rune: WorldRune) -> list[Vector]:
        """Return, for each distinct reach, the spots nearest to what the rune could work with."""
        words, spots = self._stage.content.words, self._spots
        word = words[rune.thing.word]
        if word.type == "noun":
            receivers = self.nouns.get(word.name, [])
            parts = [
                it for it, _ in self._reach.parts(scene, self.droppable, receivers, rune.command)
            ]
        else:
            answering = (it for it in self.nouns.values() if _has_verb(it[0], word.name))
            receivers, parts = list(itertools.chain(*answering)), split(self.droppable, ())
        if rune.thing.carved is not None:
            faced = [spots.where(it, self.droppable, it.faces) for it in working_panes(scene)]
            parts = [part & area for part in parts for area in faced if part & area]
        partners = [
            source.at
            for source in self.runes.values()
            if source.at and words[source.token.word].type != word.type
        ]
        aims = (*(body(scene, it).position for it in receivers), *partners)
        return list(dict.fromkeys(spots.nearest(part, aim) for part in parts for aim in aims))

    def _rune_source(self, scene: Scene, rune: WorldRune) -> Source:
        spots, (layout, region, *_) = self._spots, self.speaker
        at = rune_position(scene, rune)
        near = region & spots.within(Ball(at, rune.interaction))
        if not near or rune.id in scene.activity.asleep:
            return Source(token_of(rune), at, 0, 0)
        rivals = tuple(
            (it.id, place)
            for it in self._stage.runes.values()
            if it.id not in scene.activity.asleep and it.id != scene.puzzle.carrying
            if abs((place := rune_position(scene, it)).x - at.x) + abs(place.y - at.y)
            <= 2 * (rune.interaction + it.interaction)
        )
        usable = spots.where(
            (rune.id, rivals),
            near,
            lambda spot: candidate_at(scene, self._stage.cell(spot.x, spot.y), *spot) == rune.id,
        )
        leash = range_of(scene, rune)
        if region & ~spots.within(leash):
            region &= layout.flood(usable & spots.within(leash), Fence(leash))
        return Source(token_of(rune), at, usable, region)


def range_of(scene: Scene, rune: WorldRune) -> Ball:
    """Return where a rune's word stays pending."""
    return Ball(rune_position(scene, rune), rune.deactivation)


def _has_verb(receiver: Receiver, verb: str) -> bool:
    return any(rule.verb == verb for rule in receiver.noun.all_rules)
