"""`rephrased levels`: the campaign's rooms in play order, then the other levels."""

import argparse

from rephrased_sim.cli.listing.tables import add_arguments, print_json, print_table
from rephrased_sim.content.campaign.outline import Campaign, Room
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import Level

__all__ = ["add_arguments", "main"]


def main(arguments: argparse.Namespace) -> int:
    content = load_content(arguments.content)
    levels, campaign = content.all_levels(), content.campaign
    if arguments.format == "json":
        print_json([_record(level, campaign) for level in levels])
    else:
        headings = ("Level", "Chapter", "Area", "Par", "Title", "Leads to")
        print_table(headings, [_row(level, campaign) for level in levels])
    return 0


def _record(level: Level, campaign: Campaign) -> dict[str, object]:
    room = campaign.rooms.get(level.name)
    return {
        "name": level.name,
        "title": level.title,
        **(_place(room) if room else {}),
        "par": level.par,
        "known": level.known,
        "leads_to": campaign.leads_to(level),
    }


def _place(room: Room) -> dict[str, object]:
    return {
        "chapter": room.number,
        "chapter_title": room.chapter.title,
        "area_title": room.area.title if room.area else "",
        "optional": room.is_optional,
        "after": room.needs,
        "flags": room.flags,
    }


def _row(level: Level, campaign: Campaign) -> tuple[str, ...]:
    room = campaign.rooms.get(level.name)
    return (
        level.name,
        str(room.number) if room else "",
        room.area.title if room and room.area else "",
        "" if level.par is None else str(level.par),
        level.title + (" (optional)" if room and room.is_optional else ""),
        ", ".join(campaign.leads_to(level)),
    )
