"""The values that each fact can ever have, and so whether a condition can ever hold.

A comparison is tested on the engine, in a scratch state that is given each value in turn. One that
reads an aspect which is not known here is taken to go either way.
"""

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from rephrased_sim.basics.units import Value
from rephrased_sim.engine.comparisons import BoundComparison, BoundCondition, Junction
from rephrased_sim.engine.dependencies import PLAYER_PLACE, Fact
from rephrased_sim.engine.devices.performances import played
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.light.beams import is_lit, lamps_affected
from rephrased_sim.engine.light.rays import optics, trace
from rephrased_sim.engine.queries import BoundQuery
from rephrased_sim.engine.records import BoardState, ReceiverState
from rephrased_sim.engine.space.geometry import Span
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import Actor
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.solver.bounds.places import Test, within
from rephrased_sim.solver.bounds.possibilities import Possibilities

_MOST_COMBINATIONS = 3_000
_LONGEST_SCAN_MM = 200_000
_OUT_OF_THE_WAY_MM = 1 << 30

Ranges = list[tuple[int, int]]
_Choices = tuple[Sequence[Any], Callable[[State, Any], object]]
"""The values of a fact, and how to give a state one of them."""


def holding_ranges(
    state: State, comparisons: Sequence[BoundComparison], low: int, high: int
) -> Ranges:
    """Return where along its axis a player makes these comparisons hold, to the millimetre."""
    state, ranges = state.copy(), Ranges()
    axis = "xyz"[PLAYER_PLACE.index(comparisons[0].reads[0])]

    def holds(place: int) -> bool:
        setattr(state.scene.player, axis, place)
        return all(comparison.holds(state) for comparison in comparisons)

    for is_holding, run in itertools.groupby(range(low, high + 1), holds):
        if is_holding:
            places = list(run)
            ranges.append((places[0], places[-1]))
    return ranges


