"""Plays a plan with real input, at a person's pace, and keeps the scenario lines that it played."""

import contextlib
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector, format_thousandths
from rephrased_sim.engine.events import Event, OrbStarted
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.records import Orb, Token
from rephrased_sim.engine.resting import is_at_rest
from rephrased_sim.engine.space.geometry import Ball
from rephrased_sim.engine.space.ground import Cordon, Fence, ground_now
from rephrased_sim.engine.speech.orb import foresee
from rephrased_sim.engine.speech.runes import refusal
from rephrased_sim.engine.state import NEVER, Scene, State
from rephrased_sim.navigation.corners import Corner
from rephrased_sim.script.session import Session
from rephrased_sim.solver.model.forecasts import FRAME_TICKS
from rephrased_sim.solver.model.situations import Room
from rephrased_sim.solver.model.spots import EVERYWHERE, Area
from rephrased_sim.solver.model.stances import Stances, with_changes
from rephrased_sim.solver.moves.motions import Frame
from rephrased_sim.solver.moves.plans import Plan, Step
from rephrased_sim.solver.moves.steering import Dash, corners_to

QUICK_PACE = TICKS_PER_SECOND // 5
SLOW_PACE = TICKS_PER_SECOND * 4 // 5
"""The ticks from one press or click to the next."""

_CUT_MM = 300
_BERTH_MM = 30
# One who is back at a place more often than this, in a world at rest, is going round in circles.
_MOST_VISITS = 4
_LONGEST_DETOUR_TICKS = 5 * TICKS_PER_SECOND
# Frames are a quarter second apart, and the orb may reach one receiver well before another.
_GRACE_TICKS = 2 * FRAME_TICKS
# Reactions can open a way again, for one who waits where they keep them going.
_PATIENCE_TICKS = 6 * TICKS_PER_SECOND


class Manner(NamedTuple):
    """How a plan is played."""

    pace: int
    goes_to_spots: bool = True
    """If not, a sentence is ended wherever the player is, or wherever `use` takes them."""
    steers: bool = True
    """Whether a race holds the stick. If not it is a `walk`, which reads better."""
    lead: int = FRAME_TICKS
    """How long before a way is foreseen to open the player starts for it."""
    looks_again: bool = False
    """Whether a walk against the clock looks for its way anew as the world moves. That is slow."""
    fences: tuple[Fence, ...] | None = None
    """If given, a walk goes from corner to corner, within these and a pending word's range."""


