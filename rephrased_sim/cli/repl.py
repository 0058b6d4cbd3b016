"""`rephrased repl`: a prompt in a terminal, and plain lines anywhere else."""

import argparse
from pathlib import Path

from rephrased_sim.cli.path_arguments import one_level
from rephrased_sim.repl.conversation import converse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "level", nargs="?", type=one_level, metavar="LEVEL", help="a level's name or path"
    )
    parser.add_argument("--saves", type=Path, metavar="DIR", help="keep saves and clips there")


def main(arguments: argparse.Namespace) -> int:
    return converse(arguments.content, arguments.level, arguments.saves)
