"""What can be done while an orb spreads, performances play, and reactions count."""

import functools
import itertools
from collections.abc import Callable, Container, Hashable, Iterable, Iterator

from rephrased_sim.engine.space.geometry import Ball
from rephrased_sim.solver.model.forecasts import FRAME_TICKS
from rephrased_sim.solver.model.layouts import Region
from rephrased_sim.solver.model.situations import Effect, Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, union
from rephrased_sim.solver.model.stances import Stance, with_changes
from rephrased_sim.solver.moves.causes import Cause
from rephrased_sim.solver.moves.deeds import Deeds
from rephrased_sim.solver.moves.motions import Frame, Motion, Motions, Trail
from rephrased_sim.solver.moves.plans import (
    Move,
    Nudge,
    Plan,
    Step,
    after_causing,
    causing,
    fetching,
    racing,
)
from rephrased_sim.solver.moves.playing import QUICK_PACE
from rephrased_sim.solver.moves.sentences import Sentence, Sentences, Way

# How much sooner than the first orb a second one is taken to be able to get to its receiver.
_HEAD_START_TICKS = 45
_ERRAND_EFFORT, _HELD_STOP_EFFORT, _SECOND_EFFORT = 5, 6, 8


class Interludes:
    def __init__(self, room: Room, sentences: Sentences, motions: Motions, deeds: Deeds) -> None:
        self._room, self._sentences, self._motions, self._deeds = room, sentences, motions, deeds

    def errands(self, situation: Situation, cause: Cause) -> Iterator[Move]:
        """Yield the cause with a win, a flag, or a rune or word to take along in mid-motion."""
        motion = self._watched(situation, cause)
        if motion is None:
            return
        chances: dict[Hashable, list[tuple[Frame, Move]]] = {}
        for trail, view in self._views(situation, cause, motion):
            for key, move in self._errands_on(cause, trail, view):
                if move.wins:
                    yield move
                else:
                    chances.setdefault(key, []).append((motion.frames[trail.last], move))
        # The first chance leaves most time for what follows, and the last for getting there.
        for alike in chances.values():
            ends = alike[0][0].tick, alike[-1][0].tick
            yield from (move for frame, move in alike if frame.is_held or frame.tick in ends)

    def _errands_on(
        self, cause: Cause, trail: Trail, view: Situation
    ) -> Iterator[tuple[Hashable, Move]]:
        """Yield each with a key that it shares with the same errand in other frames."""
        motion = trail.motion
        rests, endings = motion.frames[-1].stances, motion.endings(trail.end, trail.last)
        move = functools.partial(
            Move, sentences=cause.sentences, effort=_ERRAND_EFFORT, is_timed=True
        )
        for name, steps, is_win in self._deeds.in_passing(view):
            for way_on in (None, *(() if is_win else endings)):
                plans = functools.partial(_there_and_on, cause, trail, steps, way_on)
                key: Hashable = name, trail.end, way_on and way_on.end
                yield key, move(f"{cause}, then {name}", plans, None, wins=is_win)
        for onward in endings:
            rest = view._replace(stances=with_changes(view.stances, rests), region=onward.end)
            for name, step, taken in self._deeds.to_take_along(view, rest):
                runes = (*cause.runes, *taken.runes)
                effect = Effect(onward.end, rests, cause.words, runes, taken.pending)
                plans = functools.partial(_there_and_on, cause, trail, (step,), onward)
                foreseen = None if motion.forecast else effect
                yield (name, onward.end), move(f"{cause}, {name}", plans, foreseen)

    def second_nudges(self, situation: Situation, cause: Cause) -> Iterator[Move]:
        """Yield the cause with a step onto a plate, or the like, while its motion plays."""
        motion, seen = self._watched(situation, cause), set[Hashable]()
        for trail, view in self._views(situation, cause, motion) if motion else ():
            is_held = trail.motion.frames[trail.last].is_held
            for nudge in self._deeds.nudges(view):
                key = (nudge.name, nudge.gesture, trail.end, is_held and trail.last)
                # There is time to take a word on the way, but none to fetch its rune.
                if nudge.steps[2:] or key in seen or (nudge.name == str(cause) and not is_held):
                    continue
                seen.add(key)
                next_motion = self._motions.after(view, nudge, trail)
                for onward in (None, *next_motion.endings(trail.end)):
                    plans = functools.partial(_nudging, cause, trail, nudge, onward)
                    name = f"{cause}, then {nudge}"
                    yield Move(name, plans, None, cause.sentences, _SECOND_EFFORT, is_timed=True)

    def wakings(
        self, situation: Situation, sentence: Sentence, plain: list[Move]
    ) -> Iterator[Move]:
        """Yield the plain moves again, with a deed that wakes a receiver as the orb spreads."""
        room, frame = self._room, Frame(0, 0, (), self._room.layouts.of(situation.stances))
        stand = union(way.stand for way in sentence.ways)
        # A drawn orb leaves time for that only if it has far to go.
        near = [
            Ball(stance.body.position, room.stage.tuning.drawn_range * 5 // 6)
            for stance in sentence.answers
        ]
        far = ~union(room.spots.within(ball, situation.stances) for ball in near)

        def plans(move: Move, steps: Plan) -> Iterator[Plan]:
            for plan in itertools.islice(move.plans(), 4):
                end = next(index for index, step in enumerate(plan) if step.ends)
                timed = [
                    step._replace(frame=frame, deadline=FRAME_TICKS * (not step.action))
                    for step in steps
                ]
                if plan[end].area & far:
                    yield (
                        *plan[:end],
                        plan[end]._replace(area=plan[end].area & far),
                        *timed,
                        *plan[end + 1 :],
                    )
                yield (*plan[: end + 1], *timed, *plan[end + 1 :])

        for steps in self._deeds.to_wake(
            situation, [stance.receiver.id for stance in sentence.answers], stand
        ):
            for move in plain:
                yield Move(
                    move.summary,
                    functools.partial(plans, move, steps),
                    None,
                    1,
                    _ERRAND_EFFORT,
                    is_timed=True,
                )

    def stops(self, situation: Situation, sentence: Sentence) -> Iterator[Move]:
        """Yield a second sentence that stops the motion, once for each new way to walk then."""
        if not any(stance.is_moving for stance in sentence.answers):
            return
        motion = self._motions.after(situation, sentence)
        frames, easiest = motion.frames, dict[Hashable, int]()
        for index in sorted(range(1, len(frames) - 1), key=lambda index: frames[index].is_held):
            easiest[self._joining(frames[index])] = index
        ends = self._joining(frames[0]), self._joining(frames[-1])
        chosen = {
            index
            for joining, index in easiest.items()
            if frames[index].is_held or joining not in ends
        }
        if chosen:
            yield from self._seconds(
                situation,
                sentence,
                motion,
                chosen,
                sentence.words[1:],
                lambda second, *_: second.stops,
            )

    def second_sentences(self, situation: Situation, cause: Cause) -> Iterator[Move]:
        """Yield each sentence that can do in mid-motion what it could not do afterwards."""
        motion, seen = self._watched(situation, cause), set[Hashable]()
        if motion is None:
            return
        nouns, usual = self._sentences.nouns, dict[Region, set[Hashable]]()

        def afterwards(view: Situation, ending: Region) -> set[Hashable]:
            if ending not in usual:
                rest = view._replace(
                    stances=with_changes(view.stances, motion.frames[-1].stances), region=ending
                )
                usual[ending] = {
                    later.gist for offered in self._sentences.of(rest, nouns) for later in offered
                }
            return usual[ending]

        def is_new(second: Sentence, trail: Trail, view: Situation) -> bool:
            if second.stops:
                return any(view.stances[stance.index].is_moving for stance in second.answers)
            if motion.forecast:
                # Whatever a reaction is about to undo can matter to anything, so long as it lasts.
                is_held = motion.frames[trail.last].is_held
                key = (second.gist, second.answers, trail.end, is_held and trail.last)
                is_first = key not in seen
                seen.add(key)
                return is_first
            if any(
                self._interact(*pair) for pair in itertools.product(cause.answers, second.answers)
            ):
                return True
            endings = motion.endings(trail.end, trail.last)
            return any(second.gist not in afterwards(view, onward.end) for onward in endings)

        yield from self._seconds(situation, cause, motion, range(len(motion.frames)), nouns, is_new)

    def _watched(self, situation: Situation, cause: Cause) -> Motion | None:
        """Return the motion that a cause sets going, if there is one."""
        if not (self._room.relevance.reactions or any(stance.plan for stance in cause.answers)):
            return None
        motion = self._motions.after(situation, cause, is_watched=True)
        return motion if motion.is_passing else None

    def _seconds(
        self,
        situation: Situation,
        cause: Cause,
        motion: Motion,
        indexes: Container[int],
        nouns: Iterable[str],
        is_wanted: Callable[[Sentence, Trail, Situation], bool],
    ) -> Iterator[Move]:
        earlier, orb_ticks = None, self._room.stage.tuning.orb_duration * cause.sentences
        for trail, view in self._views(situation, cause, motion):
            frame = motion.frames[trail.last]
            earlier = earlier or (self._sentences.voices.of(view), situation.region)
            time = (frame.until if frame.is_held else frame.tick) + _HEAD_START_TICKS
            if trail.last not in indexes or frame.until + _HEAD_START_TICKS <= orb_ticks:
                continue
            for second in itertools.chain(*self._sentences.of(view, nouns, earlier)):
                # With no first sentence, a word can be held from before the motion.
                ways = [
                    way
                    for way in second.ways
                    if (way if cause.sentences else way.last).presses * QUICK_PACE <= time
                ]
                if not (ways and is_wanted(second, trail, view)):
                    continue
                next_motion = self._motions.after(view, second, trail)
                rests = (*motion.frames[-1].stances, *next_motion.frames[-1].stances)
                words, runes = (*cause.words, *second.words), (*cause.runes, *second.runes)
                effort = _HELD_STOP_EFFORT if frame.is_held else _SECOND_EFFORT
                for onward in next_motion.endings(trail.end):
                    is_foreseen = cause.is_foreseen and second.is_foreseen
                    effect = Effect(onward.end, rests, words, runes) if is_foreseen else None
                    plans = functools.partial(_twice, cause, trail, second, ways, onward)
                    name = f"{cause}, then {second}"
                    yield Move(name, plans, effect, cause.sentences + 1, effort, is_timed=True)

    def _views(
        self, situation: Situation, cause: Cause, motion: Motion
    ) -> Iterator[tuple[Trail, Situation]]:
        """Yield the situations that the player can be in while a motion plays."""
        for index, regions in enumerate(motion.regions_from(situation.region)[:-1]):
            for region in regions:
                effect = Effect(region, motion.frames[index].stances, cause.words, cause.runes)
                yield (
                    Trail(motion, situation.region, 0, region, index),
                    self._room.after(situation, effect),
                )

    def _interact(self, one: Stance, other: Stance) -> bool:
        """Return whether the second performance can do during the first what it cannot after it."""
        relevance, margin = self._room.relevance, 3 * self._room.stage.tuning.player_radius
        first, second = one.receiver, other.receiver
        is_near = first.sweep and second.sweep and first.sweep.grown(margin).overlaps(second.sweep)
        if is_near and one.is_moving and other.is_moving:
            return True
        # What conditions can tell of the first lasts only while it plays.
        is_passing = relevance.is_read(first.id, "busy", "place") or (
            one.plan and one.plan.start == one.plan.end
        )
        return bool(is_passing and relevance.is_noticed(first) and relevance.is_noticed(second))

    def _joining(self, frame: Frame) -> Hashable:
        """Return which firm ground and which tops are joined in a frame."""
        firm, decks = (
            self._room.firm,
            [self._room.spots.deck(stance) for stance in frame.layout.stances],
        )
        return frozenset(
            (region.area & firm, *[bool(region.area & deck) for deck in decks])
            for region in frame.layout.regions
        )


def _there_and_on(cause: Cause, trail: Trail, steps: Plan, onward: Trail | None) -> Iterator[Plan]:
    step = steps[-1]
    for way_on in racing(onward) if onward else [()]:
        if step.action == "pick up" and trail.last == 0:  # It lies wherever it has just been put.
            at_once = step._replace(area=EVERYWHERE, frame=trail.motion.frames[0])
            yield from ((*start, at_once, *way_on) for start in causing(cause, trail.motion))
        else:
            yield from ((*plan, *way_on) for plan in after_causing(cause, trail, *steps))


def _nudging(cause: Cause, trail: Trail, nudge: Nudge, onward: Trail | None) -> Iterator[Plan]:
    """With no way onward, the player stays until the world is at rest."""
    way_on = (
        (Step(action="linger", ticks=onward.motion.dwell), *next(racing(onward))) if onward else ()
    )
    yield from ((*plan, *way_on) for plan in after_causing(cause, trail, *nudge.steps))


def _twice(
    cause: Cause, trail: Trail, second: Sentence, ways: list[Way], onward: Trail
) -> Iterator[Plan]:
    way_on, home = next(racing(onward)), trail.start.area
    for way in sorted(ways, key=lambda way: way.presses):
        stand = way.stand & way_on[0].area or way.stand
        # A rune is put in place before any of it, so only where the player is to begin with.
        before = (*fetching(way.first, way.start & home), *fetching(way.last, stand & home))
        if all(step.area for step in before):
            first = [Step(way.start, "say", way.first.token)] if way.start else []
            if not cause.sentences and way.start & home:
                before, first = (*before, first[0]._replace(area=way.start & home)), []
            plans = after_causing(
                cause, trail, *first, Step(stand, "say", way.last.token, ends=second)
            )
            yield from ((*before, *plan, *way_on) for plan in itertools.islice(plans, 3))
