"""Retells a play from its end to its start, in as few and as plain lines as will do.

At every step the scenario is the original up to some moment, and then what has been retold. The
first part is a snapshot, so trying a change costs only the few lines that come after it, however
long the play was. If no retelling of a stretch will do, its own lines always will.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine.input import STICK_FULL, Input
from rephrased_sim.qa.shrinking.original import Original
from rephrased_sim.qa.shrinking.passes import player_point, set_up_lines
from rephrased_sim.qa.shrinking.phrases import Phrase
from rephrased_sim.qa.shrinking.rehearsal import Rehearsal, entered
from rephrased_sim.script.writing import input_line

# Some sentences undo each other only as a group, such as the turns of a mirror.
_MOST_DEEDS_IN_A_GROUP = 8
_WAIT = re.compile(r"wait (\d+)t")

Bridge = Callable[[int], Sequence[str] | None]
"""Returns what might stand for all the stretches from that one to the end of the original part."""


def retell(rehearsal: Rehearsal, original: Original) -> list[str]:
    return _Retelling(rehearsal, original).lines()


class _Retelling:
    def __init__(self, rehearsal: Rehearsal, original: Original) -> None:
        self.rehearsal, self.original, self.stretches = rehearsal, original, original.stretches
        self.end = len(self.stretches)
        """The stretches before this one are still as they were."""
        self.retold: list[str] = []
        self._tried: set[tuple[int, tuple[str, ...]]] = set()

    def lines(self) -> list[str]:
        while self.end and self.rehearsal.work_left > 0:
            last = self.stretches[self.end - 1]
            if last.kind == "pinned" or not (self._enter() or self._skip() or self._rephrase()):
                self.end, self.retold = self.end - 1, [*last.lines, *self.retold]
                self._tried.clear()
        kept = (line for stretch in self.stretches[: self.end] for line in stretch.lines)
        return [*kept, *self.retold]

    def _try(self, start: int, lines: Sequence[str] | None) -> bool:
        """Put these lines in place of the stretches from `start` on, if the aim is still met."""
        if lines is None or (start, tuple(lines)) in self._tried:
            return False
        self._tried.add((start, tuple(lines)))
        retold = _joined(lines, self.retold)
        count = self.rehearsal.play(self.original.before(start), retold)
        if count >= 0:
            self.end, self.retold = start, retold[:count]
            self._tried.clear()
        return count >= 0

    def _enter(self) -> bool:
        """At the start of a level, put set-up in place of the play that led there."""
        level = self.stretches[self.end - 1].enters
        if level is None:
            return False
        try:
            state = entered(self.original.before(self.end).state)
        except Exception:  # The arrival itself is what crashes.
            return False
        flags = [f"set flag.{flag} true" for flag in sorted(state.world.puzzle.flags)]
        set_up = list(set_up_lines(state, state))
        words = [line for line in set_up if line.startswith("learn ")]
        first = self._back_to(lambda index: self.stretches[index].kind == "pinned")
        return (
            any(self._try(first, [level, *lines]) for lines in ([], words, [*flags, *set_up]))
            or self._try(self.end - 1, [])
            or self._try(self.end - 1, [level])
        )

    def _skip(self) -> bool:
        """Leave out as much as can go. No cut parts the two words of a sentence."""
        first = self._first_of_the_level()
        starts = [index for index in range(self.end - 1, first - 1, -1) if self._is_a_pause(index)]
        if not starts:
            return False
        bridges: list[Bridge] = [lambda _: ["settle"], lambda _: [], self._wait]
        if any(self._try(starts[-1], bridge(starts[-1])) for bridge in bridges):
            return True
        if any(self._gallop(starts, bridge) for bridge in bridges):
            return True
        if self.stretches[self.end - 1].kind == "idle":
            return False
        deeds = [index for index in starts if self.stretches[index].kind != "idle"]
        groups = deeds[1:_MOST_DEEDS_IN_A_GROUP]
        return any(self._try(start, ["settle"]) for start in groups)

    def _rephrase(self) -> bool:
        last = self.stretches[self.end - 1]
        lead_up = self._back_to(
            lambda index: (
                self.stretches[index].kind != "idle" or bool(self.stretches[index].enters)
            ),
            self.end - 1,
        )
        if last.kind == "deed":
            return any(
                self._try(start, lines)
                for start in (lead_up, self.end - 1)
                for lines in self._ways_to(last.phrases, start)
            )
        if last.kind != "idle":
            return self._try(self.end - 1, [])
        starts = range(self.end - 1, lead_up - 1, -1)
        bridges = self._ways_across()
        return any(self._try(lead_up, bridge(lead_up)) for bridge in bridges) or any(
            self._gallop(starts, bridge) for bridge in bridges
        )

    def _gallop(self, starts: Sequence[int], bridge: Bridge) -> bool:
        """Bridge from the nearest start, and then from ever further ones while that will do."""
        end, retold, best, at = self.end, self.retold, None, 0
        while at < len(starts):
            self.end, self.retold = end, retold
            if not self._try(starts[at], bridge(starts[at])):
                break
            best, at = (self.end, self.retold), 2 * at + 1
        self.end, self.retold = best or (end, retold)
        if best:
            self._tried.clear()
        return best is not None

    def _ways_to(self, phrases: Sequence[Phrase], start: int) -> Iterator[Sequence[str] | None]:
        """Yield each phrase as it is, and then so timed that the deed is done in its own tick."""
        yield from (["settle", *phrases[0]], phrases[0])
        for phrase in phrases:
            yield self._timed(start, phrase, len(phrase) - 1)
            yield self._timed(start, phrase, 0)

    def _ways_across(self) -> list[Bridge]:
        there = self.original.before(self.end).state
        walk = f"walk {player_point(there)}"
        entered_ids = there.scene.activity.inside
        return [
            lambda _: ["settle", f"walk {entered_ids[0]}"] if entered_ids else None,
            lambda _: ["settle", walk],
            lambda _: [walk],
            self._wait,
            lambda start: self._timed(start, (walk,), 1),
            lambda start: self._timed(start, (walk,), 0),
            self._beeline,
        ]

    def _wait(self, start: int) -> list[str]:
        return [f"wait {self._ticks_since(start)}t"]

    def _timed(self, start: int, phrase: Phrase, wait_at: int) -> list[str] | None:
        """Put a wait into a phrase, so that it takes as long as the original did."""
        taken = self.rehearsal.ticks_of(self.original.before(start), phrase)
        if taken is None:
            return None
        spare = self._ticks_since(start) - taken
        return [*phrase[:wait_at], *[f"wait {spare}t"] * (spare > 0), *phrase[wait_at:]]

    def _beeline(self, start: int) -> list[str] | None:
        """Hold the stick one way, where there is no path: against a wall, or on a moving deck."""
        here, there = (self.original.before(index).state.scene for index in (start, self.end))
        ticks = self._ticks_since(start)
        most = max(ticks * here.stage.tuning.walk_speed // TICKS_PER_SECOND, 1)
        by = (there.player.x - here.player.x, there.player.y - here.player.y)
        stick = [max(-1, min(1, round(axis / most * STICK_FULL) / STICK_FULL)) for axis in by]
        return [input_line(Input(move=stick), ticks)] if ticks else None

    def _ticks_since(self, start: int) -> int:
        return self.original.before(self.end).state.tick - self.original.before(start).state.tick

    def _is_a_pause(self, index: int) -> bool:
        return self.stretches[index].before.state.world.activity.pending is None

    def _first_of_the_level(self) -> int:
        """Return the first stretch that could go together with all those after it."""
        return self._back_to(
            lambda index: (
                self.stretches[index].kind == "pinned"
                or bool(self.stretches[index].enters and index < self.end - 1)
            )
        )

    def _back_to(self, stops: Callable[[int], bool], start: int | None = None) -> int:
        """Return the index that follows the nearest stretch at which to stop."""
        index = self.end if start is None else start
        while index and not stops(index - 1):
            index -= 1
        return index


def _joined(first: Sequence[str], then: Sequence[str]) -> list[str]:
    if first and then and first[-1] == then[0] == "settle":
        return [*first, *then[1:]]
    waits = [_WAIT.fullmatch(line) for line in (*first[-1:], *then[:1])]
    if len(ticks := [int(wait[1]) for wait in waits if wait]) == 2:
        return [*first[:-1], f"wait {sum(ticks)}t", *then[1:]]
    return [*first, *then]
