"""History is a tree of the lines that were played, with a snapshot now and then.

Any moment is reached by restoring the snapshot before it and playing on. A line that is cut short,
by Ctrl-C or a rewind, is written down as the input that it had given, so that every branch is a
scenario.
"""

import contextlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import attrs

from rephrased_sim.basics.problems import Failure, Problem
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import Scene
from rephrased_sim.repl.lines import fresh_content, parse_line, reads_files
from rephrased_sim.repl.recording import RecordingSession, Stopped, on_interrupt
from rephrased_sim.script.lines import anchored
from rephrased_sim.script.session import Line, Passage, Snapshot
from rephrased_sim.script.writing import input_line
from rephrased_sim.storage.store import Store

# Work is counted in ticks, and a line is worth some more on top of its own.
_WORK_OF_A_LINE = 10
_LEAST_WORK_BETWEEN_SNAPSHOTS = 300

Role = Literal["start", "first", "further"]
"""Of the lines that one command played, `undo` takes back all; of the start, none."""


@attrs.frozen(eq=False, repr=False, weakref_slot=False)
class Step:
    """The moment after a line."""

    earlier: "Step | None"
    text: str
    role: Role
    tick: int
    snapshot: Snapshot | None
    work: int = 0
    """What it takes to get here from the last snapshot."""
    events: Sequence[Event] = ()
    """Those that its line caused."""

    def ancestry(self) -> Iterator["Step"]:
        step: Step | None = self
        while step:
            yield step
            step = step.earlier

    def branch(self) -> list["Step"]:
        """Return the steps that led here, the root first."""
        return list(self.ancestry())[::-1]


def _work_between_snapshots(world: Scene, line: Line) -> int:
    """Snapshots are rarer where they are dearer, so that their cost keeps pace with the play."""
    # One copies each changed receiver, and keeps a stage that the next `place` would have let go.
    is_building = line.command.slots[0].name == "place"
    stage_kept = _WORK_OF_A_LINE * world.stage.size if is_building else 0
    return _LEAST_WORK_BETWEEN_SNAPSHOTS + 2 * len(world.puzzle.receivers) + stage_kept


