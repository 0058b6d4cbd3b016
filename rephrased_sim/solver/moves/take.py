"""Plays lines through the scenario runner on a copy of a state, and keeps those that it played."""

import contextlib
from collections.abc import Iterable

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector, format_thousandths
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.skipping import advance
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.navigation.goals import Goal, at_point
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.session import Passage, Session
from rephrased_sim.script.walking import walk_to
from rephrased_sim.solver.model.motion import WINDOW_TICKS, Stride
from rephrased_sim.solver.model.plans import STROKE_TICKS, Errand, FollowUp, Timing, drawing_ticks
from rephrased_sim.solver.model.sentences import Sentence, Source
from rephrased_sim.solver.model.spots import Ball

_MOST_AIMS = 4


class Solved(Exception):
    """The level is solved, so that the rest of the move is not played."""


class Take:
    """An action that cannot finish raises `Failure`, and one that solves the level, `Solved`."""

    def __init__(self, playthrough: Playthrough, state: State) -> None:
        self._session = Session(playthrough)
        self.state = state.copy()
        self.lines: list[str] = []
        self.events: list[Event] = []
        self.sentences: list[Sentence] = []
        self.places: list[Vector] = []
        self.reflected: set[str] = set()
        """The receivers that only the mirror image of an orb reached."""

    def do(self, text: str) -> None:
        passages: list[Passage] = []
        self._session.playthrough.state = self.state
        self._session.run(parse_scenario(text).lines[0], passages)
        self._note(text, passages[0].events)

    def walk(self, spot: Vector) -> None:
        if self.state.scene.player.position != spot:
            self.places.append(spot)
            self.do(_walk_line(spot))

    def wait(self, ticks: int) -> None:
        if ticks > 0:
            is_round = ticks * 20 % TICKS_PER_SECOND == 0
            self.do(f"wait {ticks / TICKS_PER_SECOND:g}s" if is_round else f"wait {ticks}t")

    def settle(self) -> None:
        activity = self.state.scene.activity
        if activity.orb or activity.performances:
            self.do("settle")

    def say(self, source: Source) -> None:
        token = source.token
        if token != self.state.scene.activity.pending:
            self.do(f"use {token.rune}" if token.rune else f"draw {token.word}")

    def end(self, sentence: Sentence) -> None:
        """Say a sentence's second word."""
        self.sentences.append(sentence)
        self.say(sentence.last)
        scene = self.state.scene
        if (orb := scene.activity.orb) is None:
            raise Failure("the words made no sentence")
        self.reflected.update(
            it.id
            for it, _ in sentence.rules
            if not Ball(orb.centres[0], orb.range + it.radius).holds(body(scene, it).position)
            and len(orb.centres) > 1
        )

    def cancel(self, token: Token, away: Vector | None) -> None:
        """Be rid of a world word: say it again, pair it with one of its type, or walk away."""
        state, stage = self.state, self.state.scene.stage
        words = stage.content.words
        alike = [it for it in words if words[it].type == words[token.word].type]
        lines = [f"use {token.rune}"]
        lines += (f"draw {it}" for it in alike if recall(state, it).learned)
        lines += (f"use {it.id}" for it in stage.runes.values() if it.thing.word in alike)
        for line in (*lines, *([_walk_line(away)] if away else [])):
            rehearsal = Take(self._session.playthrough, state)
            with contextlib.suppress(Failure):
                rehearsal.do(line)
                if rehearsal.state.scene.activity.pending is None:
                    self.do(line)
                    self.close_board()
                    return
        raise Failure(f"{token.word} stays pending")

    def close_board(self) -> None:
        if self.state.scene.activity.board.open:
            self.do("board close")

    def pick_up(self, rune: str) -> None:
        scene = self.state.scene
        if scene.puzzle.carrying != rune:
            if scene.activity.candidate != rune:
                self.do(f"reach {rune}")
            self.close_board()
            self.do("pickup")

    def hurry(self, timing: Timing) -> None:
        """Play what follows a sentence whose orb has just started."""
        zero = self._first_contact(self.state, None)
        self._strides(timing.strides, zero, timing.errand)
        if timing.follow_up:
            self._follow_up(timing.follow_up, zero)
        self._strides(timing.retreat, zero, None)
        self.settle()

    def _strides(self, strides: Iterable[Stride], zero: int, errand: Errand | None) -> None:
        count = 0
        for count, stride in enumerate(strides, 1):
            if errand and errand.before == count - 1:
                self._run_errand(errand)
            if stride.start:
                self.wait(zero + stride.start - self.state.tick)
            spot, scene = stride.spot, self.state.scene
            if stride.mount:
                if stride.is_anywhere and stride.mount in (scene.player.mount or ()):
                    continue
                x, y, _ = body(scene, scene.stage.receivers[stride.mount]).position
                spot = Vector(x + stride.offset.x, y + stride.offset.y, spot.z)
            self._dash(spot, zero + stride.end)
        if errand and errand.before >= count:
            self._run_errand(errand)

    def _run_errand(self, errand: Errand) -> None:
        if errand.action == "pickup":
            self.pick_up(errand.rune)
        else:
            self.do(f"use {errand.rune}")

    def _dash(self, spot: Vector, deadline: int) -> None:
        """Walk as `walk X Y` does, but give up where that would wait for a way to open."""
        goal, session, places = at_point(spot.x, spot.y), self._session, list[object]()
        if self.state.scene.player.position[:2] == spot[:2]:
            return

        def goal_in(scene: Scene) -> Goal:
            places.append(scene.player.position[:2])
            is_stuck = places.count(places[-1]) > 1 or self.state.tick > deadline
            if is_stuck and not goal.accepts(scene.player.position):
                raise Failure("the way closed")
            return goal

        session.playthrough.state, session.caused = self.state, []
        walk_to(session, goal_in)
        self.places.append(spot)
        self._note(_walk_line(spot), session.caused)

    def _follow_up(self, follow_up: FollowUp, zero: int) -> None:
        first, last = follow_up.sentence.first, follow_up.sentence.last
        if first.token != self.state.scene.activity.pending:
            self.wait(self._drawing_time(first))
            self.say(first)
        if last.token.rune and self.state.scene.activity.candidate != last.token.rune:
            self.do(f"reach {last.token.rune}")
        activity = self.state.scene.activity
        soonest = max(
            self._drawing_time(last),
            activity.orb.end - self.state.scene.clock if activity.orb else 0,
        )
        delay = soonest
        for attempt in range(_MOST_AIMS):
            rehearsal = Take(self._session.playthrough, self.state)
            rehearsal.wait(delay)
            rehearsal.say(last)
            lands = self._first_contact(rehearsal.state, follow_up.target) - zero
            if attempt == 0 and lands + WINDOW_TICKS > follow_up.closes:
                raise Failure("it cannot be said with time in hand")
            tried, delay = delay, max(soonest, delay + follow_up.aim - lands)
            if delay == tried:
                break
        self.wait(delay)
        self.end(follow_up.sentence)

    def _drawing_time(self, source: Source) -> int:
        """Return how much longer a person takes over a word than `draw` does."""
        if source.token.rune:
            return 0
        scene = self.state.scene
        board = scene.activity.board
        ticks = drawing_ticks(scene.stage.content, source.token.word)
        parking = board.parks_at - scene.clock if board.match else 0
        return parking + ticks - ticks // STROKE_TICKS

    def _first_contact(self, state: State, target: str | None) -> int:
        """Return the tick in which the orb will first apply a rule, or reach that target."""
        ahead = state.copy()
        while ahead.scene.activity.orb:
            for event in advance(ahead, IDLE, ahead.scene.stage.tuning.orb_duration):
                if isinstance(event, events.OrbContact) and event.target == target:
                    return event.tick
                if isinstance(event, events.RuleApplied) and target is None:
                    return event.tick
        raise Failure("the orb does not get there")

    def _note(self, text: str, caused: list[Event]) -> None:
        self.lines.append(text)
        self.events += caused
        if self.state.scene.puzzle.solved:
            raise Solved


def _walk_line(spot: Vector) -> str:
    return f"walk {format_thousandths(spot.x)} {format_thousandths(spot.y)}"
