"""Plays a plan with real input, at a person's pace, and keeps the scenario lines that it played."""

import contextlib
import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector, format_thousandths
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.events import Event, OrbStarted
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.records import Orb, Token
from rephrased_sim.engine.skipping import is_at_rest
from rephrased_sim.engine.space.geometry import Ball, around
from rephrased_sim.engine.space.ground import Fence, Ground, ground_now
from rephrased_sim.engine.speech.orb import foresee
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.navigation.corners import Corner, taut_corners
from rephrased_sim.navigation.goals import at_point
from rephrased_sim.navigation.legs import aim
from rephrased_sim.navigation.routes import roomy_corners
from rephrased_sim.navigation.search import find_corridor
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.session import Line, Passage, Session
from rephrased_sim.script.writing import input_lines
from rephrased_sim.solver.model.situations import Room
from rephrased_sim.solver.model.spots import EVERYWHERE
from rephrased_sim.solver.model.stances import Stances, with_changes
from rephrased_sim.solver.moves.motions import FRAME_TICKS
from rephrased_sim.solver.moves.plans import Plan, Step

QUICK_PACE = TICKS_PER_SECOND // 5
SLOW_PACE = TICKS_PER_SECOND * 4 // 5
"""The ticks from one press or click to the next."""

_STEERING_TICKS = 8
_NEAR_ENOUGH_MM = 40
# Frames are a quarter second apart, and the orb may reach one receiver well before another.
_GRACE_TICKS = 2 * FRAME_TICKS


class Manner(NamedTuple):
    """How a plan is played."""

    pace: int
    goes_to_spots: bool = True
    """If not, `use` finds its own way, and a word is drawn wherever the player happens to be."""
    steers: bool = True
    """Whether a walk against the clock holds the stick. If not it is a `walk`, which reads better."""
    lead: int = FRAME_TICKS
    """How long before a way is foreseen to open the player starts for it."""
    fences: tuple[Fence, ...] | None = None
    """If given, a walk goes from corner to corner, within these and a pending word's range."""


class Spoken(NamedTuple):
    orb: Orb
    scene: Scene
    """As it was at the launch."""


class _Won(Exception):
    """The level is solved, so the rest of the plan is not played."""


