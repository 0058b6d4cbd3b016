"""Lists the moves from a situation.

Ordinary moves are a sentence, with whatever ride or dash its motion allows; a sentence that stops that
motion; handling a rune; and winning. A thorough search adds all else that can be done in mid-motion.
"""

import functools
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator

from rephrased_sim.solver.model.layouts import Region
from rephrased_sim.solver.model.outlooks import Outlooks
from rephrased_sim.solver.model.situations import Effect, Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, Area, union
from rephrased_sim.solver.model.stances import Stances, with_changes
from rephrased_sim.solver.moves.deeds import Deeds
from rephrased_sim.solver.moves.motions import Frame, Motion, Motions, Trail
from rephrased_sim.solver.moves.plans import Move, Plan, Step, fetching, following, saying
from rephrased_sim.solver.moves.playing import QUICK_PACE
from rephrased_sim.solver.moves.sentences import Sentence, Sentences, Way

# How much sooner than the first orb a second one is taken to be able to get to its receiver.
_HEAD_START_TICKS = 45


class Moves:
    def __init__(self, room: Room) -> None:
        self._room, self._table = room, room.table
        self.outlooks = Outlooks(room)
        self._sentences = Sentences(room, self.outlooks)
        self._motions = Motions(room)
        self._deeds = Deeds(room, self.outlooks, self._sentences)
        self._lists: dict[Hashable, list[Move]] = {}
        content = room.stage.content
        self._stoppable = {
            noun
            for noun in self._sentences.nouns
            if any(
                rule.stops_motion and rule.verb in room.relevance.words
                for rule in content.words[noun].rules
            )
        }

    def of(self, situation: Situation, sentences: int, is_thorough: bool) -> list[Move]:
        """Return the moves that take this many sentences: none, one or two."""
        if sentences == 0:
            return self._deeds.at_rest(situation)
        make = self._single if sentences == 1 else self._stops
        nouns = self._sentences.nouns if sentences == 1 or is_thorough else self._stoppable
        moves: list[Move] = []
        layout = self._room.layouts.of(situation.stances)
        for noun, offered in self._sentences.of(situation, nouns):
            if sentences == 1 or not is_thorough:
                key = (id(offered), layout, sentences)
                if key not in self._lists:
                    self._lists[key] = [
                        move for sentence in offered for move in make(situation, sentence)
                    ]
                moves += self._lists[key]
            if is_thorough:
                key = (situation, noun, sentences)
                if key not in self._lists:
                    more = self._errands if sentences == 1 else self._seconds
                    self._lists[key] = [
                        move for sentence in offered for move in more(situation, sentence)
                    ]
                    self._room.budget.spend(len(self._lists[key]) // 4)
                moves += self._lists[key]
        return moves

    def _single(self, situation: Situation, sentence: Sentence) -> Iterator[Move]:
        """Yield the sentence once for each region that it can leave the player in."""
        is_known = sentence.is_foreseen and not self._room.relevance.is_delicate
        stand, region = union([way.stand for way in sentence.ways]), situation.region
        rests = tuple([self._table.later(stance, stance.ticks_left) for stance in sentence.answers])

        def move(
            plans: Callable[[], Iterable[Plan]],
            ending: Region | None,
            how: str = "",
            area: Area = EVERYWHERE,
        ) -> Move:
            effect = (
                Effect(ending, rests, sentence.words, sentence.runes)
                if is_known and ending
                else None
            )
            is_calm = area != EVERYWHERE
            effort = 1 + len(sentence.runes) + 2 * (not is_calm)
            return Move(
                f"{sentence}{how}",
                plans,
                effect,
                1,
                effort,
                is_calm and is_known,
                stand=stand & area,
            )

        def standing(area: Area) -> Callable[[], Iterable[Plan]]:
            return lambda: (
                saying(sentence, way, area) for way in sentence.ways if way.stand & area
            )

        if not self._shifts(situation.stances, sentence.answers):
            yield move(standing(stand), region, area=stand)
            return
        motion = self._motions.after(situation.stances, sentence.answers)
        aboard = union([self._room.spots.deck(stance) for stance in sentence.answers])
        for ending, trail in motion.endings(region).items():
            calm = stand & motion.calm & ending.area
            how = ", riding" if not calm & ~aboard and self._is_ridden(trail, aboard) else ""
            if calm:
                yield move(standing(calm & ~aboard or calm), ending, how, calm & ~aboard or calm)
            else:
                yield move(
                    functools.partial(self._hurried, sentence, motion, trail, Step()), ending, how
                )
        for index, trail in motion.crushes(region):
            plans = (
                functools.partial(self._hurried, sentence, motion, trail, Step())
                if index > 0
                else standing(stand)
            )
            yield move(plans, None, ", in its way")

    def _errands(self, situation: Situation, sentence: Sentence) -> Iterator[Move]:
        """Yield the sentence with something done during its motion: winning, or taking a rune along."""
        motion, seen = (
            self._motions.after(situation.stances, sentence.answers, is_watched=True),
            set(),
        )
        if not any(stance.plan for stance in sentence.answers):
            return
        for index, frame, trail, view in self._views(situation, sentence, motion):
            for name, steps, is_win in self._deeds.in_passing(
                view, with_changes(view.stances, motion.frames[-1].stances)
            ):
                if (name, trail[-1]) not in seen or is_win:
                    seen.add((name, trail[-1]))
                    plans = functools.partial(self._hurried, sentence, motion, trail, *steps)
                    yield Move(f"{sentence}, then {name}", plans, None, 1, 5, wins=is_win)
            for ending, way_on in motion.endings(trail[-1], index).items():
                rest = view._replace(
                    stances=with_changes(view.stances, motion.frames[-1].stances), region=ending
                )
                for name, step, effect in self._deeds.to_take_along(view, rest):
                    if (name, ending) not in seen:
                        seen.add((name, ending))
                        effect = effect._replace(
                            stances=motion.frames[-1].stances,
                            words=sentence.words,
                            runes=(*sentence.runes, *effect.runes),
                        )
                        plans = functools.partial(
                            self._there_and_on, sentence, motion, trail, step, way_on
                        )
                        yield Move(f"{sentence}, {name}", plans, effect, 1, 5)

    def _stops(self, situation: Situation, sentence: Sentence) -> Iterator[Move]:
        """Yield a second sentence that stops the motion, once for each new way that it joins things."""
        if not any(stance.is_moving for stance in sentence.answers):
            return
        motion = self._motions.after(situation.stances, sentence.answers)
        joinings = [self._joining(frame) for frame in motion.frames]
        # A pose that is held is the easiest to stop, and the latest of a run the next easiest.
        best = {
            joinings[index]: index
            for index in sorted(
                range(len(joinings)),
                key=lambda index: motion.frames[index].until - motion.frames[index].tick,
            )
        }
        chosen = {
            index
            for joining, index in best.items()
            if joining not in (joinings[0], joinings[-1])
            or motion.frames[index].until - motion.frames[index].tick > 30
        }
        if chosen - {0}:
            yield from self._doubles(
                situation,
                sentence,
                motion,
                chosen - {0},
                [sentence.words[1]],
                lambda _, second, __: second.stops,
            )

    def _seconds(self, situation: Situation, sentence: Sentence) -> Iterator[Move]:
        """Yield each second sentence in mid-motion that can do what it could not do afterwards."""
        if not any(stance.plan for stance in sentence.answers):
            return
        motion = self._motions.after(situation.stances, sentence.answers, is_watched=True)
        rests, usual = motion.frames[-1].stances, dict[Region, set[Hashable]]()

        def is_new(view: Situation, second: Sentence, endings: Iterable[Region]) -> bool:
            if second.stops:
                return any(view.stances[stance.index].is_moving for stance in second.answers)
            if self._interact(sentence.answers, second.answers):
                return True
            for ending in endings:
                if ending not in usual:
                    rest = view._replace(stances=with_changes(view.stances, rests), region=ending)
                    usual[ending] = {
                        _gist(later)
                        for _, offered in self._sentences.of(rest, self._sentences.nouns)
                        for later in offered
                    }
                if _gist(second) not in usual[ending]:
                    return True
            return False

        yield from self._doubles(
            situation, sentence, motion, range(len(motion.frames)), self._sentences.nouns, is_new
        )

    def _doubles(
        self,
        situation: Situation,
        sentence: Sentence,
        motion: Motion,
        indexes: Iterable[int],
        nouns: Iterable[str],
        is_wanted: Callable[[Situation, Sentence, Iterable[Region]], bool],
    ) -> Iterator[Move]:
        room, before = self._room, None
        for index, frame, trail, view in self._views(situation, sentence, motion):
            before = before or (self._sentences.voice(view), situation.region.area)
            if (
                index not in indexes
                or frame.until + _HEAD_START_TICKS < room.stage.tuning.orb_duration
            ):
                continue
            for _, offered in self._sentences.of(view, nouns, before):
                for second in offered:
                    ways = [
                        way
                        for way in second.ways
                        if self._presses(way) * QUICK_PACE < frame.until + _HEAD_START_TICKS
                    ]
                    if not (ways and is_wanted(view, second, motion.endings(trail[-1], index))):
                        continue
                    onward = self._motions.after(view.stances, second.answers)
                    changes = tuple(
                        {
                            stance.index: stance
                            for stance in (*motion.frames[-1].stances, *onward.frames[-1].stances)
                        }.values()
                    )
                    stand = union([way.stand for way in ways])
                    for ending, way_on in onward.endings(trail[-1]).items():
                        effect = Effect(
                            ending,
                            changes,
                            (*sentence.words, *second.words),
                            (*sentence.runes, *second.runes),
                        )
                        plans = functools.partial(
                            self._twice, sentence, motion, trail, second, ways, onward, way_on
                        )
                        is_held = frame.until - frame.tick > 30
                        if stand & way_on[0].area:
                            yield Move(
                                f"{sentence}, then {second}",
                                plans,
                                effect if second.is_foreseen and sentence.is_foreseen else None,
                                2,
                                8 - 2 * is_held,
                            )

    def _views(
        self, situation: Situation, sentence: Sentence, motion: Motion
    ) -> Iterator[tuple[int, Frame, Trail, Situation]]:
        """Yield the situations that the player can be in while a sentence's motion plays."""
        for index, regions in enumerate(motion.trails(situation.region)[:-1]):
            frame = motion.frames[index]
            for region, trail in regions.items():
                effect = Effect(region, frame.stances, sentence.words, sentence.runes)
                yield index, frame, trail, self._room.after(situation, effect)

    def _hurried(
        self, sentence: Sentence, motion: Motion, trail: Trail, *steps: Step
    ) -> Iterator[Plan]:
        """Yield plans that say a sentence, follow a trail, and take some steps at its end."""
        *earlier, last = steps
        frame = motion.frames[len(trail) - 1]
        ahead = [step._replace(frame=frame) for step in earlier]
        walks = following(motion, trail, 0, last)
        for way in sentence.ways:
            yield (*saying(sentence, way), *_with_errand(motion, ahead, walks))

    def _there_and_on(
        self, sentence: Sentence, motion: Motion, trail: Trail, step: Step, way_on: Trail
    ) -> Iterator[Plan]:
        onward = following(motion, way_on, len(trail) - 1, Step())
        if step.action == "pick up" and not trail[1:]:  # It lies wherever the sentence has put it.
            at_once = step._replace(area=EVERYWHERE, frame=motion.frames[0])
            return ((*saying(sentence, way), at_once, *onward) for way in sentence.ways)
        return ((*plan, *onward) for plan in self._hurried(sentence, motion, trail, step))

    def _twice(
        self,
        sentence: Sentence,
        motion: Motion,
        trail: Trail,
        second: Sentence,
        ways: list[Way],
        onward: Motion,
        way_on: Trail,
    ) -> Iterator[Plan]:
        after = following(onward, way_on, 0, Step())
        for way in sorted(ways, key=self._presses):
            stand = way.stand & after[0].area or way.stand
            first = [Step(way.start, "say", way.first.token)] if way.start else []
            last = Step(stand, "say", way.last.token, ends=second)
            # Runes are put in place before any of it, so only where the player is at the start.
            start = trail[0].area
            if not all(
                area & start
                for source, area in ((way.first, way.start), (way.last, stand))
                if source.is_fetched
            ):
                continue
            fetches = (*fetching(way.first, way.start & start), *fetching(way.last, stand & start))
            for plan in itertools.islice(self._hurried(sentence, motion, trail, *first, last), 2):
                yield (*fetches, *plan, *after)

    def _shifts(self, stances: Stances, answers: Stances) -> bool:
        """Return whether any solid moves, comes or goes."""
        return any(
            stance.receiver.sweep
            and (
                stance.shape != stances[stance.index].shape
                or (stance.is_moving and self._room.relevance.can_move(stance.receiver))
            )
            for stance in answers
        )

    def _interact(self, ones: Stances, others: Stances) -> bool:
        """Return whether two motions at once can do what they cannot in turn."""
        relevance, reach = self._room.relevance, 3 * self._room.stage.tuning.player_radius
        for one, other in itertools.product(ones, others):
            here, there = one.receiver.sweep, other.receiver.sweep
            if (
                one.is_moving
                and other.is_moving
                and here
                and there
                and here.grown(reach).overlaps(there)
            ):
                if relevance.can_move(one.receiver) and relevance.can_move(other.receiver):
                    return True
            if all(
                relevance.is_read(stance.receiver.id, "busy", "place") for stance in (one, other)
            ):
                return True
            if relevance.is_read(one.receiver.id, "busy") or (
                one.plan
                and one.body.state == self._table.later(one, one.ticks_left).body.state
                and one.is_moving
                and relevance.is_noticed(one.receiver)
                and relevance.is_noticed(other.receiver)
                and one.plan.start == one.plan.end
            ):
                return True
        return False

    def _joining(self, frame: Frame) -> Hashable:
        """Return which firm ground and which tops are joined in a frame."""
        room = self._room
        decks = [room.spots.deck(stance) for stance in frame.layout.stances]
        return frozenset(
            (region.area & room.firm, *(bool(region.area & deck) for deck in decks))
            for region in frame.layout.regions
        )

    def _is_ridden(self, trail: Trail, aboard: Area) -> bool:
        return not functools.reduce(
            lambda area, region: area & region.area, trail, ~aboard
        ) and all(region.area & aboard for region in trail[1:2])

    def _presses(self, way: Way) -> int:
        patterns = self._room.stage.content.patterns
        drawn = [source.token.word for source in way[:2] if not source.token.rune]
        return 2 - len(drawn) + sum(patterns[word].bit_count() + 1 for word in drawn)


def _gist(sentence: Sentence) -> Hashable:
    return sentence.words, *(stance.index for stance in sentence.answers)


def _with_errand(motion: Motion, errand: list[Step], walks: Plan) -> Plan:
    """Fit in the taking of a word: a drawn one once aboard, and a rune's as soon as it is at hand."""
    if not errand:
        return walks
    (step,) = errand
    if not (step.token and step.token.rune):
        return (walks[0], step._replace(area=walks[0].area, frame=walks[0].frame), *walks[1:])
    first = motion.frames[0]
    start = next((region for region in first.layout.regions if region.area & walks[0].area), None)
    if start and step.area & start.area:
        early = Step(step.area & start.area, frame=first, deadline=walks[0].deadline)
        return (early, step._replace(area=early.area, frame=first), *walks)
    *before, walk, last = walks
    return (*before, walk._replace(area=step.area), step, walk, last)
