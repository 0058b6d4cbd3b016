"""Turns the start of a solution into steps that a person can follow.

It reads only the solution's scenario lines, and learns the rest by playing them.
"""

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import Literal

import attrs

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.records import Orb
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.lines import made_line
from rephrased_sim.script.session import Session
from rephrased_sim.solver.moves.playing import walk_line

_TRIED_RADII_MM = (600, 600, 300, 300)
_SPOTS_AROUND = 8


@attrs.frozen
class Step:
    action: Literal["stand", "use", "draw", "wipe", "pick_up", "put_down", "unsay"]
    word: str | None = None
    """The one that is used, drawn or carried."""
    rune: str | None = None
    place: Vector | None = None
    """Where to stand, in millimetres."""
    is_timed: bool = False
    """Whether it has to be done while the sentence before it is still at work."""


@attrs.frozen
class _Played:
    """A line of a solution, and the states on either side of it."""

    line: str
    before: State
    after: State

    @property
    def new_orb(self) -> Orb | None:
        """The orb of the sentence that this line ended, if it ended one."""
        orb = self.after.scene.activity.orb
        return orb if orb and orb.start > self.before.scene.clock else None


def directions(start: State, first_lines: Sequence[str], later_lines: Sequence[str]) -> list[Step]:
    """Return the steps of the first lines. With the later ones, they solve the level."""
    lines = _with_a_place_to_speak(start, first_lines)
    if not _solves(start, [*lines, *later_lines]):
        lines = first_lines
    steps, is_timed = [], False
    for index in range(len(lines)):
        # Each is played from where the steps before it really end.
        played = next(_play(start, lines[index:]), None)
        if played is None:
            break
        if played.line.startswith("walk ") and not is_timed:
            rest = [*lines[index + 1 :], *later_lines]
            roomy = _with_room_around(start, played.after.scene.player.position, rest)
            played = next(_play(start, [walk_line(roomy)])) if roomy else played
        is_mid_run = all(line.startswith("move ") for line in (*lines, "")[index : index + 2])
        if not is_mid_run and (step := _step(played)):
            steps.append(attrs.evolve(step, is_timed=is_timed))
        start, is_timed = played.after, is_timed or bool(played.new_orb)
    return steps


def _step(played: _Played) -> Step | None:
    before, after = played.before.scene, played.after.scene
    runes = before.stage.runes
    match played.line.split():
        case ["walk", *target] if not _is_exit(before, target[0]):
            return Step("stand", place=after.player.position)
        case ["move", *_]:
            return Step("stand", place=after.player.position)
        case ["use", rune]:
            return Step("use", runes[rune].thing.word, rune)
        case ["draw" | "recall", word]:
            return Step("draw", word)
        case ["unsay"]:
            return Step("unsay")
        case ["board", "clear"]:
            return Step("wipe")
        case ["pickup"] if lifted := after.puzzle.carrying:
            return Step("pick_up", runes[lifted].thing.word, lifted)
        case ["drop"] if dropped := before.puzzle.carrying:
            return Step("put_down", runes[dropped].thing.word, dropped)
    return None


def _is_exit(scene: Scene, id: str) -> bool:
    return any(exit.id == id for exit in scene.stage.level.exits)


def _with_a_place_to_speak(start: State, lines: Sequence[str]) -> Sequence[str]:
    """A drawn noun's orb spreads from Sol, so the place matters even if no line walks to it."""
    for index, played in enumerate(_play(start, lines)):
        if orb := played.new_orb:
            while index and lines[index - 1].startswith(("draw ", "recall ", "wait ")):
                index -= 1
            if orb.noun.rune or (index and lines[index - 1].startswith("walk ")):
                break
            return [*lines[:index], walk_line(played.after.scene.player.position), *lines[index:]]
    return lines


def _with_room_around(start: State, spot: Vector, rest: Sequence[str]) -> Vector | None:
    """Return a better place than the solver's, which can be at the very edge of those that do.

    It tries a ring of places, moves to the middle of the good ones, and tries again from there.
    """
    best = None
    for radius in _TRIED_RADII_MM if rest else ():
        around = _ring_around(best or spot, radius)
        good = [place for place in around if _solves(start, [walk_line(place), *rest])]
        if len(good) == _SPOTS_AROUND:
            break
        if good:
            middle = Vector(*(round(statistics.mean(axis)) for axis in zip(*good, strict=True)))
            best = middle if _solves(start, [walk_line(middle), *rest]) else best
    return best


def _solves(start: State, lines: Sequence[str]) -> bool:
    try:
        return any(played.after.scene.puzzle.solved for played in _play(start, lines))
    except Failure:
        return False


def _ring_around(spot: Vector, radius: int) -> Iterator[Vector]:
    for index in range(_SPOTS_AROUND):
        turn = math.tau * index / _SPOTS_AROUND
        east, north = (round(radius * way) for way in (math.cos(turn), math.sin(turn)))
        yield Vector(spot.x + east, spot.y + north, spot.z)


def _play(start: State, lines: Sequence[str]) -> Iterator[_Played]:
    """Play on a copy, until the level is solved."""
    session = Session(Playthrough(start.scene.stage.content))
    session.playthrough.state, before = start.copy(), start
    for line in lines:
        if before.scene.puzzle.solved:
            return
        session.run(made_line(line), [])
        after = session.state.copy()
        yield _Played(line, before, after)
        before = after