class Play:
    """An action that cannot be done raises `Failure`."""

    def __init__(self, room: Room, state: State, manner: Manner) -> None:
        self._room, self._manner = room, manner
        self.state = state.copy()
        self._session = Session(room.playthrough)
        self.lines: list[str] = []
        self.events: list[Event] = []
        self.spoken: list[Spoken] = []
        self.mounts: set[str] = set()
        """What the player stood on while it moved."""
        self.has_hurried = False
        self._motion_start: int | None = None
        self._last_press = 0

    @property
    def scene(self) -> Scene:
        return self.state.scene

    def run(self, plan: Plan, stances: Stances) -> "Play":
        """Play the steps, starting among these stances, and let the world come to rest."""
        with contextlib.suppress(_Won):
            places = untimed_places(self._room, plan, stances, self.scene.player.position)
            for index, step in enumerate(plan):
                if step.frame:
                    self._hurry(step, plan[index + 1 :], stances)
                elif place := places[index]:
                    is_needed = step.action != "say" or (step.ends and plan[index + 1 :])
                    if is_needed or self._manner.goes_to_spots:
                        self._walk(place)
                self._act(step)
            self._close_board()
            if not is_at_rest(self.scene) or (
                self.state.recording and "clips" in self._room.relevance.aspects
            ):
                self._do("settle")
        return self

    def typed(self, lines: Sequence[str]) -> "Play":
        with contextlib.suppress(_Won):
            for line in lines:
                self._do(line)
        return self

    def _act(self, step: Step) -> None:
        rune = step.token.rune if step.token else None
        if step.action == "say" and step.token:
            self._say(step, step.token)
        elif step.action == "pick up" and self.scene.puzzle.carrying != rune:
            self._reach(step, rune)
            self._press("pickup")
        elif step.action == "put down":
            self._press("drop")
        elif step.action == "type":
            for line in step.lines:
                self._press(line)
        elif step.action == "wait":
            self._wait_until(max(self._tick_of(step, step.deadline), self.state.tick) + 2)

    def _say(self, step: Step, token: Token) -> None:
        if token.rune:
            self._reach(step, token.rune)
        now, ticks, ready = self.state.tick, 1, self._next_press()
        if not token.rune:
            # `draw` clicks in every tick, so the time that a person takes is waited out first.
            board, pace = self.scene.activity.board, self._manner.pace
            strokes = self.scene.stage.content.patterns[token.word].bit_count()
            first_stroke = max(
                ready + pace * (not board.open),
                now + board.parks_at - self.scene.clock if board.match else 0,
            )
            ticks, ready = strokes + (not board.open), first_stroke + (strokes - 1) * pace
        if self._motion_start is not None:
            orb = self.scene.activity.orb
            if step.ends and orb:
                ready = max(ready, now + orb.end - self.scene.clock + 1)
            self._wait_until(ready - ticks)
            # The target moves meanwhile, so aim a little early, and then again.
            for early in (FRAME_TICKS, 0) if step.ends else ():
                self._wait_until(
                    self._tick_of(step) - self._flight_ticks(step, token, ticks) - ticks - early
                )
        self._do(f"use {token.rune}" if token.rune else f"draw {token.word}")
        self._last_press = self.state.tick
        if step.ends:
            self._launched(step)

    def _flight_ticks(self, step: Step, token: Token, delay: int) -> int:
        """Return how long the orb of a sentence ended after a delay would take to its first answer."""
        scene, pending = self.scene.copy(), self.scene.activity.pending
        if not (pending and step.ends):
            raise Failure("the first word is no longer pending")
        verb, noun = (pending, token) if token.word == step.ends.words[1] else (token, pending)
        scene.clock += min(
            [
                delay,
                *(playing.end - scene.clock for playing in scene.activity.performances.values()),
            ]
        )
        centre = (
            scene.stage.runes[noun.rune].position(scene) if noun.rune else scene.player.position
        )
        return _first_contact(foresee(scene, verb, noun, centre), step) - scene.clock

    def _launched(self, step: Step) -> None:
        orb = self.scene.activity.orb
        if orb is None or orb.start != self.scene.clock:
            raise Failure("the words made no sentence")
        self._motion_start = self.state.tick + _first_contact(orb, step) - self.scene.clock

    def _reach(self, step: Step, rune: str | None) -> None:
        if step.frame and rune in self.scene.activity.asleep:
            self._wait_until(self._tick_of(step) + 1)
        if self.scene.activity.candidate != rune and (step.frame or step.action == "pick up"):
            self._close_board()
            if rune in self.scene.activity.asleep:
                raise Failure(f"{rune} sleeps")
            self._do(f"reach {rune}")
        elif step.frame or step.action == "pick up":
            self._close_board()

    def _hurry(self, step: Step, later: Plan, stances: Stances) -> None:
        """Get into a step's area while the way is open, and then over to the side of the next."""
        assert step.frame is not None
        spots, stances = self._room.spots, with_changes(stances, step.frame.stances)
        if step.action or step.area == EVERYWHERE:
            return  # The step before it has led here.
        if step.frame.tick:
            self._wait_until(self._tick_of(step) - self._manner.lead)
        entry = spots.nearest(step.area, self.scene.player.position, stances)
        self._dash(
            entry, step, stances, self._tick_of(step, step.deadline) + _GRACE_TICKS, is_exact=False
        )
        following = next(
            (other for other in later if other.frame and other.area != step.area), None
        )
        if (
            following
            and following.frame
            and following.frame.tick > step.frame.tick
            and not later[0].ends
        ):
            then = with_changes(stances, following.frame.stances)
            edge = _nearest_pair(self._room, step, following, then, spots.place(entry, then))
            with contextlib.suppress(_TooLate):
                self._dash(edge, step, stances, self._tick_of(following), is_exact=True)

    def _dash(
        self, spot: int, step: Step, stances: Stances, deadline: int, *, is_exact: bool
    ) -> None:
        spots, scene = self._room.spots, self.scene
        carrier = stances[spots.carrier(spot)].receiver if spots.aboard >> spot & 1 else None

        def target() -> Vector:
            return (
                spots.place_on(spot, body(scene, carrier).boxes)
                if carrier
                else spots.place(spot, stances)
            )

        is_any_place = (
            carrier and not is_exact and not spots.deck(stances[spots.carrier(spot)]) & ~step.area
        )

        def is_there() -> bool:
            here, mount = scene.player.position, scene.player.mount
            if carrier and mount and mount[0] == carrier.id:
                return bool(is_any_place) or math.dist(here[:2], target()[:2]) <= _NEAR_ENOUGH_MM
            return here == target()

        if is_there():
            return
        self._close_board()
        self.has_hurried |= not is_exact
        if not self._manner.steers:
            self._do(_walk_line(target()))
            return
        here, speed = scene.player.position, scene.stage.tuning.walk_speed
        if (
            not is_exact
            and self.state.tick + math.dist(here[:2], target()[:2]) * TICKS_PER_SECOND / speed
            > deadline + _GRACE_TICKS
        ):
            raise _TooLate("it is too far")
        assert step.frame is not None
        for corner in _corners(scene, step.frame.layout.ground, spots.place(spot, stances))[:-1]:
            self._steer(
                lambda: Vector(*corner[:3]),
                lambda: math.dist(scene.player.position[:2], corner[:2]) < _NEAR_ENOUGH_MM,
                deadline,
            )
        self._steer(target, is_there, deadline)

    def _steer(
        self, target: Callable[[], Vector], is_there: Callable[[], bool], deadline: int
    ) -> None:
        """Hold the stick towards a place. Where the way is not open yet, that waits at its edge."""
        session, player, held = self._session, self.scene.player, list[tuple[Input, int]]()
        session.playthrough.state, session.caused = self.state, []
        before = None
        try:
            while not (is_there() or self.scene.puzzle.solved):
                if self.state.tick >= deadline or (
                    is_at_rest(self.scene) and before == player.position
                ):
                    raise _TooLate("the way closed")
                before = player.position
                stick, ticks = aim(player, *target()[:2], self.scene.stage.tuning.walk_speed)
                ticks = (
                    _STEERING_TICKS if before[:2] == target()[:2] else min(ticks, _STEERING_TICKS)
                )
                held.append((Input(move=stick), ticks))
                session.hold(*held[-1])
                self._note_mount()
        finally:
            self._note(input_lines(held), session.caused)

    def _walk(self, place: Vector) -> None:
        scene, fences = self.scene, self._manner.fences
        if scene.player.position == place:
            return
        corners = [Corner(*place)]
        if fences is not None:
            pending = scene.activity.pending
            if pending and pending.rune:
                rune = scene.stage.runes[pending.rune]
                fences = (
                    *fences,
                    Fence(Ball(rune.position(scene), rune.deactivation), keeps_in=True),
                )
            corners = _corners(scene, ground_now(scene, fences), place) or corners
        for corner in corners:
            self._do(_walk_line(corner))

    def _tick_of(self, step: Step, tick: int | None = None) -> int:
        """Return the tick at which a step's frame starts, or some other tick of its motion."""
        if step.frame is None or self._motion_start is None:
            return self.state.tick
        return self._motion_start + (step.frame.tick if tick is None else tick)

    def _next_press(self) -> int:
        return max(self.state.tick + 1, self._last_press + self._manner.pace)

    def _press(self, line: str) -> None:
        if self._motion_start is not None:
            self._wait_until(self._next_press() - 1)
        self._do(line)
        self._last_press = self.state.tick

    def _close_board(self) -> None:
        if self.scene.activity.board.open:
            self._press("board close")

    def _wait_until(self, tick: int) -> None:
        ticks = tick - self.state.tick
        if ticks > 0:
            is_round = ticks * 20 % TICKS_PER_SECOND == 0
            self._do(f"wait {ticks / TICKS_PER_SECOND:g}s" if is_round else f"wait {ticks}t")

    def _do(self, text: str) -> None:
        passages: list[Passage] = []
        self._session.playthrough.state = self.state
        self._note_mount()
        self._session.run(_parsed(text), passages)
        self._note([text], passages[0].events)

    def _note_mount(self) -> None:
        if self.scene.player.mount and self.spoken:
            self.mounts.add(self.scene.player.mount[0])

    def _note(self, lines: Sequence[str], events: list[Event]) -> None:
        self.lines += lines
        self.events += events
        if any(isinstance(event, OrbStarted) for event in events) and self.scene.activity.orb:
            self.spoken.append(Spoken(self.scene.activity.orb, self.scene.copy()))
        if self.scene.puzzle.solved:
            raise _Won


