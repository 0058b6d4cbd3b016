"""Joins two people's changes to one text."""

import difflib
import itertools

_Change = tuple[int, int, tuple[str, ...]]
"""The lines from one number up to another, and what replaces them."""


def merge(base: str, ours: str, theirs: str) -> str | None:
    """Return `base` with the changes of both, or None if they changed one line differently."""
    lines = base.split("\n")
    changes = sorted({*_changes(lines, ours), *_changes(lines, theirs)})
    for (start, end, _), (next_start, next_end, _) in itertools.pairwise(changes):
        if next_start < end or (start, end) == (next_start, next_end):
            return None
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return "\n".join(lines)


def _changes(base: list[str], text: str) -> list[_Change]:
    lines, changes = text.split("\n"), list[_Change]()
    matcher = difflib.SequenceMatcher(None, base, lines, autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        new = tuple(lines[new_start:new_end])
        if kind == "replace" and len(new) == end - start:
            changes += [(at, at + 1, (line,)) for at, line in enumerate(new, start)]
        elif kind != "equal":
            changes.append((start, end, new))
    return changes
