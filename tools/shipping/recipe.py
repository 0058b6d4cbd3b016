"""What goes into the built game, and what stays out."""

import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from rephrased_render.app.icon import draw_icon
from rephrased_render.ui.atlas import FONT_FILES

from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, load_content
from shipping.notices import Unlicensed, gather, write_notices

NAME = "Rephrased"
HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
IS_WINDOWS = sys.platform == "win32"

_ICON_SIDES = (256, 128, 64, 48, 40, 32, 24, 20, 16)
_SHADERS = PROJECT / "render/rephrased_render/world/gpu/shaders"
_OWN_FOLDERS = (PROJECT / "rephrased_sim", PROJECT / "render", HERE)
# Only the command-line tools and `play --watch` use these.
_PACKAGES_FOR_TOOLS = {"jinja2", "prompt-toolkit", "rich", "watchfiles"}
# Something could import each of these, and in the game nothing does.
_UNUSED_MODULES = """
    pygame.imageext pygame.font pygame.freetype pygame._freetype pygame.ftfont pygame.sysfont
    pygame.pypm PIL._avif PIL.AvifImagePlugin PIL._imagingcms PIL._imagingtk PIL.ImageTk
    numpy.f2py numpy.testing trimesh.viewer
    _hashlib _ssl ssl _sqlite3 sqlite3 _bz2 _lzma _zstd _uuid _curses curses readline _tkinter
    tkinter distutils doctest pdb pydoc unittest
"""
# Windows 10 has its own C runtime, and would not load these.
_PART_OF_WINDOWS = re.compile(r"api-ms-win-.*|ucrtbase\.dll", re.IGNORECASE)
_ENTRY = """\
import multiprocessing
import sys

multiprocessing.freeze_support()  # A worker process starts as this same program.

from rephrased_sim.__main__ import prepare_process

prepare_process()

from rephrased_sim.cli.built_game import main

sys.exit(main({version!r}))
"""


def project_version() -> str:
    return str(_project()["version"])


def build(work: Path, output: Path) -> None:
    """Make the folder `NAME` in `output`."""
    entry = work / f"{NAME}.py"
    entry.write_text(_ENTRY.format(version=project_version()), encoding="utf-8")
    found = _analyse(entry)
    bundled = (*found.scripts, *found.pure, *found.binaries, *found.datas)
    # A link is in the list under its target's name, and a namespace package under "-".
    files = {Path(source) for _, source, kind in bundled if kind != "SYMLINK" and source != "-"}
    own = (*_OWN_FOLDERS, work)
    try:
        notices = gather(file for file in files if not any(map(file.is_relative_to, own)))
    except Unlicensed as error:
        sys.exit(str(error))

    extras = {"icon": str(_icon_file(work)), "version": _version_resource()} if IS_WINDOWS else {}
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        name=NAME,
        exclude_binaries=True,
        console=False,
        upx=False,
        **extras,
    )
    COLLECT(program, found.binaries, found.datas, name=NAME, upx=False)
    write_notices(notices, output / NAME / "licences")
    (output / NAME / "README.txt").write_text(_words_for_players(), encoding="utf-8")


def _analyse(entry: Path) -> Any:
    found = Analysis(
        [str(entry)],
        pathex=[str(PROJECT), str(PROJECT / "render")],
        hookspath=[str(HERE / "hooks")],
        hiddenimports=["rephrased_sim.cli.play", f"glcontext.{'wgl' if IS_WINDOWS else 'x11'}"],
        datas=[
            (str(SHIPPED_FOLDER), "rephrased_sim/content/data"),
            (str(_SHADERS), "rephrased_render/world/gpu/shaders"),
            *((file, "font_source_sans_pro/files") for file in FONT_FILES.values()),
        ],
        excludes=[*_UNUSED_MODULES.split(), *_modules_of_other_packages()],
    )
    # Only `rephrased --version` reads our own record, which holds paths of the building machine.
    found.datas = [row for row in found.datas if not row[0].startswith("rephrased-")]
    if IS_WINDOWS:
        found.binaries = [row for row in found.binaries if not _PART_OF_WINDOWS.fullmatch(row[0])]
    else:
        # The player's graphics driver needs the player's own copies of the system's libraries.
        # These two have different names from one distribution to the next.
        found.exclude_system_libraries(list_of_exceptions=["libffi*", "libexpat*"])
    return found


def _project() -> Any:
    return tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def _modules_of_other_packages() -> list[str]:
    """Libraries import much else if it is installed, and that must not decide what is shipped."""
    project, needed = _project(), {"rephrased", "pyinstaller"}
    waiting = [*project["dependencies"], *project["optional-dependencies"]["play"]]
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if applies and name not in needed | _PACKAGES_FOR_TOOLS:
            needed.add(name)
            waiting += metadata.requires(name) or []
    return [
        module
        for module, packages in metadata.packages_distributions().items()
        if module.isidentifier() and needed.isdisjoint(map(canonicalize_name, packages))
    ]


def _icon_file(folder: Path) -> Path:
    content, file = load_content(), folder / "icon.ico"
    icons = [draw_icon(content, side) for side in _ICON_SIDES]
    icons[0].save(file, sizes=[icon.size for icon in icons], append_images=icons[1:])
    return file


def _version_resource() -> object:
    from PyInstaller.utils.win32 import versioninfo as info  # It imports only on Windows.

    version = project_version()
    numbers = (*map(int, version.split(".")[:3]), 0)
    strings = {
        "FileDescription": NAME,  # It is what the Task Manager calls the game.
        "FileVersion": version,
        "InternalName": NAME,
        "OriginalFilename": f"{NAME}.exe",
        "ProductName": NAME,
        "ProductVersion": version,
    }
    english, unicode = 0x0409, 1200
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*pair) for pair in strings.items()]
    )
    language = info.VarFileInfo([info.VarStruct("Translation", [english, unicode])])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), language],
    )


def _words_for_players() -> str:
    text = (HERE / "README.txt").read_text(encoding="utf-8")
    return text.format(
        version=project_version(),
        program=f"{NAME}.exe" if IS_WINDOWS else NAME,
        profile=rf"%LOCALAPPDATA%\{NAME}" if IS_WINDOWS else f"~/.local/share/{NAME}",
    )
