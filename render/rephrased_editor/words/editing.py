"""Edits to one word, and the file that they go to. Nothing here needs a window."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from rephrased_editor.documents.document import Document
from rephrased_editor.documents.workspace import Workspace
from rephrased_sim.basics.names import valid_name
from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, is_shipped
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.content.schema.vocabulary import NORMAL
from rephrased_sim.content.schema.words import Word

_RULE_LISTS = ("rules", "temporary_rules", "removed_rules")


def file_for_new_words(workspace: Workspace) -> Document:
    document = workspace.open_definitions((SHIPPED_FOLDER, *workspace.folders)[-1] / "words.toml")
    if document.is_installed:
        raise BadInput("your words need a content folder; name one in rephrased.toml")
    return document


def place_of(workspace: Workspace, source: Source) -> tuple[Document, Keys]:
    """Return where a word or device is edited. A team lays its changes over what is shipped."""
    assert source.document is not None
    if workspace.folders and is_shipped(source):
        return file_for_new_words(workspace), source.keys
    return workspace.open_definitions(Path(source.document.file)), source.keys


def add_word(workspace: Workspace, name: str, kind: str) -> str:
    """A noun comes with a plain device, since it cannot load without one."""
    content, name = workspace.content, valid_name(name)
    if taken := content.vocabulary.words.get(name):
        raise BadInput(f"there is already a word named {taken}")
    document, board = file_for_new_words(workspace), content.board
    parts = list(board.verb_signature) if kind == "verb" else [board.strokes[0].id]
    with document.step(f"Add {name}"):
        document.set(("words", name), {"type": kind, "definition": "", "glyph": {"parts": parts}})
        if kind == "noun":
            device = fold(name) + "_body" * bool(content.vocabulary.devices.get(name))
            body = {"name": "body", "size": [1, 1, 1], "solid": True}
            row = {"noun": name, "size": 1, "parts": [body], "looks": [{"status": NORMAL}]}
            document.set(("words", name, "device"), device)
            document.set(("devices", device), row)
    return name


class WordEdits:
    def __init__(self, workspace: Workspace, word: Word) -> None:
        self._workspace, self.word = workspace, word
        self.document, self.keys = place_of(workspace, word.source)

    def glyph(self) -> dict[str, Any]:
        """Return it as it is written, which it can be while it does not load."""
        glyph = self.word.glyph
        loaded = {
            "parts": list(glyph.parts),
            "body_angle": glyph.body_angle / 1000,
            "small_angle": glyph.small_angle / 1000,
        }
        written = self.document.get((*self.keys, "glyph"))
        is_sound = isinstance(written, dict) and isinstance(written.get("parts"), list)
        return loaded | {"parts": written["parts"]} if is_sound else loaded

    def light(self, parts: Collection[str]) -> None:
        self._set_glyph("Light the glyph", parts=self._names(parts))

    def turn(self, key: str, degrees: float) -> None:
        self._set_glyph("Turn the glyph", **{key: round(degrees / 45) * 45 % 360})

    def _set_glyph(self, label: str, **changes: Any) -> None:
        # A later folder's glyph replaces the earlier one whole.
        with self.document.step(label):
            for key, value in (self.glyph() | changes).items():
                written = self.document.get((*self.keys, "glyph", key))
                if written != value and (value or written is not None or key == "parts"):
                    kept = value if key == "parts" else value or None
                    self.document.set((*self.keys, "glyph", key), kept)

    def _names(self, lit: Collection[str]) -> list[str]:
        """Name a whole stroke where there is one, and keep the author's order."""
        board, left, names = self._workspace.content.board, set(lit), []
        for stroke in board.strokes:
            if left.issuperset(stroke.parts):
                names.append(str(stroke.id))
                left.difference_update(stroke.parts)
        names += (part.id for part in board.parts if part.id in left)
        old = self.glyph()["parts"]
        return sorted(names, key=lambda name: old.index(name) if name in old else len(old))

    def set_cell(self, verb: str, status: str, result: str | None, *, stops: bool = False) -> None:
        """With no result there is no rule, and with an empty one the rule is temporary."""
        document = self.document
        with document.step(f"Change {verb} from {status}"):
            for name in _RULE_LISTS:
                self._remove_rows((*self.keys, name), verb, status)
            row: dict[str, Any] = {"verb": verb, "from": status}
            if result:
                row |= {"to": self._declared(result)} | ({"stops_motion": True} if stops else {})
                document.add_row((*self.keys, "rules"), row)
            elif result is not None:
                document.add_row((*self.keys, "temporary_rules"), row)
            elif (verb, status) in self._workspace.content.words[self.word.name].cells:
                document.add_row((*self.keys, "removed_rules"), row)  # It is inherited.
            self._add_looks()

    def _remove_rows(self, keys: Keys, verb: str, status: str) -> None:
        vocabulary, rows = self._workspace.content.vocabulary, self.document.get(keys, [])
        for index, row in reversed(list(enumerate(rows))):
            if fold(row["verb"]) == fold(verb) and vocabulary.status(row["from"]) == status:
                self.document.remove(keys if len(self.document.get(keys)) == 1 else (*keys, index))

    def _declared(self, status: str) -> str:
        """A tag that is new goes in a group of the noun's own."""
        tags, group = (
            self._workspace.content.vocabulary.tags,
            ("tags", f"{fold(self.word.name)}_state"),
        )
        for tag in (valid_name(tag.strip()) for tag in status.split("+")):
            if not tags.get(tag):
                self.document.set(group, [*self.document.get(group, []), tag])
        return self._workspace.content.vocabulary.status(status)

    def _add_looks(self) -> None:
        """Give the noun's own device a look for each new status, if it is in the same file."""
        content = self._workspace.content
        noun = content.words[self.word.name]
        device = content.devices[noun.device or ""]
        keys = device.source.keys
        if self.document.get(keys) is not None and self.document.get((*keys, "parts")):
            for status in noun.statuses:
                if status not in device.poses:
                    self.document.add_row((*keys, "looks"), {"status": status})
