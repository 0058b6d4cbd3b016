"""Makes a room and its win as small as they can be, while the verdict is wrong in the same way."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.conditions import Condition, parse_condition
from rephrased_sim.qa.fuzz.bots.walker import point
from rephrased_sim.qa.fuzz.cases import read_level
from rephrased_sim.qa.fuzz.duel.player import Player
from rephrased_sim.qa.fuzz.duel.rooms import Room, Row
from rephrased_sim.qa.fuzz.duel.verdicts import Upset, Verdict, beaten, own_fault, verdict_on
from rephrased_sim.qa.fuzz.flattening import simplify_terrain
from rephrased_sim.qa.shrinking.reducing import drop_parts, shorten_hold

# Counted in searches, not in seconds, so that every machine ends with the same room.
_MOST_SEARCHES = 200


@attrs.frozen
class Evidence:
    upset: Upset
    room: Room
    verdict: Verdict
    win: tuple[str, ...] | None
    """Lines for a `Player`. There are none if the verdict is wrong of itself."""


def shrink(content: Content, evidence: Evidence) -> Evidence:
    shrinker, before = _Shrinker(content, evidence), None
    while shrinker.best != before:
        before = shrinker.best
        shrinker.shrink_win()
        shrinker.drop_rows()
        shrinker.drop_keys()
        shrinker.shrink_the_rest()
    return shrinker.best


class _Shrinker:
    def __init__(self, content: Content, evidence: Evidence) -> None:
        self.content, self.best = content, evidence
        self._verdicts = {evidence.room.level_text(): evidence.verdict}

    @property
    def room(self) -> Room:
        return self.best.room

    @property
    def lines(self) -> tuple[str, ...]:
        return self.best.win or ()

    def shrink_win(self) -> None:
        if self.best.win is None:
            return
        self._walk_straight_there()
        drop_parts(lambda: self.lines, self._with_lines)
        for index in reversed(range(len(self.lines))):
            if index < len(self.lines):
                shorten_hold(self.lines[index], functools.partial(self._replace, index, index + 1))

    def drop_rows(self) -> None:
        drop_parts(lambda: self.room.rows, lambda kept: self._with_room(rows=tuple(kept)))

    def drop_keys(self) -> None:
        for index in range(len(self.room.rows)):
            for key in self.room.rows[index].keys:
                row, rows = self.room.rows[index], self.room.rows
                for keys in _without(row.keys, key):
                    if self._with_room(
                        rows=(*rows[:index], Row(row.table, keys), *rows[index + 1 :])
                    ):
                        break

    def shrink_the_rest(self) -> None:
        drop_parts(lambda: self.room.known, lambda kept: self._with_room(known=tuple(kept)))
        self._with_room(offered=())
        self._with_room(has_board=True)
        for goal in _shorter_conditions(self.room.terrain.goal):
            if self._with_room(terrain=attrs.evolve(self.room.terrain, goal=goal)):
                break
        simplify_terrain(lambda: self.room.terrain, lambda kept: self._with_room(terrain=kept))

    def _walk_straight_there(self) -> None:
        """The stick's lines each go on from the last. A `walk` frees those before it to go."""
        player = Player(self.content, read_level(self.room.level_text(), self.content))
        ends = []
        for line in self.lines:
            player.do(line)
            ends.append(player.position())
        steps = [line.startswith(("move ", "walk ")) for line in self.lines]
        runs = [
            [index for index, _ in run]
            for is_step, run in itertools.groupby(enumerate(steps), key=lambda step: step[1])
            if is_step
        ]
        for run in reversed(runs):
            for last in reversed(run[1:]):
                if self._replace(run[0], last + 1, f"walk {point(*ends[last][:2])}"):
                    break

    def _replace(self, start: int, end: int, line: str) -> bool:
        return self._with_lines((*self.lines[:start], line, *self.lines[end:]))

    def _with_lines(self, lines: Iterable[str]) -> bool:
        return self._consider(self.room, tuple(lines))

    def _with_room(self, **changes: Any) -> bool:
        room = attrs.evolve(self.room, **changes)
        return room != self.room and self._consider(room, self.best.win)

    def _consider(self, room: Room, win: tuple[str, ...] | None) -> bool:
        """Keep a room and its win if they upset the verdict alike. The solver is asked last."""
        text = room.level_text()
        if text not in self._verdicts and len(self._verdicts) > _MOST_SEARCHES:
            return False
        try:
            level = read_level(text, self.content)
            player = Player(self.content, level)
            for line in win or ():
                player.do(line)
        except BadInput:
            return False  # Something that is left names what was dropped.
        if win is not None and not player.has_won:
            return False
        if text not in self._verdicts:
            self._verdicts[text] = verdict_on(self.content, level)
        verdict = self._verdicts[text]
        if win is None:
            upset = own_fault(self.content, level, verdict)
        else:
            upset, win = beaten(verdict, len(player.sentences)), player.lines
        if upset is None or upset.kind != self.best.upset.kind:
            return False
        self.best = Evidence(upset, room, verdict, win)
        return True


def _without(keys: dict[str, Any], spare: str) -> Iterator[dict[str, Any]]:
    """Yield the keys with one left out, and then with each part of a condition left out."""
    yield {key: value for key, value in keys.items() if key != spare}
    if spare == "when":
        yield from (keys | {spare: when} for when in _shorter_conditions(keys[spare]))


def _shorter_conditions(condition: str | None) -> Iterator[str]:
    return map(str, _shorter(parse_condition(condition)) if condition else ())


def _shorter(condition: Condition) -> Iterator[Condition]:
    """Yield it with each part left out, at every depth."""
    parts = condition.parts
    for index in reversed(range(len(parts))):
        before, part, after = parts[:index], parts[index], parts[index + 1 :]
        if before or after:
            yield attrs.evolve(condition, parts=(*before, *after))
        for inner in _shorter(part) if isinstance(part, Condition) else ():
            yield attrs.evolve(condition, parts=(*before, inner, *after))
