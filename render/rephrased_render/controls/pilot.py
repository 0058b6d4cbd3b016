"""Makes one `Input` for each tick out of what the player pressed, holds and clicked."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

from rephrased_render.controls.actions import DIRECTIONS, Bindings, Context, action_of
from rephrased_render.controls.head import head_strokes, rest_of_head
from rephrased_render.controls.input_devices import InputDevices, Press
from rephrased_render.controls.repeating import Repeater
from rephrased_render.controls.tracing import StrokeClick
from rephrased_render.controls.walking import ClickWalker
from rephrased_render.controls.word_list import Recall, WordList
from rephrased_render.world.projection import SCREEN_RIGHT, SCREEN_UP
from rephrased_sim.engine.events import Event, LevelStarted
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.speech.drawing import can_draw
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.rune import carried_rune

Wish = Press | StrokeClick | Recall | str


class Pilot:
    """A press waits its turn for a tick of its own, so each counts once at any frame rate.

    What it means is decided only then, since the press before it may have opened the board.
    """

    def __init__(self, devices: InputDevices, on_other_action: Callable[[str], None]) -> None:
        """Actions that are no business of the rules, such as pause, go to `on_other_action`."""
        self._devices, self._on_other_action = devices, on_other_action
        self._waiting: deque[Wish] = deque()
        self._drag_lights: bool | None = None
        self._dragged = 0
        """The strokes that this drag has lit."""
        self._given: list[str] = []
        """What came with the head's circle. A hand that goes on to draw it must not put it out."""
        self._head: list[str] = []
        self._is_recalled = False
        """Whether the word that is blue was picked from the list."""
        self.walker = ClickWalker()
        self.repeater = Repeater(self.walker)
        self.word_list = WordList()

    def press(self, press: Wish) -> None:
        """Take a control, a click on the board, or an action by its name."""
        if not (isinstance(press, Press) and press.is_repeat and self._waiting):
            self._waiting.append(press)

    def observe(self, state: State, happened: Sequence[Event]) -> None:
        self.repeater.observe(state, happened)
        if any(isinstance(event, LevelStarted) for event in happened):
            self.walker.stop()

    def stand_still(self) -> None:
        self.repeater.stop()
        self.walker.stop()

    def stop(self) -> list[Press]:
        """Stand still, and return the presses that no tick has had, for the menu that opens."""
        unused = [press for press in self._waiting if isinstance(press, Press)]
        self._waiting.clear()
        self.stand_still()
        return unused

    def next_input(self, state: State, bindings: Bindings) -> Input:
        board = state.scene.activity.board
        if not board.open:
            self._head, self._given = [], []
        self._is_recalled &= bool(board.match)
        if self._head:
            return Input(stroke=self._head.pop())
        press = self._waiting.popleft() if self._waiting else None
        was_repeating = self.repeater.is_under_way
        if press and not (isinstance(press, Press) and press.is_repeat):
            self.repeater.stop()
        if press and self._begins_next_word(state, bindings, press):
            self._waiting.appendleft(press)
            return IDLE
        if isinstance(press, StrokeClick):
            return self._click(state, press)
        if isinstance(press, Recall):
            return self._recall(press.word)
        action = press if not isinstance(press, Press) else _action(state, bindings, press)
        if action == "again" and was_repeating:
            return IDLE
        if action and (input := self._shortcut(state, action)):
            return input
        buttons = _buttons(state, action) if action else {}
        if buttons is None:
            self._on_other_action(cast(str, action))
        is_tap = isinstance(press, Press) and not press.is_stick
        right, up = self._devices.steering(bindings, action if is_tap else None)
        if board.open or state.viewing:
            right = up = 0
        if buttons or right or up:
            self.stand_still()
            move = [
                right * across + up * along
                for across, along in zip(SCREEN_RIGHT, SCREEN_UP, strict=True)
            ]
            return Input(move=[min(max(axis, -1), 1) for axis in move], **buttons or {})
        if self.repeater.is_under_way:
            return self.repeater.next_input()
        return self.walker.next_input(state.scene)

    def _begins_next_word(self, state: State, bindings: Bindings, press: Wish) -> bool:
        """Such a stroke waits for the word that is blue to park, or it would break that word."""
        board, content = state.scene.activity.board, state.scene.stage.content
        if not board.match:
            return False
        if isinstance(press, StrokeClick):
            stroke = press.stroke if press.is_first else None
        else:
            action = _action(state, bindings, press) if isinstance(press, Press) else press
            stroke = board.selected if action == "stroke" and not self.word_list.has_focus else None
        if stroke is None:
            return False
        # Only on the way to a longer word is a stroke meant for the one that is there.
        lit = board.lit | content.board.bits[stroke]
        longer = (word for word, pattern in content.patterns.items() if not lit & ~pattern)
        return (
            self._is_recalled
            or lit == board.lit
            or not any(can_draw(state, word) for word in longer)
        )

    def _shortcut(self, state: State, action: str) -> Input | None:
        """Take an action that saves labour. Return none if it is not one, or cannot be done."""
        board, words = state.scene.activity.board, self.word_list
        is_choosing = board.open and words.has_focus
        if action == "again" and self.repeater.sentence(state):
            self.walker.stop()
            self.repeater.start(state)
        elif action == "head" and board.match:
            self._waiting.appendleft(action)  # A stroke now would break the word that is blue.
        elif action == "head":
            self._head, self._given, words.has_focus = head_strokes(state), [], False
        elif action == "words" and words.practised:
            words.switch_focus()
        elif is_choosing and action in DIRECTIONS:
            words.move(action)
        elif is_choosing and words.chosen and action in ("stroke", "confirm"):
            return self._recall(words.chosen)
        else:
            return None
        return IDLE

    def _recall(self, word: str) -> Input:
        if word not in self.word_list.practised:
            self._on_other_action("words")
            return IDLE
        self.word_list.chosen, self._given, self._is_recalled = word, [], True
        return Input(recall=word)

    def _click(self, state: State, click: StrokeClick) -> Input:
        """A drag lights strokes, or darkens them if its first was lit. A match ends it."""
        board, self.word_list.has_focus = state.scene.activity.board, False
        bit = state.scene.stage.content.board.bits[click.stroke]
        is_lit, is_given = bool(board.lit & bit), click.stroke in self._given
        self._given = [stroke for stroke in self._given if stroke != click.stroke]
        if click.is_first:
            self._drag_lights, self._dragged = is_given or not is_lit, 0
        elif board.match:
            self._drag_lights = None
        if not (board.open and self._drag_lights == (not is_lit)):
            return IDLE
        if self._drag_lights:
            self._dragged |= bit
            self._head = rest_of_head(state, self._dragged)
            self._given += self._head
        return Input(stroke=click.stroke)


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
        case "board" | "carry" if state.parked:
            return None  # With nothing to draw or carry there, they open the palace's screens.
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
        case "interact" | "reset" | "replay" | "unsay":
            return {action: True}
    return None
