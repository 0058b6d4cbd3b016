"""Paths that a person types. Unlike one in a file, a slip in letter case here is simply mended."""

import glob
import os
from pathlib import Path

from rephrased_sim.basics.file_names import spelt_as_on_disk


def typed_paths(text: str) -> list[Path]:
    """Expand `~`, `*` and `?`, as no shell does on Windows. A pattern with no match stays."""
    if not os.path.lexists(text):
        text = os.path.expanduser(text.replace("\\", "/"))  # noqa: PTH111 (Path's would raise)
        if is_pattern(text) and "\0" not in text:
            # Square brackets are common in the names of folders, and rare in patterns.
            pattern = respelt(Path(text)).as_posix().replace("[", "[[]")
            found = glob.glob(pattern, recursive=True)  # noqa: PTH207
            return sorted(map(respelt, map(Path, found or [text])), key=Path.as_posix)
    return [respelt(Path(text))]


def is_pattern(text: str) -> bool:
    return "*" in text or "?" in text


def respelt(path: Path) -> Path:
    """Return it in the letter case of the disk, since its names give a level's and a golden's."""
    steps = path.parts[bool(path.anchor) :]
    spelt = spelt_as_on_disk(Path(path.anchor), steps)
    return Path(path.anchor, *spelt, *steps[len(spelt) :])
