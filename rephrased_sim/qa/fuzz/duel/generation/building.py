"""Builds a room: chambers and barriers, their words, what ends it, conditions, and then twists."""

import attrs

from rephrased_sim.basics.units import ANGLE_STEP, FULL_TURN, TILE_MM, Vector
from rephrased_sim.content.library import Content
from rephrased_sim.qa.fuzz.cases import read_level
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.generation import remedies
from rephrased_sim.qa.fuzz.duel.generation.barriers import add_barrier
from rephrased_sim.qa.fuzz.duel.generation.conditions import add_condition, with_comparison
from rephrased_sim.qa.fuzz.duel.generation.draft import Draft
from rephrased_sim.qa.fuzz.duel.generation.twists import twisted
from rephrased_sim.qa.fuzz.duel.generation.wiring import ALWAYS, add_reactions
from rephrased_sim.qa.fuzz.duel.generation.words import add_mirror, supply_words
from rephrased_sim.qa.fuzz.duel.player import Player
from rephrased_sim.qa.fuzz.duel.rooms import FLAG, Room, Row
from rephrased_sim.qa.fuzz.generation.terrain import Terrain

_QUARTER_TURN = FULL_TURN // 4
_TURNED_STAIRS = str.maketrans(">^<v", "^<v>")


def generate_room(dice: Dice, content: Content) -> Room:
    """`content` must have the duel's flag. Few designers keep a world that never rests."""
    has_reactions = dice.one_in(3)
    while True:
        room = _build(dice, content, has_reactions)
        if _comes_to_rest(content, room) or dice.one_in(8):
            return twisted(dice, content, room)


def _comes_to_rest(content: Content, room: Room) -> bool:
    return Player(content, read_level(room.level_text(), content)).do("settle")


def _build(dice: Dice, content: Content, has_reactions: bool) -> Room:
    draft = Draft(dice, content)
    draft.add_chamber(dice.between(3, 5))
    start = dice.between(0, 1), dice.between(0, draft.depth - 1)
    barriers = dice.pick((0, 1, 1, 1, 1, 1, 2))
    beam = _add_beam(draft) if dice.one_in((2, 6, 20)[barriers]) else None
    has_switch = not beam and (not barriers or dice.one_in(8))
    if has_switch:
        _add_switch(draft)
    for _ in range(barriers):
        add_barrier(draft)
        draft.add_chamber(dice.between(3, 4))
    if has_reactions and barriers:
        add_reactions(draft, beam)
        beam = None
    elif has_reactions:
        add_reactions(draft, None)
    supply_words(draft)
    for _ in range(dice.pick((0, 0, 0, 1, 1, 2))):
        draft.add("checkpoints", "checkpoint", draft.spot(dice.pick(draft.chambers)))
    last = draft.chambers[-1]
    end = draft.spot(last._replace(columns=last.columns[-1:]))
    radius = dice.between(200, 2500) if dice.one_in(4) else None
    draft.add("exits", "exit", end, radius=radius)

    rows = tuple(map("".join, zip(*draft.columns, strict=True)))
    room = Room(Terrain(rows, start), tuple(draft.rows), tuple(draft.known), draft.has_board)
    for _ in range(dice.between(0, 3)):
        room = _turned(room)
    room = _with_causes(dice, content, room)
    return _lock(dice, content, room, [beam] if beam else [], has_switch)


def _add_switch(draft: Draft) -> None:
    """Something that bars no way, and is there for a condition to read."""
    effects = remedies.changes_status, remedies.turns, remedies.rises, remedies.travels
    if remedy := draft.remedy(*effects):
        path = [(draft.dice.between(-2000, 2000), draft.dice.between(-2000, 2000))]
        at = draft.spot(draft.chambers[-1])
        draft.add_puzzle(remedy, at, size=TILE_MM, path=path if remedy.device.path else None)


