"""A record in a JSON file. Trouble with the file is reported, and never stops the game."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from rephrased_sim.basics.files import read_text
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.whole_files import write_whole
from rephrased_sim.storage import documents

Record = TypeVar("Record")
Report = Callable[[Problem], None]


def set_aside(path: Path, label: str) -> Path:
    """Move a file to the first free name that has this label and a number, and return that."""
    names = (path.with_stem(f"{path.stem}.{label}-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


class RecordFile(Generic[Record]):
    def __init__(self, path: Path, kind: type[Record], version: int, report: Report) -> None:
        self._path, self._kind, self._version, self._report = path, kind, version, report
        self._must_be_left = False
        self._is_failing = False

    def read(self) -> Record | None:
        """Return none if there is no usable file. A damaged one is set aside; a newer one stays."""
        try:
            if not self._path.exists():
                return None
            document = documents.from_text(read_text(self._path))
            return documents.from_document(document, self._kind, self._version)
        except OSError as error:
            self._leave(Problem(f"cannot be read: {error.strerror}"))
        except documents.NewerVersion as error:
            self._leave(error.problems[0])
        except BadInput as error:
            self._set_aside(error.problems[0])
        return None

    def write(self, record: Record) -> None:
        if self._must_be_left:
            return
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
