"""Strips of news. They lie over the bottom of the window, so nothing moves under the pointer."""

from collections.abc import Callable, Mapping, Sequence

import attrs
from imgui_bundle import imgui
from rephrased_render.ui.theme import Colour, blended

from rephrased_editor.window import style
from rephrased_editor.window.widgets import em, say

_BRIEF_SECONDS = 5


@attrs.frozen
class Banner:
    text: str
    colour: Colour
    until: float | None = None
    """On ImGui's clock. With none, it stays until it is dismissed or its cause is mended."""
    actions: Mapping[str, Callable[[], object]] = attrs.Factory(dict)


class Banners:
    def __init__(self) -> None:
        self.shown: list[Banner] = []
        self.standing: list[Banner] = []
        """What is wrong now. They are told anew in each frame, and cannot be dismissed."""
        self.area: tuple[float, float, float] | None = None
        """The left, right and bottom of where the tab in front wants them, for one frame."""

    def tell(self, text: str, colour: Colour = style.NOTE) -> None:
        self._drop(text)
        self.shown.append(Banner(text, colour, None, {"Dismiss": lambda: self._drop(text)}))

    def _drop(self, text: str) -> None:
        self.shown = [old for old in self.shown if old.text != text]

    def mention(self, text: str, colour: Colour = style.NOTE) -> None:
        """It goes by itself, and takes the place of the last such."""
        brief = Banner(text, colour, imgui.get_time() + _BRIEF_SECONDS + len(text) / 20)
        self.shown = [*(old for old in self.shown if old.until is None), brief]

    def draw(self) -> None:
        self.shown = [old for old in self.shown if not old.until or old.until > imgui.get_time()]
        width, height = imgui.get_io().display_size
        left, right, bottom = self.area or (width / 4, width * 3 / 4, height)
        banners: Sequence[Banner] = (*self.standing, *self.shown)
        for index, banner in enumerate(banners):
            bottom -= self._draw_one(index, banner, left + em(0.5), right - em(0.5), bottom)
        self.area = None

    def _draw_one(
        self, index: int, banner: Banner, left: float, right: float, bottom: float
    ) -> float:
        window = imgui.WindowFlags_
        flags = window.no_decoration | window.no_move | window.no_focus_on_appearing | window.no_nav
        imgui.set_next_window_pos(imgui.ImVec2(left, bottom - em(0.4)), 0, imgui.ImVec2(0, 1))
        imgui.set_next_window_size(imgui.ImVec2(right - left, 0))
        backing = blended(style.BACKDROP, banner.colour, 0.22)
        imgui.push_style_color(imgui.Col_.window_bg, imgui.ImVec4(*backing))
        imgui.push_style_color(imgui.Col_.border, imgui.ImVec4(*banner.colour))
        imgui.begin(f"##banner {index}", None, flags | (0 if banner.actions else window.no_inputs))
        for label, action in banner.actions.items():
            imgui.align_text_to_frame_padding()
            if imgui.button(label):
                action()
            imgui.same_line()
        say(banner.text)
        height = imgui.get_window_height()
        imgui.end()
        imgui.pop_style_color(2)
        return height + em(0.4)
