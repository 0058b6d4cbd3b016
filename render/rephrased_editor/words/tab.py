"""Lays out the Words workspace: the list, the base, what is known of the word, and its rules."""

from collections.abc import Sequence

from imgui_bundle import imgui
from rephrased_render.glyphs import glyph_lines

from rephrased_editor.documents.document import Document
from rephrased_editor.rooms.panels.form import Form, Subject
from rephrased_editor.window import style
from rephrased_editor.window.commands import Command
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.questions import Naming
from rephrased_editor.window.widgets import em, panel, say
from rephrased_editor.words.base import BaseView, draw_small
from rephrased_editor.words.editing import WordEdits, add_word, place_of
from rephrased_editor.words.matrix import draw_matrix, draw_uses
from rephrased_editor.words.reading import Reading
from rephrased_sim.basics.files import short_path
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.words import Word

_EDITED_ELSEWHERE = ("name", "type", "glyph", "rules", "temporary_rules", "removed_rules")
_OF_THE_OTHER_TYPE = {"verb": ("device", "default_status"), "noun": ("duration",)}


class WordsTab:
    title = "Words"
    gestures: Sequence[tuple[str, str]] = (
        ("Click or drag", "Light strokes, or put them out"),
        ("Shift+click", "Only one part of a stroke"),
        ("Click a cell", "Change a rule"),
    )

    def __init__(self, editor: Editor) -> None:
        self._editor, self._workspace = editor, editor.workspace
        self.base = BaseView()
        self._form = Form(editor)
        self._reading = Reading(editor.workspace.content)
        self._name = ""
        self._last_edited: Document | None = None

    @property
    def commands(self) -> Sequence[Command]:
        def show_names() -> None:
            self.base.shows_names = not self.base.shows_names

        return (
            Command("File", "New verb...", "Ctrl+N", lambda: self._ask_for("verb")),
            Command("File", "New noun...", "Ctrl+Shift+N", lambda: self._ask_for("noun")),
            Command(
                "View", "Names of strokes", "N", show_names, is_on=lambda: self.base.shows_names
            ),
        )

    @property
    def document(self) -> Document | None:
        return self._last_edited

    def close(self) -> None:
        """It has no workers, and nothing on the graphics card."""

    def draw(self) -> None:
        content = self._workspace.content
        if content is not self._reading.content:
            self._reading = Reading(content)
        word = content.words.get(self._name) or next(iter(content.words.values()))
        with panel("words", em(10)):
            self._draw_list(word)
        imgui.same_line()
        imgui.begin_group()
        with self._editor.attempt():
            self._draw_word(WordEdits(self._workspace, word))
        imgui.end_group()
        self._form.end_frame()

    def _draw_list(self, chosen: Word) -> None:
        content = self._workspace.content
        for kind, colour in (("verb", style.ACCENT), ("noun", style.NOTE)):
            if imgui.button(f"New {kind}", imgui.ImVec2(-1, 0)):
                self._ask_for(kind)
            for word in (word for word in content.words.values() if word.type == kind):
                draw_small(content.board, glyph_lines(content.board, word.glyph), em(1.15), colour)
                imgui.same_line()
                if imgui.selectable(word.name, word is chosen)[0]:
                    self._name, self._last_edited = word.name, None

    def _ask_for(self, kind: str) -> None:
        def add(name: str) -> None:
            self._name, self._last_edited = add_word(self._workspace, name, kind), None

        explanation = "Its name is what designers and scenarios call it, and what a player earns."
        self._editor.question = Naming(f"A new {kind}", explanation, "Add", add)

    def _draw_word(self, edits: WordEdits) -> None:
        word, content = edits.word, self._workspace.content
        self._last_edited = self._last_edited or edits.document
        texts = self._workspace.texts
        height = -em(13)
        with panel("base", -em(24), height):
            self.base.draw(content.board, edits)
        imgui.same_line()
        with panel("about", 0, height):
            say(f"{word.name}, a {word.type}", style.ACCENT)
            say(f"in {short_path(edits.document.path)}", style.QUIET)
            # What is said of it comes and goes, so it lies under the fields and never moves them.
            hidden = (*_EDITED_ELSEWHERE, *_OF_THE_OTHER_TYPE[word.type])
            self._draw_form(word, hidden)
            imgui.separator()
            self._reading.draw(word)
            if word.device and imgui.collapsing_header(f"Its device, {word.device}###device"):
                self._draw_form(content.devices[word.device], ("name", "noun"))
        with panel("rules"):
            if word.type == "noun":
                draw_matrix(self._editor, edits)
            else:
                self._name = draw_uses(self._editor, word) or self._name
        # A device can be in another file than its word. Undo follows whichever was changed last.
        for document in self._workspace.documents:
            if texts.get(document.path, document.text) != document.text:
                self._last_edited = document

    def _draw_form(self, record: Word | Device, hidden: Sequence[str]) -> None:
        """What a team has not laid over a shipped record shows as a default."""
        document, keys = place_of(self._workspace, record.source)
        kind: type = type(record)
        loaded = {key: getattr(record, field.name) for key, field in authored_keys(kind).items()}
        defaults = {key: value for key, value in loaded.items() if isinstance(value, str | int)}
        self._form.draw(Subject(document, kind, [keys], {}, defaults, hidden=hidden))
