"""Moves against the clock: rides, dashes, errands on the way, and sentences in mid-motion."""

import functools
from collections.abc import Hashable, Iterable, Iterator

from rephrased_sim.engine.devices.bodies import rune_position
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.things.actors import WorldRune
from rephrased_sim.solver.model.motion import Foothold, Motion, Trail, moment
from rephrased_sim.solver.model.plans import Errand, FollowUp, Luggage, Move, Timing, stow
from rephrased_sim.solver.model.sentences import Repertoire, Sentence, Speaker, range_of
from rephrased_sim.solver.model.situation import Arena, Situation
from rephrased_sim.solver.model.spots import Area, Ball
from rephrased_sim.solver.moves.pace import time_in_hand
from rephrased_sim.solver.moves.trials import Trials

_MOST_TRIALS = 3

Plan = tuple[Sentence, Timing]


class TimedMoves:
    """What can be done while the motion of one sentence plays, whichever way it is said."""

    def __init__(
        self,
        arena: Arena,
        trials: Trials,
        situation: Situation,
        ways: list[Sentence],
        motion: Motion,
    ) -> None:
        self._arena = arena
        self._trials = trials
        self._situation = situation
        self._scene = situation.state.scene
        self._repertoire = arena.repertoire(situation)
        self._ways = ways
        self._motion = motion
        self._trails = motion.trails(situation.region)
        self._learned = situation.learned.union(ways[0].words)
        self._later: dict[Hashable, Repertoire] = {}

    def again(self, situation: Situation) -> "TimedMoves":
        """Return these for a situation that differs only in the statuses of other nouns."""
        return TimedMoves(self._arena, self._trials, situation, self._ways, self._motion)

    def crossings(self, stood_in: list[Area]) -> Iterator[Move]:
        """Yield a way into each region that standing still does not end in, or not so laden."""
        start = self._situation.region
        for ending, off_early in self._motion.endings(start).items():
            aboard = self._motion.endings(start, stays_aboard=True)[ending]
            for trail in (off_early,) if ending in stood_in else dict.fromkeys((aboard, off_early)):
                crossings = (self._plan(way, trail) for way in self._ways)
                found = [] if ending in stood_in else list(self._best(crossings))
                if found or ending in stood_in:
                    yield from (*found, *self._laden(trail, ending))
                    break

    def _laden(self, trail: Trail, ending: Area) -> Iterator[Move]:
        alike: dict[Hashable, list[Plan]] = {}
        for way in self._ways:
            for errand in self._errands(way, ending):
                alike.setdefault(errand[:2], []).append(self._plan(way, trail, errand))
        for plans in alike.values():
            yield from self._best(plans)

    def escapes(self) -> Iterator[Move]:
        """Yield a way into each exit that is open only in mid-motion."""
        motion = self._motion
        for exit in self._arena.exits:
            inside = self._arena.inside(exit)
            for index, frame in enumerate(motion.frames[1:-1], 1):
                region = next((it for it in self._trails[index] if it & inside), None)
                if region and exit.id not in frame.asleep:
                    stays_open = any(it & inside for it in motion.endings(region, index))
                    if exit.id in motion.frames[-1].asleep or not stays_open:
                        trail = self._trail_to(region & inside, index, region)
                        yield from self._best(self._plan(way, trail) for way in self._ways)
                    break

    def stops(self) -> Iterator[Move]:
        """Yield a sentence that stops the motion, once for each distinct effect of that."""
        motion, stage, noun = self._motion, self._arena.stage, self._ways[0].words[1]
        words = self._learned.union(it.thing.word for it in stage.runes.values())
        if not any(it.stops_motion and it.verb in words for it in stage.content.words[noun].rules):
            return
        for first, last in motion.pauses:
            # Late in the run, since any player who has time in hand can wait for that pose.
            index = max(first, last - 1)
            for region in self._trails[index]:
                alike: dict[Hashable, list[Plan]] = {}
                for way, sentence in self._second_sentences(index, region, noun):
                    stopped = (it for it, rule in sentence.rules if rule.stops_motion)
                    if target := next((it for it in stopped if it in motion.movers), None):
                        times = motion.frames[index].aim, motion.frames[last].end
                        follow_up = FollowUp(sentence, target.id, *times)
                        plan = self._follow_up(way, index, region, follow_up)
                        alike.setdefault(_effect(sentence), []).append(plan)
                for plans in alike.values():
                    yield from self._best(plans)

    @functools.cached_property
    def openings(self) -> list[tuple[int, Area]]:
        """The frames that hold, and their regions, which offer what the start does not."""
        motion, found = self._motion, []
        new_floor = self._arena.ground.fixed & ~self._situation.region
        asleep = motion.frames[0].asleep & motion.frames[-1].asleep
        for index, frame in enumerate(motion.frames[1:-1], 1):
            for region in self._trails[index] if motion.lasts(index, index) else ():
                new_runes = (
                    region & self._near(it)
                    for it in self._arena.stage.runes.values()
                    if it.id not in self._repertoire.runes and it.id not in frame.asleep
                )
                if asleep - frame.asleep or region & new_floor or any(new_runes):
                    found.append((index, region))
        return found

    def excursions(self) -> Iterator[Move]:
        """Yield ways to bring back a rune, or its word, from where only the motion leads."""
        for index, region in self.openings:
            there = self._repertoire_at(index, region, self._ways[0])
            for id, source in there.runes.items():
                rune = self._arena.stage.runes[id]
                if id in self._repertoire.runes or source.at is None:
                    continue
                trail = self._trail_to(source.usable, index, region)
                for ending, way_back in self._motion.endings(region, index).items():
                    is_taken = rune.thing.portable and not there.scene.puzzle.carrying
                    is_held = id in there.speaking and self._is_worth_holding(rune, ending)
                    if (is_taken or is_held) and not ending & self._near(rune):
                        plans = []
                        for way, timing in (self._plan(it, trail) for it in self._ways):
                            before = len(timing.strides)
                            errand = Errand("pickup" if is_taken else "use", id, source.at, before)
                            timing = self._with_retreat(timing, way_back, index)
                            plans.append((way, timing._replace(errand=errand)))
                        yield from self._best(plans)

    def interjections(self, noun: str) -> Iterator[Move]:
        """Yield the sentences about a noun that can be said only while the motion holds."""
        motion = self._motion
        usual = {_effect(it) for it in self._repertoire.sentences(self._scene, noun)}
        for index, region in self.openings:
            frame, alike = motion.frames[index], dict[Hashable, list[Plan]]()
            for way, sentence in self._second_sentences(index, region, noun):
                targets = [it for it, _ in sentence.rules]
                if _effect(sentence) in usual or any(it in motion.movers for it in targets):
                    continue
                follow_up = FollowUp(sentence, targets[0].id, frame.aim, frame.end)
                _, timing = self._follow_up(way, index, region, follow_up)
                for ending, way_back in motion.endings(region, index).items():
                    plan = way, self._with_retreat(timing, way_back, index)
                    alike.setdefault((_effect(sentence), ending), []).append(plan)
            for plans in alike.values():
                yield from self._best(plans)

    def _plan(self, way: Sentence, trail: Trail, errand: Errand | None = None) -> Plan:
        start = way.stand
        if errand:
            reach = Ball(errand.at, self._arena.stage.runes[errand.rune].interaction)
            start = start & self._arena.spots.within(reach) or start
        stand, strides = self._motion.strides(start, trail)
        return way, Timing(stand, tuple(strides), errand)

    def _trail_to(self, area: Area, index: int, region: Area) -> Trail:
        """A rider stays on the mover if that will do. Anyone else keeps clear of it."""
        motion, trail = self._motion, self._trails[index][region]
        mount = trail[-1].mount
        if mount and (top := area & motion.frames[index].layout.top(mount)):
            return (*trail, Foothold(top, mount))
        return (*trail, Foothold(motion.clear_of(area, motion.frames) or area))

    def _follow_up(self, way: Sentence, index: int, region: Area, follow_up: FollowUp) -> Plan:
        first, errand = follow_up.sentence.first, None
        if (
            first.token.rune
            and first.at
            and (first.is_fetched or first.token.rune in self._repertoire.runes)
        ):
            errand = Errand("use", first.token.rune, first.at)
        _, timing = self._plan(way, self._trail_to(follow_up.sentence.stand, index, region), errand)
        return way, timing._replace(follow_up=follow_up)

    def _with_retreat(self, timing: Timing, way_back: Trail, index: int) -> Timing:
        start = self._arena.spots.area(
            [timing.strides[-1].spot if timing.strides else timing.stand]
        )
        return timing._replace(retreat=tuple(self._motion.strides(start, way_back, index)[1]))

    def _errands(self, way: Sentence, ending: Area) -> Iterator[Errand]:
        """Yield what can be taken along only after the sentence: its own runes, or a next word."""
        runes, spots = self._arena.stage.runes, self._arena.spots
        has_hands = self._scene.puzzle.carrying in (None, *dict(way.fetches))
        for source in (way.verb, way.noun):
            rune = runes.get(source.token.rune or "")
            if not (rune and rune.thing.portable and source.at and source.usable):
                continue
            if has_hands and not ending & spots.within(Ball(source.at, rune.interaction)):
                yield Errand("pickup", rune.id, source.at)
        for rune in (runes[id] for id in self._repertoire.speaking):
            is_left = not (rune.thing.portable or ending & self._near(rune))
            if is_left and self._is_worth_holding(rune, ending):
                yield Errand("use", rune.id, rune_position(self._scene, rune))

    def _is_worth_holding(self, rune: WorldRune, ending: Area) -> bool:
        """Return whether its word could make a sentence in `ending` that nothing there can."""
        stage, word = self._arena.stage, str(rune.thing.word)
        if not ending & self._arena.spots.within(range_of(self._scene, rune)):
            return False
        drawn = self._learned if has_board(self._scene) else frozenset()
        there = {
            it.thing.word
            for it in stage.runes.values()
            if it.thing.portable or ending & self._near(it)
        }
        for receiver in stage.receivers.values():
            noun, verbs = receiver.noun.name, {it.verb for it in receiver.noun.all_rules}
            if word == noun and verbs & (there | drawn):
                return True
            is_as_good = word in drawn and receiver.thing.drawn in ("on", "verbs")
            if word in verbs and noun in there | drawn and not is_as_good:
                return True
        return False

    def _near(self, rune: WorldRune) -> Area:
        return self._arena.spots.within(Ball(rune_position(self._scene, rune), rune.interaction))

    def _repertoire_at(self, index: int, region: Area, way: Sentence) -> Repertoire:
        """Other runes can have been put in place beforehand, but not those of the sentence."""
        own = (way.verb.token.rune, way.noun.token.rune)
        fetchable = tuple(it for it in self._repertoire.fetchable if it not in own)
        key: tuple[int, Area, Luggage, tuple[str, ...]] = (index, region, way.fetches, fetchable)
        if key not in self._later:
            frame, start = self._motion.frames[index], self._situation
            state, _ = moment(start.state, self._motion.changes, frame.start)
            stow(state, way.fetches)
            held, floor = self._repertoire.speaking, self._repertoire.speaker.region
            speaker = Speaker(frame.layout, region, self._learned, held, fetchable, floor)
            self._later[key] = Repertoire(state, speaker)
        return self._later[key]

    def _second_sentences(
        self, index: int, region: Area, noun: str
    ) -> Iterator[tuple[Sentence, Sentence]]:
        """Yield each way to say the first sentence, with each sentence that can follow it."""
        following: dict[Repertoire, list[Sentence]] = {}
        for way in self._ways:
            later = self._repertoire_at(index, region, way)
            if later not in following:
                following[later] = list(later.sentences(later.scene, noun))
            yield from ((way, it) for it in following[later])

    def _best(self, plans: Iterable[Plan]) -> Iterator[Move]:
        """Try the plans that leave the most time, and yield the first that works, if one does."""
        timed = [(time_in_hand(self._scene, *plan), plan) for plan in plans]
        timed.sort(key=lambda it: -it[0])
        likely = [plan for ticks, plan in timed if ticks >= 0]
        # A plan that needs no carrying gets its turn first.
        plain = [plan for plan in likely if not plan[1].fetches(plan[0])]
        for plan in dict.fromkeys((*plain[:_MOST_TRIALS], *likely[:_MOST_TRIALS])):
            if move := self._trials.attempt(self._situation, *plan):
                yield move
                return


def _effect(sentence: Sentence) -> Hashable:
    return sentence.words, *(it.id for it, _ in sentence.rules)
