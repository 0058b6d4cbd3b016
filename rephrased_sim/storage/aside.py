"""Moves a file out of the way, where it would otherwise be replaced."""

import itertools
from pathlib import Path


def set_aside(path: Path, label: str, stem: str | None = None) -> Path:
    """Move a file to the first free name that has this label and a number, and return that."""
    stems = (f"{stem or path.stem}.{label}-{number}" for number in itertools.count(1))
    return path.rename(next(name for name in map(path.with_stem, stems) if not name.exists()))
