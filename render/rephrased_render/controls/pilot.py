"""Makes one `Input` for each tick out of what the player pressed, holds and clicked."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

from rephrased_render.controls.actions import DIRECTIONS, Bindings, Context, action_of
from rephrased_render.controls.input_devices import InputDevices, Press
from rephrased_render.controls.tracing import StrokeClick
from rephrased_render.controls.walking import ClickWalker
from rephrased_render.world.projection import SCREEN_RIGHT, SCREEN_UP
from rephrased_sim.engine.events import Event, LevelStarted
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.rune import carried_rune


class Pilot:
    """A press waits its turn for a tick of its own, so each counts once at any frame rate.

    What it means is decided only then, since the press before it may have opened the board.
    """

    def __init__(self, devices: InputDevices, on_other_action: Callable[[str], None]) -> None:
        """Actions that are no business of the rules, such as pause, go to `on_other_action`."""
        self._devices, self._on_other_action = devices, on_other_action
        self._waiting: deque[Press | StrokeClick | str] = deque()
        self._drag_lights: bool | None = None
        self.walker = ClickWalker()

    def press(self, press: Press | StrokeClick | str) -> None:
        """Take a control, a click on the board, or an action by its name."""
        if not (isinstance(press, Press) and press.is_repeat and self._waiting):
            self._waiting.append(press)

    def observe(self, happened: Sequence[Event]) -> None:
        if any(isinstance(event, LevelStarted) for event in happened):
            self.walker.stop()

    def stop(self) -> list[Press]:
        """Stand still, and return the presses that no tick has had, for the menu that opens."""
        unused = [press for press in self._waiting if isinstance(press, Press)]
        self._waiting.clear()
        self.walker.stop()
        return unused

    def next_input(self, state: State, bindings: Bindings) -> Input:
        is_drawing = state.scene.activity.board.open
        press = self._waiting.popleft() if self._waiting else None
        if isinstance(press, StrokeClick):
            return self._click(state, press)
        action = press if not isinstance(press, Press) else _action(state, bindings, press)
        buttons = _buttons(state, action) if action else {}
        if buttons is None:
            self._on_other_action(cast(str, action))
        is_tap = isinstance(press, Press) and not press.is_stick
        right, up = self._devices.steering(bindings, action if is_tap else None)
        if is_drawing or state.viewing:
            right = up = 0
        if buttons or right or up:
            self.walker.stop()
            move = [
                right * across + up * along
                for across, along in zip(SCREEN_RIGHT, SCREEN_UP, strict=True)
            ]
            return Input(move=[min(max(axis, -1), 1) for axis in move], **buttons or {})
        return self.walker.next_input(state.scene)

    def _click(self, state: State, click: StrokeClick) -> Input:
        """A drag lights strokes, or darkens them if its first was lit. A match ends it."""
        board = state.scene.activity.board
        is_lit = bool(board.lit & state.scene.stage.content.board.bits[click.stroke])
        if click.is_first:
            self._drag_lights = not is_lit
        elif board.match:
            self._drag_lights = None
        is_wanted = board.open and self._drag_lights == (not is_lit)
        return Input(stroke=click.stroke) if is_wanted else IDLE


def _action(state: State, bindings: Bindings, press: Press) -> str | None:
    context: Context = "board" if state.scene.activity.board.open else "world"
    action = action_of(bindings, press.device, press.control, context)
    if press.is_repeat and not (context == "board" and action in DIRECTIONS):
        return None
    has_way_back = context == "board" or state.parked
    return (
        "pause" if action == "back" and press.device == "keyboard" and not has_way_back else action
    )


def _buttons(state: State, action: str) -> dict[str, Any] | None:
    """Return the fields of `Input` that an action sets, or none if it is not for the rules."""
    is_drawing = state.scene.activity.board.open
    match action:
        case "up" | "down" | "left" | "right" | "confirm" | "clear":
            return {"board": action} if is_drawing else {}
        case "stroke":
            return {"board": "toggle"}
        case "board":
            return {"board": "close" if is_drawing else "open"}
        case "interact" | "back" if state.viewing:
            return {"palace": "back"}
        case "palace" | "back" if state.parked:
            return {"palace": "leave"}
        case "palace":
            return {"palace": "enter"}
        case "back":
            return {"board": "close"} if is_drawing else {}
        case "carry":
            return {"drop" if carried_rune(state.scene) else "pickup": True}
        case "interact" | "reset" | "replay":
            return {action: True}
    return None
