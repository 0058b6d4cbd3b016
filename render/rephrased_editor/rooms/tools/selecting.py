"""Selects things, drags them, and drags the points of their paths and the edges of their areas."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rephrased_render.ui.theme import faded
from rephrased_render.world.projection import Point, mix

from rephrased_editor.rooms import arranging
from rephrased_editor.rooms.pieces import Piece
from rephrased_editor.rooms.room import Room
from rephrased_editor.rooms.tools.tool import Drag, Pointer, Tool
from rephrased_editor.rooms.view.ink import HANDLE_EMS, Ink
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em, scaled

_SLACK_POINTS = 4
"""A click may slip this far without becoming a drag."""
_SMALLEST_SIDE = 0.1
_SMALLEST_WITH_EDGES_EMS = 1.5


class Handle(NamedTuple):
    point: Point
    begin: Callable[[], Drag]
    adds: bool = False


class Selecting(Tool):
    hint = "Click to select, Shift adds. Drag to move, Ctrl for fine steps. R turns."
    points_at_things = True

    def __init__(self, room: Room) -> None:
        self._room = room

    def draw(self, ink: Ink) -> None:
        for handle in self._handles(ink.viewpoint.scale):
            ink.handle(handle.point, style.ACCENT, is_hollow=handle.adds)

    def press(self, pointer: Pointer) -> Drag | None:
        room, viewpoint = self._room, pointer.viewpoint
        for handle in self._handles(viewpoint.scale):
            if math.dist(viewpoint.project(handle.point), pointer.pixel) <= em(HANDLE_EMS) + 3:
                return handle.begin()
        if pointer.tag in room.now.reactions and not pointer.piece:
            room.select(pointer.tag, toggles=pointer.shift)
            return None
        if pointer.piece is None:
            return _Marquee(room, pointer)
        if pointer.shift:
            room.select(pointer.piece.id, toggles=True)
            return None
        held = next((piece for piece in pointer.pieces if piece.id in room.selection), None)
        if held is None:
            room.select(pointer.piece.id)
            return Moving(room, pointer, pointer.piece)
        # A click on what is selected goes on to the next thing there, as a plate under a stone.
        following = pointer.pieces[(pointer.pieces.index(held) + 1) % len(pointer.pieces)]
        return Moving(room, pointer, held, following if len(room.selection) == 1 else held)

    def _handles(self, scale: float) -> Iterator[Handle]:
        room, selected = self._room, self._room.selected
        if len(selected) != 1 or selected[0].actor is None:
            return
        piece = selected[0]
        x, y, z = piece.home
        if piece.can_travel:
            yield from _path_handles(room, piece)
        if piece.has_key("size") and max(piece.size) * scale >= em(_SMALLEST_WITH_EDGES_EMS):
            for axis, side in ((0, -1), (0, 1), (1, -1), (1, 1)):
                reach = side * max(piece.size[axis] / 2, em(0.8) / scale)
                edge = (x, y + reach, z) if axis else (x + reach, y, z)
                yield Handle(edge, functools.partial(_Resizing, room, piece, axis, side))


def _path_handles(room: Room, piece: Piece) -> Iterator[Handle]:
    (x, y, z), path = piece.home, piece.path

    def handle(points: list[Point], index: int, adds: bool) -> Handle:
        east, north, up = points[index]
        begin = functools.partial(_Routing, room, piece, points, index)
        return Handle((x + east, y + north, z + up), begin, adds)

    stops = [(0.0, 0.0, 0.0), *path]
    for index in range(len(path)):
        yield handle(path, index, adds=False)
    for index, leg in enumerate(itertools.pairwise(stops)):
        yield handle([*path[:index], mix(*leg, 0.5), *path[index:]], index, adds=True)
    before, last = stops[-2] if path else (-1, 0, 0), stops[-1]
    beyond = mix(before, last, 1 + 1.5 / max(math.dist(before, last), _SMALLEST_SIDE))
    yield handle([*path, beyond], len(path), adds=True)


class Moving(Drag):
    def __init__(
        self, room: Room, pointer: Pointer, held: Piece, clicked: Piece | None = None
    ) -> None:
        self._room, self._held, self._clicked, self._pieces = room, held, clicked, room.selected
        self._pressed, self._grip = pointer.pixel, pointer.at_height(held.home[2])
        self._offset: tuple[float, float] | None = None
        if not room.document.is_in_step:
            room.document.begin_step(arranging.named("Move", [piece.id for piece in self._pieces]))

    def move(self, pointer: Pointer) -> None:
        if self._offset is None and math.dist(pointer.pixel, self._pressed) <= scaled(
            _SLACK_POINTS
        ):
            return
        document, home, now = self._room.document, self._held.home, pointer.at_height(self._grip[2])
        east, north = (
            pointer.snapped(home[axis] + now[axis] - self._grip[axis], home[axis]) - home[axis]
            for axis in (0, 1)
        )
        if (east, north) != self._offset:
            self._offset = east, north
            arranging.move(document, self._pieces, east, north)

    def finish(self, pointer: Pointer) -> None:
        if self._offset is None and self._clicked:
            self._room.select(self._clicked.id)


class _Marquee(Drag):
    def __init__(self, room: Room, pointer: Pointer) -> None:
        self._room, self._first, self._last = room, pointer.pixel, pointer.pixel
        self._kept = list(room.selection) if pointer.shift else []

    def move(self, pointer: Pointer) -> None:
        self._last = pointer.pixel
        (left, right), (top, bottom) = map(sorted, zip(self._first, self._last, strict=True))
        inside = [
            id
            for id, piece in self._room.now.pieces.items()
            for x, y in [pointer.viewpoint.project(piece.home)]
            if left <= x <= right and top <= y <= bottom
        ]
        self._room.selection = list(dict.fromkeys((*self._kept, *inside)))

    def draw(self, ink: Ink) -> None:
        (left, top), (right, bottom) = self._first, self._last
        ink.list.add_rect_filled(self._first, self._last, style.packed(faded(style.ACCENT, 0.12)))
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        ink.stroke(corners, style.ACCENT, 1, closed=True)


class _Resizing(Drag):
    """The opposite edge stays where it is."""

    def __init__(self, room: Room, piece: Piece, axis: int, side: int) -> None:
        self._document, self._piece, self._axis, self._side = room.document, piece, axis, side
        self._grip: float | None = None
        self._document.begin_step(f"Resize {piece.id}")

    def move(self, pointer: Pointer) -> None:
        piece, axis, side = self._piece, self._axis, self._side
        edge, now = piece.area[axis + side + 1], pointer.at_height(piece.home[2])[axis]
        self._grip = now if self._grip is None else self._grip
        fixed = piece.area[axis - side + 1]
        dragged = edge + pointer.snapped(now - self._grip)
        length = side * (dragged - fixed)
        if length < _SMALLEST_SIDE:
            return
        size, middle = list(piece.size), list(piece.home[:2])
        size[axis], middle[axis] = length, (dragged + fixed) / 2
        changes = {"x": middle[0], "y": middle[1], "size": size} if dragged != edge else {}
        if (row := piece.row | changes) != self._document.get(piece.keys):
            self._document.set(piece.keys, row)


class _Routing(Drag):
    """A point that is dropped on its neighbour is taken out."""

    def __init__(self, room: Room, piece: Piece, points: list[Point], index: int) -> None:
        self._document, self._piece, self._points, self._index = room.document, piece, points, index
        self._document.begin_step(f"Change the path of {piece.id}")

    def move(self, pointer: Pointer) -> None:
        (x, y, z), points = self._piece.home, list(self._points)
        old = points[self._index]
        east, north, _ = pointer.at_height(z + old[2])
        points[self._index] = pointer.snapped(east - x), pointer.snapped(north - y), old[2]
        if points == self._piece.path:
            path = self._piece.row.get("path")
        else:
            stops = [stop for stop, _ in itertools.groupby([(0, 0, 0), *points])][1:]
            path = [list(stop if stop[2] else stop[:2]) for stop in stops]
        if path != self._document.get((*self._piece.keys, "path")):
            self._document.set((*self._piece.keys, "path"), path)
