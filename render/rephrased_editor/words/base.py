"""The rune base: click or drag over its parts to light them, and turn its two orbits."""

import math
from collections.abc import Iterable

from imgui_bundle import imgui
from rephrased_render.base_labels import along, stroke_labels
from rephrased_render.glyphs import Point, Polyline, extent, part_line
from rephrased_render.ui.theme import Colour, faded

from rephrased_editor.window import style
from rephrased_editor.window.widgets import em
from rephrased_editor.words.editing import WordEdits
from rephrased_sim.content.schema.board import BasePart, Board
from rephrased_sim.content.schema.words import Glyph

SLIDERS = {"body": ("body_angle", "Body"), "small": ("small_angle", "Small circle")}

_NEAR = 0.09  # In rim radii.


class Sheet:
    """A square of the window, in which the base is drawn."""

    def __init__(self, board: Board, corner: imgui.ImVec2, side: float) -> None:
        self._middle = corner.x + side / 2, corner.y + side / 2
        self.scale = 0.48 * side / extent(map(part_line, board.parts))

    def pixel(self, point: Point) -> imgui.ImVec2:
        (x, y), scale = self._middle, self.scale
        return imgui.ImVec2(x + point[0] * scale, y - point[1] * scale)

    def point(self, pixel: imgui.ImVec2) -> Point:
        (x, y), scale = self._middle, self.scale
        return (pixel.x - x) / scale, (y - pixel.y) / scale

    def draw(self, lines: Iterable[Polyline], colour: Colour, width: float) -> None:
        pen, packed = imgui.get_window_draw_list(), style.packed(colour)
        for line in lines:
            pixels = list(map(self.pixel, line))
            for pixel in pixels:
                pen.path_line_to(pixel)
            pen.path_stroke(packed, thickness=width)
            for end in (pixels[0], pixels[-1]) if width > 2 else ():
                pen.add_circle_filled(end, width / 2, packed)


def draw_small(board: Board, lines: Iterable[Polyline], side: float, colour: Colour) -> None:
    sheet = Sheet(board, imgui.get_cursor_screen_pos(), side)
    sheet.scale *= 1.15
    sheet.draw(lines, colour, max(1.5, side / 32))
    imgui.dummy(imgui.ImVec2(side, side))


class BaseView:
    def __init__(self) -> None:
        self.shows_names = True
        self.sheet: Sheet | None = None
        self._sliding: dict[str, float] = {}
        """The angle of a slider that is held. It is written, and locks, only when let go."""
        self._lights: bool | None = None
        """Whether the drag in hand lights what it crosses, or puts it out."""

    def draw(self, board: Board, edits: WordEdits) -> None:
        glyph, room = edits.glyph(), imgui.get_content_region_avail()
        side = max(em(8), min(room.x, room.y - 2 * imgui.get_frame_height_with_spacing()))
        imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + (room.x - side) / 2)
        sheet = self.sheet = Sheet(board, imgui.get_cursor_screen_pos(), side)
        imgui.invisible_button("##base", imgui.ImVec2(side, side))
        angles = {
            system: self._sliding.get(key, glyph[key]) for system, (key, _) in SLIDERS.items()
        }
        lines = {part: part_line(part, angles.get(part.system, 0)) for part in board.parts}
        lit = {str(part.id) for part in board.lit_parts(Glyph(tuple(glyph["parts"])))}
        pointed = self._pointed(sheet, lines) if imgui.is_item_hovered() else None
        chosen = self._chosen(board, pointed) if pointed else []
        self._paint(edits, lit, chosen)

        sheet.draw(lines.values(), faded(style.QUIET, 0.35), 2)
        sheet.draw((lines[part] for part in lines if part.id in chosen), style.CHOSEN, em(0.6))
        colour = style.ACCENT if edits.word.type == "verb" else style.NOTE
        sheet.draw((lines[part] for part in lines if part.id in lit), colour, em(0.28))
        if self.shows_names and not any(angles.values()):
            self._draw_names(board, sheet)
        if pointed:
            strokes = [stroke.id for stroke in board.strokes if str(pointed.id) in stroke.parts]
            of = f", of the stroke {strokes[0]}" if strokes else ", which is not on the board"
            imgui.set_tooltip(pointed.id + of * (strokes != [pointed.id]))
        for key, label in SLIDERS.values():
            self._draw_slider(edits, key, label, glyph[key])

    def _pointed(self, sheet: Sheet, lines: dict[BasePart, Polyline]) -> BasePart | None:
        here = sheet.point(imgui.get_mouse_pos())
        # Parts meet at their ends, so a drag that passes there must not catch the others.
        gaps = {
            part: min(math.dist(here, point) for point in along(line)[3:-3])
            for part, line in lines.items()
        }
        nearest = min(gaps, key=gaps.__getitem__)
        return nearest if gaps[nearest] < _NEAR else None

    def _chosen(self, board: Board, part: BasePart) -> list[str]:
        """A click takes a whole stroke, and with Shift only the part."""
        strokes = (stroke.parts for stroke in board.strokes if str(part.id) in stroke.parts)
        return [part.id] if imgui.get_io().key_shift else list(next(strokes, [part.id]))

    def _paint(self, edits: WordEdits, lit: set[str], chosen: list[str]) -> None:
        if imgui.is_item_active() and chosen:
            if self._lights is None:
                self._lights = not lit.issuperset(chosen)
                edits.document.begin_step("Light the glyph")
            wanted = lit.union(chosen) if self._lights else lit.difference(chosen)
            if wanted != lit:
                edits.light(wanted)
        elif self._lights is not None and not imgui.is_item_active():
            self._lights = None
            edits.document.end_step()

    def _draw_names(self, board: Board, sheet: Sheet) -> None:
        pen, size = imgui.get_window_draw_list(), min(em(), max(em(0.7), 0.11 * sheet.scale))
        for name, place in stroke_labels(board).items():
            middle, text = sheet.pixel(place), imgui.calc_text_size(name)
            half = size / em() / 2
            corner = imgui.ImVec2(middle.x - text.x * half, middle.y - text.y * half)
            pen.add_text(imgui.get_font(), size, corner, style.packed(style.QUIET), name)

    def _draw_slider(self, edits: WordEdits, key: str, label: str, angle: float) -> None:
        imgui.set_next_item_width(-em(5))
        flags = imgui.SliderFlags_.always_clamp
        _, angle = imgui.slider_float(label, self._sliding.get(key, angle), 0, 360, "%.0f°", flags)
        if imgui.is_item_active():
            self._sliding[key] = angle
        elif self._sliding.pop(key, None) is not None:
            edits.turn(key, angle)
