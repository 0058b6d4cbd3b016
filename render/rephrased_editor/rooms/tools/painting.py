"""Paints the ground with a brush, by rectangles, or by filling."""

import itertools
from collections.abc import Collection, Iterable, Mapping
from typing import Literal

import attrs
from rephrased_render.ui.theme import faded

from rephrased_editor.documents.level_document import LevelDocument
from rephrased_editor.documents.painting import GAP, Brush, Cell, Picture
from rephrased_editor.rooms.pieces import Area
from rephrased_editor.rooms.room import Room
from rephrased_editor.rooms.tools.tool import Drag, Pointer, Tool
from rephrased_editor.rooms.view.ground import tile_colour
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.rooms.view.viewpoint import cell_of
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em
from rephrased_sim.basics import limits
from rephrased_sim.content.schema.tile_map import STAIRS_CLIMB

Shape = Literal["brush", "rectangle", "fill"]

_HINTS = {
    "brush": "Drag to paint, past the edge too. Ctrl+click picks a tile up. 0 to 9 set the height.",
    "rectangle": "Drag out a rectangle. Hold Shift for its rim alone. Ctrl+click picks a tile up.",
    "fill": "Click to fill all the like tiles that touch. Ctrl+click picks a tile up.",
}
_STAIRS_HINT = "Paint stairs between two floors, and they climb to the higher. 1 m takes two tiles."


@attrs.define
class Paint:
    """What is on the brush."""

    kind: str = "floor"
    """A kind of tile; or `height`, which leaves a floor's surface as it is."""
    surface: str = ""
    height: float = 0

    def over(self, old: Brush) -> Brush:
        """A surface keeps the height of the floor that it is painted on."""
        is_floor = old.kind == "floor"
        if self.kind == "height":
            return attrs.evolve(old, height=self.height) if is_floor else old
        if self.kind != "floor":
            return Brush(self.kind, surface=self.surface)
        return Brush(
            "floor", old.height if is_floor and self.surface else self.height, self.surface
        )


class _Tiles:
    """The map as it is written, even while it does not load."""

    def __init__(self, document: LevelDocument) -> None:
        self.picture, self._brushes = document.picture, document.brushes

    def at(self, cell: Cell) -> Brush:
        return (
            self._brushes.get(self.picture.symbol(*cell), Brush("gap")) if self.picture else Brush()
        )


class Painting(Tool):
    def __init__(self, room: Room, paint: Paint, shape: Shape) -> None:
        self._room, self._paint, self.shape = room, paint, shape

    @property
    def hint(self) -> str:  # type: ignore[override]
        return _STAIRS_HINT if self._paint.kind == "stairs" else _HINTS[self.shape]

    def hover(self, ink: Ink, pointer: Pointer) -> None:
        area = Area.around(*pointer.cell, 1, 1)
        colour = tile_colour(self._paint.over(Brush()), pointer.ground.scheme)
        ink.patch(area, pointer.point[2], faded(colour, 0.8))
        ink.outline(area, pointer.point[2], style.ACCENT)

    def press(self, pointer: Pointer) -> Drag | None:
        paint, tiles = self._paint, _Tiles(self._room.document)
        if pointer.ctrl:
            tile = tiles.at(pointer.cell)
            paint.kind, paint.surface = tile.kind, tile.surface
            paint.height = tile.height if tile.kind == "floor" else paint.height
            return None
        if self.shape == "fill":
            region = _region(tiles.picture, pointer.cell) if tiles.picture else [pointer.cell]
            _apply(self._room, paint, region, pointer)
            return None
        return _Stroke(self._room, paint, pointer, is_rectangle=self.shape == "rectangle")


