"""The visible world as plain data, in metres, seconds and degrees.

No kind of thing is named here. Each is described by the queries and by the keys of its record.
"""

import functools
import types
import typing
from typing import Any, TypedDict

import attrs

from rephrased_sim.basics import units
from rephrased_sim.basics.units import Size, Ticks, Vector, seconds
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.things import THING_KINDS
from rephrased_sim.content.schema.tile_map import TileMap
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.queries import QUERIES
from rephrased_sim.engine.reactions.acting import ticks_left
from rephrased_sim.engine.reactions.binding import WorldReaction
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actor import Actor


class TileData(TypedDict):
    kind: str
    height: float
    surface: str


class MapData(TypedDict):
    rows: list[str]
    """As they are typed: north at the top, and the bottom left tile at 0 0."""
    legend: dict[str, TileData]
    stairs: list[list[float]]
    """The x, y and height of each step. The legend has no height for them."""


class SolidData(TypedDict):
    west: float
    south: float
    east: float
    north: float
    bottom: float
    top: float
    walkable: bool


class ThingData(TypedDict):
    """The noun, the device, the status and the angle are none unless it is a receiver."""

    kind: str
    x: float
    y: float
    z: float
    noun: str | None
    device: str | None
    status: str | None
    angle: float | None
    busy: bool
    lit: bool
    awake: bool
    pressed: bool
    solids: list[SolidData]
    written: dict[str, Any]
    """The keys of its row in the level, such as a rune's `word`."""


class ReactionData(TypedDict):
    id: str
    owner: str | None
    when: str
    verb: str
    noun: str
    target: str | None
    """With none, it speaks to the neighbours of its owner."""
    due_in: float | None
    """None while its condition does not hold."""


class PlayerData(TypedDict):
    x: float
    y: float
    z: float
    carrying: str | None
    standing_on: str | None


class BoardData(TypedDict):
    open: bool
    lit: list[str]
    selected: str
    match: str | None


class OrbData(TypedDict):
    verb: str
    noun: str
    radius: float
    centres: list[list[float]]


class WordData(TypedDict):
    used: bool
    learned: bool
    clips: list[int]


class PalaceData(TypedDict):
    focus: str | None


class WorldData(TypedDict):
    tick: int
    level: str
    solved: bool
    checkpoint: str | None
    flags: list[str]
    map: MapData | None
    things: dict[str, ThingData]
    reactions: list[ReactionData]
    beams: dict[str, list[list[float]]]
    player: PlayerData
    candidate: str | None
    pending: str | None
    board: BoardData
    orb: OrbData | None
    words: dict[str, WordData]
    palace: PalaceData | None
    camera: str | None


_KINDS = {record: kind for kind, record in THING_KINDS.items()}
_IN_THOUSANDTHS = (units.Coordinate, units.Length, units.Angle, units.AngleStep, units.Factor)


def world_data(state: State) -> WorldData:
    """In the Mind Palace the ground and the things are the palace's, as they are on the screen."""
    scene, world, seen = state.scene, state.world, attrs.evolve(state, parked=None)
    stage, player, board, orb = scene.stage, scene.player, scene.activity.board, scene.activity.orb
    memories = {word: recall(state, word) for word in stage.content.words}
    return {
        "tick": state.tick,
        "level": world.stage.level.name,
        "solved": world.puzzle.solved,
        "checkpoint": world.puzzle.checkpoint,
        "flags": sorted(world.puzzle.flags),
        "map": None if stage.tiles.is_open_floor else _map(stage.tiles),
        "things": {id: _thing(seen, actor) for id, actor in stage.actors.items()},
        "reactions": [
            _reaction(scene, reaction)
            for reaction in sorted(stage.reactions.values(), key=lambda reaction: reaction.order)
        ],
        "beams": {
            lamp: list(map(_metres, beam.points))
            for lamp, beam in sorted(scene.activity.beams.items())
        },
        "player": {
            "x": player.x / 1000,
            "y": player.y / 1000,
            "z": player.z / 1000,
            "carrying": _ask(state, "player.carrying"),
            "standing_on": player.mount[0] if player.mount else None,
        },
        "candidate": _ask(state, "candidate"),
        "pending": _ask(state, "pending"),
        "board": {
            "open": board.open,
            "lit": list(stage.content.board.ids(board.lit)),
            "selected": board.selected,
            "match": board.match,
        },
        "orb": None
        if orb is None
        else {
            "verb": orb.verb.word,
            "noun": orb.noun.word,
            "radius": _ask(state, "orb.radius"),
            "centres": list(map(_metres, orb.centres)),
        },
        "words": {
            word: {"used": memory.used, "learned": memory.learned, "clips": list(memory.clips)}
            for word, memory in memories.items()
        },
        "palace": {"focus": _ask(state, "palace.focus")} if state.parked else None,
        "camera": state.camera.owner,
    }


