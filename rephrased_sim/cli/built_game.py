"""Where the built game starts. It is `rephrased play`, for a player who has no terminal.

Little is imported before the log is open, so that a library that fails to load is logged too.
"""

import contextlib
import io
import sys
import traceback
from collections.abc import Callable, Sequence

from rephrased_render.app.message_box import show_message

from rephrased_sim.basics.problems import BadInput, RephrasedError
from rephrased_sim.storage.crash_logs import CrashLog, tidy
from rephrased_sim.storage.store import profile_folder

_SURPRISE = "Something went wrong inside the game. Start it again to go on from your last save."
_WHERE = "If you report this, please send this file, which says what happened:"


def main(version: str) -> int:
    return guarded(lambda: _play(sys.argv[1:]), version)


def guarded(play: Callable[[], int], version: str) -> int:
    """Play. If that fails, leave a log in the profile and tell the player in plain words."""
    folder, log = profile_folder() / "crashes", None
    with contextlib.suppress(OSError):  # The game can be played on a profile that is read-only.
        if untold := tidy(folder):
            show_message(f"Rephrased stopped suddenly the last time.\n\n{_WHERE}\n{untold}")
        log = CrashLog(folder, version)
    stand_in = log.file if log else io.StringIO()
    try:
        # A program with no console has neither stream.
        with (
            contextlib.redirect_stdout(sys.stdout or stand_in),
            contextlib.redirect_stderr(sys.stderr or stand_in),
        ):
            status = play()
    except Exception as error:
        return _report(error, log)
    if log:
        log.discard()
    return status


def _play(words: Sequence[str]) -> int:
    from rephrased_sim.cli.main import parse_arguments

    usage = io.StringIO()
    try:
        with contextlib.redirect_stdout(usage), contextlib.redirect_stderr(usage):
            arguments = parse_arguments(["play", *words])
    except SystemExit as stop:  # After --help, or an option that is wrong.
        show_message(usage.getvalue())
        return BadInput.exit_status if stop.code else 0
    except BadInput as error:
        show_message(_as_sentence(str(error)))
        return error.exit_status
    status: int = arguments.main(arguments)
    return status


def _report(error: Exception, log: CrashLog | None) -> int:
    report = "".join(traceback.format_exception(error))
    is_foreseen = isinstance(error, RephrasedError)
    cause = _as_sentence(str(error)) if is_foreseen else _SURPRISE
    details = "" if is_foreseen else f"No log could be written. The error was: {error!r}"
    if log:
        with contextlib.suppress(OSError):
            details = f"{_WHERE}\n{log.keep(report)}"
    show_message(f"Rephrased has to close.\n\n{cause}\n\n{details}".strip())
    return BadInput.exit_status if is_foreseen else 1


def _as_sentence(message: str) -> str:
    """A message that begins with a file's name must keep that name as it is."""
    return message[0].upper() + message[1:] if message.partition(" ")[0].isalpha() else message
