"""Commands that write files."""

import os
from pathlib import Path

from rephrased_render.extra import needing_play_extra

from rephrased_sim.basics.files import written_path
from rephrased_sim.basics.outputs import (
    FileInTheWay,
    is_free_for,
    overwrite_files,
    require_writable,
)
from rephrased_sim.basics.problems import BadInput, Failure, Problem, RephrasedError
from rephrased_sim.engine.hashing import digest
from rephrased_sim.repl.exporting import scenario_text
from rephrased_sim.repl.lines import fresh_content
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.parser import SUFFIX, read_scenario
from rephrased_sim.script.runner import play
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.tokens import join_words

table = CommandTable()


@table.command("export FILE overwrite", "Exports, and replaces any file of that name", "tool")
def export_over(bench: Workbench, file: str) -> None:
    _export(bench, file, overwrite=True)


@table.command(
    "export FILE", "Writes this branch as a scenario, with checks for what changed", "tool"
)
def export(bench: Workbench, file: str) -> None:
    _export(bench, file, overwrite=False)


@table.command("shot FILE overwrite", "Saves a picture, and replaces any file of that name", "tool")
def shot_over(bench: Workbench, file: str) -> None:
    _shoot(bench, file, overwrite=True)


@table.command("shot FILE", "Saves a picture of this moment, such as a `.png`", "tool")
def shot(bench: Workbench, file: str) -> None:
    _shoot(bench, file, overwrite=False)


def _path(file: str) -> Path:
    # No shell has seen this line, so a home folder is ours to expand.
    return written_path(os.path.expanduser(file), Path())  # noqa: PTH111 (Path's would raise)


def _already_there(command: str, file: str) -> BadInput:
    again = join_words([command, file, "overwrite"])
    return BadInput(f"{file} is already there; to replace it, type {again}")


def _export(bench: Workbench, file: str, overwrite: bool) -> None:
    path = _path(file)
    require_writable(path)
    text = scenario_text(bench.history, path.parent)
    if not text:
        raise Failure("nothing has been played, so there is nothing to export")
    # An export has no seal: one from another session holds play that nothing can make again.
    if not overwrite and not is_free_for(path, text, bench.exports.get(path.resolve(), text)):
        raise _already_there("export", file)
    overwrite_files({path: text.encode()})
    bench.exports[path.resolve()] = text
    if problems := _replay_problems(bench, path):
        message = (
            f"{path} is written, but does not replay to this state; "
            f"if content was edited, type reload, and then {join_words(['export', file])}"
        )
        raise Failure(message, *problems)
    note = "" if path.suffix == SUFFIX else f"; pytest runs only files named *{SUFFIX}"
    bench.screen.say(f"wrote {path}, which replays to the same hash{note}")


def _replay_problems(bench: Workbench, path: Path) -> tuple[Problem, ...]:
    """Play the file as `rephrased run` would, and return all that is wrong with the result."""
    try:
        outcome = play(read_scenario(path), fresh_content())
    except RephrasedError as error:
        return error.problems
    if outcome.error:
        return outcome.error.problems
    is_same = digest(outcome.state) == digest(bench.state)
    return () if is_same else (Problem("it ends with another hash", str(path)),)


def _shoot(bench: Workbench, file: str, overwrite: bool) -> None:
    with needing_play_extra():
        from rephrased_render.offscreen import save_picture
        from rephrased_render.picture_files import picture_file

    try:
        output = picture_file(_path(file), "rephrased repl", overwrite=overwrite)
    except FileInTheWay:
        raise _already_there("shot", file) from None
    save_picture(bench.state, output)
    bench.screen.say(f"wrote {output.path}")
