"""Builds the game for players who have no Python, as a folder and an archive of it.

    python dev.py python tools/build_game.py [FOLDER]

It builds for the system that it runs on: Windows or Linux. FOLDER is `dist` unless one is given.
"""

import argparse
import os
import platform
import shutil
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
from shipping.recipe import HERE, NAME, PROJECT, project_version


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=PROJECT / "dist")
    folder = parser.parse_args().folder.resolve()
    system = platform.system().lower()
    if system not in ("windows", "linux"):
        sys.exit("The game can be built only on Windows and Linux.")
    built = folder / f"{NAME}-{project_version()}-{system}"
    # A zip would lose the links, and the mark that lets a file be run.
    packing, suffix = ("zip", "zip") if system == "windows" else ("gztar", "tar.gz")
    archive = built.with_name(f"{built.name}.{suffix}")
    if built.exists() and not (built / "licences").is_dir():
        sys.exit(f"{built} is not an earlier build, so it is left alone; name another folder.")

    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        places = ["--workpath", str(Path(scratch, "work")), "--distpath", scratch]
        PyInstaller.__main__.run([str(HERE / "game.spec"), "--log-level", "WARN", *places])
        packed = shutil.make_archive(str(Path(scratch, NAME)), packing, scratch, NAME)
        # Only now, so that a build that fails leaves the one before it.
        if built.exists():
            built.rename(Path(scratch, "earlier"))
        Path(scratch, NAME).rename(built)
        Path(packed).replace(archive)
    print(f"Built {archive} ({archive.stat().st_size / 1e6:.0f} MB), and the folder beside it.")


if __name__ == "__main__":
    main()
