"""A column of rows under a heading, for pad, keys and mouse alike."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rephrased_render.controls.actions import Device
from rephrased_render.ui.pen import BODY, HEADING, ITEM, SMALL, Spot
from rephrased_render.ui.prompts import Prompt
from rephrased_render.ui.screens.screen import Screen, Shell
from rephrased_render.ui.theme import Colour, faded

LEFT = 96
WIDTH = 410

_NOTCHES = 10


class Row(NamedTuple):
    label: str
    run: Callable[[], None] | None = None
    """With none, the row is shown but cannot be chosen."""
    value: str = ""
    adjust: Callable[[int], None] | None = None
    """Steps the value by this many places."""
    level: int | None = None
    """Shown as a bar, from 0 to 10."""
    cap: tuple[Device, str] | None = None
    note: str = ""


class Menu(Screen):
    heading = ""
    can_close = True
    row_height = 42

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._index: int | None = None
        self._first_shown = 0

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    @property
    def prompts(self) -> list[Prompt]:
        return [Prompt("accept", "Choose"), *[Prompt("back", "Back")] * self.can_close]

    @property
    def index(self) -> int:
        if self._index is None:
            return next(index for index, row in enumerate(self.rows()) if row.run)
        return self._index

    @property
    def selected(self) -> Row:
        return self.rows()[self.index]

    def act(self, action: str) -> None:
        rows, row = self.rows(), self.selected
        if action in ("up", "down"):
            step = 1 if action == "down" else -1
            onward = ((self.index + step * count) % len(rows) for count in range(1, len(rows) + 1))
            self._select(next(index for index in onward if rows[index].run))
        elif action in ("left", "right") and row.adjust:
            row.adjust(1 if action == "right" else -1)
            self.shell.click("select")
        elif action == "accept" and row.run:
            self.shell.click("accept")
            row.run()
        elif action in ("back", "pause") and self.can_close:
            self.shell.click("board_close")
            self.shell.close()

    def draw(self) -> None:
        pen, rows = self.pen, self.rows()
        floor = pen.canvas.height - 40
        top = self.draw_heading()
        notes_height = 46 * pen.text_scale if any(row.note for row in rows) else 0
        self._draw_rows(rows, top, floor - 26 - notes_height - top)
        for index, line in enumerate(pen.wrapped(self.selected.note, SMALL, self.width)[:2]):
            at = (LEFT, floor - 16 - notes_height + index * 20 * pen.text_scale + 8)
            pen.text(line, at, SMALL, pen.theme.quiet, "left")
        with pen.opacity(0.8):
            self.shell.prompts.row(self.prompts, (LEFT, floor), "left", is_in_menu=True)

    @property
    def width(self) -> float:
        return column_width(self.pen.text_scale)

    @property
    def heading_y(self) -> float:
        return 64 if len(self.rows()) > 8 else self.pen.canvas.height * 0.24

    def draw_heading(self) -> float:
        """Return where the rows begin."""
        pen, y, is_long = self.pen, self.heading_y, len(self.rows()) > 8
        pen.text(self.heading, (LEFT, y), HEADING, pen.theme.text, "left")
        self.draw_underline(y + 36)
        return y + (50 if is_long else 62)

    def draw_underline(self, y: float) -> None:
        self.pen.canvas.fade((LEFT, y), (LEFT + WIDTH, y), 1, faded(self.pen.theme.lit, 0.8))

    def draw_paragraph(self, text: str, top: float) -> float:
        """Return where it ends."""
        pen = self.pen
        for line in pen.wrapped(text, BODY, self.width):
            pen.text(line, (LEFT, top + 13 * pen.text_scale), BODY, pen.theme.quiet, "left")
            top += 26 * pen.text_scale
        return top + 20

    def _select(self, index: int) -> None:
        if index != self.index:
            self._index = index
            self.shell.click("select")

    def _choose(self, index: int, steps: int | None = None) -> None:
        self._index = index
        adjust = self.selected.adjust
        if steps is None or adjust is None:
            self.act("accept")
        else:
            adjust(steps)
            self.shell.click("select")

    def _draw_rows(self, rows: Sequence[Row], top: float, room: float) -> None:
        pen, selected = self.pen, self.index
        height = self.row_height * pen.text_scale
        count = max(1, min(len(rows), int(room / height)))
        self._first_shown = min(
            max(self._first_shown, selected - count + 1), selected, len(rows) - count
        )
        for index in range(self._first_shown, self._first_shown + count):
            row, y = rows[index], top + (index - self._first_shown + 0.5) * height
            colour = pen.theme.text if index == selected else pen.theme.quiet
            if row.run is None:
                colour = pen.theme.faint
            else:
                choose = functools.partial(self._choose, index)
                hover = functools.partial(self._select, index)
                pen.spots.append(
                    Spot(LEFT - 36, y - height / 2, self.width + 48, height, choose, hover)
                )
            if index == selected:
                glow = faded(pen.theme.faint, 0.75)
                pen.canvas.fade((LEFT - 40, y), (LEFT + self.width + 30, y), height - 6, glow)
                pen.canvas.diamond((LEFT - 20, y), 6, pen.theme.lit)
            style = ITEM if self.row_height >= Menu.row_height else BODY
            beside = pen.width(row.value, BODY) + 24 if row.value else 0
            label = pen.shortened(row.label, style, max(self.width - beside, 0))
            pen.text(label, (LEFT, y), style, colour, "left")
            self._draw_value(row, index, y, colour)
        if count < len(rows):
            length, x = count * height, LEFT + self.width + 26
            pen.canvas.box(x, top, 2, length, faded(pen.theme.faint, 0.6))
            start = top + length * self._first_shown / len(rows)
            pen.canvas.box(x, start, 2, length * count / len(rows), pen.theme.quiet)

    def _draw_value(self, row: Row, index: int, y: float, colour: Colour) -> None:
        pen, right, is_selected = self.pen, LEFT + self.width, index == self.index
        bright = pen.theme.lit if is_selected else colour

        def on_click(left: float, width: float, steps: int) -> None:
            click = functools.partial(self._choose, index, steps)
            pen.spots.append(
                Spot(left, y - 14, width, 28, click, functools.partial(self._select, index))
            )

        if row.cap:
            label = self.shell.prompts.label(*row.cap)
            self.shell.prompts.cap(
                label, (right - self.shell.prompts.cap_width(label) / 2, y), row.cap[0]
            )
        elif row.level is not None:
            for notch in range(_NOTCHES + 1):
                x = right - 6 - (_NOTCHES - notch) * 15
                if notch:
                    is_filled = notch <= row.level
                    pen.canvas.diamond(
                        (x, y), 5.5 if is_filled else 3, bright if is_filled else pen.theme.faint
                    )
                on_click(x - 7.5, 15, notch - row.level)
        elif row.adjust:
            half = 62 * pen.text_scale
            pen.text(row.value, (right - half - 10, y), BODY, bright)
            for side in (-1, 1):
                x = right - half - 10 + side * (half + 4)
                arrow = ((x - side * 4, y - 5), (x + side, y), (x - side * 4, y + 5))
                pen.canvas.line(arrow, 1.5, pen.theme.text if is_selected else pen.theme.faint)
                on_click(x - 16, 32, side)
        elif row.value:
            pen.text(row.value, (right, y), BODY, bright, "right")


def column_width(text_scale: float) -> float:
    return WIDTH * (1 + (text_scale - 1) * 0.7)


class Question(Menu):
    """Asks before something is given up.

    However slowly a press or a click is repeated, it cannot agree: the safe answer is the one
    selected, and the other never opens under the pointer.
    """

    def __init__(self, shell: Shell, heading: str, text: str, yes: Row) -> None:
        super().__init__(shell)
        self.heading, self._text, self._yes = heading, text, yes
        self._pointer = shell.pointer

    def rows(self) -> Sequence[Row]:
        return Row("Go back", self.shell.close), self._yes

    def draw_heading(self) -> float:
        top = self.draw_paragraph(self._text, super().draw_heading())
        height = self.row_height * self.pen.text_scale
        if self._pointer and abs(self._pointer[1] - (top + 1.5 * height)) < height:
            return self._pointer[1] - height / 2  # The safe answer goes there instead.
        return top
