"""Every setting, and the two lists of bindings."""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from rephrased_render.controls.actions import (
    ACTIONS,
    DEFAULT_BINDINGS,
    Bindings,
    Device,
    control_for,
    rebind,
)
from rephrased_render.controls.input_devices import Press
from rephrased_render.preferences.settings import GAME_SPEEDS, TEXT_SIZES
from rephrased_render.ui.screens.menu import Menu, Question, Row
from rephrased_render.ui.screens.repeats import Presses
from rephrased_render.ui.screens.screen import Shell
from rephrased_render.world.options import QUALITIES

_SWITCH = {False: "Off", True: "On"}
_LISTENING_SECONDS = 6


class SettingsMenu(Menu):
    heading = "Settings"
    row_height = 35

    def rows(self) -> Sequence[Row]:
        shell = self.shell
        qualities = {quality: quality.title() for quality in QUALITIES}
        return (
            self._volume("Volume", "master_volume"),
            self._volume("Music", "music_volume"),
            self._volume("Effects", "effects_volume"),
            self._choice("Captions", "captions", _SWITCH, "Tells each sound in words."),
            self._choice("Text size", "text_size", _percentages(TEXT_SIZES)),
            self._choice(
                "High contrast", "high_contrast", _SWITCH, "Plainer colours, further apart."
            ),
            self._choice(
                "Reduced flash", "reduced_flash", _SWITCH, "Softens contacts and refusals."
            ),
            self._choice(
                "Reduced motion", "reduced_motion", _SWITCH, "Nothing shakes, sways or slides."
            ),
            self._choice(
                "Game speed",
                "game_speed",
                _percentages(GAME_SPEEDS),
                "A slower world leaves more time to draw.",
            ),
            self._choice("Quality", "quality", qualities, "Lower it if the picture stutters."),
            self._choice("Full screen", "full_screen", _SWITCH),
            Row("Keyboard", lambda: shell.open(BindingsMenu(shell, "keyboard"))),
            Row("Gamepad", lambda: shell.open(BindingsMenu(shell, "pad"))),
        )

    def _set(self, field: str, value: Any) -> None:
        self.shell.change_settings(attrs.evolve(self.pen.settings, **{field: value}))

    def _volume(self, label: str, field: str) -> Row:
        level = round(getattr(self.pen.settings, field) / 10)

        def adjust(steps: int) -> None:
            self._set(field, 10 * min(max(level + steps, 0), 10))

        return Row(label, lambda: None, adjust=adjust, level=level)

    def _choice(self, label: str, field: str, choices: Mapping[Any, str], note: str = "") -> Row:
        value, values = getattr(self.pen.settings, field), list(choices)

        def adjust(steps: int) -> None:
            self._set(field, values[(values.index(value) + steps) % len(values)])

        return Row(label, lambda: adjust(1), choices[value], adjust, note=note)


def _percentages(values: Sequence[int]) -> dict[int, str]:
    return {value: f"{value}%" for value in values}


class BindingsMenu(Menu):
    row_height = 35

    def __init__(self, shell: Shell, device: Device) -> None:
        super().__init__(shell)
        self.heading = "Keyboard" if device == "keyboard" else "Gamepad"
        self._device = device
        self._action, self._listens_until = "", -math.inf
        self._presses = Presses()

    @property
    def _is_listening(self) -> bool:
        return self.pen.now < self._listens_until

    def rows(self) -> Sequence[Row]:
        return (*map(self._row, ACTIONS), Row("Restore the defaults", self._ask))

    def intercept(self, press: Press) -> bool:
        is_repeat = self._presses.is_repeat(self.pen.now, press)
        if not self._is_listening:
            return False
        if not is_repeat and not press.is_stick:
            self._listens_until = -math.inf
            if press.device == self._device:
                bindings = self.pen.settings.bindings
                self._keep(rebind(bindings, self._action, press.device, press.control))
        return True

    def _row(self, action: str) -> Row:
        label, listen = ACTIONS[action].label, functools.partial(self._listen, action)
        if self._is_listening and action == self._action:
            what = "key" if self._device == "keyboard" else "button"
            return Row(label, listen, f"Press a {what}", note="Wait a moment to keep it as it is.")
        control = control_for(self.pen.settings.bindings, action, self._device)
        note = "Two actions that would clash trade places."
        return Row(label, listen, cap=(self._device, control), note=note)

    def _listen(self, action: str) -> None:
        self._action, self._listens_until = action, self.pen.now + _LISTENING_SECONDS

    def _ask(self) -> None:
        text = "Every binding on this list goes back to how it was at first."
        self.shell.open(Question(self.shell, self.heading, text, Row("Restore", self._restore)))

    def _restore(self) -> None:
        device = self._device
        self._keep(
            tuple(
                binding.with_control(device, control_for(DEFAULT_BINDINGS, binding.action, device))
                for binding in self.pen.settings.bindings
            )
        )
        self.shell.close()

    def _keep(self, bindings: Bindings) -> None:
        self.shell.change_settings(attrs.evolve(self.pen.settings, bindings=bindings))
        self.shell.click("accept")
