"""The `rephrased` command. Each subcommand is a module here, imported only when asked for.

Such a module has `add_arguments(parser)`, and `main(arguments)`, which returns the exit status.
"""

import argparse
import contextlib
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError, fold, quoted, unknown
from rephrased_sim.basics.streams import is_closed_pipe
from rephrased_sim.basics.typed_paths import typed_paths
from rephrased_sim.basics.wording import shell_command
from rephrased_sim.content.project import content_folders

_SUBCOMMANDS = {
    "run": ("run", "Run scenarios and print their traces"),
    "repl": ("repl", "Build and play a world, one line at a time"),
    "review": ("review", "Accept or reject each changed golden"),
    "coverage": ("coverage", "Show which rules the scenarios exercise"),
    "shrink": ("shrink", "Cut a scenario or a recording down to a short test"),
    "diff": ("diff", "Find the first tick at which two runs differ"),
    "check": ("check", "Validate content and scenarios"),
    "words": ("listing.words", "List the words"),
    "levels": ("listing.levels", "List the levels"),
    "matrix": ("listing.matrix", "Show what each verb does to each noun"),
    "solve": ("solve", "Find a level's solution, shortcuts and dead ends"),
    "prove": ("prove", "Check that rooms meet the campaign's standard"),
    "fuzz": ("fuzz", "Play at random to find bugs in the engine"),
    "play": ("play", "Play the game in a window"),
    "edit": ("edit", "Edit rooms and words in a window"),
    "render": ("render", "Draw a scenario to an image or an animation"),
    "glyphs": ("glyphs", "Draw the sheet of all glyphs"),
}

_COMMANDS_BY_SUFFIX = {".scenario": "run", ".toml": "play"}

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It is closed, or there is no console.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    # A redirected stream would otherwise have the platform's code page, which lacks most names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        return _output_failed(error)


def _run(argv: list[str]) -> int:
    try:
        arguments = parse_arguments(argv)
        return int(arguments.main(arguments))
    except RephrasedError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    finally:
        sys.stdout.flush()
        sys.stderr.flush()


def _output_failed(error: OSError) -> int:
    if not is_closed_pipe(error):
        place = str(error.filename or "the output")
        with contextlib.suppress(OSError):
            print(Problem(error.strerror or str(error), place), file=sys.stderr)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python flushes again as it exits, and that would fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return _PIPE_CLOSED if is_closed_pipe(error) else BadInput.exit_status


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    """Its `main` is the subcommand's."""
    if "" in argv or any(word.startswith("--") and word.endswith("=") for word in argv):
        # As a path it would mean the working folder.
        raise BadInput("an argument is empty; is a shell variable unset?")
    parser = argparse.ArgumentParser(prog="rephrased", description="Rephrased and its tools.")
    _add_content_option(parser, "content_first")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    subparsers = parser.add_subparsers(dest="subcommand", metavar="COMMAND", required=True)
    if argv[:1] == ["help"]:
        argv = [*argv[1:], "--help"]
    if argv and not argv[0].startswith("-") and argv[0] not in _SUBCOMMANDS:
        raise _unknown_command(argv[0])
    for name, (module_name, summary) in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary}.")
        if name in argv:
            module = importlib.import_module(f"rephrased_sim.cli.{module_name}")
            module.add_arguments(subparser)
            _add_content_option(subparser, "content")
            subparser.set_defaults(main=module.main)
    if not argv:
        parser.exit(BadInput.exit_status, parser.format_help())
    arguments, strays = parser.parse_known_args(argv)
    if strays:
        raise _unknown_argument(strays[0], subparsers.choices[arguments.subcommand])
    arguments.added_content = (*arguments.content_first, *arguments.content)
    arguments.content = content_folders(arguments.added_content)
    return arguments


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # It is slow to import.

        print(f"Rephrased {version('rephrased')}")
        parser.exit()


def _unknown_command(word: str) -> BadInput:
    if command := _COMMANDS_BY_SUFFIX.get(fold(Path(word).suffix)):
        return BadInput(f"a command goes first, as in: {shell_command('rephrased', command, word)}")
    return unknown("command", word, _SUBCOMMANDS)


def _unknown_argument(word: str, parser: argparse.ArgumentParser) -> BadInput:
    if word.startswith("-"):
        options = re.findall(r"(?m)^  (?:-\w[^,\n]*, )?(--[\w-]+)", parser.format_help())
        return unknown("option", word.partition("=")[0], options)
    return BadInput(f"there is no place for {quoted(word)}\n{parser.format_usage().rstrip()}")


def _add_content_option(parser: argparse.ArgumentParser, destination: str) -> None:
    parser.add_argument(
        "--content",
        dest=destination,
        action="extend",
        default=[],
        type=typed_paths,
        metavar="DIR",
        help="add a content folder, after those of rephrased.toml; can be repeated",
    )
