"""`rephrased words`: each word, its meaning and its pattern on the board."""

import argparse

from rephrased_sim.basics.problems import fold
from rephrased_sim.cli.listing.tables import add_arguments, print_json, print_table
from rephrased_sim.content.loading.folders import load_content

__all__ = ["add_arguments", "main"]


def main(arguments: argparse.Namespace) -> int:
    content = load_content(arguments.content)
    words = sorted(content.words.values(), key=lambda word: (word.type != "verb", fold(word.name)))
    rows = [
        (word.name, word.type, word.definition, content.board.ids(content.patterns[word.name]))
        for word in words
    ]
    if arguments.format == "json":
        keys = ("name", "type", "definition", "pattern")
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        heading = ("Word", "Type", "Definition", "Pattern")
        print_table(heading, [(*row[:3], " ".join(row[3])) for row in rows])
    return 0
