"""Reads the REPL's lines: from a prompt in a terminal, and as plain lines anywhere else."""

import contextlib
import io
import itertools
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import read_stream
from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError
from rephrased_sim.basics.streams import is_terminal
from rephrased_sim.repl.commands import TABLE
from rephrased_sim.repl.prompt import prompt
from rephrased_sim.repl.recording import on_interrupt
from rephrased_sim.repl.shell import INTERRUPTED, execute
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.session import Line
from rephrased_sim.storage.store import open_store

_STDIN = "<stdin>"


def converse(content: Iterable[Path], level: str | None, saves: Path | None) -> int:
    """Run the REPL until it is left, and return the exit status."""
    bench = Workbench(TABLE, open_store(saves))
    try:
        bench.start(content, level)
        status = _read_lines(bench)
    finally:
        bench.session.playthrough.quit()
    return BadInput.exit_status if bench.session.playthrough.store.has_lost_work else status


def debug(lines: Sequence[Line], content: Iterable[Path] = ()) -> None:
    """Play a scenario with history on, and open the REPL just before the line that fails."""
    bench = Workbench(TABLE)
    bench.start(content)
    for line in lines:
        try:
            if bench.history.play([line], []):
                raise KeyboardInterrupt
        except RephrasedError:
            bench.screen.say(f"stopped before {line.file}:{line.number}: {line.text}")
            break
    _read_lines(bench)


def _read_lines(bench: Workbench) -> int:
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return _read_plain_lines(bench)
    prompt(bench)
    return 0


def _read_plain_lines(bench: Workbench) -> int:
    """Run each line as it arrives, and return the worst exit status that any earned."""
    # Someone may be typing into a pipe, so Ctrl-C only stops a line there. A file it abandons.
    is_file = stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
    status, numbers = 0, itertools.count(1)
    while not bench.is_done and not (is_file and status == INTERRUPTED):
        try:
            with contextlib.nullcontext() if is_file else on_interrupt(lambda: None):
                data = sys.stdin.buffer.readline(limits.FILE_BYTES + 1)
            if not data:
                break
            status = max(status, _run_plain_line(bench, data, next(numbers)))
        except KeyboardInterrupt:
            status = INTERRUPTED
    return status


def _run_plain_line(bench: Workbench, data: bytes, number: int) -> int:
    try:
        text = read_stream(io.BytesIO(data), _STDIN)
    except BadInput as error:
        if len(data) > limits.FILE_BYTES:
            raise  # The line may never end.
        bench.screen.complain(str(Problem(error.problems[0].message, _STDIN, number)))
        return error.exit_status
    lines = text.removesuffix("\n").split("\n")
    return max(execute(bench, line, _STDIN, number) for line in lines)
