"""Prints a listing as aligned columns for people, or as JSON."""

import argparse
import json
from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from rephrased_sim.basics.problems import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="how to print the list"
    )


def print_json(records: Sequence[Mapping[str, object]]) -> None:
    print(json.dumps(records, indent=2))


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """No cell is wrapped or cut, so that each row is one line to search for."""
    lines = [[printable(cell) for cell in row] for row in (heading, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        cells = zip(line, widths, strict=True)
        print("  ".join(cell + " " * (width - cell_len(cell)) for cell, width in cells).rstrip())
