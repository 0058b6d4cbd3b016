"""The `rephrased` command. Each subcommand is a module here, imported only when asked for.

Such a module has `add_arguments(parser)`, and `main(arguments)`, which returns the exit status.
"""

import argparse
import atexit
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError, unknown

_SUBCOMMANDS = {
    "run": ("cli.run", "Run scenarios and print their traces"),
    "repl": ("cli.repl", "Script a world interactively"),
    "review": ("cli.review", "Accept or reject each changed golden"),
    "coverage": ("qa.coverage", "Show which rules the scenarios exercise"),
    "check": ("cli.check", "Validate content and scenarios"),
    "words": ("cli.listing.words", "List the words"),
    "levels": ("cli.listing.levels", "List the levels"),
    "matrix": ("cli.listing.matrix", "Show the Verb x Noun x Status matrix"),
    "solve": ("cli.solve", "Find a level's solution, shortcuts and dead ends"),
    "fuzz": ("cli.fuzz", "Play at random against the invariants"),
    "play": ("cli.play", "Play the game in a window"),
    "render": ("cli.render", "Draw a scenario to an image or an animation"),
    "glyphs": ("cli.glyphs", "Draw the sheet of all glyphs"),
}

_INTERRUPTED = 130
_PIPE_CLOSED = 141
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _collect_less()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It is closed, or there is no console.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    # A redirected stream would otherwise have the platform's code page, which lacks most names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except RephrasedError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        return _output_failed(error)
    return status


def _collect_less() -> None:
    """Modules, content and levels live until the end, so looking for garbage in them is waste."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _output_failed(error: OSError) -> int:
    # Python flushes again as it exits, and that would fail too.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    reader_is_gone = errno.EINVAL if sys.platform == "win32" else errno.EPIPE  # As after `head`.
    if error.errno in (errno.EPIPE, reader_is_gone) and error.filename is None:
        return _PIPE_CLOSED
    place = str(error.filename or "the output")
    print(Problem(error.strerror or str(error), place), file=sys.stderr)
    return BadInput.exit_status


def _dispatch(argv: list[str]) -> int:
    if "" in argv or any(it.startswith("--") and it.endswith("=") for it in argv):
        # As a path it would mean the working folder.
        raise BadInput("an argument is empty; is a shell variable unset?")
    parser = argparse.ArgumentParser(prog="rephrased", description="Rephrased, and its tools.")
    _add_content_option(parser, "content_first")
    subparsers = parser.add_subparsers(dest="subcommand", metavar="COMMAND", required=True)
    if argv and not argv[0].startswith("-") and argv[0] not in _SUBCOMMANDS:
        raise unknown("command", argv[0], _SUBCOMMANDS)
    # Making a parser for every command is slow, and only the general help lists them.
    for name in argv[:1] if argv and argv[0] in _SUBCOMMANDS else _SUBCOMMANDS:
        module_name, summary = _SUBCOMMANDS[name]
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary}.")
        if name in argv:
            module = importlib.import_module(f"rephrased_sim.{module_name}")
            module.add_arguments(subparser)
            _add_content_option(subparser, "content")
            subparser.set_defaults(main=module.main)
    arguments = parser.parse_args(argv)
    arguments.content = (*arguments.content_first, *arguments.content)
    status: int = arguments.main(arguments)
    return status


def _add_content_option(parser: argparse.ArgumentParser, destination: str) -> None:
    parser.add_argument(
        "--content",
        dest=destination,
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="add a content folder to the shipped content; can be repeated",
    )
