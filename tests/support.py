"""What many tests need: the command line, and content written on the spot."""

import errno
import subprocess
import sys
import textwrap
from pathlib import Path

from rephrased_sim import Simulation

PROJECT = Path(__file__).parent.parent


def rephrased(*arguments, **options):
    """Run the command in a process of its own, and return it with its output as text."""
    command = [sys.executable, "-m", "rephrased_sim", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).removeprefix("\n"), encoding="utf-8", newline="\n")
    return path


def full_disk(*_):
    """Stands in for `os.fsync`."""
    raise OSError(errno.ENOSPC, "No space left on device")


def simulate(text, *arguments, **options):
    """Return a simulation that has run this scenario text."""
    simulation = Simulation(*arguments, **options)
    simulation.run(text)
    return simulation


def kinds(events):
    return [event.kind for event in events]
