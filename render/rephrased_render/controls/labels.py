"""What is printed on a key or a button."""

import functools

import pygame

from rephrased_render.controls.actions import KEY_NAMES, Device

_KEYS = {
    "return": "Enter",
    "escape": "Esc",
    "space": "Space",
    "backspace": "Bksp",
    "tab": "Tab",
    "delete": "Del",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}
_ANY_PAD = {"dpad_up": "↑", "dpad_down": "↓", "dpad_left": "←", "dpad_right": "→"}
_XBOX = {
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "LS",
    "rightstick": "RS",
    "back": "View",
    "start": "Menu",
}
_PLAYSTATION = {
    "a": "✕",
    "b": "○",
    "x": "□",
    "y": "△",
    "leftshoulder": "L1",
    "rightshoulder": "R1",
    "lefttrigger": "L2",
    "righttrigger": "R2",
    "leftstick": "L3",
    "rightstick": "R3",
    "back": "Create",
    "start": "Options",
}
# Latin, Greek and Cyrillic: the letters that the font has.
_CHARACTERS = range(0x21, 0x500)


def label_of(device: Device, control: str, is_playstation: bool = False) -> str:
    if device == "pad":
        named = (_PLAYSTATION if is_playstation else _XBOX).get(control) or _ANY_PAD.get(control)
    else:
        named = _KEYS.get(control) or printed_characters().get(control)
    return named or control.replace("_", " ").title()


@functools.cache
def printed_characters() -> dict[str, str]:
    """Return the character on each key in the present layout. Clear the cache when that changes."""
    # This wrapper is indexed by character and looks up by scancode, the only way pygame has to ask.
    scancodes = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    found = ((int(scancodes[code]), chr(code)) for code in _CHARACTERS)
    return {
        KEY_NAMES[scancode]: character.upper()
        for scancode, character in found
        if scancode in KEY_NAMES and character.isprintable()
    }
