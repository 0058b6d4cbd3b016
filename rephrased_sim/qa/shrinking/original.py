"""Plays the scenario that is to be shrunk, once, and cuts it into stretches that can be retold."""

import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import Literal

import attrs

from rephrased_sim.basics.problems import Failure, Problem, RephrasedError
from rephrased_sim.engine.events import Event
from rephrased_sim.qa.shrinking import outcomes
from rephrased_sim.qa.shrinking.crashes import crash_site
from rephrased_sim.qa.shrinking.phrases import Phrase, phrases_for
from rephrased_sim.qa.shrinking.rehearsal import FENCE, Moment, Rehearsal, is_check
from rephrased_sim.script.commands import checks
from rephrased_sim.script.lines import anchored, lone_line, name_of
from rephrased_sim.script.session import Line
from rephrased_sim.script.writing import query_check

_LONGEST_STRETCH = 30
"""In lines of raw input."""
_RAW = ("move", "wait", "input", "interact", "pickup", "drop", "toggle", "board")

Kind = Literal["idle", "deed", "line", "pinned"]
"""Raw input that says nothing; a press that does; any other line; and one that has to stay."""


@attrs.define
class Stretch:
    before: Moment
    kind: Kind
    lines: list[str]
    phrases: Sequence[Phrase] = ()
    """For a deed, other ways to do it, the plainest first."""
    enters: str | None = None
    """The `level` line for the level whose play begins after it."""


@attrs.define
class Original:
    stretches: list[Stretch]
    end: Moment
    results: list[tuple[Line, str]]
    """Each line that counts, and what came of it."""
    notes: list[Problem]

    def before(self, index: int) -> Moment:
        return self.stretches[index].before if index < len(self.stretches) else self.end


def play_original(
    rehearsal: Rehearsal, lines: Sequence[Line], recorded: Collection[int]
) -> Original:
    """Play on past failed checks, and give the rehearsal its aim. `recorded` has indexes."""
    player = _Player(rehearsal)
    fences = dict(_fences(lines, recorded))
    for index, line in enumerate(lines):
        if index in recorded:
            player.verify(line)
            if index in fences:
                player.fence(line, fences[index])
        elif name_of(line) not in ("show", "case") and not player.play(line):
            break
    return Original(player.stretches, rehearsal.moment(), player.results, player.notes)


def _fences(lines: Sequence[Line], recorded: Collection[int]) -> Iterator[tuple[int, list[Line]]]:
    """Yield each recorded line that decides how far back some added event checks look."""
    fence = None
    for is_block, block in itertools.groupby(
        range(len(lines)), lambda index: lines[index].command.group == "check"
    ):
        indexes = [index for index in block if is_block and name_of(lines[index]) == "expect"]
        added = [lines[index] for index in indexes if index not in recorded]
        looking = [line for line in added if line.command.run is not checks.expect]
        if fence is not None and looking:
            yield fence, looking
        if indexes:
            fence = None if added else indexes[-1]


class _Player:
    def __init__(self, rehearsal: Rehearsal) -> None:
        self.rehearsal = rehearsal
        self.stretches: list[Stretch] = []
        self.results: list[tuple[Line, str]] = []
        self.notes: list[Problem] = []
        self._level_line = ""
        self._fenced: dict[int, Line] = {}
        # The recorder's lines are checked aside, with the events that they would look at.
        self._unchecked: list[Event] = []
        self._is_checking = self._has_departed = False

    def play(self, line: Line) -> bool:
        """Return whether the scenario goes on."""
        rehearsal, text, aim = self.rehearsal, anchored(line), self.rehearsal.aim
        if is_check(text):
            self._check(line)
            return True
        name, last = name_of(line), self.stretches[-1] if self.stretches else None
        is_idle = name in ("move", "wait")
        has_room = last and last.kind == "idle" and len(last.lines) < _LONGEST_STRETCH
        if is_idle and last and has_room and not (last.enters or rehearsal.caused):
            stretch = last
        else:
            kind: Kind = "pinned" if name == "content" else "idle" if is_idle else "line"
            stretch = Stretch(rehearsal.moment(), kind, [])
            self.stretches.append(stretch)
        stretch.lines.append(text)
        try:
            rehearsal.act(line)
        except Failure as failure:
            aim.refused = text, outcomes.refusal(failure, rehearsal.state, rehearsal.causes)
            self.results.append((line, "fails"))
            stretch.kind = "pinned"
        except RephrasedError:
            raise
        except Exception as error:
            aim.crash = crash_site(error)
            self.results = [(line, f"crashes with {aim.crash}")]
        if stretch.kind == "line" and name in _RAW:
            stretch.phrases = phrases_for(rehearsal.input, rehearsal.caused, rehearsal.state)
            stretch.kind = "deed" if stretch.phrases else "idle"
        self._note_level(stretch, name)
        if self._is_checking:
            self._unchecked, self._is_checking = [], False
        self._unchecked += rehearsal.caused
        return not (aim.crash or aim.refused)

    def verify(self, line: Line) -> None:
        """Note the first of the recorder's lines that no longer holds."""
        rehearsal, self._is_checking = self.rehearsal, True
        if self._has_departed:
            return
        own = rehearsal.seen, rehearsal.is_checking
        rehearsal.seen = (tuple(self._unchecked), None)
        try:
            line.command.run(rehearsal, *line.arguments)
        except RephrasedError as error:
            found = error.problems[0].message.partition("\n")[0].removesuffix(":")
            message = (
                f"the replay departs from the recording, and is shrunk as it goes now: {found}"
            )
            self.notes.append(Problem(message, line.file, line.number))
            self._has_departed = True
        rehearsal.seen, rehearsal.is_checking = own

    def fence(self, recorded: Line, looking: Sequence[Line]) -> None:
        text = query_check("level", self.rehearsal.state.world.stage.level.name) + FENCE
        self.stretches.append(Stretch(self.rehearsal.moment(), "line", [text]))
        self.rehearsal.act(lone_line(text, recorded.file, recorded.number))
        self._fenced |= {id(line): recorded for line in looking}

    def _check(self, line: Line) -> None:
        rehearsal, self._is_checking = self.rehearsal, True
        self.stretches.append(Stretch(rehearsal.moment(), "pinned", [line.text]))
        try:
            outcome = rehearsal.check(line)
        except RephrasedError as error:
            raise error.at(line.file, line.number) from None
        rehearsal.aim.checks.append((line.text, outcome))
        self.results.append((line, "passes" if outcome.passes else "fails"))
        if (fence := self._fenced.get(id(line))) and outcome.found is None:
            message = f"no such event came since line {fence.number}; it looks no further back"
            self.notes.append(Problem(message, line.file, line.number))

    def _note_level(self, stretch: Stretch, name: str) -> None:
        if name == "level":
            self._level_line = stretch.lines[0]
        if name in ("level", "resume") and not self.rehearsal.save_parts:
            stretch.enters = self._level_line or None
        elif onward := self.rehearsal.scene.activity.leaving_for:
            stretch.enters = f"level {onward}"
