"""Gathers the licences of the files that are really in the bundle, and refuses one with none.

Every file needs an owner with a licence text. A shared library that a package merely carries, as
pygame carries SDL, also needs a row in `libraries.toml`.
"""

import fnmatch
import functools
import re
import shutil
import textwrap
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import attrs

from shipping.owners import Owner, Owners

_HERE = Path(__file__).resolve().parent
_LIBRARY = re.compile(r".*\.dll|lib.*\.so(\.\d+)*", re.IGNORECASE)
_PYTHON_ITSELF = re.compile(r"(lib)?python3.*")
_PREFACE = """\
Rephrased is made with the software below. Each one's licence is in the folder
or the file that is named with it.

Those under the GNU Lesser General Public License (LGPL) are used unchanged,
and are loaded from separate files in "_internal". You may replace those files
with your own builds, and may study and debug the game to that end. The source
code of each is at the address given.
"""


class Unlicensed(Exception):
    pass


@attrs.frozen
class Library:
    """A row of `libraries.toml`, which explains the fields."""

    name: str
    files: list[str]
    licence: str
    source: str
    texts: list[str] = attrs.Factory(list)
    mention: str | None = None


@attrs.frozen
class Notice:
    name: str
    version: str
    licence: str
    texts: tuple[Path, ...]
    source: str = ""
    see: str = ""
    """The package whose licence file holds this one's too, when it has no text of its own."""


def gather(files: Iterable[Path]) -> list[Notice]:
    owners = Owners()
    notices, faults = set[Notice](), set[str]()
    for file in files:
        owner = owners.of(file)
        try:
            if owner:
                notices.add(_of_package(owner))
            if not owner or (owner.carries_libraries and _is_library(file)):
                notices.update(_of_libraries(file, owner))
        except Unlicensed as fault:
            faults.add(str(fault))
    if faults:
        raise Unlicensed(
            "\n  ".join(["These cannot be shipped without a licence:", *sorted(faults)])
        )
    return sorted(notices, key=lambda notice: (notice.name.lower(), notice.see))


def write_notices(notices: Iterable[Notice], folder: Path) -> None:
    entries = [_PREFACE]
    for notice in notices:
        home = folder / notice.name
        for text in notice.texts:
            home.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, _free_name(home, text))
        facts = {"Licence": notice.licence, "Text": notice.see or notice.name}
        lines = [
            f"{key}: {fact}" for key, fact in (facts | {"Source": notice.source}).items() if fact
        ]
        heading = f"{notice.name} {notice.version}".strip()
        entries.append(f"{heading}\n" + textwrap.indent("\n".join(lines), "    ") + "\n")
    (folder / "README.txt").write_text("\n".join(entries), encoding="utf-8")


def _of_package(owner: Owner) -> Notice:
    if not owner.texts:
        raise Unlicensed(f"{owner.name} {owner.version}: it was installed with no licence file")
    source = ""
    if "LGPL" in owner.licence and not (source := _table()["sources"].get(owner.name, "")):
        raise Unlicensed(
            f"{owner.name}: it is under the LGPL, so list its source in libraries.toml"
        )
    return Notice(owner.name, owner.version, owner.licence, owner.texts, source)


def _of_libraries(file: Path, owner: Owner | None) -> Iterable[Notice]:
    libraries = (Library(name, **fields) for name, fields in _table()["libraries"].items())
    rows = [row for row in libraries if _is_listed(file, row)]
    if not rows:
        if owner:
            raise Unlicensed(f"{file}: this library has no row in libraries.toml")
        raise Unlicensed(f"{file}: it belongs to no installed package")
    for row in rows:
        if row.texts:
            texts = tuple(_HERE / "licences" / name for name in row.texts)
            yield Notice(row.name, "", row.licence, texts, row.source)
        elif owner and row.mention and _mentions(owner, row.mention):
            yield Notice(row.name, "", row.licence, (), row.source, see=owner.name)
        else:
            raise Unlicensed(f"{file}: its package's licences leave out {row.name}")


@functools.cache
def _table() -> dict[str, Any]:
    return tomllib.loads((_HERE / "libraries.toml").read_text(encoding="utf-8"))


def _is_library(file: Path) -> bool:
    return bool(_LIBRARY.fullmatch(file.name)) and not _PYTHON_ITSELF.fullmatch(file.name)


def _is_listed(file: Path, row: Library) -> bool:
    return any(fnmatch.fnmatchcase(file.name.lower(), pattern) for pattern in row.files)


def _mentions(owner: Owner, words: str) -> bool:
    return any(words.lower().encode() in text.read_bytes().lower() for text in owner.texts)


def _free_name(folder: Path, text: Path) -> Path:
    """A package can have many files called LICENSE, each in the folder of one of its parts."""
    name = (
        text.name if text.suffix.lower() in (".txt", ".md", ".rtf", ".docx") else f"{text.name}.txt"
    )
    for parent in text.parents:
        if not (folder / name).exists():
            break
        name = f"{parent.name}-{name}"
    return folder / name