class _TooLate(Failure):
    pass


def typed(state: State, lines: Sequence[str]) -> State:
    """Return the state that some lines lead to."""
    session = Session(Playthrough(state.scene.stage.content))
    session.playthrough.state = state.copy()
    for line in lines:
        session.run(_parsed(line), [])
    return session.state


def untimed_places(room: Room, plan: Plan, stances: Stances, here: Vector) -> list[Vector | None]:
    """Choose where each step is done while nothing moves: as near as can be to the one after."""
    spots, places = room.spots, list[Vector | None]([None] * len(plan))
    onward = next((step for step in plan if step.frame and step.area != EVERYWHERE), None)
    for index in reversed(range(len(plan))):
        step = plan[index]
        if step.frame is None and step.area != EVERYWHERE:
            spot = (
                _nearest_pair(room, step, onward, stances, here)
                if onward
                else spots.nearest(step.area, here, stances)
            )
            here = places[index] = spots.place(spot, stances)
            onward = None
    return places


def _nearest_pair(room: Room, step: Step, following: Step, stances: Stances, start: Vector) -> int:
    """Return the spot of one step's area that is nearest to that of another."""
    spots = room.spots
    if shared := step.area & following.area:
        return spots.nearest(shared, start, stances)
    spot = 0
    for _ in range(2):
        start = spots.place(spots.nearest(following.area, start, stances), stances)
        spot = spots.nearest(step.area, start, stances)
        start = spots.place(spot, stances)
    return spot


def _corners(scene: Scene, ground: Ground, place: Vector) -> list[Corner]:
    here = scene.player.position
    bounds = around(here.x, here.y, 50_000) if scene.stage.tiles.is_open_floor else None
    corridor = find_corridor(ground, here, at_point(place.x, place.y), bounds)
    return list(roomy_corners(scene, taut_corners(corridor)))[1:] if corridor else []


def _first_contact(orb: Orb, step: Step) -> int:
    """Return the clock at which an orb reaches the first of those that are meant to answer."""
    meant = {stance.receiver.id for stance in step.ends.answers} if step.ends else set()
    clocks = [arrival.clock for arrival in orb.arrivals if arrival.target in meant]
    if meant and not clocks:
        raise Failure("the orb does not get there")
    return min(clocks, default=orb.start + 1)


def _walk_line(place: Vector | Corner) -> str:
    return f"walk {format_thousandths(place.x)} {format_thousandths(place.y)}"


@functools.lru_cache(maxsize=2_000)
def _parsed(text: str) -> Line:
    return parse_scenario(text).lines[0]
