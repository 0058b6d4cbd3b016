"""Puts a new thing in the room. What there is to place comes from the content and its schema."""

from collections.abc import Callable, Iterator
from typing import Any

import attrs
from rephrased_render.ui.theme import faded

from rephrased_editor.rooms.pieces import Area
from rephrased_editor.rooms.room import Room
from rephrased_editor.rooms.schema import completed
from rephrased_editor.rooms.tools.selecting import Moving
from rephrased_editor.rooms.tools.tool import Drag, Pointer, Tool
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.rooms.view.marks import icon_and_colour
from rephrased_editor.window.widgets import em
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.things import THING_KINDS


@attrs.frozen
class Stamp:
    group: str
    label: str
    kind: str
    keys: dict[str, Any] = attrs.Factory(dict)
    size: tuple[float, float] = (1, 1)
    remark: str = ""


def stamps(content: Content) -> Iterator[Stamp]:
    for kind, record in THING_KINDS.items():
        if kind not in ("rune", "object"):
            side = getattr(content.tuning, f"{kind}_size", (1000, 1000))
            remark = vars(record).get("__doc__") or ""
            yield Stamp("Fittings", kind, kind, {}, (side[0] / 1000, side[1] / 1000), remark)
    for name, word in sorted(content.words.items(), key=lambda pair: (pair[1].type, pair[0])):
        group = f"Runes: {word.type}s"
        yield Stamp(group, name, "rune", {"word": name}, remark=word.definition)
    for name, device in sorted(content.devices.items()):
        size = device.size.x / 1000, device.size.y / 1000
        keys: dict[str, Any] = {"noun": device.noun}
        if content.words[device.noun].device != name:
            keys["device"] = name
        yield Stamp("Devices", name, "object", keys, size, f"It answers to {device.noun}.")


class Placing(Tool):
    def __init__(self, room: Room, stamp: Stamp, done: Callable[[], None]) -> None:
        self._room, self.stamp, self._done = room, stamp, done
        self.hint = f"Click to place {stamp.label}. Hold Shift to place several. Esc stops."

    def hover(self, ink: Ink, pointer: Pointer) -> None:
        (icon, colour), z = icon_and_colour(self.stamp.kind), pointer.point[2]
        x, y = self._place(pointer)
        area = Area.around(x, y, *self.stamp.size)
        ink.patch(area, z, faded(colour, 0.4))
        ink.outline(area, z, colour)
        across, down = ink.viewpoint.project((x, y, z))
        ink.label((across, down - em(1.8)), f"{icon} {self.stamp.label}")

    def press(self, pointer: Pointer) -> Drag | None:
        room, stamp, (x, y) = self._room, self.stamp, self._place(pointer)
        row = completed(
            THING_KINDS[stamp.kind], {"id": "new", "x": x, "y": y, **stamp.keys}, room.content
        )
        del row["id"]
        if stamp.kind == "object" or row.keys() - stamp.keys.keys() != {"x", "y"}:
            row["id"] = room.document.free_id(stamp.label)
        room.document.begin_step(f"Place {stamp.label}")
        room.select(room.document.add_thing(stamp.kind, **row))
        if not pointer.shift:
            self._done()
        return Moving(room, pointer, room.selected[0])

    def _place(self, pointer: Pointer) -> tuple[float, float]:
        """What is an even number of tiles wide goes between two, so that it covers whole tiles."""
        x, y = (
            pointer.snapped(along, 0.5 if side % 2 == 0 else 0)
            for along, side in zip(pointer.point, self.stamp.size, strict=False)
        )
        return x, y
