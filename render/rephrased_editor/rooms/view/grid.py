"""The lines between tiles, and the numbers of the columns and rows."""

import itertools
import math

from rephrased_render.ui.theme import faded

from rephrased_editor.rooms.view.ground import Ground
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.rooms.view.viewpoint import cell_of
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em
from rephrased_sim.basics.units import format_number
from rephrased_sim.content.schema.tile_map import STAIRS_CLIMB

_DARK, _PALE = faded(style.BACKDROP, 0.3), faded(style.QUIET, 0.13)
_SMALLEST_TILE_EMS = 0.5
_SMALLEST_MARKED_TILE_EMS = 1.2


def draw_grid(ink: Ink, ground: Ground) -> None:
    if ink.viewpoint.scale < em(_SMALLEST_TILE_EMS):
        return
    if ink.viewpoint.is_plan:
        _draw_plan_lines(ink)
    else:
        ink.segments(ground.grid, _DARK)


def draw_numbers(ink: Ink, ground: Ground, pointed: tuple[int, int] | None) -> None:
    if ink.viewpoint.is_plan:
        _draw_rulers(ink, pointed)
        return
    tiles, z = ground.tiles, ground.survey.lowest
    step = _label_step(ink.viewpoint.scale * 0.7)
    # They stand along the two sides that face the camera, where nothing of the room is behind them.
    for axis, count in enumerate((tiles.width, tiles.depth) if tiles.width else ()):
        for number in range(0, count, step):
            pixel = ink.viewpoint.project(
                (tiles.width + 0.3, number, z) if axis else (number, -1.3, z)
            )
            if ink.viewpoint.shows(pixel):
                is_pointed = pointed is not None and pointed[axis] == number
                ink.label(pixel, str(number), style.ACCENT if is_pointed else style.QUIET)


def draw_plan_marks(ink: Ink, ground: Ground) -> None:
    """Show what a plan's colours cannot: ledges, heights, and the way that stairs climb."""
    ink.segments(ground.ledges, faded(style.BACKDROP, 0.85), 2)
    if ink.viewpoint.scale < em(_SMALLEST_MARKED_TILE_EMS):
        return
    columns, rows = _in_view(ink)
    for x, y in itertools.product(columns, rows):
        tile = ground.tiles.tile(x, y)
        if tile.kind == "stairs":
            east, north = (0.2 * way for way in STAIRS_CLIMB[tile.symbol])
            arms = [(-north, east), (2 * east, 2 * north), (north, -east)]
            ink.line([(x + a - east, y + b - north, 0) for a, b in arms], style.BACKDROP, 1)
        elif tile.kind == "floor" and tile.height:
            height = format_number(tile.height / 1000)
            ink.text(ink.viewpoint.project((x, y, 0)), height, faded(style.BACKDROP, 0.5))


def _in_view(ink: Ink) -> tuple[range, range]:
    (left, top), (wide, high) = ink.viewpoint.corner, ink.viewpoint.size
    west, north = cell_of(ink.viewpoint.point_at((left, top), 0))
    east, south = cell_of(ink.viewpoint.point_at((left + wide, top + high), 0))
    return range(west, east + 1), range(south, north + 1)


def _draw_plan_lines(ink: Ink) -> None:
    (left, top), (wide, high) = ink.viewpoint.corner, ink.viewpoint.size
    columns, rows = _in_view(ink)
    for paint in (style.packed(_PALE), style.packed(_DARK, 0.5)):
        for column in columns:
            x = round(ink.viewpoint.project((column - 0.5, 0, 0))[0])
            ink.list.add_line((x, top), (x, top + high), paint)
        for row in rows:
            y = round(ink.viewpoint.project((0, row - 0.5, 0))[1])
            ink.list.add_line((left, y), (left + wide, y), paint)


def _draw_rulers(ink: Ink, pointed: tuple[int, int] | None) -> None:
    (left, top), (wide, high) = ink.viewpoint.corner, ink.viewpoint.size
    backing, step = style.packed(style.PANEL, 0.9), _label_step(ink.viewpoint.scale)
    ink.list.add_rect_filled((left, top), (left + wide, top + em(1.2)), backing)
    ink.list.add_rect_filled((left, top), (left + em(1.6), top + high), backing)
    for axis, numbers in enumerate(_in_view(ink)):
        for number in numbers[-numbers.start % step :: step]:
            x, y = ink.viewpoint.project((number, number, 0))
            pixel = (left + em(0.8), y) if axis else (x, top + em(0.6))
            if pixel[0] > left + em(2) or pixel[1] > top + em(1.6):
                is_pointed = pointed is not None and pointed[axis] == number
                ink.text(pixel, str(number), style.ACCENT if is_pointed else style.QUIET)


def _label_step(pixels_apart: float) -> int:
    needed = math.ceil(em(1.25) / pixels_apart)
    return next((step for step in (1, 2, 5, 10, 20, 50) if step >= needed), 100)
