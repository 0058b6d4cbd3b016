"""A record in a JSON file. Trouble with the file is reported, and never stops the game."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, Protocol, Self, TypeVar

from rephrased_sim.basics.files import read_text
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.whole_files import write_whole
from rephrased_sim.storage import documents
from rephrased_sim.storage.aside import set_aside

Report = Callable[[Problem], None]


class Mergeable(Protocol):
    def merged(self, before: Self, on_disk: Self) -> Self:
        """Return what is on the disk, with the changes that led from `before` to this."""


Record = TypeVar("Record", bound=Mergeable)


class RecordFile(Generic[Record]):
    """Another copy of the game, or a sync, may change the file. Only our own changes go over it."""

    def __init__(self, path: Path, kind: type[Record], version: int, report: Report) -> None:
        self._path, self._kind, self._version, self._report = path, kind, version, report
        self._before: Record | None = None
        """What the game had when it last read the file, or wrote it."""
        self._must_be_left = False
        self._is_failing = False

    def read(self) -> Record | None:
        """Return none if there is no usable file. A damaged one is set aside; a newer one stays."""
        self._must_be_left = False
        record = self._load()
        self._before = record or self._kind()
        return record

    def write(self, record: Record) -> None:
        on_disk = None if self._must_be_left else self._load()
        if self._must_be_left:
            return
        merged = record.merged(self._before, on_disk) if self._before and on_disk else record
        if merged == on_disk or self._store(merged):
            self._before = record

    def _load(self) -> Record | None:
        try:
            if not self._path.exists():
                return None
            document = documents.from_text(read_text(self._path))
            return documents.from_document(document, self._kind, self._version, oldest=1)
        except OSError as error:
            self._leave(Problem(f"cannot be read: {error.strerror}"))
        except documents.NewerVersion as error:
            self._leave(error.problems[0])
        except BadInput as error:
            self._set_aside(error.problems[0])
        return None

    def _store(self, record: Record) -> bool:
        text = documents.to_text(documents.to_document(record, self._version))
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_whole({self._path: text.encode("utf-8", "backslashreplace")})
        except OSError as error:
            if not self._is_failing:
                self._report(Problem(f"cannot be written: {error.strerror}", str(self._path)))
            self._is_failing = True
        else:
            self._is_failing = False
        return not self._is_failing

    def _set_aside(self, damage: Problem) -> None:
        path = self._path
        if not path.is_file() or path.suffix.lower() != ".json":  # It may not be ours at all.
            return self._leave(damage)
        try:
            aside = set_aside(path, "damaged")
        except OSError:
            return self._leave(damage)
        message = f"{damage.message}; this damaged file is set aside as {aside.name}"
        return self._report(Problem(message, str(path), damage.line))

    def _leave(self, cause: Problem) -> None:
        self._must_be_left = True
        message = f"{cause.message}; it is left as it is, and changes will not be remembered"
        self._report(Problem(message, str(self._path), cause.line))
