"""Commands that write files."""

import os
from pathlib import Path

from rephrased_sim.basics.files import written_path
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


@table.command("export FILE overwrite", "The same, in place of a file that is there", "tool")
def export_over(bench: Workbench, file: str) -> None:
    _export(bench, _path(file))


@table.command(
    "export FILE", "Writes this branch as a scenario, with checks for what changed", "tool"
)
def export(bench: Workbench, file: str) -> None:
    _export(bench, _new_path("export", file))


@table.command("shot FILE overwrite", "The same, in place of a file that is there", "tool")
def shot_over(bench: Workbench, file: str) -> None:
    _shoot(bench, _path(file))


@table.command("shot FILE", "Saves this moment as the game draws it, such as a `.png`", "tool")
def shot(bench: Workbench, file: str) -> None:
    _shoot(bench, _new_path("shot", file))


def _path(file: str) -> Path:
    # No shell has seen this line, so a home folder is ours to expand.
    return written_path(os.path.expanduser(file), Path())  # noqa: PTH111 (Path's would raise)


def _new_path(command: str, file: str) -> Path:
    if os.path.lexists(_path(file)):
        again = join_words([command, file, "overwrite"])
        raise BadInput(f"{file} is already there; to replace it, type {again}")
    return _path(file)


def _export(bench: Workbench, path: Path) -> None:
    text = scenario_text(bench.history, path.parent)
    if not text:
        raise Failure("nothing has been played, so there is nothing to export")
    try:
        _write(path, text)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadInput(Problem(f"cannot be written: {cause}", str(path))) from None
    if problems := _replay_problems(bench, path):
        message = (
            f"{path} is written, but does not replay to this state; "
            "if content was edited, `reload` and export again"
        )
        raise Failure(message, *problems)
    note = "" if path.suffix == SUFFIX else f"; pytest runs only files named *{SUFFIX}"
    bench.screen.say(f"wrote {path}, which replays to the same hash{note}")


def _write(path: Path, text: str) -> None:
    """Write it whole or not at all."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise ValueError("it is not a plain file")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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


def _shoot(bench: Workbench, path: Path) -> None:
    from rephrased_render.extra import needing_play_extra

    with needing_play_extra():
        from rephrased_render.offscreen import save_picture

    save_picture(bench.state, path)
    bench.screen.say(f"wrote {path}")
