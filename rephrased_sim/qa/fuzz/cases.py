"""A case is a level and the scenario lines played on it: all that a failure needs to recur."""

import attrs

from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import parse_table
from rephrased_sim.qa.fuzz.generation.terrain import Terrain

Setting = str | Terrain | None
"""A level's name or path, the terrain of a generated one, or the open floor."""


@attrs.frozen
class Case:
    setting: Setting
    lines: tuple[str, ...]


def level_of(setting: Setting, content: Content) -> Level | None:
    if not isinstance(setting, Terrain):
        return content.level(setting) if setting else None
    return read_level(setting.level_text(), content)


def read_level(text: str, content: Content) -> Level:
    table = parse_table(text, "generated.toml")
    table["name"] = "generated"
    return structure(table, Level, content.vocabulary)