class Values:
    def __init__(self, possible: Possibilities) -> None:
        self._possible, self._stage = possible, possible.stage
        self._scene = possible.scene
        graph = self._stage.dependencies
        # All things are awake as a scene opens, and one in a ring is read before it is tested.
        self.can_hold: set[Fact] = {
            watch.decides
            for watch in graph.watches
            if watch.decides[0] == "awake"
            and any(reader.rank <= watch.rank for reader in graph.readers.get(watch.decides, ()))
        }
        """The facts whose conditions have been found able to hold."""
        self._can_fail: set[Fact] = set()
        self._light: dict[str, list[bool]] = {}

    def may_wake(self, actor: Actor) -> bool:
        return actor.id not in self._scene.activity.asleep or ("awake", actor.id) in self.can_hold

    def grow(self) -> bool:
        """Test the conditions again, and return whether any can now go a new way."""
        size = len(self.can_hold) + len(self._can_fail)
        self._light.clear()
        for watch in self._stage.dependencies.watches:
            if watch.decides not in self.can_hold and not self.impossible_parts(watch.condition):
                self.can_hold.add(watch.decides)
            is_read = watch.decides in self._stage.dependencies.readers
            if is_read and self._can_be_false(watch.condition):
                self._can_fail.add(watch.decides)
        return size != len(self.can_hold) + len(self._can_fail)

    def impossible_parts(self, condition: BoundCondition) -> list[Sequence[BoundCondition]]:
        """Return each group of the parts that a condition needs which cannot hold together."""
        groups, choices = _needs(condition)
        return [
            *(group for group in groups if not self._can_be(group, True)),
            *([choice] for choice in choices if all(map(self.impossible_parts, choice.parts))),
        ]

    def place_tests(self, condition: BoundCondition) -> Iterator[Test]:
        """Yield what a condition asks of where the player is."""
        for group in _needs(condition)[0]:
            if test := self._place_test(group):
                yield test
            elif group[0].reads == [("candidate", None)]:
                yield from self._candidate_test(group)

    def _can_be_false(self, condition: BoundCondition) -> bool:
        if isinstance(condition, BoundComparison):
            return self._can_be([condition], False)
        return (any if condition.needs_all else all)(map(self._can_be_false, condition.parts))

    def _candidate_test(self, group: list[BoundComparison]) -> Iterator[Test]:
        state, runes = self._possible.state.copy(), []
        for rune in (None, *self._possible.at_hand):
            state.scene.activity.candidate = rune.id if rune else None
            if all(comparison.holds(state) for comparison in group):
                if rune is None or self._possible.is_carried(rune):
                    return
                runes.append(within(rune.interaction, self._possible.places(rune)))
        yield lambda span: any(is_near(span) for is_near in runes)

    def _place_test(self, group: list[BoundComparison]) -> Test | None:
        reads = group[0].reads
        if len(reads) > 1 or reads[0] not in PLAYER_PLACE:
            return None
        axis = PLAYER_PLACE.index(reads[0])

        def extent(span: Span) -> tuple[int, int]:
            return (span.area[axis], span.area[axis + 2]) if axis < 2 else (span.low, span.high)

        extents = [extent(span) for span in self._possible.ground]
        low, high = min(low for low, _ in extents), max(high for _, high in extents)
        if high - low > _LONGEST_SCAN_MM:
            return None
        ranges = holding_ranges(self._possible.state, group, low, high)
        return lambda span: any(
            low <= extent(span)[1] and extent(span)[0] <= high for low, high in ranges
        )

    def _can_be(self, group: list[BoundComparison], wanted: bool) -> bool:
        if wanted and (test := self._place_test(group)):
            return any(map(test, self._possible.ground))
        if other := group[0].other:
            # One state cannot be given the values of two things at once, so each is read apart.
            lefts, rights = self._values(group[0].query), self._values(other)
            pairs = itertools.product(lefts or (), rights or ())
            is_known = lefts and rights and len(lefts) * len(rights) <= _MOST_COMBINATIONS
            return not is_known or any(group[0].accepts(*pair) == wanted for pair in pairs)
        states = self._states(group[0].reads)
        return states is None or any(
            all(comparison.holds(state) for comparison in group) == wanted for state in states
        )

    def _values(self, query: BoundQuery) -> set[Value] | None:
        states = self._states(query.reads)
        return None if states is None else {query.read(state) for state in states}

    def _states(self, facts: list[Fact]) -> Iterator[State] | None:
        """Return one state with each way that some facts can be in turn, if they are all known."""
        known = [choice for choice in map(self._choices, facts) if choice]
        if (
            len(known) < len(facts)
            or math.prod(len(values) for values, _ in known) > _MOST_COMBINATIONS
        ):
            return None
        state = self._possible.state.copy()

        def given(combination: tuple[object, ...]) -> State:
            for (_, give), value in zip(known, combination, strict=True):
                give(state, value)
            return state

        return map(given, itertools.product(*(values for values, _ in known)))

    def _choices(self, fact: Fact) -> _Choices | None:
        possible, stage, scene = self._possible, self._stage, self._scene
        (aspect, name), puzzle = fact, scene.puzzle
        name = name or ""
        receiver, rune = stage.receivers.get(name), stage.runes.get(name)
        match aspect:
            case "status" if receiver:
                return possible.course(receiver).rests, functools.partial(_stand, receiver)
            case "busy" if receiver:
                plans = possible.course(receiver).plans[:1]
                playings = [
                    {name: played(scene, receiver, plan, scene.clock, None)} for plan in plans
                ]
                return [{}, *playings], _setter("activity", "performances")
            case "place" if receiver:
                course = possible.course(receiver)
                if not course.can_stop:  # Else it can pass through poses between its ticks.
                    return course.bodies, functools.partial(_stand, receiver)
            case "place" if not (rune and possible.is_carried(rune)):
                return _UNCHANGING
            case "light":
                return [{name: 1} if lit else {} for lit in self._lights(name)], _setter(
                    "activity", "lit"
                )
            case "pressed":
                weights = scene.activity.pressed.get(name, ())
                is_held_down = any(
                    id in stage.receivers and stage.receivers[id] not in possible.rules
                    for id in weights
                )
                can_press = bool(weights) or possible.can_press(stage.plates[name])
                values: list[object] = [*[{}] * (not is_held_down), *[{name: None}] * can_press]
                return values, _setter("activity", "pressed")
            case "awake":
                sleeps = name in scene.activity.asleep or fact in self._can_fail
                wakes = self.may_wake(stage.actors[name])
                return [{name}] * sleeps + [set()] * wakes, _setter("activity", "asleep")
            case "flag":
                return [puzzle.flags] + [{name}] * (fact in self.can_hold), _setter(
                    "puzzle", "flags"
                )
            case "used" | "learned":
                can_be = name in (possible.used if aspect == "used" else possible.learned)
                memories = [recall(possible.state, name)]
                gained = attrs.evolve(memories[0], used=True, learned=aspect == "learned")
                memories += [gained] * can_be
                return memories, lambda state, memory: setattr(state, "knowledge", {name: memory})
            case "clips" if not possible.successes and possible.state.recording is None:
                return _UNCHANGING
            case "pending":
                return [None, *possible.tokens], _setter("activity", "pending")
            case "candidate":
                return [None, *(rune.id for rune in possible.at_hand)], _setter(
                    "activity", "candidate"
                )
            case "carrying":
                carried = [rune.id for rune in stage.runes.values() if possible.is_carried(rune)]
                return [None, *carried], _setter("puzzle", "carrying")
            case "checkpoint":
                triggers = (trigger for trigger in stage.trigger_grid if trigger.only_saves)
                met = [
                    trigger.id
                    for trigger in triggers
                    if self.may_wake(trigger) and possible.can_come_near(trigger)
                ]
                return [puzzle.checkpoint, *met], _setter("puzzle", "checkpoint")
            case "board":
                return self._boards(), _setter("activity", "board")
            case "level" | "palace" | "solved":
                return _UNCHANGING  # The world sees none of these change before it is won.
        return None

    def _boards(self) -> Sequence[BoardState]:
        closed, layout = self._scene.activity.board, self._stage.content.board
        if not has_board(self._scene):
            return [closed]
        counts = [(1 << count) - 1 for count in range(len(layout.strokes) + 1)]
        return [
            closed,
            *(
                BoardState(stroke, True, lit)
                for stroke, lit in itertools.product(layout.by_id, counts)
            ),
            *(
                BoardState(stroke, True, self._stage.content.patterns[word], word)
                for stroke, word in itertools.product(layout.by_id, self._possible.drawable)
            ),
        ]

    def _lights(self, id: str) -> list[bool]:
        if id not in self._light:
            possible, scene = self._possible, self._scene
            rune = self._stage.runes.get(id)
            is_carried = bool(rune and possible.is_carried(rune))
            if is_lit(scene, id):
                can_change = is_carried or any(
                    lamps_affected(scene, thing.id) for thing in possible.rules
                )
            else:
                can_change = bool(self._stage.lamps) and (is_carried or self._can_be_lit(id))
            self._light[id] = [is_lit(scene, id), *([not is_lit(scene, id)] if can_change else [])]
        return self._light[id]

    def _can_be_lit(self, id: str) -> bool:
        """Trace each lamp, with the mirrors turned every way and all that can move gone."""
        possible, state = self._possible, self._possible.state.copy()
        ways: dict[Receiver, Sequence[Body]] = {}
        for receiver in possible.rules:
            course = possible.course(receiver)
            is_optical = receiver.beam_length or receiver.mirror_reach
            if course.is_wild or (
                (is_optical or receiver.id == id) and course.can_stop and course.travels
            ):
                return True
            if is_optical or receiver.id == id:
                ways[receiver] = list(
                    {optics(receiver, body): body for body in course.bodies}.values()
                )
            elif len({body.boxes for body in course.bodies}) > 1:
                gone = attrs.evolve(course.rests[0].pose, lift=_OUT_OF_THE_WAY_MM)
                _stand(receiver, state, attrs.evolve(course.rests[0], pose=gone))
        if math.prod(map(len, ways.values())) > _MOST_COMBINATIONS:
            return True
        for bodies in itertools.product(*ways.values()):
            for receiver, body in zip(ways, bodies, strict=True):
                _stand(receiver, state, body)
            beams = (trace(state.scene, lamp) for lamp in self._stage.lamps.values())
            if any(beam and id in beam.lit for beam in beams):
                return True
        return False


_UNCHANGING: _Choices = ([None], lambda *_: None)


def _needs(condition: BoundCondition) -> tuple[list[list[BoundComparison]], list[Junction]]:
    """Return all that must hold: comparisons, grouped by the facts that they read, and choices."""
    is_list = isinstance(condition, Junction) and condition.needs_all
    groups, choices = dict[object, list[BoundComparison]](), list[Junction]()
    for part in condition.parts if isinstance(condition, Junction) and is_list else [condition]:
        if isinstance(part, Junction):
            choices.append(part)
        else:
            groups.setdefault(part if part.other else tuple(part.reads), []).append(part)
    return list(groups.values()), choices


def _setter(part: str, field: str) -> Callable[[State, object], None]:
    return lambda state, value: setattr(getattr(state.scene, part), field, value)


def _stand(receiver: Receiver, state: State, body: Body) -> None:
    held = ReceiverState(body.state.status, body.state.turn, attrs.evolve(body.pose, styles=()))
    state.scene.puzzle.receivers[receiver.id] = held
