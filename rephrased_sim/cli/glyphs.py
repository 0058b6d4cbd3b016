"""`rephrased glyphs`: draws the sheet of all glyphs."""

import argparse
from pathlib import Path

from rephrased_render.extra import needing_play_extra

from rephrased_sim.content.loading.folders import load_content


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="a .png, .gif or .webp"
    )


def main(arguments: argparse.Namespace) -> int:
    with needing_play_extra():
        from rephrased_render.glyph_sheet import glyph_sheet
        from rephrased_render.picture_files import picture_file

    output = picture_file(arguments.output, "rephrased glyphs")
    output.write([glyph_sheet(load_content(arguments.content))])
    return 0