class _Stroke(Drag):
    """It is drawn flat while it grows, and goes into the map on release."""

    def __init__(self, room: Room, paint: Paint, pointer: Pointer, *, is_rectangle: bool) -> None:
        self._room, self._paint, self._is_rectangle = room, paint, is_rectangle
        self._height, self._pressed = pointer.point[2], pointer.pixel
        self._colour = faded(tile_colour(paint.over(Brush()), pointer.ground.scheme), 0.85)
        self._first = self._last = pointer.cell
        self._cells = {pointer.cell: None}
        self._is_rim = False

    def move(self, pointer: Pointer) -> None:
        if pointer.pixel == self._pressed and self._last == self._first:
            return
        cell = cell_of(pointer.at_height(self._height))
        if not self._is_rectangle:
            self._cells |= dict.fromkeys(_line(self._last, cell))
        self._last, self._is_rim = cell, pointer.shift

    def draw(self, ink: Ink) -> None:
        if not self._is_rectangle:
            for cell in self._cells:
                ink.patch(Area.around(*cell, 1, 1), self._height, self._colour)
            return
        (west, east), (south, north) = map(sorted, zip(self._first, self._last, strict=True))
        whole = Area(west - 0.5, south - 0.5, east + 0.5, north + 0.5)
        rim = (
            whole._replace(east=west + 0.5),
            whole._replace(west=east - 0.5),
            whole._replace(north=south + 0.5),
            whole._replace(south=north - 0.5),
        )
        for area in rim if self._is_rim else [whole]:
            ink.patch(area, self._height, self._colour)
        ink.outline(whole, self._height, style.ACCENT)
        x, y = ink.viewpoint.project((*self._last, self._height))
        ink.label((x, y - em(1.5)), f"{east - west + 1} by {north - south + 1}")

    def finish(self, pointer: Pointer) -> None:
        cells: Collection[Cell] = self._cells
        if self._is_rectangle:
            ends = list(map(sorted, zip(self._first, self._last, strict=True)))
            # One tile too many is enough for the map to refuse it.
            spans = [range(low, high + 1)[: limits.MAP_TILES_ACROSS + 1] for low, high in ends]
            cells = [
                (x, y)
                for x, y in itertools.product(*spans)
                if not self._is_rim or x in ends[0] or y in ends[1]
            ]
        _apply(self._room, self._paint, cells, pointer, (self._first, self._last))


def _apply(
    room: Room,
    paint: Paint,
    cells: Collection[Cell],
    pointer: Pointer,
    drag: tuple[Cell, Cell] = ((0, 0), (0, 0)),
) -> None:
    tiles = _Tiles(room.document)
    painted: Mapping[Cell, Brush | str]
    if paint.kind == "stairs":
        painted = dict.fromkeys(cells, _stairs_symbol(tiles, set(cells), drag))
    else:
        changes = ((cell, old, paint.over(old)) for cell in cells for old in [tiles.at(cell)])
        painted = {cell: new for cell, old, new in changes if new != old}
    if painted:
        pointer.viewpoint.shift(*room.document.paint(painted))


def _stairs_symbol(tiles: _Tiles, cells: set[Cell], drag: tuple[Cell, Cell]) -> str:
    """Return the way from a lower floor to a higher one, or else the way that the drag went."""

    def end(cell: Cell, east: int, north: int) -> Brush:
        while cell in cells or tiles.at(cell).kind == "stairs":
            cell = cell[0] + east, cell[1] + north
        return tiles.at(cell)

    def merit(symbol: str) -> tuple[int, int]:
        east, north = STAIRS_CLIMB[symbol]
        ends = ((end(cell, -east, -north), end(cell, east, north)) for cell in some)
        climbs = sum(
            foot.kind == head.kind == "floor" and foot.height < head.height for foot, head in ends
        )
        (x, y), (last_x, last_y) = drag
        return climbs, (last_x - x) * east + (last_y - y) * north

    some = sorted(cells)[:: 1 + len(cells) // 50]
    return max(STAIRS_CLIMB, key=merit)


def _line(start: Cell, end: Cell) -> Iterable[Cell]:
    """A quick hand passes several tiles in a frame."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    for step in range(steps + 1):
        x, y = (round(a + (b - a) * step / steps) for a, b in zip(start, end, strict=True))
        yield x, y


def _region(picture: Picture, start: Cell) -> list[Cell]:
    """Return the like tiles that touch. A gap ends at the edge of the map."""
    symbol, (width, depth) = picture.symbol(*start), picture.size
    region, seen = [start], {start}
    if symbol == GAP and not (0 <= start[0] < width and 0 <= start[1] < depth):
        return region
    for x, y in region:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            is_inside = 0 <= cell[0] < width and 0 <= cell[1] < depth
            if is_inside and cell not in seen and picture.symbol(*cell) == symbol:
                seen.add(cell)
                region.append(cell)
    return region
