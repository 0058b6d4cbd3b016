"""Finds an artist's file. Only the renderer and `check` call this: no rule depends on one."""

from collections.abc import Sequence
from pathlib import Path

from rephrased_sim.basics.file_names import is_same_spelling, spelt_as_on_disk
from rephrased_sim.basics.problems import BadInput, quoted
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER


def find_asset(folders: Sequence[Path], path: str, most_bytes: int) -> Path:
    """Return the file at an `AssetPath`, from the latest of a content's folders that has it.

    The shipped folder is tried last. The error has no place, which is the caller's to give.
    """
    try:
        for folder in (*reversed(folders), SHIPPED_FOLDER):
            if file := _file_in(folder, path):
                if file.stat().st_size > most_bytes:
                    message = f"is larger than the limit of {most_bytes >> 20} MiB"
                    raise BadInput(f"{quoted(path)} {message}")
                return file
    except OSError as error:
        raise BadInput(f"{quoted(path)} cannot be read: {error.strerror}") from None
    where = " or ".join(map(str, reversed(folders))) or "the shipped content"
    raise BadInput(f"there is no file {quoted(path)} in {where}")


def read_asset(folders: Sequence[Path], path: str, most_bytes: int) -> bytes:
    try:
        data = find_asset(folders, path, most_bytes).read_bytes()
    except OSError as error:
        raise BadInput(f"{quoted(path)} cannot be read: {error.strerror}") from None
    if data.startswith(b"version https://git-lfs"):
        raise BadInput(f"{quoted(path)} is only a Git LFS pointer; run git lfs pull")
    return data


def _file_in(folder: Path, path: str) -> Path | None:
    steps = path.split("/")
    spelt = spelt_as_on_disk(folder, steps)
    found = folder.joinpath(*spelt)
    if len(spelt) < len(steps) or not found.is_file():
        return None
    if not is_same_spelling(right := "/".join(spelt), path):
        raise BadInput(f"{quoted(path)} is in the wrong letter case: the file is {quoted(right)}")
    return found
