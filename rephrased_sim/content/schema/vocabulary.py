"""The names that content may refer to, and the types of the fields that do."""

from collections.abc import Mapping
from typing import Annotated, NewType

import attrs

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, fold

Name = NewType("Name", str)
"""A name being declared."""
WordName = NewType("WordName", str)
VerbName = NewType("VerbName", str)
NounName = NewType("NounName", str)
DeviceName = NewType("DeviceName", str)
StrokeName = NewType("StrokeName", str)
GlyphPartName = NewType("GlyphPartName", str)
LevelName = NewType("LevelName", str)
FlagName = NewType("FlagName", str)
TimelineName = NewType("TimelineName", str)
ThemeName = NewType("ThemeName", str)
Status = NewType("Status", str)
"""A set of tags, sorted and joined by `+`."""
AnyCase = Annotated[str, "read in any letter case"]
"""A name that loading does not look up, and keeps in lower case."""

NORMAL = Status("Normal")


@attrs.frozen
class Vocabulary:
    words: Names
    verbs: Names
    nouns: Names
    devices: Names
    strokes: Names
    glyph_parts: Names
    levels: Names
    flags: Names
    themes: Names
    tags: Names
    tag_groups: Mapping[str, str]
    """The group of each tag. A status holds at most one tag of a group."""
    timelines: Names = Names("timeline")

    def status(self, text: str) -> Status:
        """Read a status in any order and letter case, with or without `Status.`."""
        tags = {self.tags.find(_without_prefix(tag.strip())) for tag in text.split("+")}
        by_group: dict[str, str] = {}
        for tag in sorted(tags - {NORMAL}):
            rival = by_group.setdefault(self.tag_groups[tag], tag)
            if rival != tag:
                raise BadInput(f"a status cannot be both {rival} and {tag}")
        return Status("+".join(by_group.values())) or NORMAL


def has_tag(status: str, tag: str) -> bool:
    return tag in status.split("+")


def _without_prefix(tag: str) -> str:
    prefix, dot, rest = tag.partition(".")
    return rest if dot and fold(prefix) == "status" else tag