def timed_manners(pace: int) -> list[Manner]:
    """Return the ways to race a motion, the likeliest first."""
    return [Manner(pace), Manner(pace, lead=0, looks_again=True), Manner(pace, lead=NEVER)]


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
        self._was_early = self._has_dashed = False
        self._motion_start: int | None = None
        self._last_press = self._waited = 0

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def _is_timed(self) -> bool:
        """Whether presses take their time. Just leaving a plate can start a race."""
        activity = self.scene.activity
        return self._motion_start is not None or bool(activity.ready or activity.performances)

    def run(self, plan: Plan, stances: Stances) -> "Play":
        """Play the steps, starting among these stances, and let the world come to rest."""
        with contextlib.suppress(_Won):
            spots = chosen_spots(self._room, plan, stances, self.scene.player.position)
            for index, (step, spot) in enumerate(zip(plan, spots, strict=True)):
                later = plan[index + 1 :]
                if spot is not None and step.frame:
                    self._hurry(step, spot, later, with_changes(stances, step.frame.stances))
                elif spot is not None and self._needs_walk(step, later):
                    place = self._room.spots.place(spot, stances)
                    if later and later[0].action == "linger":
                        self._come_beside_plates(place)
                    self._walk(place)
                self._act(step)
            self._close_board()
            if not is_at_rest(self.scene) or (
                self.state.recording and "clips" in self._room.relevance.aspects
            ):
                self._do("settle")
        return self

    def could_differ(self, other: Manner) -> bool:
        """Return whether its plan could have gone otherwise in another of the timed manners."""
        return self._was_early or (other.looks_again and self._has_dashed)

    def typed(self, lines: Sequence[str]) -> "Play":
        with contextlib.suppress(_Won):
            for line in lines:
                self._do(line)
        return self

    def _needs_walk(self, step: Step, later: Plan) -> bool:
        if self._manner.steers or step.action != "say":
            return True
        # `use` finds its own way to a first word.
        is_placed = step.ends or not (step.token and step.token.rune)
        return bool((step.ends and later) or (is_placed and self._manner.goes_to_spots))

    def _act(self, step: Step) -> None:
        rune = step.token.rune if step.token else None
        if step.awaits_motion:
            self._wait_until(self._tick_of(step, 1))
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
        elif step.action == "linger":
            self._motion_start = self.state.tick
            self._wait_until(self.state.tick + step.ticks)
        elif step.action == "settle":
            self._do("settle")
        elif step.action == "wait":
            self._wait_until(max(self._tick_of(step, step.deadline), self.state.tick) + 2)

    def _say(self, step: Step, token: Token) -> None:
        if token.rune:
            self._reach(step, token.rune)
        now, ticks, ready = self.state.tick, 1, self._next_press()
        line = f"use {token.rune}" if token.rune else f"draw {token.word}"
        if not token.rune and self._is_timed and recall(self.state, token.word).learned:
            is_closed, line = not self.scene.activity.board.open, f"recall {token.word}"
            ticks, ready = 1 + is_closed, ready + self._manner.pace * is_closed
        elif not token.rune:
            # `draw` clicks in every tick, so the time that a person takes is waited out first.
            board, pace = self.scene.activity.board, self._manner.pace
            strokes = self.scene.stage.content.patterns[token.word].bit_count()
            first_stroke = max(
                ready + pace * (not board.open),
                now + board.parks_at - self.scene.clock if board.match else 0,
            )
            ticks, ready = strokes + (not board.open), first_stroke + (strokes - 1) * pace
        if self._is_timed:
            orb = self.scene.activity.orb
            if step.ends and orb:
                ready = max(ready, now + orb.end - self.scene.clock + 1)
            self._wait_until(ready - ticks)
            # The target moves meanwhile, so aim a little early, and then again.
            for early in (FRAME_TICKS, 0) if step.ends else ():
                self._wait_until(
                    self._tick_of(step) - self._flight_ticks(step, token, ticks) - ticks - early
                )
        self._do(line)
        self._last_press = self.state.tick
        if step.ends:
            self._launched(step)

    def _flight_ticks(self, step: Step, token: Token, delay: int) -> int:
        """Return how long the orb would fly to its first answer, if launched after a delay."""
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
        """`use` needs none of this, unless time counts or the open board puts its rune to sleep."""
        activity = self.scene.activity
        if step.frame or step.action == "pick up" or rune in activity.asleep:
            self._close_board()
            # A half rune on the move is whole only once it has come by its mirror.
            is_refused = rune and step.frame and refusal(self.scene, self.scene.stage.runes[rune])
            if rune in activity.asleep or is_refused:
                self._wait_until(self._tick_of(step) + 1)
            if activity.candidate != rune:
                self._do(f"reach {rune}")

    def _hurry(self, step: Step, spot: int, later: Plan, stances: Stances) -> None:
        """Get into a step's area while the way is open, and then over to the side of the next."""
        assert step.frame is not None
        if step.frame.tick:
            self._was_early |= self.state.tick < self._tick_of(step)
            self._wait_until(self._tick_of(step) - self._manner.lead)
        # One who keeps looking may find a later way than the first, which was planned.
        patience = _PATIENCE_TICKS if self._room.relevance.reactions else 3 * _GRACE_TICKS
        grace = patience if self._manner.looks_again else _GRACE_TICKS
        deadline = self._tick_of(step, step.deadline) + grace
        self.has_hurried |= self._dash(step.area, step.frame, stances, deadline)
        following = next((other for other in later if other.frame and not other.action), None)
        if (
            following
            and following.frame
            and following.frame.tick > step.frame.tick
            and not later[0].ends
        ):
            with contextlib.suppress(_TooLate):
                self._dash(1 << spot, step.frame, stances, self._tick_of(following) - FRAME_TICKS)

    def _dash(self, area: Area, frame: Frame, stances: Stances, deadline: int) -> bool:
        """Get into an area by a tick. Return whether that took a walk."""
        scene = self.scene
        dash = Dash(scene, self._room, area, stances)
        place = dash.target()
        if place is None:
            return False
        self._has_dashed = True
        self._close_board()
        if not self._manner.steers:
            self._do(walk_line(place))
            return True
        seconds = (deadline + _GRACE_TICKS - self.state.tick) / TICKS_PER_SECOND
        distance = math.dist(scene.player.position[:2], place[:2])
        if distance > seconds * scene.stage.tuning.walk_speed and area.bit_count() > 1:
            raise _TooLate("it is too far")
        dash.find_way(frame)
        self._steer(dash, deadline)
        return True

    def _steer(self, dash: Dash, deadline: int) -> None:
        """Where the way is not open yet, holding the stick waits at its edge."""
        session, playthrough = self._session, self._room.playthrough
        session.caused = []
        try:
            with playthrough.playing(self.state):
                self._hold_the_stick(dash, deadline)
        finally:
            self._note(playthrough.lines_held, session.caused)

    def _hold_the_stick(self, dash: Dash, deadline: int) -> None:
        scene, before, stuck, is_past = self.scene, None, 0, False
        visits = Counter[Vector]()
        while not scene.puzzle.solved and (place := dash.target()):
            stuck = stuck + 1 if before == scene.player.position else 0
            is_due = stuck == 2 or self.state.tick >= deadline
            if is_due and not (is_past or scene.player.refuge) and dash.look_again(place):
                # The player has got past what was to close, so there is time for the rest.
                is_past, stuck, deadline = True, 0, deadline + _LONGEST_DETOUR_TICKS
            before, left = scene.player.position, deadline - self.state.tick
            is_still = is_at_rest(scene)
            visits[before] += is_still
            if left <= 0 or (is_still and (stuck > 1 or visits[before] > _MOST_VISITS)):
                raise _TooLate("the way closed")
            stick, ticks = dash.steer(place, looks_again=self._manner.looks_again)
            self._session.hold(Input(move=stick), min(max(ticks, 2 * bool(stuck)), left))
            self._note_mount()

    def _walk(self, place: Vector) -> None:
        scene, fences = self.scene, self._manner.fences
        if scene.player.position == place:
            return
        corners, round_them = [Corner(*place)], self._round_plates(place)
        if round_them and round_them != corners_to(scene, ground_now(scene), place):
            for corner in round_them:
                self._do(walk_line(corner))
            return
        if fences is not None:
            pending = scene.activity.pending
            if pending and pending.rune:
                rune = scene.stage.runes[pending.rune]
                fences = (
                    *fences,
                    Fence(Ball(rune.position(scene), rune.deactivation), keeps_in=True),
                )
            corners = corners_to(scene, ground_now(scene, fences), place) or corners
        for corner in corners:
            # A fence's edge has many small steps, and a walk that cuts a few of them stays clear.
            if corner is corners[-1] or math.dist(scene.player.position[:2], corner[:2]) > _CUT_MM:
                self._do(walk_line(corner))

    def _round_plates(self, place: Vector) -> list[Corner]:
        """Return a way that misses as many as it can, if that is any."""
        scene, missed, cordons = self.scene, list[Cordon](), self._cordons(place)
        way = corners_to(scene, ground_now(scene, cordons), place) if cordons else []
        for cordon in cordons if not way and cordons[1:] else ():
            if found := corners_to(scene, ground_now(scene, [*missed, cordon]), place):
                missed, way = [*missed, cordon], found
        return way

    def _come_beside_plates(self, place: Vector) -> None:
        """A race starts with the first touch of a plate, so go round to the side that is best."""
        scene, here = self.scene, self.scene.player.position
        for plate in self._room.relevance.plates if self._manner.steers else ():
            if plate.is_under_point(place) and not plate.is_under_point(here):
                west, south, east, north = plate.area.grown(_BERTH_MM + 1)
                sides = [place._replace(x=x) for x in (west, east)]
                sides += (place._replace(y=y) for y in (south, north))
                for side in sorted(sides, key=lambda side: math.dist(side, place)):
                    if corners_to(scene, ground_now(scene, self._cordons(side)), side):
                        self._walk(side)
                        return

    def _cordons(self, place: Vector) -> list[Cordon]:
        """To step on a plate is a move of its own, so any other walk goes round them if it can."""
        relevance, cordons = self._room.relevance, []
        for plate in relevance.plates if relevance.reactions and self._manner.steers else ():
            ends = (self.scene.player.position, place)
            if not any(map(plate.is_under_point, ends)):
                wide = plate.area.grown(_BERTH_MM)
                area = plate.area if any(wide.holds(*end[:2]) for end in ends) else wide
                cordons.append(Cordon(plate.standing._replace(area=area)))
        return cordons

    def _tick_of(self, step: Step, tick: int | None = None) -> int:
        """Return the tick at which a step's frame starts, or some other tick of its motion."""
        if step.frame is None or self._motion_start is None:
            return self.state.tick
        return self._motion_start + (step.frame.tick if tick is None else tick)

    def _next_press(self) -> int:
        return max(self.state.tick + 1, self._last_press + self._manner.pace)

    def _press(self, line: str) -> None:
        if self._is_timed:
            self._wait_until(self._next_press() - 1)
        self._do(line)
        self._last_press = self.state.tick

    def _close_board(self) -> None:
        if self.scene.activity.board.open:
            self._press("board close")

    def _wait_until(self, tick: int) -> None:
        ticks = tick - self.state.tick
        if ticks > 0:
            earlier = self._waited if self.lines and self.lines[-1].startswith("wait ") else 0
            try:
                self._do(f"wait {ticks}t")
            finally:
                self._waited = total = earlier + ticks - (tick - self.state.tick)
                is_round = total * 20 % TICKS_PER_SECOND == 0
                self.lines[-1 - bool(earlier) :] = [
                    f"wait {total / TICKS_PER_SECOND:g}s" if is_round else f"wait {total}t"
                ]

    def _do(self, text: str) -> None:
        self._note_mount()
        self._note(*self._room.playthrough.run(self._session, self.state, text))

    def _note_mount(self) -> None:
        if self.scene.player.mount and self._is_timed:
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


