"""The editor's colours and measures."""

from imgui_bundle import imgui
from rephrased_render.ui.theme import STANDARD, Colour, blended, faded

TEXT_PIXELS = 18

TEXT, QUIET = STANDARD.text, STANDARD.quiet
UNSET = faded(QUIET, 0.6)
ACCENT, NOTE, BAD = STANDARD.lit, STANDARD.matched, STANDARD.rejected
GOOD: Colour = (0.47, 0.87, 0.56, 1)
WARNING: Colour = (1, 0.68, 0.3, 1)
BACKDROP: Colour = (0.075, 0.067, 0.11, 1)
PANEL: Colour = (0.125, 0.112, 0.18, 1)
FIELD: Colour = (0.2, 0.18, 0.285, 1)
CHOSEN: Colour = (0.39, 0.32, 0.62, 1)


def packed(colour: Colour, opacity: float = 1) -> int:
    """Return a colour as draw lists take it."""
    return imgui.color_convert_float4_to_u32(imgui.ImVec4(*faded(colour, opacity)))


def apply(scale: float) -> None:
    look, hovered = imgui.get_style(), blended(FIELD, CHOSEN, 0.5)
    # Scaling multiplies the sizes that are there, so they start afresh.
    fresh = imgui.Style()
    for name, member in vars(imgui.Style).items():
        if isinstance(member, property) and member.fset and not name.startswith("font_"):
            setattr(look, name, getattr(fresh, name))
    colours = {
        TEXT: "text",
        UNSET: "text_disabled",
        BACKDROP: "window_bg menu_bar_bg scrollbar_bg",
        PANEL: "child_bg popup_bg title_bg tab",
        FIELD: "frame_bg button border separator table_header_bg title_bg_active scrollbar_grab",
        hovered: "frame_bg_hovered button_hovered header_hovered tab_hovered",
        CHOSEN: "frame_bg_active button_active header header_active tab_selected",
        ACCENT: "check_mark slider_grab slider_grab_active",
        faded(BACKDROP, 0.6): "modal_window_dim_bg",
    }
    for colour, names in colours.items():
        for name in names.split():
            look.set_color_(imgui.Col_[name], imgui.ImVec4(*colour))
    look.frame_rounding = look.grab_rounding = look.tab_rounding = 4
    look.child_rounding = look.popup_rounding = look.window_rounding = 6
    look.window_padding, look.frame_padding = imgui.ImVec2(8, 8), imgui.ImVec2(7, 3)
    look.item_spacing = imgui.ImVec2(6, 5)
    look.scrollbar_size = 10
    look.scale_all_sizes(scale)
    look.font_scale_dpi = scale
