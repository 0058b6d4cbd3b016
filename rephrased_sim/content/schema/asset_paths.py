"""The type of a field that names an artist's file, by its path from the content folder."""

import re
import unicodedata
from typing import NewType

from rephrased_sim.basics.problems import BadInput, quoted

AssetPath = NewType("AssetPath", str)
"""Its steps are joined by `/`. It is only text: loading does not look for the file."""

_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:|[A-Za-z][\w+.-]*://")


def asset_path(text: str) -> AssetPath:
    """Read a path with either slash, and refuse one that could lead out of its folder."""
    steps = [step for step in re.split(r"[/\\]", text) if step not in ("", ".")]
    if any(character < " " for character in text):
        # In double quotes, TOML reads the start of "art\tower.glb" as a tab.
        raise BadInput(f"{quoted(text)} holds a control character; write / between folders")
    if _ABSOLUTE.match(text):
        raise BadInput(f"{quoted(text)} is not a path from the content folder, as art/bell.glb is")
    if ".." in steps:
        raise BadInput(f"{quoted(text)} has a .. in it; keep the file inside the content folder")
    if not steps:
        raise BadInput("expected the path of a file, from the content folder")
    return AssetPath(unicodedata.normalize("NFC", "/".join(steps)))
