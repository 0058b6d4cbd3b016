"""The open files of one editor, the content as they leave it, and its watch on the disk."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self, TypeVar

from rephrased_render.file_watch import FileWatch

from rephrased_editor.documents import renaming
from rephrased_editor.documents.document import Document, is_installed
from rephrased_editor.documents.level_document import LevelDocument
from rephrased_editor.documents.recovery import Draft, Recovery
from rephrased_editor.documents.unsaved_disk import reading_unsaved
from rephrased_sim.basics.files import short_path, whole_path
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.wording import listed
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, load_content, read_content
from rephrased_sim.content.project import find_project_file
from rephrased_sim.script.finding import SCENARIOS_FOLDER

Opened = TypeVar("Opened", bound=Document)


class Workspace:
    """Call `poll` once in each frame, and `close` at the end. Use it from one thread only.

    Unsaved work is copied to the user's own folder after each step. Whatever is unsaved when the
    editor ends, by a crash or not, is in `recoverable` at the next start, unless it was discarded.
    """

    def __init__(self, folders: Sequence[Path] = (), drafts_folder: Path | None = None) -> None:
        """`folders` are the team's content folders, in the order in which they are laid."""
        self.folders = tuple(map(whole_path, folders))
        self.documents: list[Document] = []
        self.changes_on_disk = 0
        """Goes up whenever a file of the content, open or not, may have changed."""
        self._content = load_content()
        self._problems: tuple[Problem, ...] = ()
        self._loaded: object = None
        self._recovery = Recovery(drafts_folder)
        self.recoverable: list[Draft] = list(self._recovery.found)
        """Work that an earlier run left unsaved. Offer to `recover` or `discard` each."""
        self._watch = FileWatch((SHIPPED_FOLDER, *self.folders))
        self._watched: list[Path] = []
        self._is_disk_due = False
        self._complaints: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Opening and closing

    def open_level(self, path: Path) -> LevelDocument:
        """If there is no such file, it starts as a small room, and saving makes the file."""
        document = self._opened(path) or self._add(LevelDocument(path, self))
        if not isinstance(document, LevelDocument):
            raise BadInput(Problem("holds definitions, not a level", str(path)))
        return document

    def open_definitions(self, path: Path) -> Document:
        """Open a file of words, devices and so on, or start an empty one.

        Edits show in `content` if the file is shipped or lies in one of `folders`.
        A word's file is `word.source.document.file`, and its place there is `word.source.keys`.
        """
        return self._opened(path) or self._add(Document(path))

    def discard(self, unwanted: Document | Draft) -> None:
        """Close a document, or forget a draft. Unsaved work in it is lost, so ask first."""
        self.documents = [document for document in self.documents if document is not unwanted]
        self.recoverable = [draft for draft in self.recoverable if draft is not unwanted]

    def recover(self, draft: Draft) -> Document:
        """Open its file, with the draft merged into whatever that now holds, as a step to undo."""
        path = Path(draft.file)
        document = self.open_level(path) if draft.is_level else self.open_definitions(path)
        is_untouched = document.saved is None and document.undo_label is None
        base = document.text if is_untouched else draft.base or ""
        document.join(base, draft.text, document.text, "Recover unsaved work")
        self.discard(draft)
        return document

    def close(self) -> None:
        self._watch.close()
        self._keep_drafts()
        self._recovery.close()

    def _opened(self, path: Path) -> Document | None:
        return next((found for found in self.documents if found.path == whole_path(path)), None)

    def _add(self, document: Opened) -> Opened:
        self.documents.append(document)
        return document

    # The content

    @property
    def content(self) -> Content:
        """The definitions with all unsaved edits, as they last loaded.

        It is the same object until a definition, or a file that is not open, changes.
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

    def rename(self, room: LevelDocument, id: str, new_id: str) -> list[str]:
        """Rename a thing, and mend what names it in its level and in the definitions that it uses.

        Those files are opened, and need saving too. It is one step to undo. Return a sentence for
        each place that is left: the project's scenarios, and definitions that other levels share.
        """
        stage, left = room.stage, list[str]()
        is_thing = room.place_of(id)[0] != "reactions"
        with reading_unsaved(self.texts):
            found = list(renaming.mentions_in_definitions(stage, id, new_id)) if stage else []
        project = find_project_file()
        folder = project.parent if project else Path(SCENARIOS_FOLDER)
        lines = renaming.mentions_in_scenarios(folder, room.path, id) if folder.is_dir() else []
        with room.step(f"Rename {id}"):
            room.rename(id, new_id)
            for mention in found if is_thing else ():
                place = mention.source.problem("")
                path = whole_path(Path(place.file or ""))
                if mention.shared_with or is_installed(path):
                    users = listed(mention.shared_with or ["the installed game"])
                    left.append(f"{short_path(path)}:{place.line} still names {id}, for {users}")
                else:
                    document = self.open_definitions(path)
                    room.share_step(document)
                    document.set(mention.source.keys, mention.mended)
        return [
            *left,
            *(f"{line.file}:{line.number} still names {id}: {line.text}" for line in lines),
        ]

    # The disk

    def poll(self) -> list[str]:
        """Take in changes on disk, and keep unsaved work safe. Return what to tell the user.

        It never waits. A change on disk is held back until a drag has ended.
        """
        paths = [document.path for document in self.documents]
        if paths != self._watched:
            self._watch.follow(paths)
            self._watched = paths
        changed = self._watch.changes()
        self._is_disk_due |= bool(changed)
        if changed.difference(paths):
            self._loaded, self.changes_on_disk = None, self.changes_on_disk + 1
        notices = list[str]()
        if not any(document.is_in_step for document in self.documents):
            if self._is_disk_due:
                notices += self._take_changes_on_disk()
            self._keep_drafts()
        if (failure := self._recovery.failure) and failure not in self._complaints:
            self._complaints.add(failure)
            notices.append(f"Unsaved work would not survive a crash: {failure}")
        for document in self.documents:
            notices += document.notices
            document.notices.clear()
        return notices

    def _take_changes_on_disk(self) -> list[str]:
        self._is_disk_due, complaints = False, []
        for document in self.documents:
            try:
                document.take_change_on_disk()
            except BadInput as error:
                complaints.append(str(error))
        return complaints

    def _keep_drafts(self) -> None:
        drafts = [
            Draft(
                str(document.path),
                isinstance(document, LevelDocument),
                document.text,
                document.saved.text if document.saved else None,
                time.time(),
            )
            for document in self.documents
            if document.has_unsaved_work
        ]
        self._recovery.keep([*self.recoverable, *drafts])
