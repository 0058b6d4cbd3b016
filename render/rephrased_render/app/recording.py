"""Writes play down as a scenario that checks itself.

An input is in the file before its tick runs, for any crash. What came of it is written after.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rephrased_render.preferences.files import Report
from rephrased_sim.basics import limits
from rephrased_sim.basics.files import path_as_written
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.hashing import digest
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import State
from rephrased_sim.script.commands.memory import resume_lines
from rephrased_sim.script.tallies import with_tallies
from rephrased_sim.script.tokens import join_words
from rephrased_sim.script.witness import Witness
from rephrased_sim.script.writing import input_line
from rephrased_sim.storage.aside import set_aside

HASH_COMMENT = "# The play ended with the hash "


class Recording:
    def __init__(self, path: Path, report: Report, may_overwrite: bool = False) -> None:
        self._path, self._report = path, report
        try:
            if not may_overwrite and path.is_file() and path.stat().st_size:
                aside = set_aside(path, "earlier")
                report(Problem(f"the earlier file is kept as {aside.name}", str(path)))
            self._stream = path.open("wb", buffering=0)
            self._stream.seek(0)
        except OSError as error:
            raise BadInput(Problem(f"cannot be written: {error.strerror}", str(path))) from None
        self._held: Input | None = None
        self._ticks = 0
        self._witness = Witness()
        self._line_start = self._end = 0

    def begin(self, state: State, level: str | Path) -> None:
        """`level` is a name, or the file that it was read from."""
        folder = self._path.parent
        content = state.scene.stage.content
        lines = [["content", path_as_written(added, folder)] for added in content.folders]
        lines.append(
            ["level", path_as_written(level, folder) if isinstance(level, Path) else level]
        )
        self.add_lines([*map(join_words, lines), *resume_lines(state)])
        self.add_lines(with_tallies(self._witness.at_start(state)))

    def add_lines(self, lines: Iterable[str]) -> None:
        self._held, self._line_start = None, self._end
        self._write("".join(f"{line}\n" for line in lines))

    def add_input(self, input: Input, state: State) -> None:
        """While an input is held, its line is written over with a larger count."""
        if input != self._held or input.pressed or self._ticks == limits.DURATION_SECONDS:
            self.add_lines(with_tallies(self._witness.before(input, state)))
            self._held, self._ticks, self._line_start = input, 0, self._end
        self._ticks += 1
        self._write(f"{input_line(input, self._ticks)}\n")

    def add_events(self, happened: Sequence[Event], state: State) -> None:
        if happened:
            self.add_lines(with_tallies(self._witness.after(happened, state)))

    def close(self, last: State | None) -> None:
        """After a crash there is no last state to vouch for."""
        if last:
            self.add_lines([*with_tallies(self._witness.at_end(last)), HASH_COMMENT + digest(last)])
        self._stream.close()

    def _write(self, text: str) -> None:
        if self._stream.closed:
            return
        try:
            self._stream.seek(self._line_start)
            self._end = self._line_start + self._stream.write(
                text.encode("utf-8", "backslashreplace")
            )
        except OSError as error:
            self._stream.close()
            self._report(Problem(f"the recording stops here: {error.strerror}", str(self._path)))
