"""What a player can ask for, and the keys and pad buttons that ask for it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import attrs
import pygame

from rephrased_sim.basics.problems import BadInput, unknown

Device = Literal["keyboard", "pad"]
Context = Literal["world", "board", "menu"]

# Keys are named by their place on a US keyboard, so WASD is the same four keys on every layout.
KEY_NAMES: dict[int, str] = {
    getattr(pygame, name): name.removeprefix("KSCAN_").lower()
    for name in sorted(dir(pygame), reverse=True)
    if name.startswith("KSCAN_") and name != "KSCAN_UNKNOWN"
}
BUTTON_NAMES: dict[int, str] = {
    getattr(pygame, name): name.removeprefix("CONTROLLER_BUTTON_").lower()
    for name in dir(pygame)
    if name.startswith("CONTROLLER_BUTTON_") and not name.endswith(("INVALID", "MAX"))
}
TRIGGER_NAMES = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "lefttrigger",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "righttrigger",
}

DIRECTIONS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Action(NamedTuple):
    label: str
    contexts: tuple[Context, ...]
    key: str
    button: str
    is_added: bool = False
    """Whether the settings of an earlier release can lack it."""


UNBOUND = "none"
"""The button of an added action for which the player's own bindings left none free."""

_BOTH: tuple[Context, ...] = ("world", "board")
_ALWAYS: tuple[Context, ...] = (*_BOTH, "menu")

ACTIONS = {
    "up": Action("Up", _ALWAYS, "w", "dpad_up"),
    "left": Action("Left", _ALWAYS, "a", "dpad_left"),
    "down": Action("Down", _ALWAYS, "s", "dpad_down"),
    "right": Action("Right", _ALWAYS, "d", "dpad_right"),
    "interact": Action("Use a rune", ("world",), "f", "a"),
    "carry": Action("Carry, put down", ("world",), "q", "x"),
    "board": Action("Drawing board", _BOTH, "e", "y"),
    "stroke": Action("Toggle a stroke", ("board",), "space", "a"),
    "confirm": Action("Try the strokes", ("board",), "return", "rightshoulder"),
    "clear": Action("Wipe the board", ("board",), "backspace", "x"),
    "head": Action("Draw a verb's head", ("board",), "h", "leftshoulder", is_added=True),
    "words": Action("Recall a word", ("board",), "tab", "righttrigger", is_added=True),
    "again": Action("Say it again", ("world",), "x", "righttrigger", is_added=True),
    "unsay": Action("Unsay", _BOTH, "z", "lefttrigger", is_added=True),
    "guess": Action("Guess at a word", ("world",), "g", "rightshoulder"),
    "palace": Action("Mind Palace", _BOTH, "m", "back"),
    "hint": Action("Hint", ("world",), "h", "leftshoulder"),
    "reset": Action("Back to checkpoint", _BOTH, "r", "rightstick"),
    "back": Action("Step back", _ALWAYS, "escape", "b"),
    "pause": Action("Pause", _ALWAYS, "p", "start"),
    "debug": Action("Debug overlay", _BOTH, "f3", "leftstick"),
}

# No binding can take these from a menu, so the settings can always be reached and mended.
_ARROWS = {("keyboard", name): name for name in DIRECTIONS}
_STICK = {("pad", f"stick_{name}"): name for name in DIRECTIONS}
_IN_MENUS = {
    **_ARROWS,
    **{("pad", f"dpad_{name}"): name for name in DIRECTIONS},
    **{("keyboard", name): "accept" for name in ("return", "kp_enter", "space")},
    ("keyboard", "escape"): "back",
    ("pad", "a"): "accept",
    ("pad", "b"): "back",
}

# The system keeps a pad's guide button for itself.
_SPARE: dict[Device, tuple[str, ...]] = {
    "keyboard": tuple("cvbnuiojklytzxhgmpqerf"),
    "pad": (*TRIGGER_NAMES.values(), *(name for name in BUTTON_NAMES.values() if name != "guide")),
}


@attrs.frozen
class Binding:
    action: str
    key: str
    button: str

    def __attrs_post_init__(self) -> None:
        buttons = (*BUTTON_NAMES.values(), *TRIGGER_NAMES.values(), UNBOUND)
        for what, name, valid in (
            ("action", self.action, ACTIONS.keys()),
            ("key", self.key, KEY_NAMES.values()),
            ("pad button", self.button, buttons),
        ):
            if name not in valid:
                raise unknown(what, name, valid)

    def control(self, device: Device) -> str:
        return self.key if device == "keyboard" else self.button

    def with_control(self, device: Device, control: str) -> "Binding":
        if device == "keyboard":
            return attrs.evolve(self, key=control)
        return attrs.evolve(self, button=control)


Bindings = tuple[Binding, ...]

DEFAULT_BINDINGS = tuple(
    Binding(name, action.key, action.button) for name, action in ACTIONS.items()
)


def with_added_actions(bindings: Bindings) -> Bindings:
    """Each added action that is missing gets its usual control, or else one that is free."""
    bound = {binding.action for binding in bindings}
    missing = [name for name, action in ACTIONS.items() if action.is_added and name not in bound]
    # One that acts in more places has fewer controls to choose from.
    for name in sorted(missing, key=lambda name: -len(ACTIONS[name].contexts)):
        added = Binding(name, *(_free_control(bindings, name, device) for device in _SPARE))
        bindings = (*bindings, added)
    return bindings


def _free_control(bindings: Bindings, name: str, device: Device) -> str:
    action = ACTIONS[name]
    choices = (control_for(DEFAULT_BINDINGS, name, device), *_SPARE[device])
    free = (choice for choice in choices if not _rivals(bindings, device, choice, action.contexts))
    return next(free, UNBOUND)


def require_every_action(bindings: Bindings) -> None:
    if sorted(binding.action for binding in bindings) != sorted(ACTIONS):
        raise BadInput(f"each of these is bound once: {', '.join(ACTIONS)}")


def control_for(bindings: Bindings, action: str, device: Device) -> str:
    return next(binding for binding in bindings if binding.action == action).control(device)


def action_of(bindings: Bindings, device: Device, control: str, context: Context) -> str | None:
    """Return what a control does. The arrows also steer, unless they are bound to other things."""
    if context == "menu" and (device, control) in _IN_MENUS:
        return _IN_MENUS[device, control]
    bound = _rivals(bindings, device, control, (context,))
    return bound[0] if bound else _ARROWS.get((device, control)) or _STICK.get((device, control))


def rebind(bindings: Bindings, action: str, device: Device, control: str) -> Bindings:
    """Give an action a control. Whatever that would clash with trades places with it."""
    freed = control_for(bindings, action, device)
    # A trade can cause a new clash in the other context, so follow it until there is none.
    traded, waiting = {action: control}, [action]
    while waiting:
        mover = waiting.pop()
        for rival in _rivals(bindings, device, traded[mover], ACTIONS[mover].contexts):
            if rival not in traded:
                traded[rival] = freed if traded[mover] == control else control
                waiting.append(rival)
    return tuple(
        binding.with_control(device, traded.get(binding.action, binding.control(device)))
        for binding in bindings
    )


def _rivals(
    bindings: Bindings, device: Device, control: str, contexts: Iterable[Context]
) -> list[str]:
    wanted = set(contexts)
    return [
        binding.action
        for binding in bindings
        if binding.control(device) == control != UNBOUND
        and wanted.intersection(ACTIONS[binding.action].contexts)
    ]
