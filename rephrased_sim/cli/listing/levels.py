"""`rephrased levels`: the campaign's rooms in play order, then the other levels."""

import argparse

from rephrased_sim.cli.listing.tables import add_arguments, print_json, print_table
from rephrased_sim.content.campaign import all_levels, destinations, play_order
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import Level

__all__ = ["add_arguments", "main"]


def main(arguments: argparse.Namespace) -> int:
    levels = play_order(all_levels(load_content(arguments.content)))
    if arguments.format == "json":
        print_json([_record(level) for level in levels])
    else:
        print_table(("Level", "Chapter", "Par", "Title", "Leads to"), [*map(_row, levels)])
    return 0


def _record(level: Level) -> dict[str, object]:
    chapter = {} if level.chapter is None else {"chapter": level.chapter}
    return {
        "name": level.name,
        "title": level.title,
        **chapter,
        "par": level.par,
        "known": level.known,
        "leads_to": destinations(level),
    }


def _row(level: Level) -> tuple[str, ...]:
    chapter, par = ("" if number is None else str(number) for number in (level.chapter, level.par))
    return level.name, chapter, par, level.title, ", ".join(destinations(level))
