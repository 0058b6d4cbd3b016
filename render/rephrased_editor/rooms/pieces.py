"""What can be pointed at in a room: each thing, and the player's start."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs
from rephrased_render.world.projection import Point, metres

from rephrased_editor.documents.level_document import LevelDocument
from rephrased_sim.basics import limits
from rephrased_sim.basics.units import FULL_TURN
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.things import THING_KINDS
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.actor import Actor
from rephrased_sim.engine.things.receiver import Receiver

START = "player"
"""The id of the start. No thing can have it."""

_SMALL = 0.7
_HEIGHTS = {"start": 1.7, "rune": 1.0, "zone": 0.0, "plate": 0.1}


class Area(NamedTuple):
    """In metres."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def around(cls, x: float, y: float, wide: float, deep: float) -> "Area":
        return cls(x - wide / 2, y - deep / 2, x + wide / 2, y + deep / 2)

    def corners(self, z: float) -> list[Point]:
        west, south, east, north = self
        return [(west, south, z), (east, south, z), (east, north, z), (west, north, z)]

    def holds(self, x: float, y: float, margin: float = 0) -> bool:
        west, south, east, north = self
        return west - margin <= x <= east + margin and south - margin <= y <= north + margin


@attrs.frozen
class Piece:
    id: str
    kind: str
    keys: Keys
    row: dict[str, Any]
    home: Point
    size: tuple[float, float]
    """East to west, and north to south."""
    height: float
    actor: Actor | None = None
    """None for the start, and for a thing that does not load."""
    receiver: Receiver | None = None

    @property
    def area(self) -> Area:
        return Area.around(*self.home[:2], *self.size)

    @property
    def path(self) -> list[Point]:
        """Where a Move takes it, from where it stands."""
        return list(map(metres, self.receiver.shape.path[1:])) if self.receiver else []

    @property
    def can_travel(self) -> bool:
        looks = self.receiver.shape.device.looks if self.receiver else ()
        return any(look.moved for look in looks)

    def has_key(self, key: str) -> bool:
        return self.kind in THING_KINDS and key in attrs.fields_dict(THING_KINDS[self.kind])


def is_sideways(degrees: float) -> bool:
    return degrees % 180 == 90


def read_pieces(document: LevelDocument, stage: Stage) -> Iterator[Piece]:
    start = document.get(("start",), [0, 0])
    if isinstance(start, list) and (home := _on_floor(stage, *[*start, None, None][:2])):
        yield Piece(START, "start", ("start",), {}, home, (_SMALL, _SMALL), _HEIGHTS["start"])
    for keys, row in document.rows():
        id, kind = row.get("id"), str(keys[0]).removesuffix("s")
        actor = stage.actors.get(id) if isinstance(id, str) else None
        home = metres(actor.home) if actor else _on_floor(stage, row.get("x"), row.get("y"))
        if isinstance(id, str) and home:
            receiver = stage.receivers.get(id)
            height = receiver.shape.device.height / 1000 if receiver else 0.3
            size = _size(actor, receiver)
            yield Piece(
                id, kind, keys, row, home, size, _HEIGHTS.get(kind, height), actor, receiver
            )


def _on_floor(stage: Stage, x: object, y: object) -> Point | None:
    if not (isinstance(x, int | float) and isinstance(y, int | float)):
        return None
    if not (abs(x) <= limits.LENGTH_METRES and abs(y) <= limits.LENGTH_METRES):
        return None
    return x, y, (stage.tiles.floor(round(x * 1000), round(y * 1000)) or 0) / 1000


def _size(actor: Actor | None, receiver: Receiver | None) -> tuple[float, float]:
    if area := getattr(actor, "area", None):
        return (area.east - area.west) / 1000, (area.north - area.south) / 1000
    if receiver is None:
        return _SMALL, _SMALL
    along, across = (side / 1000 for side in receiver.shape.size)
    is_turned = is_sideways(receiver.thing.angle * 360 / FULL_TURN)
    return (across, along) if is_turned else (along, across)
