"""A form for any record of the content schema. A new key, or a new record, needs no code here."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from rephrased_editor.documents.document import Document
from rephrased_editor.documents.rewriting import value_at
from rephrased_editor.rooms.schema import Key, completed, keys_of
from rephrased_editor.window import style
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.widgets import em, say, scope, tip
from rephrased_sim.basics.problems import fold
from rephrased_sim.content.schema.key_lines import Keys

_LABEL_EMS = 5.6
_SEVERAL = object()
_WRAPPED, _REPLACED = imgui.InputTextFlags_.word_wrap, imgui.InputTextFlags_.auto_select_all


@attrs.frozen
class Subject:
    """What a form edits: one table, or the same keys of several."""

    document: Document
    record: type
    places: Sequence[Keys]
    errors: Mapping[Keys, str]
    defaults: Mapping[str, Any] = attrs.Factory(dict)
    """What the engine has filled in, as it is loaded."""
    choices: Mapping[str, Sequence[str]] = attrs.Factory(dict)
    setters: Mapping[str, Callable[[Any], None]] = attrs.Factory(dict)
    hidden: Sequence[str] = ()


class Form:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._typed: tuple[int, str, Callable[[str], None]] | None = None
        """The field that is being typed in, its text, and what to do with that at the end."""
        self._is_typing = False

    def end_frame(self) -> None:
        """What was typed counts once its field is left, even if the field has gone with it."""
        if not self._is_typing:
            self._commit()
        self._is_typing = False

    def draw(self, subject: Subject) -> None:
        with scope(str(subject.places)):
            for place in filter(None, subject.places):
                if error := subject.errors.get(place):
                    say(error, style.BAD)
            keys = keys_of(subject.record)
            for key in keys.values():
                if key.name not in subject.hidden:
                    self._draw_key(subject, key)
            # The loader refuses these, so they are shown only to be taken out.
            for name in self._row(subject):
                if name not in keys:
                    self._draw_key(subject, Key(name, object, False, None, False))

    def _row(self, subject: Subject) -> dict[str, Any]:
        row = value_at(subject.document.data, subject.places[0])
        return row if isinstance(row, dict) else {}

    def _draw_key(self, subject: Subject, key: Key) -> None:
        values = [subject.document.get((*place, key.name)) for place in subject.places]
        value = values[0] if all(other == values[0] for other in values) else _SEVERAL
        places = [(*place, key.name) for place in subject.places]
        error = next(filter(None, map(subject.errors.get, places)), None)
        left = imgui.get_cursor_pos_x()
        imgui.align_text_to_frame_padding()
        colour = style.BAD if error else style.QUIET if value is None else style.TEXT
        imgui.text_colored(imgui.ImVec4(*colour), key.name)
        tip(key.explanation)
        imgui.same_line(
            max(left + em(_LABEL_EMS), imgui.calc_text_size(key.name).x + left + em(0.4))
        )
        if key.is_record and key.is_list and len(places) == 1:
            self._draw_rows(subject, key, value)
        else:
            self._draw_value(subject, key, value)
        if error:
            say(error, style.BAD)

    def _draw_value(self, subject: Subject, key: Key, value: Any) -> None:
        def put(new: Any) -> None:
            self._put(subject, key, new)

        default = key.default
        if default is None and key.name in subject.defaults:
            default = key.as_written(subject.defaults[key.name])
        hint = "several" if value is _SEVERAL else "" if default is None else key.to_text(default)
        text = "" if value is None or value is _SEVERAL else key.to_text(value)
        choices = subject.choices.get(key.name)
        choices = choices or key.choices(self._editor.workspace.content, self._row(subject))
        imgui.set_next_item_width(-em(1.5))
        if key.kind is bool and not key.is_list:
            is_changed, is_on = imgui.checkbox(
                f"##{key.name}", (value, default)[value is None] is True
            )
            if is_changed:
                put(None if is_on == default else is_on)
        elif choices is not None:
            _draw_choices(key, choices, value, text, hint, put)
        else:
            self._draw_text(key, text, hint, lambda typed: put(key.from_text(typed)))
        if value is not None and not key.is_required:
            imgui.same_line(0, 2)
            imgui.push_style_color(imgui.Col_.button, imgui.ImVec4(0, 0, 0, 0))
            if imgui.button(f"{icons.ICON_FA_XMARK}##clear {key.name}", imgui.ImVec2(em(1.4), 0)):
                put(None)
            imgui.pop_style_color()
            tip("Leave this key out")

    def _draw_text(self, key: Key, text: str, hint: str, accept: Callable[[str], None]) -> None:
        label = f"##{key.name}"
        if "\n" in text or (key.kind is str and key.name == "text"):
            size = imgui.ImVec2(-em(1.5), em(4.5))
            is_changed, typed = imgui.input_text_multiline(label, text, size, _WRAPPED)
        else:
            is_changed, typed = imgui.input_text_with_hint(label, hint or "none", text, _REPLACED)
            if not imgui.is_item_active():
                is_cut = imgui.calc_text_size(text).x > imgui.get_item_rect_size().x - em(0.8)
                tip(text if is_cut else key.explanation)
        field = imgui.get_id(label)
        if is_changed:
            if self._typed and self._typed[0] != field:
                self._commit()
            self._typed = (field, typed, accept) if typed != text else None
        if self._typed and self._typed[0] == field:
            self._is_typing = imgui.is_item_active()

    def _draw_rows(self, subject: Subject, key: Key, rows: Any) -> None:
        document, place = subject.document, (*subject.places[0], key.name)
        if imgui.button(f"{icons.ICON_FA_PLUS} Add a row##{key.name}"):
            with self._editor.attempt():
                document.add_row(place, completed(key.kind, {}, self._editor.workspace.content))
        imgui.indent(em(0.8))
        imgui.push_style_color(imgui.Col_.header, imgui.ImVec4(*style.FIELD))
        for index, row in enumerate(rows if isinstance(rows, list) else ()):
            summary = " ".join(map(str, row.values())) if isinstance(row, dict) else str(row)
            if (*place, index) in {keys[: len(place) + 1] for keys in subject.errors}:
                imgui.set_next_item_open(True)
            is_open, is_kept = imgui.collapsing_header(
                f"{summary}###{key.name} {index}", p_visible=True
            )
            if is_open:
                self.draw(Subject(document, key.kind, [(*place, index)], subject.errors))
            if not is_kept:
                with self._editor.attempt():
                    document.remove((*place, index) if len(rows) > 1 else place)
                break
        imgui.pop_style_color()
        imgui.unindent(em(0.8))

    def _put(self, subject: Subject, key: Key, value: Any) -> None:
        with self._editor.attempt():
            if setter := subject.setters.get(key.name):
                setter(value)
                return
            with subject.document.step(f"{'Clear' if value is None else 'Set'} {key.name}"):
                for place in subject.places:
                    subject.document.set((*place, key.name), value)

    def _commit(self) -> None:
        if typed := self._typed:
            self._typed = None
            typed[2](typed[1])


def _draw_choices(
    key: Key, choices: Sequence[Any], value: Any, text: str, hint: str, put: Callable[[Any], None]
) -> None:
    imgui.push_style_color(imgui.Col_.text, imgui.ImVec4(*style.TEXT if text else style.UNSET))
    flags = imgui.ComboFlags_.height_large
    is_open = imgui.begin_combo(f"##{key.name}", text or hint or "none", flags)
    imgui.pop_style_color()
    if not is_open:
        return
    chosen = value if isinstance(value, list) else [] if value in (None, _SEVERAL) else [value]
    for choice in choices:
        others = [one for one in chosen if fold(str(one)) != fold(str(choice))]
        is_chosen = len(others) < len(chosen)
        if key.is_list:
            if imgui.checkbox(str(choice), is_chosen)[0]:
                put((others if is_chosen else [*chosen, choice]) or None)
        elif imgui.selectable(str(choice), is_chosen)[0]:
            put(None if choice == key.default else choice)
    imgui.end_combo()
