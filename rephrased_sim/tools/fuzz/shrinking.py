"""Makes a failing case as small as it can, keeping each change after which it fails alike."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import attrs

from rephrased_sim.content.library import Content
from rephrased_sim.content.problems import BadInput
from rephrased_sim.content.units import Vector, format_thousandths
from rephrased_sim.script.tokens import join_words, split_words
from rephrased_sim.tools.fuzz.cases import Case, level_of
from rephrased_sim.tools.fuzz.generation.terrain import Terrain
from rephrased_sim.tools.fuzz.invariants.violation import Violation
from rephrased_sim.tools.fuzz.runs import Finding
from rephrased_sim.tools.fuzz.trial import Trial

T = TypeVar("T")

# Counted in lines played, not in seconds, so that every machine ends with the same case.
_MOST_LINES_PLAYED = 60_000

_WALKS = ("walk", "move", "reach", "input", "teleport")


def shrink(content: Content, finding: Finding) -> Finding:
    shrinker = _Shrinker(content, finding)
    # One that does not recur is returned whole: the engine remembers something between runs.
    shrinker.consider(finding.case)
    before = None
    while shrinker.size and shrinker.size != before:
        before = shrinker.size
        shrinker.drop_lines()
        shrinker.skip_walks()
        shrinker.drop_keys()
        shrinker.shorten_holds()
        shrinker.flatten_ground()
    return shrinker.best


class _Shrinker:
    def __init__(self, content: Content, finding: Finding) -> None:
        self.content, self.best = content, finding
        self.size: tuple[int, ...] = ()
        self._lines_left = _MOST_LINES_PLAYED
        self._tried: set[Case] = set()
        self._ends: dict[str, Vector] = {}
        """Where each line of the best case leaves the player."""

    @property
    def lines(self) -> tuple[str, ...]:
        return self.best.case.lines

    def consider(self, case: Case) -> bool:
        """Play a case, and keep what was played of it if that fails alike and is smaller."""
        if self._lines_left <= 0 or case in self._tried:
            return False
        self._tried.add(case)
        trial, ends = Trial(self.content), {}
        try:
            trial.start(level_of(case.ground, self.content))
            for line in case.lines:
                self._lines_left -= 1
                trial.attempt(line)
                ends[line] = trial.session.scene.player.position
        except BadInput:
            return False  # Flattening can leave stairs that lead nowhere.
        except Violation as violation:
            case = Case(case.ground, tuple(trial.lines))
            size = (len(case.lines), _clutter(case), trial.referee.state.tick, len(str(case.lines)))
            if violation.kind == self.best.violation.kind and (not self.size or size < self.size):
                self.best, self.size, self._ends = Finding(violation, case), size, ends
                return True
        return False

    def drop_lines(self) -> None:
        _drop_parts(lambda: self.lines, lambda kept: self._with_lines(*kept))

    def skip_walks(self) -> None:
        """Go straight to where a walk ended, which frees the lines before it to be dropped."""
        for index, words in self._each_line():
            if words[0] in _WALKS and (end := self._ends.get(self.lines[index])):
                self._with_line(index, ["teleport", *map(format_thousandths, end[:2])])

    def drop_keys(self) -> None:
        for index, words in self._each_line():
            for pair in [word for word in words if "=" in word]:
                fewer = [word for word in words if word != pair]
                if self._with_line(index, fewer):
                    words = fewer

    def shorten_holds(self) -> None:
        for index, words in self._each_line():
            if re.fullmatch(r"\d+t", words[-1]):
                too_few, enough = 0, int(words[-1][:-1])
                while too_few + 1 < enough:
                    ticks = (too_few + enough) // 2 if too_few else 1
                    if self._with_line(index, [*words[:-1], f"{ticks}t"]):
                        enough = ticks
                    else:
                        too_few = ticks

    def flatten_ground(self) -> None:
        ground = self.best.case.ground
        if not isinstance(ground, Terrain):
            return
        start = "teleport {} {}".format(*ground.start)
        if self.consider(Case(None, self.lines)) or self.consider(Case(None, (start, *self.lines))):
            return

        def terrain() -> Terrain:
            assert isinstance(self.best.case.ground, Terrain)
            return self.best.case.ground

        def with_terrain(changed: Terrain) -> bool:
            return self.consider(Case(changed, self.lines))

        with_terrain(attrs.evolve(terrain(), goal=None))
        while with_terrain(attrs.evolve(terrain(), rows=terrain().rows[:-1])):
            pass
        while with_terrain(attrs.evolve(terrain(), rows=tuple(it[:-1] for it in terrain().rows))):
            pass
        _drop_parts(
            lambda: terrain().features, lambda kept: with_terrain(terrain().with_only(kept))
        )

    def _each_line(self) -> Iterator[tuple[int, list[str]]]:
        """From the last to the first, since a change can cut off the lines after it."""
        for index in reversed(range(len(self.lines))):
            if index < len(self.lines):
                yield index, split_words(self.lines[index])

    def _with_line(self, index: int, words: list[str]) -> bool:
        return self._with_lines(*self.lines[:index], join_words(words), *self.lines[index + 1 :])

    def _with_lines(self, *lines: str) -> bool:
        return self.consider(Case(self.best.case.ground, lines))


def _drop_parts(parts: Callable[[], Sequence[T]], keep_only: Callable[[list[T]], bool]) -> None:
    """Try without each half, then each quarter, and so on down to each single part."""
    count = len(parts())
    while count:
        end = len(parts())
        while end > 0:
            start = max(end - count, 0)
            keep_only([*parts()[:start], *parts()[end:]])
            end = min(start, len(parts()))
        count = min(count // 2, len(parts()))


def _clutter(case: Case) -> int:
    ground = case.ground
    if not isinstance(ground, Terrain):
        return 0
    return len(ground.features) + sum(map(len, ground.rows)) + bool(ground.goal)
