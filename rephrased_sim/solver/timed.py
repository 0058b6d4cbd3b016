"""Moves against the clock: rides, dashes, errands on the way, and sentences in mid-motion."""

import itertools
from collections.abc import Iterable, Iterator

from rephrased_sim.content.units import Vector
from rephrased_sim.solver.motion import Foothold, Motion, Stride, Trail, moment
from rephrased_sim.solver.pace import time_in_hand
from rephrased_sim.solver.plans import Errand, FollowUp, Move, Timing
from rephrased_sim.solver.sentences import Repertoire, Sentence, Speaker
from rephrased_sim.solver.situation import Arena, Situation
from rephrased_sim.solver.spots import Area, Ball
from rephrased_sim.solver.trials import Trials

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
        self._repertoire = arena.repertoire(situation)
        self._ways = ways
        self._motion = motion
        self._trails = motion.trails(situation.region)

    def crossings(self, stood_in: list[Area]) -> Iterator[Move]:
        """Yield a way into each region that standing still does not end in, or not so laden."""
        for region, trail in self._motion.endings(self._situation.region).items():
            if region not in stood_in:
                yield from self._best(self._plans(trail))
            if self._situation.region & self._arena.ground.fixed & ~region:
                for errand in self._errands(self._repertoire, region):
                    yield from self._best(self._plans(trail, errand))

    def escapes(self) -> Iterator[Move]:
        """Yield a way into each exit that is open only in mid-motion."""
        frames = self._motion.frames
        for exit in self._arena.exits:
            inside = self._arena.inside(exit)
            for index, frame in enumerate(frames[1:-1], 1):
                ways = [it for it in self._trails[index].items() if it[0] & inside]
                if ways and exit.id not in frame.asleep:
                    endings = self._motion.endings(ways[0][0], index)
                    if exit.id in frames[-1].asleep or not any(it & inside for it in endings):
                        region, trail = ways[0]
                        foothold = self._motion.foothold(region & inside, frame)
                        yield from self._best(self._plans((*trail, foothold or Foothold(region))))
                    break

    def stops(self) -> Iterator[Move]:
        """Yield a sentence that stops the motion, once for each distinct effect of that."""
        motion, noun = self._motion, self._ways[0].words[1]
        rules = self._arena.stage.content.words[noun].all_rules
        if not any(it.stops_motion and self._can_say(it.verb) for it in rules):
            return
        for first, last in motion.pauses:
            # Late in the run, since any player who has time in hand can wait for that pose.
            index = max(first, last - 1)
            frame = motion.frames[index]
            for region, trail in self._trails[index].items():
                plans: dict[object, list[Plan]] = {}
                for sentence in self._sentences(index, region, [noun]):
                    stopped = (it for it, rule in sentence.rules if rule.stops_motion)
                    if target := next((it for it in stopped if it in motion.movers), None):
                        follow_up = FollowUp(
                            sentence, target.id, frame.aim, motion.frames[last].end
                        )
                        found = self._follow_ups(trail, index, follow_up)
                        plans.setdefault(sentence.rules, []).extend(found)
                for alike in plans.values():
                    yield from self._best(alike)

    def openings(self) -> list[tuple[int, Area]]:
        """Return the frames that hold, and their regions, which offer what the start does not."""
        motion, start, found = self._motion, self._situation, []
        fixed, first, last = self._arena.ground.fixed, motion.frames[0], motion.frames[-1]
        for index, frame in enumerate(motion.frames[1:-1], 1):
            for region in self._trails[index] if motion.lasts(index, index) else ():
                is_awake = (first.asleep & last.asleep) - frame.asleep
                if is_awake or region & fixed & ~start.region or self._has_new_rune(region):
                    found.append((index, region))
        return found

    def excursions(self) -> Iterator[Move]:
        """Yield ways to bring back a rune, or its word, from where only the motion leads."""
        motion = self._motion
        for index, region in self.openings():
            there = self._repertoire_at(index, region)
            for ending, way_back in motion.endings(region, index).items():
                for errand in self._errands(there, ending):
                    if errand.rune in self._repertoire.runes:
                        continue
                    usable = there.runes[errand.rune].usable
                    foothold = motion.foothold(usable, motion.frames[index]) or Foothold(usable)
                    trail = (*self._trails[index][region], foothold)
                    yield from self._best(
                        (
                            way,
                            timing._replace(
                                errand=errand._replace(before=len(timing.strides)),
                                retreat=self._retreat(timing, way_back, index),
                            ),
                        )
                        for way, timing in self._plans(trail)
                    )

    def interjections(self, noun: str) -> Iterator[Move]:
        """Yield the sentences about a noun that can be said only while the motion holds."""
        motion, scene = self._motion, self._situation.state.scene
        usual = {it.rules for it in self._repertoire.sentences(scene, noun)}
        for index, region in self.openings():
            plans: dict[object, list[Plan]] = {}
            for sentence in self._sentences(index, region, [noun]):
                if sentence.rules in usual or any(it in motion.movers for it, _ in sentence.rules):
                    continue
                frame = motion.frames[index]
                follow_up = FollowUp(sentence, sentence.rules[0][0].id, frame.aim, frame.end)
                for way, timing in self._follow_ups(self._trails[index][region], index, follow_up):
                    for ending, way_back in motion.endings(region, index).items():
                        plan = way, timing._replace(retreat=self._retreat(timing, way_back, index))
                        plans.setdefault((sentence.rules, ending), []).append(plan)
            for alike in plans.values():
                yield from self._best(alike)

    def _plans(self, trail: Trail, errand: Errand | None = None) -> Iterator[Plan]:
        for way in self._ways:
            start = way.stand
            if errand and errand.before == 0 and errand.rune in self._repertoire.runes:
                start = start & self._repertoire.runes[errand.rune].usable or start
            stand, strides = self._motion.strides(start, trail)
            yield way, Timing(stand, tuple(strides), errand)

    def _follow_ups(self, trail: Trail, index: int, follow_up: FollowUp) -> Iterator[Plan]:
        motion, sentence = self._motion, follow_up.sentence
        # The player stays as they are where they can: on the mover that they ride, or off it.
        mount = trail[-1].mount
        top = motion.frames[index].layout.top(mount) if mount else 0
        if top & sentence.stand:
            foothold = Foothold(top & sentence.stand, mount)
        else:
            foothold = Foothold(motion.clear_of(sentence.stand, motion.frames) or sentence.stand)
        rune = sentence.first.token.rune
        errand = Errand("use", rune) if rune and rune in self._repertoire.runes else None
        for way, timing in self._plans((*trail, foothold), errand):
            yield way, timing._replace(follow_up=follow_up)

    def _retreat(self, timing: Timing, way_back: Trail, index: int) -> tuple[Stride, ...]:
        start = self._arena.spots.area(
            [timing.strides[-1].spot if timing.strides else timing.stand]
        )
        return tuple(self._motion.strides(start, way_back, index)[1])

    def _errands(self, repertoire: Repertoire, ending: Area) -> Iterator[Errand]:
        """Yield the runes and words that are within reach now, and will not be in `ending`."""
        stage, spots = self._arena.stage, self._arena.spots
        fetched = dict(self._ways[0].fetches)
        carrying = self._situation.state.scene.puzzle.carrying
        places: dict[str, Vector | None] = {id: it.at for id, it in repertoire.runes.items()}
        for id, at in (places | fetched).items():
            rune = stage.runes[id]
            if at is None or ending & spots.within(Ball(at, rune.interaction)):
                continue
            if rune.thing.portable and carrying in (None, *fetched):
                yield Errand("pickup", id)
            elif id in repertoire.speaking and ending & spots.within(Ball(at, rune.deactivation)):
                yield Errand("use", id)

    def _has_new_rune(self, region: Area) -> bool:
        return any(
            region & self._arena.spots.within(Ball(it.home, it.interaction))
            for it in self._arena.stage.runes.values()
            if it.id not in self._repertoire.runes and it.id not in self._asleep_throughout()
        )

    def _asleep_throughout(self) -> frozenset[str]:
        return frozenset.intersection(*(it.asleep for it in self._motion.frames))

    def _can_say(self, word: str) -> bool:
        runes = self._arena.stage.runes.values()
        return word in self._situation.learned or any(it.thing.word == word for it in runes)

    def _repertoire_at(self, index: int, region: Area) -> Repertoire:
        situation, motion = self._situation, self._motion
        state, _ = moment(situation.state, motion.changes, motion.frames[index].start)
        for id, spot in self._ways[0].fetches:
            state.scene.puzzle.dropped[id] = spot
            if state.scene.puzzle.carrying == id:
                state.scene.puzzle.carrying = None
        learned = situation.learned.union(self._ways[0].words)
        held = self._repertoire.speaking
        return Repertoire(state, Speaker(motion.frames[index].layout, region, learned, held, False))

    def _sentences(self, index: int, region: Area, nouns: Iterable[str]) -> Iterator[Sentence]:
        repertoire = self._repertoire_at(index, region)
        return itertools.chain(*(repertoire.sentences(repertoire.scene, it) for it in nouns))

    def _best(self, plans: Iterable[Plan]) -> Iterator[Move]:
        """Try the plans that leave the most time, and yield the first that works, if one does."""
        scene = self._situation.state.scene
        timed = [(time_in_hand(scene, *plan), plan) for plan in plans]
        timed.sort(key=lambda it: -it[0])
        for ticks, plan in timed[:_MOST_TRIALS]:
            if ticks >= 0 and (move := self._trials.attempt(self._situation, *plan)):
                yield move
                return
