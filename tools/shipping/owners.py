"""Says which installed package a file belongs to, and where that package's licences are."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import attrs

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|^l?gpl", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")


@attrs.frozen
class Owner:
    name: str
    version: str
    licence: str
    """What the package calls its licence. It may not say."""
    texts: tuple[Path, ...]
    carries_libraries: bool
    """Whether a shared library in it may be someone else's work."""


class Owners:
    def __init__(self) -> None:
        self.python = _python()
        self._by_file: dict[Path, Owner] = {}
        for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
            self._add_conda_package(record)
        for package in metadata.distributions():
            self._add_wheel(package)

    def of(self, file: Path) -> Owner | None:
        if owner := self._by_file.get(file):
            return owner
        if _is_part_of_python(file):
            return self.python
        return _debian_package(file) if shutil.which("dpkg-query") else None

    def _add_wheel(self, package: metadata.Distribution) -> None:
        files = [Path(str(file.locate())) for file in package.files or ()]
        fields = package.metadata.json
        licence = str(fields.get("license_expression") or fields.get("license") or "")
        if len(licence) > 100 or "\n" in licence:  # It is the whole text, and not a name.
            licence = ""
        texts = tuple(
            file for file in files if _LICENCE_NAME.search(file.name) and file.suffix not in _CODE
        )
        self._add(Owner(package.name, package.version, licence, texts, True), files)

    def _add_conda_package(self, record: Path) -> None:
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] == "python":
            return
        licences = Path(package.get("extracted_package_dir", ""), "info", "licenses")
        texts = tuple(sorted(file for file in licences.rglob("*") if file.is_file()))
        owner = Owner(package["name"], package["version"], package.get("license", ""), texts, False)
        self._add(owner, (Path(sys.base_prefix, file) for file in package["files"]))

    def _add(self, owner: Owner, files: Iterable[Path]) -> None:
        self._by_file.update(dict.fromkeys(files, owner))


def _python() -> Owner:
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    texts = tuple(file for folder in folders for file in folder.glob("LICENSE*.txt"))
    return Owner("Python", sys.version.split()[0], "Python-2.0", texts, True)


def _is_part_of_python(file: Path) -> bool:
    if {"site-packages", "dist-packages"} & set(file.parts):
        return False
    # Only on Windows does Python have a folder all to itself.
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return file.is_relative_to(home) or file.name.startswith("libpython3")


def _debian_package(file: Path) -> Owner | None:
    def ask(*question: str) -> str:
        return subprocess.run(["dpkg-query", *question], capture_output=True, text=True).stdout

    # /lib is a link to /usr/lib, and a package may list its file under either.
    real = file.resolve()
    name = ask("--search", str(real), str(real).removeprefix("/usr")).partition(":")[0]
    if not name:
        return None
    texts = tuple(Path("/usr/share/doc", name).glob("copyright"))
    return Owner(name, ask("--show", "--showformat=${Version}", name), "", texts, False)
