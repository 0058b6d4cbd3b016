"""Key caps and pad buttons, for the device that was touched last."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rephrased_render.controls.actions import Device, control_for
from rephrased_render.controls.input_devices import InputDevices
from rephrased_render.controls.labels import label_of
from rephrased_render.glyphs import Point
from rephrased_render.ui.pen import SMALL, Align, Pen, Spot, Style

_CAP = Style(13, "bold")
_CAP_HEIGHT = 24
_GLYPH_WIDTH = 30
_STICK = "L"
# The font has no such signs, so they are drawn: corners of a line, in shares of the cap's height.
_SIGNS: dict[str, tuple[tuple[Point, ...], ...]] = {
    "✕": (((-1, -1), (1, 1)), ((-1, 1), (1, -1))),
    "□": (((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)),),
    "△": (((0, -1.3), (1.2, 0.8), (-1.2, 0.8), (0, -1.3)),),
}


class Prompt(NamedTuple):
    action: str
    """An action, or `move` for all four directions, or `accept` in a menu."""
    label: str
    words: tuple[str, ...] = ()
    """Glyphs that follow the label."""


class Prompts:
    def __init__(self, pen: Pen, devices: InputDevices, press: Callable[[str], None]) -> None:
        self._pen, self._devices, self._press = pen, devices, press

    @property
    def device(self) -> Device:
        return self._devices.last

    def label(self, device: Device, control: str) -> str:
        return label_of(device, control, self._devices.is_playstation)

    def caps_for(self, action: str, is_in_menu: bool = False) -> list[str]:
        is_pad = self.device == "pad"
        if action == "move":
            return (
                [_STICK]
                if is_pad
                else [self.caps_for(way)[0] for way in ("up", "left", "down", "right")]
            )
        if is_in_menu and action in ("accept", "back"):
            controls = ("a", "b") if is_pad else ("return", "escape")
            return [self.label(self.device, controls[action == "back"])]
        control = control_for(self._pen.settings.bindings, action, self.device)
        return [self.label(self.device, control)]

    def cap_width(self, label: str) -> float:
        height = _CAP_HEIGHT * self._pen.text_scale
        return height if len(label) == 1 else self._pen.width(label, _CAP) + height * 0.6

    def cap(self, label: str, centre: Point, device: Device | None = None) -> None:
        pen, canvas, (x, y) = self._pen, self._pen.canvas, centre
        width, height, ink = self.cap_width(label), _CAP_HEIGHT * pen.text_scale, pen.theme.ink
        radius = height / 2 if (device or self.device) == "pad" else height / 5
        canvas.box(x - width / 2, y - height / 2, width, height, pen.theme.text, radius)
        unit = height * 0.19
        if label == "○":
            canvas.disc(centre, unit * 1.45, ink, outline=1.7)
        elif label in _SIGNS:
            for line in _SIGNS[label]:
                canvas.line([(x + a * unit, y + b * unit) for a, b in line], 1.7, ink)
        else:
            pen.text(label, centre, _CAP, ink)

    def row(
        self,
        prompts: Sequence[Prompt],
        at: Point,
        align: Align = "centre",
        *,
        has_card: bool = False,
        is_in_menu: bool = False,
    ) -> None:
        """Draw prompts side by side. A click on one is a press of its action."""
        pen, y, glyph = self._pen, at[1], _GLYPH_WIDTH * self._pen.text_scale
        caps = [self.caps_for(prompt.action, is_in_menu) for prompt in prompts]
        widths = [
            sum(self.cap_width(cap) + 3 for cap in own_caps)
            + 6
            + pen.width(prompt.label, SMALL)
            + glyph * len(prompt.words)
            + 4 * bool(prompt.words)
            for prompt, own_caps in zip(prompts, caps, strict=True)
        ]
        gap, height = 22, _CAP_HEIGHT * pen.text_scale + 16
        whole = sum(widths) + gap * (len(prompts) - 1)
        left = at[0] - whole * {"left": 0, "centre": 0.5, "right": 1}[align]
        if has_card and prompts:
            pen.canvas.box(left - 10, y - height / 2, whole + 26, height, pen.theme.card, 12)
        for prompt, own_caps, width in zip(prompts, caps, widths, strict=True):
            if prompt.action != "move":
                click = functools.partial(self._press, prompt.action)
                pen.spots.append(Spot(left - 6, y - height / 2, width + 12, height, click))
            x = left
            for cap in own_caps:
                self.cap(cap, (x + self.cap_width(cap) / 2, y))
                x += self.cap_width(cap) + 3
            pen.text(prompt.label, (x + 6, y), SMALL, pen.theme.text, "left")
            for index, word in enumerate(reversed(prompt.words)):
                centre = (left + width - (index + 0.5) * glyph, y)
                pen.glyph(word, centre, glyph * 0.47, pen.theme.lit)
            left += width + gap
