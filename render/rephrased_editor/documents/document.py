"""One open TOML file: its edits, their undoing, and its meetings with the disk."""

import contextlib
import copy
import itertools
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from rephrased_editor.documents import rewriting
from rephrased_editor.documents.merging import merge
from rephrased_editor.documents.saved_file import NO_FILE, SavedFile
from rephrased_editor.documents.values import plain
from rephrased_sim.basics.files import short_path, whole_path
from rephrased_sim.basics.outputs import FileInTheWay, is_free_for, overwrite_files
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.sources import Source, parse_table

_INSTALLED_FOLDERS = {"site-packages", "dist-packages", Path(sysconfig.get_path("purelib")).name}


@attrs.frozen
class _Step:
    label: str
    text: str
    """What the file held on the other side of this step."""
    partners: list["Document"] = attrs.Factory(list)
    """The documents that take part in this step. They all have this same list."""


class Document:
    """The text is the whole state. Each edit rewrites only the lines that it must.

    A place is `Keys`, as in `("objects", 2, "x")`; a loaded record has its own as `source.keys`.
    Values are what tomllib gives, in the author's units: metres, degrees and seconds. Numbers are
    rounded to a thousandth.

    An edit may leave a file that does not load, since the next may mend it. It raises `BadInput`,
    and changes nothing, only if it cannot be made at all, as while the text is not valid TOML.
    Use a document from one thread only.
    """

    def __init__(self, path: Path, new_text: str = "") -> None:
        """If there is no such file it starts with `new_text`, and `save` will make it."""
        self.path = whole_path(path)
        self.saved = SavedFile.read(self.path)
        self.text = self.saved.text if self.saved else new_text
        self._last_saved = self.saved or NO_FILE
        """As `saved`, but it outlasts the file, which some tools remove before they write it."""
        self.revision = 0
        """Goes up with each change of the text or the path, from whatever cause."""
        self.notices: list[str] = []
        """Sentences for the user, about merges and kept copies. Remove those that are shown."""
        self._undone: list[_Step] = []
        self._done: list[_Step] = []
        self._open_step: _Step | None = None

    # Reading

    @property
    def data(self) -> dict[str, Any]:
        """The values as they are written, or none while it is not TOML. Do not change them."""
        try:
            return rewriting.parsed(self.text)
        except (ValueError, RecursionError):
            return {}

    def get(self, keys: Keys, default: Any = None) -> Any:
        """Return a copy of the value that is written there."""
        value = rewriting.value_at(self.data, keys)
        return default if value is None else copy.deepcopy(value)

    @property
    def is_modified(self) -> bool:
        return self.saved is None or self.text != self.saved.text

    @property
    def has_unsaved_work(self) -> bool:
        """As `is_modified`, but a new file that was never edited has none."""
        return self.is_modified and not (self._last_saved is NO_FILE and self.revision == 0)

    @property
    def is_installed(self) -> bool:
        """Whether it is shipped content in an installed package, so that only `save_as` works."""
        return is_installed(self.path)

    # Editing

    def set(self, keys: Keys, value: Any) -> None:
        """Set any key, making the tables that lead to it. None removes it."""
        value = None if value is None else plain(value)
        with self.step(f"{'Remove' if value is None else 'Set'} {Source(None, keys).path}"):
            self.require_toml()
            self._show(rewriting.with_value(self.text, keys, value))
            self.require_toml()

    def remove(self, keys: Keys) -> None:
        """Remove a key, a table or a row, if it is there. Later rows move up."""
        self.set(keys, None)

    def add_row(self, keys: Keys, row: Any) -> Keys:
        """Add to the end of a list, in the style of its other rows. Return the row's place."""
        rows = rewriting.value_at(self.data, keys)
        place = (*keys, len(rows) if isinstance(rows, list) else 0)
        with self.step(f"Add to {Source(None, keys).path}"):
            self.set(place, row)
        return place

    def replace_text(self, text: str, label: str = "Edit the text") -> None:
        with self.step(label):
            self._show(text)

    def require_toml(self) -> None:
        if not self.data:
            parse_table(self.text, str(self.path))

    def _show(self, text: str) -> None:
        self.revision += text != self.text
        self.text = text

    # Undoing

    @contextlib.contextmanager
    def step(self, label: str) -> Iterator[None]:
        """Make the edits inside one step to undo. If it raises, none of them is made."""
        before, is_outermost = self.text, self._open_step is None
        if is_outermost:
            self.begin_step(label)
        try:
            yield
        except BaseException:
            self._show(before)
            if is_outermost:
                self.cancel_step()
            raise
        finally:
            if is_outermost:
                self.end_step()

    def begin_step(self, label: str) -> None:
        """Start a drag: all edits until `end_step` are one step. Each still shows at once."""
        self.end_step()
        self._open_step = _Step(label, self.text)

    def end_step(self) -> None:
        """A step that changed nothing is not kept."""
        step, self._open_step = self._open_step, None
        if step and step.text != self.text:
            self._done.append(step)
            self._undone.clear()
        for partner in step.partners if step else ():
            partner.end_step()

    def cancel_step(self) -> None:
        """End a drag, and put everything back."""
        step, self._open_step = self._open_step, None
        if step:
            self._show(step.text)
            for partner in step.partners:
                partner.cancel_step()

    def share_step(self, other: "Document") -> None:
        """Have another document's edits join the open step. Undoing it in either undoes both."""
        step = self._open_step
        assert step is not None
        if other is not self and other not in step.partners:
            step.partners[:] = [*(step.partners or [self]), other]
            other.end_step()
            other._open_step = _Step(step.label, other.text, step.partners)

    @property
    def is_in_step(self) -> bool:
        return self._open_step is not None

    @property
    def undo_label(self) -> str | None:
        """What `undo` would undo, if anything."""
        return self._done[-1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    def undo(self) -> None:
        self._travel(is_back=True)

    def redo(self) -> None:
        self._travel(is_back=False)

    def _travel(self, is_back: bool, partners: list["Document"] | None = None) -> None:
        """A partner goes along only if it has had no later step."""
        self.end_step()
        origin, destination = (self._done, self._undone) if is_back else (self._undone, self._done)
        if origin and (partners is None or origin[-1].partners is partners):
            step = origin.pop()
            destination.append(attrs.evolve(step, text=self.text))
            self._show(step.text)
            for partner in step.partners:
                partner._travel(is_back, step.partners)

    # The disk

    def save(self) -> None:
        """Write the file, with the line ends and the byte-order mark that it had.

        A change on disk is taken in first. If that clashes, or the file cannot be written, this
        raises `BadInput` and writes nothing.
        """
        if self.is_installed:
            raise _installed(self.path)
        if not self.take_change_on_disk():
            raise BadInput(self.notices.pop())
        if self.is_modified:
            self._write(self.path)

    def save_as(self, path: Path) -> None:
        """Write another file, and edit that from now on. It never replaces a different one."""
        path = whole_path(path)
        if path == self.path:
            return self.save()
        if is_installed(path):
            raise _installed(path)
        if not is_free_for(path, self.text):
            raise FileInTheWay(Problem("is already there; choose another name", str(path)))
        self._write(path)
        self.path = path
        self.revision += 1
        return None

    def _write(self, path: Path) -> None:
        saved = self._last_saved.holding(self.text)
        overwrite_files({path: saved.data})
        self.saved = self._last_saved = saved

    def take_change_on_disk(self) -> bool:
        """Show what the file now holds, as one step to undo. Return false if it clashed.

        Unsaved edits are merged with it if the two changed different lines. Otherwise they are
        kept in `NAME.toml.unsaved` beside the file, and Undo also brings them back.
        """
        old, new, is_joined = self._last_saved, SavedFile.read(self.path), True
        if new is None and self.saved:
            self.notices.append(f"{self.path.name} is gone from the disk; saving makes it again.")
        if new and new.text != old.text:
            base = old.text if self.has_unsaved_work else self.text
            is_joined = self.join(base, self.text, new.text, "Change on disk")
        self.saved, self._last_saved = new, new or old
        return is_joined

    def join(self, base: str, unsaved: str, theirs: str, label: str) -> bool:
        """Show two versions that grew from `base` as one, or else show theirs and keep a copy."""
        joined, name = merge(base, unsaved, theirs), self.path.name
        if joined not in (unsaved, theirs):
            if joined is not None and _is_toml(joined):
                self.notices.append(f"{name} changed on disk. Your unsaved edits are merged in.")
            else:
                joined = None
                self.notices.append(
                    f"{name} changed on disk, and your unsaved edits clash with that. It now shows "
                    f"what is on disk. Your version is in {short_path(self._keep_copy(unsaved))}."
                )
        self.end_step()
        self.replace_text(theirs if joined is None else joined, label)
        return joined is not None

    def _keep_copy(self, text: str) -> Path:
        """Its name does not end in .toml, so it is never loaded as content."""
        folder = Path.cwd() if self.is_installed else self.path.parent
        suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (folder / f"{self.path.name}.unsaved{suffix}" for suffix in suffixes)
        path = next(path for path in paths if is_free_for(path, text))
        overwrite_files({path: self._last_saved.holding(text).data})
        return path


def _is_toml(text: str) -> bool:
    with contextlib.suppress(ValueError, RecursionError):
        return rewriting.parsed(text) is not None
    return False


def is_installed(path: Path) -> bool:
    shipped = SHIPPED_FOLDER.resolve()
    return path.is_relative_to(shipped) and not _INSTALLED_FOLDERS.isdisjoint(shipped.parts)


def _installed(path: Path) -> BadInput:
    advice = "save it in a content folder of your own, where it takes the shipped one's place"
    return BadInput(Problem(f"belongs to the installed game; {advice}", str(path)))
