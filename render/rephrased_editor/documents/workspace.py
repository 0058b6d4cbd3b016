"""The open files of one editor, and the content as they leave it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from rephrased_editor.documents.document import Document
from rephrased_editor.documents.level_document import LevelDocument
from rephrased_editor.documents.unsaved_disk import reading_unsaved
from rephrased_sim.basics.files import whole_path
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content, read_content


class Workspace:
    """Call `poll` once in each frame, and `close` at the end. Use it from one thread only."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        """`folders` are the team's content folders, in the order in which they are laid."""
        self.folders = tuple(map(whole_path, folders))
        self.documents: list[Document] = []
        self._content = load_content()
        self._problems: tuple[Problem, ...] = ()
        self._loaded: object = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open_level(self, path: Path) -> LevelDocument:
        """If there is no such file, it starts as a small room, and saving makes the file."""
        document = self._opened(path) or self._add(LevelDocument(path, self))
        if not isinstance(document, LevelDocument):
            raise BadInput(Problem("holds definitions, not a level", str(path)))
        return document

    def open_definitions(self, path: Path) -> Document:
        """Open a file of words, devices and so on, or start an empty one. Edits show in `content`.

        A word's file is `word.source.document.file`, and its place there is `word.source.keys`.
        """
        return self._opened(path) or self._add(Document(path))

    def _opened(self, path: Path) -> Document | None:
        return next((found for found in self.documents if found.path == whole_path(path)), None)

    def _add(self, document: Document) -> Document:
        self.documents.append(document)
        return document

    @property
    def content(self) -> Content:
        """The definitions with all unsaved edits, as they last loaded.

        It is the same object until a definition changes.
        """
        self._load()
        return self._content

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Why the definitions do not load. While there are any, `content` is the last good one."""
        self._load()
        return self._problems

    @property
    def texts(self) -> dict[Path, str]:
        return {document.path: document.text for document in self.documents}

    def _load(self) -> None:
        version = [
            document.path if isinstance(document, LevelDocument) else (document.path, document.text)
            for document in self.documents
        ]
        if version == self._loaded:
            return
        self._loaded = version
        try:
            with reading_unsaved(self.texts):
                content, problems = read_content(self.folders)
        except BadInput as error:
            problems = list(error.problems)
        self._problems = tuple(problems)
        if not problems:
            self._content = content

    def poll(self) -> list[str]:
        """Take in changes on disk. Return what the user should be told. It never waits."""
        notices = [notice for document in self.documents for notice in document.notices]
        for document in self.documents:
            document.notices.clear()
        return notices

    def close(self) -> None:
        self.documents.clear()
