"""Reads a golden and a trace as stories, and finds each thing that goes differently in them.

A line that only comes at another time is a matter of timing. Any other is one of outcome.
"""

import collections
import difflib
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rephrased_sim.qa.goldens.grouping import Difference, Sort
from rephrased_sim.qa.goldens.traces import GoldenLine, golden_lines

_STORY = re.compile(r" *\+(\d{1,12})t  (.*)| +(.*)")
_NUMBERS = re.compile(r"(?<![\w.-])-?\d+(?:\.\d+)?(?:t\b|(?![\w-]))")
_DURATION = re.compile(r"(?<= )(?:[\d.]+ s long|in \d+t)$")
_HEIGHT = re.compile(r" \(height #\)")
_NAME = re.compile(r"[\w-]+")
_TOKEN = re.compile(r"[\w.+-]+|.")
_SCENARIO_LINES_ALIGNED = 1000  # difflib's cost grows faster than its input.


class _Told(NamedTuple):
    passage: int
    tick: int
    order: int
    story: str


class _Passage(NamedTuple):
    line: int
    command: str
    stories: list[tuple[int, str]]


def differences(golden: str, trace: Sequence[GoldenLine]) -> list[Difference]:
    """Return those of a trace that is not its golden, in the order in which they happen."""
    old, new = _passages(golden_lines(golden)), _passages([line.text for line in trace])
    found: list[Difference] = []
    pairs: list[tuple[_Passage, _Passage]] = []
    case = 0
    for before, after in _aligned(old, new):
        if before and after and before[0].command == after[0].command and len(after) == 1:
            if after[0].command.startswith("case "):
                found += _Case(pairs, case, trace).differences()
                pairs, case = [], case + 1
            pairs.append((before[0], after[0]))
        else:
            # What is only gained or only lost is found from the last line that both have.
            last = (pairs[-1][0].line, pairs[-1][1].line) if pairs else (0, 0)
            lines = (before[0].line, after[0].line) if before and after else last
            found.append(_edit(before, after, case, *lines))
    found += _Case(pairs, case, trace).differences()
    layout = "only spaces or line ends differ"
    found.sort(key=lambda one: (one.new_line, one.sort == "edit"))
    return found or [Difference("edit", layout, layout, None, "", 0, 0, 0, 0)]


def _passages(lines: Sequence[str]) -> list[_Passage]:
    passages, tick = list[_Passage](), 0
    for index, line in enumerate(lines):
        told = _STORY.fullmatch(line) if passages else None
        if told:
            tick = int(told[1] or tick)
            passages[-1].stories.append((tick, told[2] or told[3] or ""))
        else:
            passages.append(_Passage(index, line, []))
            tick = 0
    return passages


def _aligned(
    old: list[_Passage], new: list[_Passage]
) -> Iterator[tuple[list[_Passage], list[_Passage]]]:
    """Yield each line that both have as a pair, and the lines of each edit."""

    def alike(pairs: Iterator[tuple[_Passage, _Passage]]) -> int:
        return len(list(itertools.takewhile(lambda two: two[0].command == two[1].command, pairs)))

    head = alike(zip(old, new, strict=False))
    tail = alike(zip(reversed(old[head:]), reversed(new[head:]), strict=False))
    middles = [[one.command for one in side[head : len(side) - tail]] for side in (old, new)]
    blocks = [(0, 0, head)]
    if 0 < max(map(len, middles)) <= _SCENARIO_LINES_ALIGNED:
        matches = difflib.SequenceMatcher(None, middles[0], middles[1]).get_matching_blocks()
        blocks += [(head + i, head + j, size) for i, j, size in matches if size]
    at_old = at_new = 0
    for i, j, size in (*blocks, (len(old) - tail, len(new) - tail, tail)):
        if (i, j) != (at_old, at_new):
            yield old[at_old:i], new[at_new:j]
        yield from (([old[i + step]], [new[j + step]]) for step in range(size))
        at_old, at_new = i + size, j + size


def _edit(
    before: list[_Passage], after: list[_Passage], case: int, old_line: int, new_line: int
) -> Difference:
    def named(passages: list[_Passage]) -> str:
        more = f" and {len(passages) - 1} more" if passages[1:] else ""
        return f"`{passages[0].command}`{more}"

    if before and after:
        story = f"the scenario has {named(after)} in place of {named(before)}"
    else:
        story = f"the scenario {'gains' if after else 'loses'} {named(after or before)}"
    pattern = repr([[one.command for one in side] for side in (before, after)])
    return Difference("edit", pattern, story, None, "", case, old_line, new_line, 0)


