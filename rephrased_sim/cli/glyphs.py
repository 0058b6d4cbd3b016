"""`rephrased glyphs`: draws the sheet of all glyphs, or a chart of their base."""

import argparse
from pathlib import Path

from rephrased_render.extra import needing_play_extra

from rephrased_sim.content.loading.folders import load_content


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="a .png, .gif or .webp"
    )
    parser.add_argument(
        "--base", action="store_true", help="draw a chart of the strokes and their names"
    )


def main(arguments: argparse.Namespace) -> int:
    with needing_play_extra():
        from rephrased_render.base_chart import base_chart
        from rephrased_render.glyph_sheet import glyph_sheet
        from rephrased_render.picture_files import picture_file

    output = picture_file(arguments.output, "rephrased glyphs")
    content = load_content(arguments.content)
    output.write([base_chart(content.board) if arguments.base else glyph_sheet(content)])
    return 0
