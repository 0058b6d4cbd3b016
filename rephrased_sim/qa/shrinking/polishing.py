"""Goes over a short scenario again and again, for as long as it gets shorter or plainer."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence

from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import Vector, format_thousandths
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.zone import CameraZone
from rephrased_sim.qa.shrinking.passes import LinePasses, player_point
from rephrased_sim.qa.shrinking.rehearsal import Moment, Rehearsal, is_check

# What a line costs its reader. Counted ticks are dear, since any change of pace breaks them.
_USUAL_COST = 11
_COSTS = {
    "settle": 10,
    "interact": 13,
    "toggle": 13,
    "board": 13,
    "wait": 25,
    "move": 30,
    "input": 35,
}
_COST_OF_A_POINT = 1
_ROUNDINGS = (1000, 500, 100)
_NEAR = 2000
_LINES_REMEMBERED = 10_000
_PRESS = re.compile(r"input (?:move=\S+ )?(\w+)=(\S+) 1t")


def polish(rehearsal: Rehearsal, start: Moment, *drafts: Sequence[str]) -> tuple[str, ...]:
    """Start from the smallest draft. Each meets the aim."""
    polisher, lines = _Polisher(rehearsal, start), min(drafts, key=_size)
    if not polisher.keep(tuple(lines)):
        return tuple(lines)
    before = None
    while polisher.lines != before:
        before = polisher.lines
        polisher.drop_lines()
        polisher.reword()
        polisher.only_wait()
        polisher.drop_arguments()
        polisher.shorten_holds()
    return polisher.lines


class _Polisher(LinePasses):
    def __init__(self, rehearsal: Rehearsal, start: Moment) -> None:
        self._rehearsal = rehearsal
        self._lines: tuple[str, ...] = ()
        self._pinned, self._size = _pinned(()), _size(())
        self._moments = [start]
        self._tried: set[tuple[str, ...]] = set()

    @property
    def lines(self) -> tuple[str, ...]:
        return self._lines

    def state_before(self, index: int) -> State:
        return self._moments[index].state

    def each_line(self) -> Iterator[tuple[int, list[str]]]:
        return itertools.takewhile(lambda _: self._rehearsal.work_left > 0, super().each_line())

    def with_lines(self, *lines: str) -> bool:
        if self._rehearsal.work_left <= 0 or lines in self._tried:
            return False
        self._rehearsal.work_left -= len(lines) // 8
        if _pinned(lines) != self._pinned or _size(lines) >= self._size:
            return False
        self._tried.add(lines)
        return self.keep(lines)

    def keep(self, lines: tuple[str, ...]) -> bool:
        """Play from the first line that differs, and keep the lines if they meet the aim."""
        pairs = zip(lines, self._lines[:-1], strict=False)  # The last may have ended in a crash.
        same = sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))
        moments = self._moments[: same + 1]
        count = self._rehearsal.play(moments[-1], lines[same:], moments)
        if count >= 0:
            self._lines, self._moments = lines[: same + count], moments
            self._pinned, self._size = _pinned(self._lines), _size(self._lines)
        return count >= 0

    def reword(self) -> None:
        for index, words in self.each_line():
            if not is_check(self.lines[index]):
                any(self.replace(index, *change) for change in self._rewordings(index, words))

    def _rewordings(self, index: int, words: list[str]) -> Iterator[tuple[int, str]]:
        """Yield a number of lines from this one on, with a line that may do for them."""
        name, after = fold(words[0]), self.state_before(index + 1)
        yield 1, "settle"
        if press := _PRESS.fullmatch(self.lines[index]):
            button, value = press.groups()
            yield 1, button if value == "on" else f"{button.replace('stroke', 'toggle')} {value}"
        if name == "interact" and after.scene.activity.candidate:
            yield 1, f"use {after.scene.activity.candidate}"
        following = "".join(self.lines[index + 1 : index + 2])
        if name in ("toggle", "learn") and following.startswith(f"{name} "):
            yield 2, self.lines[index] + following.removeprefix(name)
        if name in ("walk", "move", "teleport"):
            verb, spot = "teleport" if name == "teleport" else "walk", after.scene.player.position
            if verb == "walk":
                yield from ((1, f"walk {id}") for id in _things_near(after, spot))
            for unit in _ROUNDINGS:
                x, y = (format_thousandths(round(axis / unit) * unit) for axis in spot[:2])
                yield 1, f"{verb} {x} {y}"
            yield 1, f"{verb} {player_point(after)}"


def _things_near(state: State, spot: Vector) -> list[str]:
    scene = state.scene
    seen = (actor for actor in scene.stage.actors.values() if not isinstance(actor, CameraZone))
    gaps = ((distance_squared(actor.position(scene), spot), actor.id) for actor in seen)
    return [id for _, id in sorted(pair for pair in gaps if pair[0] <= _NEAR**2)[:3]]


def _pinned(lines: Sequence[str]) -> list[str]:
    return list(filter(_is_pinned, lines))


@functools.lru_cache(maxsize=_LINES_REMEMBERED)
def _is_pinned(line: str) -> bool:
    """Content stays, or a test of a team's own content might end as one of ours."""
    return is_check(line) or line.startswith("content ")


def _size(lines: Sequence[str]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*map(_size_of_line, lines), strict=True)))


@functools.lru_cache(maxsize=_LINES_REMEMBERED)
def _size_of_line(line: str) -> tuple[int, int, int]:
    name, *words = fold(line).split()
    cost = _COSTS.get(name, _USUAL_COST) + _COST_OF_A_POINT * (name == "walk" and len(words) == 2)
    held = re.search(r" (\d+)t$", line)
    return cost, int(held[1]) if held else 0, len(line)
