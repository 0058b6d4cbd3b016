"""Takes the player's guess at a word, typed or picked letter by letter with a pad."""

import math

from rephrased_render.controls.actions import DIRECTIONS
from rephrased_render.controls.input_devices import Press
from rephrased_render.preferences.journal import LONGEST_GUESS
from rephrased_render.ui.pen import BODY, OVERLINE, SMALL, Style
from rephrased_render.ui.prompts import Prompt
from rephrased_render.ui.screens.menu import LEFT, column_width
from rephrased_render.ui.screens.screen import Screen, Shell
from rephrased_render.ui.theme import faded

_TYPED = Style(30, "italic")
_KEYS = (
    tuple("abcdefghi"),
    tuple("jklmnopqr"),
    tuple("stuvwxyz?"),
    ("Space", "Erase", "Keep"),
)
_KEY_HEIGHT = 44


class GuessScreen(Screen):
    is_typing = True

    def __init__(self, shell: Shell, word: str) -> None:
        super().__init__(shell)
        self._word = word
        self.text = shell.journal.by_word.get(word, "")
        self._row, self._across = 0, 0.5 / len(_KEYS[0])

    @property
    def key(self) -> str:
        keys = _KEYS[self._row]
        return keys[int(self._across * len(keys))]

    def intercept(self, press: Press) -> bool:
        if press[:2] in (("keyboard", "backspace"), ("pad", "x")):
            self._strike("Erase")
        elif press.device == "pad":
            return False
        elif press.control in ("return", "kp_enter") and not press.is_repeat:
            self._strike("Keep")
        elif press.control == "escape":
            self.shell.close()
        return True

    def act(self, action: str) -> None:
        if action in DIRECTIONS:
            right, up = DIRECTIONS[action]
            self._across = (self._across + right / len(_KEYS[self._row])) % 1
            self._row = (self._row - up) % len(_KEYS)
            self.shell.click("select")
        elif action == "accept":
            self._strike(self.key if self.shell.prompts.device == "pad" else "Keep")
        elif action == "pause":
            self._strike("Keep")
        elif action == "back":
            self.shell.close()

    def type(self, text: str) -> None:
        self.text = (self.text + "".join(filter(str.isprintable, text)))[:LONGEST_GUESS]

    def draw(self) -> None:
        pen, canvas, width = self.pen, self.pen.canvas, column_width(self.pen.text_scale)
        has_keys, middle = self.shell.prompts.device == "pad", LEFT + width / 2 - 14
        y = canvas.height / 2 - (215 if has_keys else 120)
        canvas.disc((middle, y), 84, pen.theme.faint, outline=1.2)
        pen.glyph(self._word, (middle, y), 64, pen.theme.lit)
        pen.text("What might it mean?", (middle, y + 122), OVERLINE, pen.theme.quiet)
        shown = self.text
        while pen.width(shown, _TYPED) > width:
            shown = shown[1:]
        pen.text(shown, (middle, y + 176), _TYPED, pen.theme.text)
        blink = 1 if pen.settings.reduced_flash else 0.6 + 0.4 * math.cos(pen.now * 5)
        caret, half = middle + pen.width(shown, _TYPED) / 2 + 4, 15 * pen.text_scale
        canvas.box(caret, y + 176 - half, 2, 2 * half, faded(pen.theme.lit, blink))
        for side in (-1, 1):
            canvas.fade((middle, y + 206), (middle + side * width / 2, y + 206), 1, pen.theme.lit)
        prompts = [Prompt("accept", "Keep"), Prompt("back", "Cancel")]
        if has_keys:
            self._draw_keys(middle - width / 2, y + 232, width)
            prompts[:1] = Prompt("accept", "Type"), Prompt("pause", "Keep")
        self.shell.prompts.row(prompts, (middle, canvas.height - 40), is_in_menu=True)

    def _draw_keys(self, left: float, top: float, width: float) -> None:
        pen = self.pen
        for row, keys in enumerate(_KEYS):
            across = width / len(keys)
            for column, key in enumerate(keys):
                place = (
                    left + column * across + 2,
                    top + row * _KEY_HEIGHT,
                    across - 4,
                    _KEY_HEIGHT - 4,
                )
                is_selected = key == self.key
                pen.canvas.box(
                    *place, pen.theme.lit if is_selected else faded(pen.theme.faint, 0.4), 8
                )
                centre = (place[0] + place[2] / 2, place[1] + place[3] / 2)
                pen.text(
                    key,
                    centre,
                    BODY if len(key) == 1 else SMALL,
                    pen.theme.ink if is_selected else pen.theme.text,
                )

    def _strike(self, key: str) -> None:
        self.shell.click("accept" if key == "Keep" else "select")
        if key == "Keep":
            self.shell.guess(self._word, self.text)
            self.shell.close()
        elif key == "Erase":
            self.text = self.text[:-1]
        else:
            self.type(" " if key == "Space" else key)