def chosen_spots(room: Room, plan: Plan, stances: Stances, here: Vector) -> list[int | None]:
    """Choose where each step is done: as near as can be to the one after, so that none is late."""
    spots, chosen = room.spots, list[int | None]([None] * len(plan))
    walks = [
        (index, step.area, with_changes(stances, step.frame.stances) if step.frame else stances)
        for index, step in enumerate(plan)
        if step.area != EVERYWHERE and not (step.frame and step.action)
    ]
    # The last is settled first, by going through them all from where the player is.
    for _, area, then in walks if any(step.frame for step in plan) else ():
        here = spots.place(spots.nearest(area, here, then), then)
    later = None
    for index, area, then in reversed(walks):
        # The way from a spot is open at the time of the next step, so both are measured then.
        spot = chosen[index] = spots.nearest(area, here, later or then)
        here, later = spots.place(spot, then), then
    return chosen


def _first_contact(orb: Orb, step: Step) -> int:
    """Return the clock at which an orb reaches the first of those that are meant to answer."""
    meant = {stance.receiver.id for stance in step.ends.answers} if step.ends else set()
    clocks = [arrival.clock for arrival in orb.arrivals if arrival.target in meant]
    if meant and not clocks:
        raise Failure("the orb does not get there")
    return min(clocks, default=orb.start + 1)


def walk_line(place: Vector | Corner) -> str:
    return f"walk {format_thousandths(place.x)} {format_thousandths(place.y)}"