def _add_beam(draft: Draft) -> str | None:
    """Add a lamp and what it may come to shine on, and return a comparison that reads that."""
    dice, chamber = draft.dice, draft.chambers[-1]
    lamp = draft.remedy(remedies.switches_beam)
    if lamp is None:
        return None
    # It shines north along the middle column, or east into a mirror there that turns it north.
    x, north = chamber.columns[-2] * TILE_MM, (draft.depth - 1) * TILE_MM
    at, angle, status = Vector(x, -TILE_MM), _QUARTER_TURN, lamp.status
    is_puzzle = dice.one_in(2)
    if not is_puzzle:
        status = next(
            status for status in lamp.noun.statuses if remedies.shines(lamp.device, status)
        )
    if dice.one_in(2):
        add_mirror(draft, at, chamber, angle=3 * ANGLE_STEP)
        at, angle = at._replace(x=x - 2 * TILE_MM), 0
    elif not is_puzzle and (shade := draft.remedy(remedies.travels, remedies.rises)):
        draft.add_puzzle(shade, Vector(x, TILE_MM, 0), size=TILE_MM, path=[(-1000, 0)])
    placed = draft.add_device(lamp.device, status, at, angle=angle)
    if is_puzzle:
        draft.ask_for(placed, lamp, chamber)
    aside = draft.margin() if dice.one_in(4) else 0
    target = draft.add_device(
        lamp.device, lamp.noun.default_status, Vector(x + aside, north + 1000)
    )
    wants_dark = is_puzzle and remedies.shines(lamp.device, status)
    return f"{target.keys['id']}.lit == {'false' if wants_dark else 'true'}"


def _with_causes(dice: Dice, content: Content, room: Room) -> Room:
    """Give a condition to each reaction that has none. It reads no exit, which may yet go."""
    exit, room = room.rows[-1], attrs.evolve(room, rows=room.rows[:-1])
    for index, row in enumerate(room.rows):
        if row.keys.get("when", "").lstrip("(").startswith(ALWAYS):
            room = add_condition(dice, content, room, room.rows[index])
    return attrs.evolve(room, rows=(*room.rows, exit))


def _lock(dice: Dice, content: Content, room: Room, demands: list[str], has_switch: bool) -> Room:
    """Put conditions on the way to the end: on the exit or the goal, a flag, or other things."""
    count = dice.pick((1, 1, 2)) if has_switch else dice.pick((0, 0, 1, 1, 2)) - len(demands)
    if not demands and count <= 0:
        return room
    things, exit = room.rows[:-1], room.rows[-1]
    has_goal, has_flag = dice.one_in(3), dice.one_in(4)
    if has_goal:
        room = attrs.evolve(room, rows=things)
    if has_flag:
        room = with_comparison(room, None if has_goal else exit, f"flag.{FLAG} == true")
        room = attrs.evolve(room, rows=(*room.rows, Row("flags", {"flag": FLAG})))

    def lock() -> Row | None:
        return None if has_goal and not has_flag else room.rows[-1]

    for demand in demands:
        room = with_comparison(room, lock(), demand)
    for index in range(count):
        is_lock_open = not (demands or index)
        must_lock = is_lock_open and (has_goal or has_flag or has_switch or not things)
        holder = lock() if must_lock or not things or dice.one_in(2) else None
        if holder is None and not must_lock and things:
            holder = dice.pick([row for row in room.rows[: len(things)] if row.table != "plates"])
        room = add_condition(dice, content, room, holder)
    return room


def _turned(room: Room) -> Room:
    """Return it a quarter turn anticlockwise, with its corner at the origin again."""
    terrain = room.terrain
    last_row = len(terrain.rows) - 1
    rows = tuple(
        "".join(column[::-1]).translate(_TURNED_STAIRS)
        for column in zip(*terrain.rows, strict=True)
    )

    def turned(row: Row) -> Row:
        if row.table == "reactions":
            return row
        keys = row.keys | {"x": last_row * TILE_MM - row.keys["y"], "y": row.keys["x"]}
        if row.table == "objects":
            keys["angle"] = (keys.get("angle", 0) + _QUARTER_TURN) % FULL_TURN
        if isinstance(keys.get("size"), tuple):
            keys["size"] = keys["size"][::-1]
        if "path" in keys:
            keys["path"] = [(-y, x, *climb) for x, y, *climb in keys["path"]]
        return Row(row.table, keys)

    start = last_row - terrain.start[1], terrain.start[0]
    return attrs.evolve(room, terrain=Terrain(rows, start), rows=tuple(map(turned, room.rows)))