def _ask(state: State, pattern: str, subject: str | None = None) -> Any:
    return QUERIES[pattern].read(state, subject)


def _metres(point: tuple[int, ...]) -> list[float]:
    return [axis / 1000 for axis in point]


def _map(tiles: TileMap) -> MapData:
    legend: dict[str, TileData] = {}
    for y, row in enumerate(tiles.rows):
        for symbol in sorted(set(row) - legend.keys()):
            tile = tiles.tile(row.index(symbol), y)
            height = 0.0 if tile.kind == "stairs" else tile.height / 1000
            legend[symbol] = {"kind": tile.kind, "height": height, "surface": tile.surface}
    stairs = [[x, y, tile.height / 1000] for (x, y), tile in sorted(tiles.stairs.items())]
    return {"rows": tiles.rows[::-1], "legend": legend, "stairs": stairs}


def _thing(state: State, actor: Actor) -> ThingData:
    id, scene = actor.id, state.scene
    record: type = type(actor.thing)
    receiver, (x, y, z) = scene.stage.receivers.get(id), _metres(actor.position(scene))
    return {
        "kind": _KINDS[record],
        "x": x,
        "y": y,
        "z": z,
        "noun": receiver.noun.name if receiver else None,
        "device": receiver.shape.device.name if receiver else None,
        "status": _ask(state, "ID.status", id) if receiver else None,
        "angle": _ask(state, "ID.angle", id) if receiver else None,
        "busy": _ask(state, "ID.busy", id),
        "lit": _ask(state, "ID.lit", id),
        "awake": _ask(state, "ID.awake", id),
        "pressed": _ask(state, "ID.pressed", id),
        "solids": [
            {
                "west": box.west / 1000,
                "south": box.south / 1000,
                "east": box.east / 1000,
                "north": box.north / 1000,
                "bottom": box.bottom / 1000,
                "top": box.top / 1000,
                "walkable": box.walkable,
            }
            for box in (body(scene, receiver).boxes if receiver else ())
        ],
        "written": {
            key: _as_written(value, kind)
            for key, kind in _keys(record).items()
            if (value := getattr(actor.thing, key)) is not None
        },
    }


@functools.cache
def _keys(record: type) -> dict[str, object]:
    """Return the type of each key, less its `| None`."""
    fields = [
        field for field in attrs.fields(attrs.resolve_types(record)) if field.name != "source"
    ]
    unions = (typing.Union, types.UnionType)
    return {
        field.name: typing.get_args(field.type)[0]
        if typing.get_origin(field.type) in unions
        else field.type
        for field in fields
    }


def _as_written(value: Any, kind: object) -> Any:
    if isinstance(value, Vector | Size):
        return _metres(value)
    if isinstance(value, tuple):
        return [_as_written(item, typing.get_args(kind)[0]) for item in value]
    if isinstance(value, Condition):
        return str(value)
    return seconds(value) if kind is Ticks else value / 1000 if kind in _IN_THOUSANDTHS else value


def _reaction(scene: Scene, reaction: WorldReaction) -> ReactionData:
    left = ticks_left(scene, reaction)
    return {
        "id": reaction.id,
        "owner": reaction.owner.id if reaction.owner else None,
        "when": str(reaction.watch(scene.stage).condition),
        "verb": reaction.verb,
        "noun": reaction.noun,
        "target": reaction.target.id if reaction.target else None,
        "due_in": None if left is None else seconds(left),
    }
