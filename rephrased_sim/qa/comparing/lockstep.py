"""Plays two runs side by side, and reads every query of the table that can have changed.

A thing changes only in a tick with an event that names it, or while it performs or is carried. So
the cost of a tick follows what happens in it, and not the size of the level. While nothing moves
but what is the same in both runs, time is skipped.
"""

import operator
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from rephrased_sim.basics.units import Value
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.queries import QUERIES, Query, misfit
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.qa.comparing.runs import Run

ABSENT = "-"
"""The value of a query in a run that lacks its subject."""


class Reading(NamedTuple):
    query: str
    first: Value
    second: Value


@attrs.frozen
class Difference:
    """With no reading and no event, it is that one run has ended."""

    tick: int
    readings: Sequence[Reading] = ()
    events: tuple[Sequence[Event], Sequence[Event]] = ((), ())
    """Those of this tick that only the one run has."""


def first_difference(first: Run, second: Run) -> Difference | None:
    """Both runs are left at the tick of the difference, or at their end."""
    return _Lockstep(first, second).first_difference()


class _Lockstep:
    def __init__(self, first: Run, second: Run) -> None:
        self.first, self.second = first, second
        self._by_subject: dict[str, list[Query]] = {}
        for query in QUERIES.values():
            self._by_subject.setdefault(_placeholder(query), []).append(query)
        self._is_walking = True
        """Whether a player moved in the last tick, or has yet to try the coming input."""
        self._longest_skip = 1 << 62
        self._memory: tuple[object, ...] = ()
        self._alike: dict[str, bool] = {}
        self._worlds = first.state.world, second.state.world

    def first_difference(self) -> Difference | None:
        first, second = self.first, self.second
        difference = self._prepare(is_start=True)
        while not difference and first.held and second.held:
            difference = self._advance() or self._prepare()
        is_end_alike = not (first.held or second.held) and _cause(first) == _cause(second)
        return difference or (None if is_end_alike else Difference(first.state.tick))

    def _prepare(self, *, is_start: bool = False) -> Difference | None:
        """Set-up is judged by the state that it leaves, whatever it told on the way."""
        has_changed = self.first.prepare() | self.second.prepare()
        return self._compare((), (), is_new=True) if has_changed or is_start else None

    def _advance(self) -> Difference | None:
        """Go on by a tick, or by many if they cannot hide a difference that comes and goes."""
        first, second = self.first, self.second
        assert first.held
        assert second.held
        (input, ticks), (other_input, other_ticks) = first.held, second.held
        ticks = min(ticks, other_ticks)
        may_skip = ticks > 1 and not (self._is_walking and (input.moving or other_input.moving))
        if not (may_skip and self._moves_alike()):
            places = _places(first, second)
            happened = first.advance(1), second.advance(1)
            self._is_walking = ticks == 1 or places != _places(first, second)
            return self._compare(*happened)

        before, tick = (first.state.copy(), second.state.copy()), first.state.tick
        one = first.advance(min(ticks, self._longest_skip))
        other = second.advance(first.state.tick - tick)
        skipped, self._is_walking = second.state.tick - tick, True
        difference = None if first.state.tick != second.state.tick else self._compare(one, other)
        if first.state.tick == second.state.tick and (skipped == 1 or not difference):
            return difference
        # It lies somewhere in these ticks. Halving the skips closes in on it.
        first.go_back(before[0], input)
        second.go_back(before[1], other_input)
        self._longest_skip, self._memory = max(skipped // 2, 1), ()
        self._worlds = first.state.world, second.state.world
        return None

    def _moves_alike(self) -> bool:
        one, other = self.first.state.scene, self.second.state.scene
        if _growth(one) != _growth(other):
            return False
        return not any(self._unlike_performers(one, other))

    def _unlike_performers(self, one: Scene, other: Scene) -> Iterator[str]:
        playing, other_playing = one.activity.performances, other.activity.performances
        for id in playing.keys() | other_playing.keys():
            play, other_play = playing.get(id), other_playing.get(id)
            if not (play and other_play and play.start == other_play.start):
                yield id
                continue
            if id not in self._alike:
                mine, theirs = one.stage.receivers[id], other.stage.receivers[id]
                self._alike[id] = (play.plan, mine.thing, mine.home, mine.shape.device) == (
                    other_play.plan,
                    theirs.thing,
                    theirs.home,
                    theirs.shape.device,
                )
            if not self._alike[id]:
                yield id

    def _compare(
        self, one: Sequence[Event], other: Sequence[Event], *, is_new: bool = False
    ) -> Difference | None:
        """`is_new` says that anything may have changed."""
        states = self.first.state, self.second.state
        worlds = states[0].world, states[1].world  # A reset or an exit makes a new one.
        is_new = is_new or not all(map(operator.is_, worlds, self._worlds))
        if is_new:
            self._alike, self._memory, self._worlds = {}, (), worlds
        readings = list(self._readings(states, None if is_new else self._stirred((*one, *other))))
        if not readings and list(one) == list(other):
            return None
        if not is_new:
            self._memory = ()
            readings = list(self._readings(states, None))
        unmatched = _only_in(one, other), _only_in(other, one)
        is_reordered = list(one) != list(other) and not any(unmatched)
        return Difference(states[0].tick, readings, (one, other) if is_reordered else unmatched)

    def _stirred(self, happened: Iterable[Event]) -> set[str]:
        """Return the things that can have changed since they were last read."""
        one, other = self.first.state.world, self.second.state.world
        ids = {str(value) for event in happened for value in event.fields().values()}
        for id in ids:
            self._alike.pop(id, None)
        if one.activity.performances or other.activity.performances:
            ids.update(self._unlike_performers(one, other))
        ids.update(filter(None, (one.puzzle.carrying, other.puzzle.carrying)))
        return ids

    def _readings(self, states: tuple[State, State], ids: set[str] | None) -> Iterator[Reading]:
        one, other = states
        for query in self._by_subject[""]:
            if (value := query.read(one, None)) != (other_value := query.read(other, None)):
                yield Reading(query.pattern, value, other_value)
        for placeholder, subjects, other_subjects in self._subjects(states, ids):
            for subject in {**dict.fromkeys(subjects), **dict.fromkeys(other_subjects)}:
                for query in self._by_subject.get(placeholder, ()):
                    value = _read(query, one, subject) if subject in subjects else ABSENT
                    other_value = (
                        _read(query, other, subject) if subject in other_subjects else ABSENT
                    )
                    if value != other_value:
                        yield Reading(_text(query, placeholder, subject), value, other_value)

    def _subjects(
        self, states: tuple[State, State], ids: set[str] | None
    ) -> Iterator[tuple[str, Collection[str | int], Collection[str | int]]]:
        actors, other_actors = (state.world.stage.actors for state in states)
        if ids is None:
            yield "ID", actors, other_actors
        elif ids:
            yield "ID", {id for id in ids if id in actors}, {id for id in ids if id in other_actors}
        # These parts are replaced and never changed, so it is cheap to see that they are not new.
        memory = tuple(
            part
            for state in states
            for part in (state.knowledge, state.shelf, state.world.puzzle.flags)
        )
        if self._memory and all(map(operator.is_, memory, self._memory)):
            return
        self._memory = memory
        # A word, flag or clip that one run lacks reads there as one that was never met.
        contents = [state.world.stage.content for state in states]
        words = dict.fromkeys(word for content in contents for word in content.words)
        flags = sorted({flag for state in states for flag in state.world.puzzle.flags})
        clips = sorted({clip for state in states for clip in state.shelf.lengths})
        yield from (("WORD", words, words), ("NAME", flags, flags), ("N", clips, clips))


def _placeholder(query: Query) -> str:
    return next((part for part in query.pattern.split(".") if part.isupper()), "")


def _text(query: Query, placeholder: str, subject: str | int) -> str:
    return ".".join(
        str(subject) if part == placeholder else part for part in query.pattern.split(".")
    )


def _read(query: Query, state: State, subject: str | int) -> Value:
    if query.pattern.startswith("ID.") and misfit(query, str(subject), state.world.stage):
        return ABSENT
    return query.read(state, subject)


def _only_in(these: Sequence[Event], those: Sequence[Event]) -> list[Event]:
    others = set(those)
    return [event for event in these if event not in others]


def _places(*runs: Run) -> list[tuple[int, ...]]:
    players = (run.state.scene.player for run in runs)
    return [(player.x, player.y, player.z, player.slack_x, player.slack_y) for player in players]


def _growth(scene: Scene) -> tuple[int, int, int] | None:
    orb = scene.activity.orb
    return (orb.range, orb.start - scene.clock, orb.end - scene.clock) if orb else None


def _cause(run: Run) -> str | None:
    return run.failure.problems[0].message if run.failure else None
