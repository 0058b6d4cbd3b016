"""A case is a level and the scenario lines played on it: all that a failure needs to recur."""

import attrs

from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import parse_table
from rephrased_sim.qa.fuzz.generation.terrain import Terrain

Ground = str | Terrain | None
"""A level's name or path, the terrain of a generated one, or the open floor."""


@attrs.frozen
class Case:
    ground: Ground
    lines: tuple[str, ...]


def level_of(ground: Ground, content: Content) -> Level | None:
    if not isinstance(ground, Terrain):
        return content.level(ground) if ground else None
    table = parse_table(ground.level_text(), "generated.toml")
    table["name"] = "generated"
    return structure(table, Level, content.vocabulary)
