"""File names, judged alike on every system.

Windows and macOS find a file in any letter case, and Linux does not. So a path is matched against
its folder's listing, which is the same on all three.
"""

import difflib
import functools
import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from rephrased_sim.basics.problems import fold

_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"\\|?*\x00-\x1f]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)", re.IGNORECASE)
_MOST_NAMES_COMPARED = 200


def spelt_as_on_disk(folder: Path, steps: Sequence[str]) -> list[str]:
    """Return the steps of a path from a folder, as far as they lead to something."""
    spelt: list[str] = []
    for step in steps:
        alike = [step] if step == ".." else _listing(folder).get(fold(step), [])
        if alike and step not in alike:
            _read_listing.cache_clear()  # A coarse clock may have hidden a renaming.
            alike = _listing(folder).get(fold(step), [])
        if not alike:
            break
        same = (name for name in alike if is_same_spelling(name, step))
        spelt.append(step if step in alike else next(same, alike[0]))
        folder /= spelt[-1]
    return spelt


def is_same_spelling(one: str, other: str) -> bool:
    """macOS may store an accent apart from its letter, which nobody can see."""
    return unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other)


def nearest_name(path: Path) -> str | None:
    """Return what was probably meant by the name of a file that is not there."""
    listing, name = _listing(path.parent), fold(path.name)
    stem, suffix = fold(path.stem), fold(path.suffix)
    few = listing if len(listing) <= _MOST_NAMES_COMPARED else {}
    alike = [known for known in few if Path(known).stem in (name, stem)]
    stems = {known.removesuffix(suffix): known for known in few if known.endswith(suffix)}
    close = alike or [stems[one] for one in difflib.get_close_matches(stem, stems, 1, 0.75)]
    # A broken link is listed, and is not there either.
    return listing[close[0]][0] if close and close[0] != name else None


def windows_objection(name: str) -> str | None:
    """Return why Windows cannot hold a file or a folder of this name."""
    if forbidden := _FORBIDDEN_ON_WINDOWS.search(name):
        return f"Windows allows no {forbidden[0]} in a name"
    if name.endswith((".", " ")) and name not in (".", ".."):
        return "Windows allows no dot or space at the end of a name"
    if device := _WINDOWS_DEVICE.match(name):
        return f"Windows keeps the name {device[1]} for a device"
    return None


def _listing(folder: Path) -> Mapping[str, list[str]]:
    """By folded name. It is kept, since each scenario of a large folder may ask for it."""
    try:
        status = folder.stat()
        return _read_listing(os.fspath(folder.absolute()), status.st_ino, status.st_mtime_ns)
    except (OSError, ValueError):
        return {}  # Reading the file will give the cause.


@functools.lru_cache(maxsize=256)
def _read_listing(folder: str, *_version: int) -> dict[str, list[str]]:
    listing: dict[str, list[str]] = {}
    for name in sorted(os.listdir(folder)):  # noqa: PTH208 (a Path for each would be slow)
        listing.setdefault(fold(name), []).append(name)
    return listing
