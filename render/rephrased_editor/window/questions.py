"""Dialogues. One at a time lies over the window, and takes all its keys and clicks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

import attrs
from imgui_bundle import imgui

from rephrased_editor.window import style
from rephrased_editor.window.commands import Command
from rephrased_editor.window.widgets import em, say
from rephrased_sim.basics.problems import RephrasedError

_ROWS_IN_A_COLUMN = 24


class Question(Protocol):
    title: str

    def draw(self) -> bool:
        """Return whether it is over. Esc ends it too."""


@attrs.define
class Choice:
    title: str
    text: str
    answers: Mapping[str, Callable[[], object]]

    def draw(self) -> bool:
        imgui.dummy(imgui.ImVec2(em(24), 0))
        say(self.text)
        for label, answer in self.answers.items():
            if imgui.button(label):
                answer()
                return True
            imgui.same_line()
        return imgui.button("Cancel")


@attrs.define
class Naming:
    """Asks for a name or a path. If `accept` refuses it, it shows the reason and asks on."""

    title: str
    explanation: str
    verb: str
    accept: Callable[[str], object]
    text: str = ""
    offers: Callable[[str], Iterable[tuple[str, str]]] | None = None
    """Given what is typed, it lists answers with a remark each. One that ends in / is a folder."""
    _refusal: str = ""
    _wants_focus: bool = True
    _offered: tuple[str, list[tuple[str, str]]] | None = None

    def draw(self) -> bool:
        imgui.set_next_item_width(em(30))
        if self._wants_focus:
            imgui.set_keyboard_focus_here()
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        is_given, self.text = imgui.input_text("##name", self.text, flags)
        self._wants_focus = False
        say(self.explanation, style.QUIET)
        if self.offers:
            is_given |= self._draw_offers(self.offers)
        if self._refusal:
            say(self._refusal, style.BAD)
        is_given |= imgui.button(self.verb)
        imgui.same_line()
        return imgui.button("Cancel") or (is_given and self._give())

    def _draw_offers(self, offers: Callable[[str], Iterable[tuple[str, str]]]) -> bool:
        if self._offered is None or self._offered[0] != self.text:
            self._offered = self.text, list(offers(self.text))
        is_picked = False
        imgui.begin_child("offers", imgui.ImVec2(em(30), em(16)))
        for answer, remark in self._offered[1]:
            if imgui.selectable(answer, False)[0]:
                self.text, is_picked = answer, not answer.endswith("/")
            imgui.same_line(max(em(13), imgui.calc_text_size(answer).x + em()))
            say(remark, style.QUIET)
        imgui.end_child()
        return is_picked

    def _give(self) -> bool:
        try:
            self.accept(self.text.strip().strip('"'))  # Windows copies a path in quotes.
        except RephrasedError as error:
            self._refusal, self._wants_focus = str(error), True
            return False
        return True


@attrs.define
class Shortcuts:
    commands: Sequence[Command]
    gestures: Sequence[tuple[str, str]]
    title: str = "Shortcuts"

    def draw(self) -> bool:
        groups: dict[str, list[tuple[str, str]]] = {"Mouse": list(self.gestures)}
        for command in self.commands:
            if command.keys and command.menu:
                groups.setdefault(command.menu, []).append(
                    (command.keys, command.label.partition(":")[0])
                )
        columns: list[list[tuple[str, str]]] = [[]]
        for name, group in groups.items():
            if len(columns[-1]) + len(group) >= _ROWS_IN_A_COLUMN:
                columns.append([])
            columns[-1] += [("", name), *group] if group else []
        for column in filter(None, columns):
            imgui.begin_group()
            indent = max(imgui.calc_text_size(keys).x for keys, _ in column) + em(0.8)
            for keys, effect in column:
                imgui.text_colored(
                    imgui.ImVec4(*style.NOTE if keys else style.ACCENT), keys or effect
                )
                if keys:
                    imgui.same_line(indent)
                    imgui.text_unformatted(effect)
            imgui.end_group()
            imgui.same_line(0, em(1.5))
        imgui.new_line()
        return imgui.button("Close")


def draw_question(question: Question) -> bool:
    """Return whether it is over."""
    name = f"{question.title}##{id(question)}"
    if not imgui.is_popup_open(name):
        imgui.open_popup(name)
    centre = imgui.get_main_viewport().get_center()
    imgui.set_next_window_pos(centre, 0, imgui.ImVec2(0.5, 0.5))
    if not imgui.begin_popup_modal(name, None, imgui.WindowFlags_.always_auto_resize)[0]:
        return False
    try:
        is_over = question.draw() or imgui.is_key_pressed(imgui.Key.escape)
        if is_over:
            imgui.close_current_popup()
        return is_over
    finally:
        imgui.end_popup()
