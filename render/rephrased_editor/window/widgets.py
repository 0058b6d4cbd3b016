"""Small pieces that several panels use."""

import contextlib
from collections.abc import Iterator

from imgui_bundle import imgui
from rephrased_render.ui.theme import Colour

from rephrased_editor.window import style


def em(count: float = 1) -> float:
    """Measure in heights of the text, so that a scaled display needs nothing more."""
    return count * imgui.get_font_size()


def scaled(count: float) -> float:
    """Return in pixels a width that does not follow the text, such as a line's."""
    return count * imgui.get_style().font_scale_dpi


def say(text: str, colour: Colour = style.TEXT) -> None:
    """Show text as it is, wrapped to the panel."""
    imgui.push_style_color(imgui.Col_.text, imgui.ImVec4(*colour))
    imgui.push_text_wrap_pos(0)
    imgui.text_unformatted(text)
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()


def tip(text: str) -> None:
    """Explain the last item while the pointer rests on it."""
    if text and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(em(22))
        imgui.text_unformatted(text)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def toggle(label: str, is_on: bool, explanation: str = "", width: float = 0) -> bool:
    """A button that stays down. Return whether it was clicked."""
    imgui.push_style_color(imgui.Col_.button, imgui.ImVec4(*style.CHOSEN if is_on else style.FIELD))
    is_clicked = imgui.button(label, imgui.ImVec2(width, 0))
    imgui.pop_style_color()
    tip(explanation)
    return is_clicked


def flow(label: str) -> None:
    """Keep the next button on this line, if there is room for one with that label."""
    imgui.same_line()
    needed = imgui.calc_text_size(label, True).x + 2 * imgui.get_style().frame_padding.x
    if imgui.get_content_region_avail().x < needed:
        imgui.new_line()


@contextlib.contextmanager
def panel(name: str, width: float = 0, height: float = 0, flags: int = 0) -> Iterator[None]:
    """A side of 0 takes all the room that is left, and a negative one leaves so much."""
    padded = imgui.ChildFlags_.always_use_window_padding
    imgui.begin_child(name, imgui.ImVec2(width, height), padded | flags)
    try:
        yield
    finally:
        imgui.end_child()


@contextlib.contextmanager
def scope(name: str) -> Iterator[None]:
    """Tell apart widgets that have the same label."""
    imgui.push_id(name)
    try:
        yield
    finally:
        imgui.pop_id()
