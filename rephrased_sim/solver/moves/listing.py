"""Lists the moves from a situation.

Ordinary moves are a sentence, with whatever ride or dash its motion allows; a second that stops
that motion; handling a rune; and winning. A thorough search adds all else that can be done in
mid-motion.
"""

import functools
from collections.abc import Callable, Hashable, Iterable, Iterator

from rephrased_sim.solver.model.layouts import Region
from rephrased_sim.solver.model.outlooks import Outlooks
from rephrased_sim.solver.model.situations import Effect, Room, Situation
from rephrased_sim.solver.model.spots import Area, union
from rephrased_sim.solver.moves.deeds import Deeds
from rephrased_sim.solver.moves.interludes import Interludes, after_saying
from rephrased_sim.solver.moves.motions import Motions, Trail
from rephrased_sim.solver.moves.plans import Move, Plan, saying
from rephrased_sim.solver.moves.sentences import Sentence, Sentences
from rephrased_sim.solver.moves.voices import Voices

_Maker = Callable[[Situation, Sentence], Iterator[Move]]


class Moves:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.outlooks = Outlooks(room)
        voices = Voices(room, self.outlooks)
        self._sentences = Sentences(room, self.outlooks, voices)
        self._motions = Motions(room)
        self._deeds = Deeds(room, self.outlooks, voices)
        self._interludes = Interludes(room, self._sentences, self._motions, self._deeds)
        self._lists: dict[Hashable, list[Move]] = {}
        self._stoppable = dict.fromkeys(
            receiver.noun.name
            for receiver in room.relevance.receivers
            if room.relevance.courses[receiver].can_stop and room.relevance.can_move(receiver)
        )

    def of(self, situation: Situation, sentences: int, is_thorough: bool) -> list[Move]:
        """Return the moves that take this many sentences: none, one or two."""
        nouns, interludes = self._sentences.nouns, self._interludes
        if sentences == 0:
            return self._deeds.at_rest(situation)
        if sentences == 1:
            moves = self._made(situation, nouns, self._single, is_shared=True)
            return moves + self._made(situation, nouns, self._errands) if is_thorough else moves
        if is_thorough:
            return self._made(situation, nouns, interludes.second_sentences)
        if not self._stoppable or any(stance.body.state.held for stance in situation.stances):
            return []
        return self._made(situation, self._stoppable, interludes.stops, is_shared=True)

    def _made(
        self, situation: Situation, nouns: Iterable[str], make: _Maker, *, is_shared: bool = False
    ) -> list[Move]:
        """With `is_shared`, the moves depend only on the sentences and on how the solids stand."""
        setting = self._room.layouts.of(situation.stances) if is_shared else situation
        moves: list[Move] = []
        for offered in self._sentences.of(situation, nouns):
            key = (id(offered), setting, make.__name__)
            if key not in self._lists:
                self._lists[key] = [
                    move for sentence in offered for move in make(situation, sentence)
                ]
                self._room.budget.spend(len(self._lists[key]) // 4)
            moves += self._lists[key]
        return moves

    def _errands(self, situation: Situation, sentence: Sentence) -> Iterator[Move]:
        yield from self._interludes.errands(situation, sentence)
        if not sentence.is_foreseen:
            yield from self._interludes.wakings(
                situation, sentence, list(self._single(situation, sentence))
            )

    def _single(self, situation: Situation, sentence: Sentence) -> Iterator[Move]:
        """Yield the sentence once for each region that it can leave the player in."""
        room, region = self._room, situation.region
        is_known = sentence.is_foreseen and not room.relevance.is_delicate
        stand, effort = union([way.stand for way in sentence.ways]), 1 + len(sentence.runes)
        rests = tuple([room.table.later(stance, stance.ticks_left) for stance in sentence.answers])

        def effect(ending: Region | None) -> Effect | None:
            return (
                Effect(ending, rests, sentence.words, sentence.runes)
                if is_known and ending
                else None
            )

        def standing(area: Area, ending: Region | None, how: str = "") -> Move:
            def plans() -> Iterator[Plan]:
                return (saying(sentence, way, area) for way in sentence.ways if way.stand & area)

            is_sure = is_known and ending is not None
            return Move(f"{sentence}{how}", plans, effect(ending), 1, effort, is_sure, stand=area)

        def hurrying(trail: Trail, ending: Region | None, how: str) -> Move:
            plans = functools.partial(after_saying, sentence, trail)
            return Move(
                f"{sentence}{how}", plans, effect(ending), 1, effort + 2, is_timed=True, stand=stand
            )

        if not any(
            room.shifts(situation.stances[stance.index], stance) for stance in sentence.answers
        ):
            yield standing(stand, region)
            return
        motion = self._motions.after(situation.stances, sentence.answers)
        for trail in motion.endings(region):
            calm, ending = stand & motion.calm & trail.end.area, trail.end
            is_left_behind = ending.area & region.area & motion.calm & ~motion.tops
            how = (
                ", riding"
                if motion.tops and not (calm & ~motion.tops or (is_left_behind and not calm))
                else ""
            )
            yield (
                standing(calm & ~motion.tops or calm, ending, how)
                if calm
                else hurrying(trail, ending, how)
            )
        for trail in motion.crushes(region):
            yield (
                hurrying(trail, None, ", in its way")
                if trail.last > 0
                else standing(stand, None, ", in its way")
            )
