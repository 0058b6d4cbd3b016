"""Lists the moves from a situation.

Ordinary moves are a sentence, with whatever ride or dash its motion allows; a second that stops
that motion; handling a rune; and winning. A thorough search adds all else that can be done in
mid-motion. Where there are reactions, a nudge such as a step onto a plate starts a motion too.
"""

import functools
from collections.abc import Callable, Hashable, Iterable, Iterator

from rephrased_sim.solver.model.forecasts import Forecasts
from rephrased_sim.solver.model.layouts import Region
from rephrased_sim.solver.model.outlooks import Gesture, Outlooks
from rephrased_sim.solver.model.situations import Effect, Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, Area, union
from rephrased_sim.solver.moves.causes import Cause
from rephrased_sim.solver.moves.deeds import Deeds
from rephrased_sim.solver.moves.interludes import Interludes
from rephrased_sim.solver.moves.motions import Motions, Trail
from rephrased_sim.solver.moves.plans import Move, Nudge, Plan, Step, after_causing, saying
from rephrased_sim.solver.moves.sentences import Sentence, Sentences
from rephrased_sim.solver.moves.voices import Voices

_Maker = Callable[[Situation, Sentence], Iterator[Move]]
_NudgeMaker = Callable[[Situation, Nudge], Iterator[Move]]


class Moves:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.outlooks = Outlooks(room)
        voices = Voices(room, self.outlooks)
        self._sentences = Sentences(room, self.outlooks, voices)
        self._forecasts = Forecasts(room, self.outlooks)
        self._motions = Motions(room, self._forecasts)
        self._deeds = Deeds(room, self.outlooks, voices, self._forecasts)
        self._interludes = Interludes(room, self._sentences, self._motions, self._deeds)
        self._lists: dict[Hashable, list[Move]] = {}
        self._stoppable = dict.fromkeys(
            receiver.noun.name
            for receiver in room.relevance.receivers
            if room.relevance.courses[receiver].can_stop and room.relevance.can_move(receiver)
            if receiver.thing.collision
        )

    def of(self, situation: Situation, sentences: int, is_thorough: bool) -> list[Move]:
        """Return the moves that take this many sentences: none, one or two."""
        moves = self._with_sentences(situation, sentences, is_thorough)
        if not self._room.relevance.reactions:
            return moves
        makers: list[list[_NudgeMaker]] = [[self._nudged], [], []]
        if is_thorough:
            makers[0].append(self._errands)
            makers[1].append(self._interludes.second_sentences)
        for make in makers[sentences]:
            key = (situation, make.__name__)
            if key not in self._lists:
                # The world may be about to change as it is, or once the player leaves a plate.
                nudges = (Nudge(name="waiting", steps=()), *self._deeds.nudges(situation))
                self._lists[key] = [move for nudge in nudges for move in make(situation, nudge)]
                self._room.budget.spend(len(self._lists[key]) // 4)
            moves = moves + self._lists[key]
        return moves

    def _nudged(self, situation: Situation, nudge: Nudge) -> Iterator[Move]:
        """Yield staying put after a nudge, and a race to each region that its motion leads to."""
        motion, region = self._motions.after(situation, nudge), situation.region
        usual = Step(self._forecasts.usual_area(situation) & region.area)
        steps = nudge.steps or (usual,)
        # To handle a rune and stay is a move already. Empty-handed, to set nothing off is none.
        has_word = nudge.steps and nudge.gesture != Gesture(situation.pending)
        if (motion.is_passing or has_word) and steps[-1].area and not nudge.runes:
            stays: list[Plan] = [(*steps, Step(action="wait"))]
            if nudge.steps and usual.area:
                # If staying keeps the world going for ever, leave once a reaction has acted.
                stays.append((*steps, Step(action="linger", ticks=motion.dwell), usual))
            yield Move(str(nudge), stays.copy, None, stand=steps[-1].area)
        for trail in (*motion.endings(region), *motion.crushes(region)):
            if trail.last > 0:
                plans = functools.partial(after_causing, nudge, trail)
                yield Move(str(nudge), plans, None, effort=3, is_timed=True)

    def _with_sentences(
        self, situation: Situation, sentences: int, is_thorough: bool
    ) -> list[Move]:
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
        is_shared = is_shared and not self._room.relevance.reactions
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

    def _errands(self, situation: Situation, cause: Cause) -> Iterator[Move]:
        yield from self._interludes.errands(situation, cause)
        if self._room.relevance.reactions:
            yield from self._interludes.second_nudges(situation, cause)
        if isinstance(cause, Sentence) and not cause.is_foreseen:
            plain = list(self._single(situation, cause))
            yield from self._interludes.wakings(situation, cause, plain)
        if isinstance(cause, Sentence) and self._teaches(situation, cause):
            yield self._taken_back(situation, cause)

    def _teaches(self, situation: Situation, sentence: Sentence) -> bool:
        taught = self._room.after(situation, Effect(situation.region, words=sentence.words))
        return bool(sentence.answers) and taught.memory is not situation.memory

    def _taken_back(self, situation: Situation, sentence: Sentence) -> Move:
        """Unsay leaves the player where they spoke, with nothing changed but what they know."""
        orb_ticks = self._room.stage.tuning.orb_duration
        back = Step(action="type", lines=(f"wait {orb_ticks}t", "unsay"))
        plans = [(*saying(sentence, way), back) for way in sentence.ways]
        is_known = sentence.is_foreseen and not self._room.relevance.is_delicate
        effect = Effect(situation.region, (), sentence.words, sentence.runes) if is_known else None
        return Move(f"{sentence}, taken back", plans.copy, effect, 1, effort=9)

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
            plans = functools.partial(after_causing, sentence, trail)
            return Move(
                f"{sentence}{how}", plans, effect(ending), 1, effort + 2, is_timed=True, stand=stand
            )

        def patient_plans() -> Iterator[Plan]:
            for way in sentence.ways:
                *fetching, last = saying(sentence, way)
                yield *fetching, Step(last.area, "settle"), last._replace(area=EVERYWHERE)

        if room.relevance.reactions:
            if not stand & self._forecasts.usual_area(situation):
                # It is said from a plate, which the player may have left to fetch a word.
                yield standing(stand, None)
                yield Move(str(sentence), patient_plans, None, 1, effort + 1, stand=stand)
        elif not any(
            room.shifts(situation.stances[stance.index], stance) for stance in sentence.answers
        ):
            yield standing(stand, region)
            return
        motion = self._motions.after(situation, sentence)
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
