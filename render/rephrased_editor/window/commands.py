"""A command is said once, and from that come its menu item, its keys and its line in the help."""

import functools
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager

import attrs
from imgui_bundle import imgui

_KEY_NAMES = {
    "Ctrl": "mod_ctrl",
    "Shift": "mod_shift",
    "Esc": "escape",
    "=": "equal",
    "-": "minus",
    **{name: f"{name.lower()}_arrow" for name in ("Left", "Right", "Up", "Down")},
    **{str(digit): f"_{digit}" for digit in range(10)},
}


@attrs.frozen
class Command:
    menu: str
    """With none, it has only its keys."""
    label: str
    keys: str
    """Such as `Ctrl+S`, or several with commas between; or nothing."""
    run: Callable[[], object]
    is_enabled: Callable[[], object] = lambda: True
    is_on: Callable[[], bool] = lambda: False
    repeats: bool = False
    """Whether it runs again while its key is held."""


def pressed(commands: Iterable[Command]) -> Iterator[Command]:
    """A text field keeps every key but those that it has no use for, such as Ctrl+S and F5."""
    for command in commands:
        flags = imgui.InputFlags_.route_global | (imgui.InputFlags_.repeat * command.repeats)
        heard = [imgui.shortcut(chord, flags) for chord in _chords(command.keys)]
        if any(heard) and command.is_enabled():
            yield command


def draw_menus(
    commands: Iterable[Command], attempt: Callable[[], AbstractContextManager[None]]
) -> None:
    menus: dict[str, list[Command]] = {}
    for command in commands:
        if command.menu:
            menus.setdefault(command.menu, []).append(command)
    for name, items in menus.items():
        if imgui.begin_menu(name):
            for command in items:
                keys, is_enabled = command.keys.partition(",")[0], bool(command.is_enabled())
                if imgui.menu_item(command.label, keys, command.is_on(), is_enabled)[0]:
                    with attempt():
                        command.run()
            imgui.end_menu()


@functools.cache
def _chords(keys: str) -> list[int]:
    return [
        sum(imgui.Key[_KEY_NAMES.get(name, name.lower())].value for name in chord.split("+"))
        for chord in keys.split(", ")
        if chord
    ]
