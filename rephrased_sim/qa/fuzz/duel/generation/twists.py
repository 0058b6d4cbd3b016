"""Changes to a finished room that its puzzle did not ask for, and that may help or spoil it."""

from collections.abc import Callable
from typing import Any

import attrs

from rephrased_sim.basics.units import TILE_MM
from rephrased_sim.content.library import Content
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.generation.conditions import add_condition
from rephrased_sim.qa.fuzz.duel.rooms import Room, Row

_Twist = Callable[[Dice, Content, Room], Room]


def twisted(dice: Dice, content: Content, room: Room) -> Room:
    twists: list[tuple[_Twist, int]] = [
        (_offer_a_word, 6),
        (_bend_a_path, 6),
        (_cut_a_beam, 6),
        (_loosen_a_rune, 12),
        (_make_scenery, 20),
        (_add_a_twin, 10),
        (_add_a_way_out, 15),
        (_lead_on, 3),
    ]
    for twist, odds in twists:
        if dice.one_in(odds):
            room = twist(dice, content, room)
    return room


def _offer_a_word(dice: Dice, _: Content, room: Room) -> Room:
    """It must be drawn stroke by stroke until it has been learned."""
    words = dice.shuffled(room.known)
    return attrs.evolve(room, known=tuple(words[1:]), offered=tuple(words[:1]))


def _bend_a_path(dice: Dice, _: Content, room: Room) -> Room:
    """It ends where it did, by way of a corner."""

    def bent(keys: dict[str, Any]) -> dict[str, Any]:
        x, y, *_ = end = keys["path"][-1]
        aside = dice.between(-2000, 2000), dice.between(-2000, 2000)
        return {"path": [(x, 0) if x and y else (x // 2 + aside[0], y // 2 + aside[1]), end]}

    return _change_one(dice, room, lambda row: "path" in row.keys, bent)


def _cut_a_beam(dice: Dice, content: Content, room: Room) -> Room:
    def has_beam(row: Row) -> bool:
        if row.table != "objects":
            return False
        device = row.keys.get("device", content.words[row.keys["noun"]].device or "")
        return content.devices[device].beam is not None

    return _change_one(dice, room, has_beam, lambda _: {"beam": dice.between(3000, 9000)})


def _loosen_a_rune(dice: Dice, _: Content, room: Room) -> Room:
    def is_fixed(row: Row) -> bool:
        return row.table == "runes" and not {"origin", "portable", "when"} & row.keys.keys()

    return _change_one(dice, room, is_fixed, lambda _: {"portable": True})


def _make_scenery(dice: Dice, _: Content, room: Room) -> Room:
    return _change_one(dice, room, lambda row: row.table == "objects", lambda _: {"enabled": False})


def _add_a_twin(dice: Dice, _: Content, room: Room) -> Room:
    """It stands beside its like, and so hears much the same."""
    if objects := [row for row in room.rows if row.table == "objects"]:
        keys, axis = dice.pick(objects).keys, dice.pick("xy")
        beside = {"id": "twin", axis: keys[axis] + dice.pick((-2, -1, 1, 2)) * TILE_MM}
        return attrs.evolve(room, rows=(*room.rows, Row("objects", keys | beside)))
    return room


def _add_a_way_out(dice: Dice, content: Content, room: Room) -> Room:
    x, y = dice.pick(room.terrain.floors)
    exit = Row("exits", {"id": "side_exit", "x": x * TILE_MM, "y": y * TILE_MM})
    return add_condition(dice, content, attrs.evolve(room, rows=(*room.rows, exit)), exit)


def _lead_on(dice: Dice, content: Content, room: Room) -> Room:
    onward = {"to": min(content.level_files)}
    return _change_one(dice, room, lambda row: row.table == "exits", lambda _: onward)


def _change_one(
    dice: Dice,
    room: Room,
    suits: Callable[[Row], bool],
    changes: Callable[[dict[str, Any]], dict[str, Any]],
) -> Room:
    rows = list(filter(suits, room.rows))
    if not rows:
        return room
    row = dice.pick(rows)
    return room.with_keys(row, changes(row.keys))
