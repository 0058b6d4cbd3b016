"""Edits to whatever is selected. Each is one step to undo."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any

from rephrased_editor.documents.level_document import LevelDocument
from rephrased_editor.rooms.pieces import START, Piece, is_sideways
from rephrased_editor.rooms.room import Room
from rephrased_sim.basics.problems import fold

Copied = list[tuple[str, dict[str, Any]]]
"""The kind and the row of each thing, and then of each reaction."""


def named(verb: str, ids: Sequence[str]) -> str:
    return f"{verb} {len(ids)} things" if len(ids) > 1 else f"{verb} {shown_id(ids[0])}"


def shown_id(id: str) -> str:
    return "start" if id == START else id


def move(document: LevelDocument, pieces: Sequence[Piece], east: float, north: float) -> None:
    """Put each so far from where its `home` is."""
    with document.step(named("Move", [piece.id for piece in pieces])):
        document.require_toml()
        # Each list is written once, however many of its rows move.
        lists = {piece.keys[0]: document.get(piece.keys[:1]) for piece in pieces}
        for piece in pieces:
            x, y = piece.home[0] + east, piece.home[1] + north
            if piece.id == START:
                lists["start"] = [x, y]
            else:
                lists[piece.keys[0]][piece.keys[1]] |= {"x": x, "y": y}
        for name, value in lists.items():
            document.set((name,), value)


def turn(room: Room, degrees: int) -> None:
    """What has a size but no angle, as a plate has, swaps its sides."""
    document, pieces = room.document, room.selected
    with document.step(named("Turn", [piece.id for piece in pieces])):
        for piece in pieces:
            swaps = True
            if piece.has_key("angle"):
                old = piece.receiver.thing.angle // 1000 if piece.receiver else 0
                old = written if isinstance(written := piece.row.get("angle"), int) else old
                document.set((*piece.keys, "angle"), (old + degrees) % 360 or None)
                swaps = is_sideways(old) != is_sideways(old + degrees)
            if swaps and isinstance(size := piece.row.get("size"), list):
                document.set((*piece.keys, "size"), size[::-1])


def delete(room: Room) -> None:
    """A reaction goes with its target, or with the last of its causes."""
    ids = [*room.selected_reactions, *(piece.id for piece in _things(room.selected))]
    links = [link for link in room.now.links if link.owner in room.now.reactions]
    still_caused = {link.owner for link in links if link.cause.id not in ids}
    orphans = [link.owner for link in links if link.owner not in still_caused]
    if ids:
        with room.document.step(named("Delete", ids)):
            for id in dict.fromkeys((*orphans, *ids)):
                room.document.delete_thing(id)
    room.selection = []


def copied(room: Room) -> Copied:
    """A reaction goes with its target."""
    things = _things(room.selected)
    ids = {fold(piece.id) for piece in things}
    rows = [(piece.kind, piece.row | {"x": piece.home[0], "y": piece.home[1]}) for piece in things]
    rows += [
        ("reaction", row | {"id": id})
        for id, (_, row) in room.now.reactions.items()
        if fold(str(row.get("target"))) in ids
    ]
    return copy.deepcopy(rows)


def paste(room: Room, rows: Copied, east: float, north: float, verb: str = "Paste") -> None:
    """Add the things so far from where they were, and select them."""
    things = [
        (kind, row | {"x": row["x"] + east, "y": row["y"] + north})
        for kind, row in rows
        if kind != "reaction"
    ]
    if things:
        with room.document.step(named(verb, [row["id"] for _, row in things])):
            ids = room.document.add_copies([*things, *rows[len(things) :]])
        room.selection = ids[: len(things)]


def _things(pieces: Iterable[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.id != START]
