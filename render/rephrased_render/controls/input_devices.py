"""Follows the keyboard and every pad: what is pressed and held, and which was touched last."""

import math
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from rephrased_render.controls.actions import (
    BUTTON_NAMES,
    DIRECTIONS,
    KEY_NAMES,
    TRIGGER_NAMES,
    Bindings,
    Device,
    action_of,
)

DEAD_ZONE = 0.25

_AXIS_FULL = 32767
# An axis counts as a button past the first value, and until it falls below the second.
_PRESSED, _RELEASED = 0.6, 0.4
_FIRST_REPEAT_SECONDS, _REPEAT_SECONDS = 0.4, 0.11
_STICK_BUTTONS = {
    pygame.CONTROLLER_AXIS_LEFTX: ("stick_left", "stick_right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("stick_up", "stick_down"),
}
_KEYBOARD = -1
# With one of these held, a key is a shortcut of the desktop's.
_SHORTCUT_KEYS = {
    "lctrl": pygame.KMOD_LCTRL,
    "rctrl": pygame.KMOD_RCTRL,
    "lalt": pygame.KMOD_LALT,
    "ralt": pygame.KMOD_RALT,
    "lgui": pygame.KMOD_LGUI,
    "rgui": pygame.KMOD_RGUI,
}
_ECHO_SECONDS = 0.2


class Press(NamedTuple):
    device: Device
    control: str
    is_repeat: bool = False

    @property
    def is_stick(self) -> bool:
        return self.control.startswith("stick_")


class InputDevices:
    def __init__(self) -> None:
        controller.init()
        self.last: Device = "keyboard"
        self.is_playstation = False
        self._pads: dict[int, controller.Controller] = {}
        self._held: dict[tuple[int, str], Press] = {}
        self._echoes: set[tuple[int, str]] = set()
        """What a pad holds that was only its copy of another pad's press."""
        self._axes: dict[tuple[int, int], float] = {}
        self._newest, self._until_repeat = (_KEYBOARD, ""), 0.0
        self._pad_in_hand, self._since_pad_press = 0, math.inf
        for index in range(controller.get_count()):
            self._plug_in(index)

    def take(self, event: pygame.Event, bindings: Bindings) -> Press | None:
        """Note an event, and return the press that it is, if it is one."""
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.scancode in KEY_NAMES:
                key, is_down = KEY_NAMES[event.scancode], event.type == pygame.KEYDOWN
                if not (is_down and _is_shortcut(key, event.mod, bindings)):
                    return self._set(_KEYBOARD, key, is_down)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if event.button in BUTTON_NAMES:
                    is_down = event.type == pygame.CONTROLLERBUTTONDOWN
                    return self._set(event.instance_id, BUTTON_NAMES[event.button], is_down)
            case pygame.CONTROLLERAXISMOTION:
                return self._move_axis(event.instance_id, event.axis, event.value / _AXIS_FULL)
            case pygame.CONTROLLERDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._unplug(event.instance_id)
            case pygame.MOUSEBUTTONDOWN:
                self.last = "keyboard"
            case pygame.WINDOWFOCUSLOST:
                self._held.clear()
                self._echoes.clear()
                self._axes.clear()
        return None

    def repeat(self, seconds: float) -> Press | None:
        """Let time pass. Return the last press again while it is held, as a typewriter would."""
        self._since_pad_press += seconds
        self._until_repeat -= seconds
        press = self._held.get(self._newest)
        if press is None or self._until_repeat > 0:
            return None
        self._until_repeat = _REPEAT_SECONDS
        return press._replace(is_repeat=True)

    def steering(self, bindings: Bindings, tapped: str | None = None) -> tuple[float, float]:
        """Return where the player pushes, right and up on the screen, at most 1 long."""
        held = {
            action_of(bindings, press.device, press.control, "world")
            for press in self._held.values()
            if not press.is_stick
        }
        pushes = [push for name, push in DIRECTIONS.items() if name in held or name == tapped]
        sticks = map(self._stick, self._pads)
        strongest = max(sticks, key=lambda lean: math.hypot(*lean), default=(0, 0))
        x, y = map(sum, zip(strongest, *pushes, strict=True))
        length = max(1.0, math.hypot(x, y))
        return x / length, y / length

    def close(self) -> None:
        """Quitting pygame leaves this module believing that it still runs."""
        for pad in list(self._pads):
            self._unplug(pad)
        controller.quit()

    def _stick(self, pad: int) -> tuple[float, float]:
        x, y = (self._axes.get((pad, axis), 0.0) for axis in _STICK_BUTTONS)
        length = math.hypot(x, y)
        if length <= DEAD_ZONE:
            return 0.0, 0.0
        strength = min(1.0, (length - DEAD_ZONE) / (0.95 - DEAD_ZONE))
        return x * strength / length, -y * strength / length

    def _set(self, source: int, control: str, is_down: bool) -> Press | None:
        if not is_down:
            self._held.pop((source, control), None)
            self._echoes.discard((source, control))
            return None
        if (source, control) in self._held or (source, control) in self._echoes:
            return None
        if source != _KEYBOARD:
            if self._is_echo(source, control):
                self._echoes.add((source, control))
                return None
            self._pad_in_hand, self._since_pad_press = source, 0
        self._touch(source)
        self._newest, self._until_repeat = (source, control), _FIRST_REPEAT_SECONDS
        press = self._held[source, control] = Press(self.last, control)
        return press

    def _is_echo(self, pad: int, control: str) -> bool:
        """Steam Input and its like show one pad as two, whose buttons need not even agree."""
        return pad != self._pad_in_hand and (
            self._since_pad_press < _ECHO_SECONDS or (self._pad_in_hand, control) in self._held
        )

    def _touch(self, source: int) -> None:
        self.last = "keyboard" if source == _KEYBOARD else "pad"
        if pad := self._pads.get(source):
            self.is_playstation = any(model in pad.name for model in ("PS3", "PS4", "PS5", "Dual"))

    def _move_axis(self, pad: int, axis: int, value: float) -> Press | None:
        self._axes[pad, axis] = value
        if axis in TRIGGER_NAMES:
            pulls = {TRIGGER_NAMES[axis]: value}
        else:
            pulls = dict(zip(_STICK_BUTTONS.get(axis, ()), (-value, value), strict=False))
        press = None
        for control, pull in pulls.items():
            if not _RELEASED <= pull <= _PRESSED:
                press = self._set(pad, control, pull > _PRESSED) or press
        return press

    def _plug_in(self, index: int) -> None:
        try:
            pad = controller.Controller(index)
        except (pygame.error, IndexError):
            return  # It was pulled out again before the event was read.
        self._pads[pad.as_joystick().get_instance_id()] = pad

    def _unplug(self, pad: int) -> None:
        if gone := self._pads.pop(pad, None):
            gone.quit()
        self._held = {key: press for key, press in self._held.items() if key[0] != pad}
        self._axes = {key: value for key, value in self._axes.items() if key[0] != pad}
        if not self._pads:
            self.last = "keyboard"


def _is_shortcut(key: str, modifiers: int, bindings: Bindings) -> bool:
    """A modifier that the player has bound to an action is a key like any other."""
    ours = {key, *(binding.key for binding in bindings)}
    return any(modifiers & bit for name, bit in _SHORTCUT_KEYS.items() if name not in ours)