class History:
    """Every method leaves the session at `now`, also when it raises."""

    def __init__(self, session: RecordingSession) -> None:
        self.session = session
        self._store = session.playthrough.store
        self.root = self.now = Step(None, "", "start", 0, session.snapshot())
        self._left: list[Step] = []
        """The moments that `redo` goes back to, the next one last."""

    def play(self, lines: Iterable[Line], passages: list[Passage], role: Role = "first") -> bool:
        """Play all of these lines, or none if one fails. Return whether Ctrl-C stopped them."""
        step, session = self.now, self.session
        with self._all_or_nothing(), on_interrupt(session.interrupt):
            for line in lines:
                its_role: Role = "further" if role == "first" and step is not self.now else role
                step = self._play(step, line, its_role, passages)
                if session.last_tick is not None:
                    break
            is_stopped = session.last_tick is not None
            if step is not self.now:
                self.now, self._left = step, []
        return is_stopped

    def undo(self) -> list[Step]:
        """Take back the last command, and return its steps."""
        undone = []
        for step in self.now.ancestry():
            if step.role == "start" or step.earlier is None:
                break
            undone.append(step)
            if step.role == "first":
                self.go(step.earlier)
                return undone[::-1]
        raise Failure("there is nothing to undo")

    def redo(self) -> None:
        """Return to where the last `undo`, `rewind` or `go` left from."""
        if not self._left:
            raise Failure("there is nothing to redo")
        with self._all_or_nothing():
            self._seek(self._left[-1])
            self.now = self._left.pop()

    def go(self, step: Step) -> None:
        with self._all_or_nothing():
            self._seek(step)
            self._leave_for(step)

    def rewind(self, ticks: int) -> None:
        """Go to the last moment of an earlier tick, which may lie inside a line."""
        tick, cut, step = max(self.now.tick - ticks, 0), None, self.now
        while step.tick > tick and step.earlier:
            cut, step = step, step.earlier
        if cut is None:
            raise Failure("no time has passed" if ticks else "0t is no time to rewind")
        with self._all_or_nothing():
            self._seek(step)
            if step.tick < tick:
                self.session.last_tick = tick
                step = self._play(step, parse_line(cut.text), cut.role, [])
            self._leave_for(step)

    def snapshot_at(self, step: Step) -> Snapshot:
        with self._all_or_nothing():
            here = self.session.snapshot()
            self._seek(step)
            there = self.session.snapshot()
            self.session.restore(here)
        return there

    def is_stale(self, step: Step) -> bool:
        """Return whether it was played on content that has been reloaded since."""
        return step.branch()[0] is not self.root

    def reload(self) -> list[Problem]:
        """Read the content again, play this branch on it, and return what failed.

        If the content cannot be read, or lacks what a line names, nothing changes.
        """
        with self._all_or_nothing():
            self._seek(self.root)
            self.session.playthrough.use_content(fresh_content())
            root = Step(None, "", "start", 0, self.session.snapshot())
            step, problems = self._play_again(self.now, root)
            self.root, self.now, self._left = root, step, []
        return problems

    def go_afresh(self, stale: Step) -> list[Problem]:
        """Play a stale branch on the content as it is now, and return what failed."""
        with self._all_or_nothing():
            step, problems = self._play_again(stale, self.root)
            self._leave_for(step)
        return problems

    def _play_again(self, last: Step, root: Step) -> tuple[Step, list[Problem]]:
        """A failed check is left out, and a failed action ends the branch there."""
        step, problems, is_first = root, list[Problem](), False
        self._seek(root)
        for number, old in enumerate(last.branch()[1:], 1):
            line = parse_line(old.text, "history", number)
            is_first = is_first or old.role == "first"
            try:
                step = self._play(step, line, "first" if is_first else old.role, [])
                is_first = False
            except Failure as failure:
                problems += failure.problems
                self._seek(step)
                if line.command.group != "check":
                    break
        return step, problems

    def _leave_for(self, step: Step) -> None:
        if step is not self.now:
            self._left.append(self.now)
            self.now = step

    def _play(self, step: Step, line: Line, role: Role, passages: list[Passage]) -> Step:
        session = self.session
        try:
            session.run(line, passages)
        except Stopped:
            return self._write_down(step, role)
        if line.command.slots[0].name in ("show", "case"):  # They only add to the trace.
            return step
        state, events = session.state, tuple(session.caused)
        work = step.work + _WORK_OF_A_LINE + state.tick - step.tick
        if work >= _work_between_snapshots(state.world, line) or reads_files(line):
            return Step(step, anchored(line), role, state.tick, session.snapshot(), 0, events)
        return Step(step, line.text, role, state.tick, None, work, events)

    def _write_down(self, step: Step, role: Role) -> Step:
        """Add the input that a stopped line had given."""
        held, caused = self.session.held, deque(self.session.caused)
        if not held:
            self._seek(step)
        for input, ticks in held:
            tick = step.tick + ticks
            snapshot = self.session.snapshot() if tick == self.session.state.tick else None
            events = []
            while caused and caused[0].tick <= tick:
                events.append(caused.popleft())
            step = Step(step, input_line(input, ticks), role, tick, snapshot, 0, events)
            role = "further"
        return step

    def _seek(self, step: Step) -> None:
        texts, session = [], self.session
        # The store is to mirror where we end up, and none of the moments on the way.
        session.playthrough.store = Store()
        for earlier in step.ancestry():
            if earlier.snapshot:
                session.restore(earlier.snapshot)
                break
            texts.append(earlier.text)
        # What is played again is never cut short.
        last_tick, session.last_tick = session.last_tick, None
        for text in reversed(texts):
            session.run(parse_line(text), [])
        session.last_tick = last_tick

    @contextlib.contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            with on_interrupt(lambda: None):
                self._seek(self.now)
            raise
        finally:
            self.session.last_tick = None
            self.session.playthrough.store = self._store
            self._store.follow(self.session.state, ())
