"""Sets up `.venv` with nothing but Python, then runs a command in it. It works in any shell.

python dev.py rephrased run scenarios/second_playable.scenario
python dev.py pytest
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
INSTALLED = ENVIRONMENT / "installed-pyproject.toml"


def set_up() -> None:
    wanted = (PROJECT / "pyproject.toml").read_bytes()
    if INSTALLED.exists() and INSTALLED.read_bytes() == wanted:
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    install = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--editable", ".[dev]"]
    if subprocess.run(install, cwd=PROJECT, stdout=sys.stderr).returncode:
        sys.exit("The packages could not be installed; pip says why above.")
    INSTALLED.write_bytes(wanted)


def main(command: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before pip can check)
        sys.exit("Rephrased needs Python 3.11 or newer.")
    set_up()
    if not command:
        return 0
    program = shutil.which(command[0], path=PROGRAMS)
    if program is None:
        sys.exit(f"There is no {command[0]} in .venv; try rephrased, pytest or python.")
    with subprocess.Popen([program, *command[1:]]) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                pass  # The program gets Ctrl-C too, and decides what it means.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
