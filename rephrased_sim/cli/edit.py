"""`rephrased edit`: the editor of rooms and words, in a window."""

import argparse

from rephrased_render.extra import needing_edit_extra

from rephrased_sim.cli.option_values import parse_size
from rephrased_sim.cli.path_arguments import one_level


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "level",
        nargs="?",
        type=one_level,
        metavar="FILE",
        help="a level's name or file; without it, a new room",
    )
    add("--size", metavar="WxH", help="the size of the window")


def main(arguments: argparse.Namespace) -> int:
    size = parse_size(arguments.size) if arguments.size else None
    with needing_edit_extra():
        from rephrased_editor.launch import launch

    with launch(arguments.content, arguments.level, size) as editor:
        editor.run()
    return 0
