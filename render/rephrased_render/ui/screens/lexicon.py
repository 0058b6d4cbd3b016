"""Every word met so far, under its name or its guess. It shows while no set is ready."""

import math

from rephrased_render.ui.pen import BODY, Pen, Style
from rephrased_render.ui.prompts import Prompt
from rephrased_render.ui.screens.screen import Screen

_HEADING = Style(28, "light", 0.2, follows_text_size=False)
_NAME, _GUESS = Style(15, "bold"), Style(15, "italic")
_WIDTH, _HEIGHT = 1160, 500


def draw_heading(pen: Pen, heading: str, line: str) -> None:
    x, y = pen.canvas.width / 2, pen.canvas.height / 2 - 324
    pen.text(heading, (x, y), _HEADING, pen.theme.lit)
    pen.text(line, (x, y + 40), BODY, pen.theme.text)


class Lexicon(Screen):
    is_full = True

    def act(self, action: str) -> None:
        if action in ("accept", "back", "pause"):
            self.shell.click("board_close")
            self.shell.close()

    def draw(self) -> None:
        pen, canvas, journal = self.pen, self.pen.canvas, self.shell.journal
        met = self.shell.study.met
        if all(word in journal.names for word in pen.content.words):
            line = "Every word has its name."
        else:
            line = "No set is ready. One forms when you have met three words that have no name."
        draw_heading(pen, "Your words", line)
        across = max(1, min(len(met), 7), math.ceil(math.sqrt(len(met) * 2)) * (len(met) > 28))
        rows = math.ceil(len(met) / across)
        wide, tall = min(170, _WIDTH / across), min(140, _HEIGHT / max(rows, 1))
        for index, word in enumerate(met):
            row, column = divmod(index, across)
            x = canvas.width / 2 + (column - (across - 1) / 2) * wide
            y = canvas.height / 2 + (row - (rows - 1) / 2) * tall
            is_named, radius = word in journal.names, tall * 0.31
            if is_named:
                canvas.disc((x, y), radius, pen.theme.lit)
            else:
                canvas.disc((x, y), radius, pen.theme.faint, outline=1.5)
            pen.glyph(word, (x, y), radius * 0.76, pen.theme.ink if is_named else pen.theme.lit)
            style, colour = (_NAME, pen.theme.lit) if is_named else (_GUESS, pen.theme.text)
            label = pen.shortened(journal.labels.get(word, "?"), style, wide - 8)
            pen.text(label, (x, y + radius + 6 + 10 * pen.text_scale), style, colour)
        at = canvas.width / 2, canvas.height / 2 + 324
        self.shell.prompts.row([Prompt("back", "Back")], at, is_in_menu=True)
