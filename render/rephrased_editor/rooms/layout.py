"""Where the toolbar, the palette, the view, the inspector and the findings go."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from rephrased_editor.rooms.panels import palette
from rephrased_editor.rooms.panels.findings import draw_findings
from rephrased_editor.rooms.panels.inspector import Inspector
from rephrased_editor.rooms.tools.linking import Linking
from rephrased_editor.rooms.tools.placing import Placing
from rephrased_editor.rooms.tools.selecting import Selecting
from rephrased_editor.rooms.view.overlays import SWITCHES
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em, flow, panel, tip, toggle

if TYPE_CHECKING:
    from rephrased_editor.rooms.tab import RoomsTab

_LEFT_EMS, _RIGHT_EMS = 14.5, 18.5
_STEPS = {1.0: "1 m", 0.5: "0.5 m", 0.25: "0.25 m", 0.1: "0.1 m"}


class Layout:
    def __init__(self, tab: RoomsTab) -> None:
        self._tab = tab
        self._catalogue = palette.Catalogue(tab.start_placing)
        self._inspector = Inspector(tab.editor, tab.viewport)
        self._was_painting = False
        self._inspector_share = 0.6

    def draw(self) -> None:
        self._draw_toolbar()
        with panel("left", em(_LEFT_EMS)):
            self._draw_palette()
        imgui.same_line()
        still = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
        imgui.begin_child("middle", imgui.ImVec2(-em(_RIGHT_EMS), 0), 0, still)
        self._draw_view()
        imgui.end_child()
        imgui.same_line()
        imgui.begin_group()
        height = max(1, imgui.get_content_region_avail().y)
        with panel("inspector", 0, height * self._inspector_share):
            self._inspector.draw()
        self._inspector.end_frame()
        self._draw_divider(height)
        tab = self._tab
        with panel("findings"):
            draw_findings(tab.editor, tab.viewport, tab.analyst.follow(tab.document), tab.watch)
        imgui.end_group()

    def _draw_divider(self, height: float) -> None:
        """It lies in the gap between the inspector and the findings, and can be dragged."""
        below, gap = imgui.get_cursor_pos(), imgui.get_style().item_spacing.y
        imgui.set_cursor_pos_y(below.y - gap)
        imgui.invisible_button("##divider", imgui.ImVec2(em(_RIGHT_EMS), gap))
        if imgui.is_item_hovered() or imgui.is_item_active():
            ends = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            imgui.get_window_draw_list().add_rect_filled(*ends, style.packed(style.CHOSEN))
        if imgui.is_item_active():
            share = self._inspector_share + imgui.get_io().mouse_delta.y / height
            self._inspector_share = min(0.85, max(0.15, share))
        imgui.set_cursor_pos(below)

    def _draw_toolbar(self) -> None:
        tab, view = self._tab, self._tab.viewport
        shape = tab.shape if tab.is_painting else None
        paint, is_plan = tab.start_painting, view.viewpoint.is_plan
        # fmt: off
        groups: list[list[tuple[str, str, str, bool, Callable[[], None]]]] = [[
            (icons.ICON_FA_ARROW_POINTER, "Select", "V", isinstance(view.tool, Selecting),
             tab.start_selecting),
            (icons.ICON_FA_PAINTBRUSH, "Brush", "B", shape == "brush", partial(paint, "brush")),
            (icons.ICON_FA_VECTOR_SQUARE, "Rectangle", "X", shape == "rectangle",
             partial(paint, "rectangle")),
            (icons.ICON_FA_FILL_DRIP, "Fill", "G", shape == "fill", partial(paint, "fill")),
            (icons.ICON_FA_LINK, "Link", "L", isinstance(view.tool, Linking), tab.start_linking),
        ], [
            (icons.ICON_FA_MAP, "From above", "T", is_plan, view.flip),
            (icons.ICON_FA_EXPAND, "Frame", "F", False, view.frame_room),
            (icons.ICON_FA_EAR_LISTEN, "Who hears", "H", "orb" in view.shown,
             partial(view.switch, "orb")),
        ]]
        # fmt: on
        for group in groups:
            for icon, label, key, is_on, run in group:
                if toggle(f"{icon} {label}", is_on, f"Key: {key}"):
                    run()
                flow(label)
            imgui.dummy(imgui.ImVec2(em(0.6), 0))
            imgui.same_line()
        self._draw_options()
        flow("Keep the play, and play")
        imgui.dummy(imgui.ImVec2(em(0.6), 0))
        imgui.same_line()
        with tab.editor.attempt():
            explanation = "F5 plays from under the pointer, and comes back"
            if toggle(f"{icons.ICON_FA_PLAY} Play##room", False, explanation):
                tab.play(from_pointer=False)
        if tab.can_keep_play:
            imgui.same_line()
            if toggle(f"{icons.ICON_FA_FILM} Keep the play", False, "As a scenario. Key: F6"):
                tab.keep_play()

    def _draw_options(self) -> None:
        view = self._tab.viewport
        imgui.set_next_item_width(em(6))
        if imgui.begin_combo("##overlays", "Overlays", imgui.ComboFlags_.height_largest):
            for name, switch in SWITCHES.items():
                imgui.push_style_color(imgui.Col_.check_mark, imgui.ImVec4(*switch.colour))
                if imgui.checkbox(switch.label, name in view.shown)[0]:
                    view.switch(name)
                imgui.pop_style_color()
                imgui.same_line(em(13))
                imgui.text_disabled(switch.keys)
            imgui.end_combo()
        imgui.same_line()
        imgui.set_next_item_width(em(7.2))
        if imgui.begin_combo("##snap", f"Snap: {_STEPS[view.step]}"):
            for step, label in _STEPS.items():
                if imgui.selectable(label, step == view.step)[0]:
                    view.step = step
            imgui.end_combo()
        else:
            tip("Hold Ctrl while dragging for steps of 0.1 m")

    def _draw_palette(self) -> None:
        tab = self._tab
        has_begun, self._was_painting = tab.is_painting and not self._was_painting, tab.is_painting
        imgui.begin_tab_bar("palette")
        if imgui.begin_tab_item("Ground", None, imgui.TabItemFlags_.set_selected * has_begun)[0]:
            if palette.draw_ground(tab.paint, tab.viewport.ground.scheme, tab.is_painting):
                tab.start_painting()
            imgui.end_tab_item()
        if imgui.begin_tab_item("Things")[0]:
            tool = tab.viewport.tool
            self._catalogue.draw(
                tab.room.content, tool.stamp if isinstance(tool, Placing) else None
            )
            imgui.end_tab_item()
        if imgui.begin_tab_item("In the room")[0]:
            imgui.begin_child("contents")
            self._inspector.draw_contents()
            imgui.end_child()
            imgui.end_tab_item()
        imgui.end_tab_bar()

    def _draw_view(self) -> None:
        tab, view, replay = self._tab, self._tab.viewport, self._tab.replay
        height = imgui.get_content_region_avail().y - imgui.get_frame_height_with_spacing() - 2
        view.draw(height, (replay.playthrough.state, replay.clock.fraction) if replay else None)
        imgui.set_cursor_pos_x(em(0.4))
        if replay:
            if replay.draw_controls():
                tab.replay = None
            return
        imgui.align_text_to_frame_padding()
        if view.remark:
            imgui.text_unformatted(view.remark)
            imgui.same_line(max(em(9), imgui.calc_text_size(view.remark).x + em(1.5)))
        imgui.text_colored(imgui.ImVec4(*style.QUIET), view.tool.hint)
