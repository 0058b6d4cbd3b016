"""What can be painted and placed. It is made from the content, so a team's own things are in it."""

import itertools
from collections.abc import Callable

from imgui_bundle import imgui
from rephrased_render.ui.theme import Colour
from rephrased_render.world.theming import Scheme

from rephrased_editor.documents.painting import Brush
from rephrased_editor.rooms.tools.painting import Paint
from rephrased_editor.rooms.tools.placing import Stamp, stamps
from rephrased_editor.rooms.view.ground import tile_colour
from rephrased_editor.rooms.view.marks import draw_glyph, icon_and_colour
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em, say, scope, tip
from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import fold
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.appearance import WATER
from rephrased_sim.content.schema.themes import STANDARD

_PLAIN = (
    ("Floor", "floor", "", "Plain floor, at the height below"),
    ("Wall", "wall", "", "Nothing climbs it, or shines over it"),
    ("Water", "gap", WATER, "A gap that is drawn as a pool"),
    ("Gap", "gap", "", "Rubs tiles out"),
    ("Stairs", "stairs", "", "They climb evenly, between two floors"),
    ("Height", "height", "", "Raises or lowers floor, and keeps its surface"),
)
_COLUMNS = 2


def draw_ground(paint: Paint, scheme: Scheme, is_painting: bool) -> bool:
    """Return whether a paint was picked."""

    def entries(rows: list[tuple[str, str, str, str]]) -> bool:
        is_picked = False
        for index, (label, kind, surface, remark) in enumerate(rows):
            is_chosen = is_painting and (paint.kind, paint.surface) == (kind, surface)
            is_clicked, (x, y) = _entry(f"{label}##{kind}", index, is_chosen, remark)
            tile = Brush("floor", 3) if kind == "height" else Brush(kind, 0, surface)
            _swatch(x, y, tile_colour(tile, scheme))
            if is_clicked:
                paint.kind, paint.surface, is_picked = kind, surface, True
        return is_picked

    is_picked = entries(list(_PLAIN))
    imgui.set_next_item_width(-1)
    is_changed, height = imgui.input_float("##height", paint.height, 1, 0.5, "%g m high")
    if is_changed:
        paint.height = max(-limits.LENGTH_METRES, min(limits.LENGTH_METRES, height))
    remark = "It keeps the height of the floor that it covers"
    for kind, coats in (("floor", scheme.theme.floors), ("wall", scheme.theme.walls)):
        imgui.separator_text(f"Surfaces of {kind}s")
        names = [coat.name for coat in coats if coat.name != STANDARD]
        is_picked |= entries([(name, kind, name, remark * (kind == "floor")) for name in names])
    return is_picked or is_changed


class Catalogue:
    def __init__(self, pick: Callable[[Stamp], None]) -> None:
        self._pick = pick
        self._search = ""
        self._stamps: tuple[Content, list[Stamp]] | None = None

    def draw(self, content: Content, chosen: Stamp | None) -> None:
        if self._stamps is None or self._stamps[0] is not content:
            self._stamps = content, list(stamps(content))
        imgui.set_next_item_width(-1)
        _, self._search = imgui.input_text_with_hint("##search", "Search", self._search)
        found = [
            stamp
            for stamp in self._stamps[1]
            if fold(self._search.strip()) in fold(f"{stamp.label} {stamp.keys.get('noun', '')}")
        ]
        if not found:
            say("Nothing has that name.", style.QUIET)
        imgui.begin_child("stamps")
        for group, members in itertools.groupby(found, lambda stamp: stamp.group):
            imgui.separator_text(group)
            with scope(group):
                for index, stamp in enumerate(members):
                    self._draw_stamp(content, stamp, index, stamp == chosen)
        imgui.end_child()

    def _draw_stamp(self, content: Content, stamp: Stamp, index: int, is_chosen: bool) -> None:
        remark = f"{stamp.label}\n{stamp.remark}".strip()
        is_clicked, (x, y) = _entry(stamp.label, index, is_chosen, remark)
        icon, colour = icon_and_colour(stamp.kind)
        if word := stamp.keys.get("word"):
            draw_glyph(content, word, (x, y), em(0.55), colour)
        else:
            wide, high = imgui.calc_text_size(icon)
            corner = x - wide / 2, y - high / 2
            imgui.get_window_draw_list().add_text(corner, style.packed(colour), icon)
        if is_clicked:
            self._pick(stamp)


def _entry(
    label: str, index: int, is_chosen: bool, remark: str
) -> tuple[bool, tuple[float, float]]:
    """A button in a grid. Return whether it was clicked, and where its picture goes."""
    gap = imgui.get_style().item_spacing.x
    if index % _COLUMNS:
        imgui.same_line()
    left = _COLUMNS - index % _COLUMNS
    width = (imgui.get_content_region_avail().x - gap * (left - 1)) / left
    is_clicked = imgui.invisible_button(label, imgui.ImVec2(max(1, width), em(1.4)))
    (x, top), high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    pen, is_hovered = imgui.get_window_draw_list(), imgui.is_item_hovered()
    if is_chosen or is_hovered:
        pen.add_rect_filled(
            (x, top), high, style.packed(style.CHOSEN if is_chosen else style.FIELD), 4
        )
    pen.push_clip_rect((x, top), high, True)
    pen.add_text((x + em(1.5), top + em(0.2)), style.packed(style.TEXT), label.partition("##")[0])
    pen.pop_clip_rect()
    tip(remark)
    return is_clicked, (x + em(0.75), top + em(0.7))


def _swatch(x: float, y: float, colour: Colour) -> None:
    pen, half = imgui.get_window_draw_list(), em(0.45)
    low, high = (x - half, y - half), (x + half, y + half)
    pen.add_rect_filled(low, high, style.packed(colour), 3)
    pen.add_rect(low, high, style.packed(style.QUIET, 0.5), 3)
