"""Pieces of messages that several commands print."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], separator: str = ", ", most: int = 3) -> str:
    return separator.join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def path_argument(path: Path) -> str:
    """Return a path in a form that no command takes for an option."""
    text = path.as_posix()
    return f"./{text}" if text.startswith("-") else text


def shell_command(*words: str) -> str:
    """Return a command that can be pasted into this platform's shell."""
    if sys.platform != "win32":
        return shlex.join(words)
    # Both cmd and PowerShell take double quotes, and no path there can hold one.
    return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)