class _Case:
    """The lines of one case that the golden and the trace both have."""

    def __init__(
        self, pairs: Sequence[tuple[_Passage, _Passage]], number: int, trace: Sequence[GoldenLine]
    ) -> None:
        self._pairs, self._number = pairs, number
        self._nouns = trace[pairs[0][1].line].nouns if pairs else {}
        unlike = [(at, pair) for at, pair in enumerate(pairs) if pair[0].stories != pair[1].stories]
        self._old, self._new = (
            [
                _Told(at, tick, order, story)
                for at, pair in unlike
                for order, (tick, story) in enumerate(pair[side].stories)
            ]
            for side in (0, 1)
        )
        self._found: list[tuple[tuple[int, int, int], Difference]] = []

    def differences(self) -> list[Difference]:
        """Pair the lines off, from the surest likeness to the least."""
        kept = self._pair_off(lambda told: (told.passage, told.tick, told.story))
        for (earlier, _), (old, new) in itertools.pairwise(kept):
            if old.passage == earlier.passage and old.order < earlier.order:
                self._add("timing", old, new, new.story, "in another order within its tick", 0)
        moved = self._pair_off(lambda told: (told.passage, told.story))
        moved += self._pair_off(lambda told: (self._is_ending(told), told.story))
        # All that comes in one tick moves together, and the first of it stands for the rest.
        for old, new in {(old[:2], new[:2]): (old, new) for old, new in reversed(moved)}.values():
            shift = new.tick - old.tick if new.passage == old.passage else None
            self._add("timing", old, new, new.story, "later" if new > old else "sooner", shift)
        for old, new in self._pair_off(lambda told: (self._is_ending(told), _timeless(told))):
            pattern = f"{self._pattern(new.story)} takes another time"
            self._add("timing", old, new, _marked(old.story, new.story), pattern=pattern)
        changed = self._pair_off(lambda told: (told.passage, _without_numbers(told.story)))
        changed += self._pair_off(lambda told: (told.passage, told.story.partition(" ")[0]))
        for old, new in changed:
            pattern = f"{self._pattern(old.story)} -> {self._pattern(new.story)}"
            self._add("outcome", old, new, _marked(old.story, new.story), pattern=pattern)
        for told in self._old:
            self._add("outcome", told, told, f"no longer: {told.story}")
        for told in self._new:
            self._add("outcome", told, told, f"now also: {told.story}")
        return [found for _, found in sorted(self._found, key=lambda entry: entry[0])]

    def _pair_off(self, likeness: Callable[[_Told], object]) -> list[tuple[_Told, _Told]]:
        waiting = collections.defaultdict[object, collections.deque[_Told]](collections.deque)
        for old in self._old:
            waiting[likeness(old)].append(old)
        pairs, left = list[tuple[_Told, _Told]](), list[_Told]()
        for new in self._new:
            if like := waiting.get(likeness(new)):
                pairs.append((like.popleft(), new))
            else:
                left.append(new)
        self._old, self._new = sorted(itertools.chain(*waiting.values())), left
        return pairs

    def _add(
        self,
        sort: Sort,
        old: _Told,
        new: _Told,
        story: str,
        way: str = "",
        shift: int | None = None,
        pattern: str | None = None,
    ) -> None:
        first = min(old, new)
        pattern = pattern or f"{self._pattern(story)} {way}"
        if self._is_ending(first):
            story, pattern = f"at the end, {story}", f"at the end, {pattern}"
        was, now = self._pairs[first.passage]
        tick = new.tick if new.passage == first.passage else first.tick
        found = Difference(sort, pattern, story, shift, way, self._number, was.line, now.line, tick)
        self._found.append((first[:3], found))

    def _is_ending(self, told: _Told) -> bool:
        return self._pairs[told.passage][1].command == "At the end"

    def _pattern(self, story: str) -> str:
        return _without_numbers(_NAME.sub(lambda name: self._nouns.get(name[0], name[0]), story))


def _timeless(told: _Told) -> str:
    return _DURATION.sub("#", told.story)


def _without_numbers(story: str) -> str:
    return _HEIGHT.sub("", _NUMBERS.sub("#", story))


def _marked(old: str, new: str) -> str:
    """Return one line with the part that differs in brackets, as in `gate is [Open -> Closed]`."""
    before, after, head, tail = _TOKEN.findall(old), _TOKEN.findall(new), "", ""
    while before and after and before[0] == after[0]:
        head += before.pop(0)
        del after[0]
    while before and after and before[-1] == after[-1]:
        tail = before.pop() + tail
        del after[-1]
    if not (before and after):
        subject = old.partition(" ")[0]
        was, now = (story.partition(" ")[2] for story in (old, new))
        return f"{subject} [{was} -> {now}]"
    return f"{head}[{''.join(before)} -> {''.join(after)}]{tail}"
