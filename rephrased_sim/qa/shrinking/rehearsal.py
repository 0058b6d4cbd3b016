"""Plays shorter versions of a scenario from any moment of it, and says if they end as it does."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import attrs

from rephrased_sim.basics.problems import Failure, RephrasedError
from rephrased_sim.content.library import Content
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.moments import key_of
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.qa.shrinking import outcomes
from rephrased_sim.qa.shrinking.causes import Causes
from rephrased_sim.qa.shrinking.crashes import crash_site
from rephrased_sim.qa.shrinking.outcomes import Outcome
from rephrased_sim.script.lines import made_line, name_of
from rephrased_sim.script.session import Line, Session, Snapshot

# Work is counted, and not timed, so that every machine ends with the same scenario.
_MOST_WORK = 3_000_000
_WORK_OF_A_SLOW_LINE = 50
_SLOW_LINES = ("walk", "reach", "use", "level", "content", "place")

FENCE = "  # Event checks after this look back no further."
"""Ends an `expect` line that stands in for a recorder's, and is kept only if that matters."""


class Untouched(NamedTuple):
    """The state before the first action since the last set-up, check or exit."""

    state: State
    checks: int


class Moment(NamedTuple):
    snapshot: Snapshot
    causes: Causes
    untouched: Untouched | None
    checks: int
    save_parts: tuple[str, ...]

    @property
    def state(self) -> State:
        return self.snapshot.state


@attrs.define
class Aim:
    """What the original does, and every shorter version must do too."""

    checks: list[tuple[str, Outcome]] = attrs.Factory(list)
    refused: tuple[str, Outcome] | None = None
    """The action that fails, and so ends the scenario."""
    crash: str | None = None


def is_check(text: str) -> bool:
    return text[:7].lower() == "expect " and not text.endswith(FENCE)


class Rehearsal(Session):
    def __init__(self, content: Content) -> None:
        super().__init__(Playthrough(content))
        self.aim = Aim()
        self.causes = Causes()
        self.untouched: Untouched | None = None
        self.checks = 0
        self.input = IDLE
        """The last that was given."""
        self.work_left = _MOST_WORK
        self.endings: dict[Hashable, tuple[list[Moment], int]] | None = None
        """With these, a play that comes to a check as an earlier one did is taken to end like it.

        That spares playing the rest for every change, but is a guess: unsay, for one, can tell.
        """

    def moment(self) -> Moment:
        parts = tuple(self.save_parts)
        return Moment(self.snapshot(), self.causes, self.untouched, self.checks, parts)

    def go_to(self, moment: Moment) -> None:
        snapshot, self.causes, self.untouched, self.checks, parts = moment
        self.save_parts = list(parts)
        self.restore(snapshot)

    def advance(self, input: Input, ticks: int) -> list[Event]:
        self.input = input
        self.work_left -= 1
        return super().advance(input, ticks)

    def see(self, events: list[Event]) -> None:
        super().see(events)
        self.causes = self.causes.after(events, self.state, self.checks)

    def act(self, line: Line) -> None:
        """Run any line but a check that counts."""
        group = line.command.group
        self.work_left -= _WORK_OF_A_SLOW_LINE if name_of(line) in _SLOW_LINES else 1
        if group == "set-up":
            self.untouched = None
        elif group == "action":
            is_fresh = self.untouched is None or self.untouched.checks < self.checks
            if is_fresh or self.scene.activity.leaving_for:
                self.untouched = Untouched(entered(self.state), self.checks)
        self.run(line, [])

    def check(self, line: Line, *, in_full: bool = False) -> Outcome:
        untouched = self.untouched.state if self.untouched else self.state
        self.checks += 1
        return outcomes.check(self, line, self.causes, untouched, in_full=in_full)

    def ticks_of(self, start: Moment, texts: Sequence[str]) -> int | None:
        """Return how long some actions take, or none if they cannot be played."""
        self.go_to(start)
        try:
            for text in texts:
                self.act(made_line(text))
        except Exception:
            return None
        return self.state.tick - start.state.tick

    def play(self, start: Moment, texts: Sequence[str], moments: list[Moment] | None = None) -> int:
        """Return how many of the lines it takes to meet the aim, or -1 if they do not.

        The moment after each line is added to `moments`.
        """
        self.go_to(start)
        after, junctions = list[Moment](), dict[Hashable, int]()
        count = self._lines_to_the_aim(texts, after, junctions, is_all_wanted=moments is not None)
        if count >= 0 and self.endings is not None:
            self.endings |= {junction: (after, first) for junction, first in junctions.items()}
        if count >= 0 and moments is not None:
            moments += after
        return count

    def _lines_to_the_aim(
        self,
        texts: Sequence[str],
        after: list[Moment],
        junctions: dict[Hashable, int],
        *,
        is_all_wanted: bool,
    ) -> int:
        """Unless all are wanted, `after` has only the moments past a junction, for `endings`."""
        for count, text in enumerate(texts, 1):
            if self.work_left <= 0:
                return -1
            try:
                if not self._keeps_to_the_aim(text):
                    return -1
                is_met = None
            except RephrasedError as error:
                is_met = self._is_refused_alike(text, error)
            except Exception as error:
                is_met = crash_site(error) == self.aim.crash
            if is_all_wanted or junctions:
                after.append(self.moment())
            if is_met is not None:
                return count if is_met else -1
            if self.endings is not None and is_check(text):
                junction = key_of(self.state), self.checks, tuple(texts[count:])
                if ending := self.endings.get(junction):
                    rest = ending[0][ending[1] :]
                    after += rest
                    return count + len(rest)
                junctions[junction] = len(after)
        aim = self.aim
        is_met = self.checks == len(aim.checks) and not (aim.crash or aim.refused)
        return len(texts) if is_met else -1

    def _keeps_to_the_aim(self, text: str) -> bool:
        if not is_check(text):
            self.act(made_line(text))
            return True
        if self.checks == len(self.aim.checks) or text != self.aim.checks[self.checks][0]:
            return False
        wanted = self.aim.checks[self.checks][1]
        return wanted.is_kept_by(self.check(made_line(text), in_full=not wanted.is_earned))

    def _is_refused_alike(self, text: str, error: RephrasedError) -> bool:
        refused = self.aim.refused
        if not (refused and refused[0] == text and self.checks == len(self.aim.checks)):
            return False
        return isinstance(error, Failure) and refused[1].is_kept_by(
            outcomes.refusal(error, self.state, self.causes)
        )


def entered(state: State) -> State:
    """Return a copy of a state, in the next level if the player has left by an exit."""
    if not state.scene.activity.leaving_for:
        return state.copy()
    playthrough = Playthrough(state.scene.stage.content)
    playthrough.restore(state)
    playthrough.arrive()
    return playthrough.state
