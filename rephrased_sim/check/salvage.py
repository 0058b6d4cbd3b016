"""Reads as much of a level as is sound, so that one mistake hides no other."""

from pathlib import Path
from typing import Any

import attrs

from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.check.faults import mentions
from rephrased_sim.content.library import Content, read_level_table
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import Table
from rephrased_sim.content.schema.things import THING_LISTS
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.staging import read_stage

_GROUND = ("map", "legend", "start")
_LINKS = ("exits", "chapter")
_HARMLESS = (
    "title",
    "par",
    "theme",
    "solved_theme",
    "music",
    "goal",
    "flags",
    "zones",
    "checkpoints",
    "inscriptions",
    "murals",
    *_LINKS,
)


@attrs.frozen(eq=False)
class Salvage:
    level: Level
    stage: Stage
    problems: list[Problem]
    is_whole: bool
    """Whether nothing is missing that could change who reaches what."""
    is_linked: bool
    """Whether its place in the order of play could be read."""


def salvage_level(content: Content, path: Path) -> Salvage:
    """Raise only if the file is not TOML at all, or is past a limit."""
    level, spoilt, problems = _read(content, path)
    try:
        stage, staging_problems = read_stage(content, level)
    except BadInput as error:
        problems += error.problems
        stage, staging_problems = read_stage(content, attrs.evolve(level, map=None))
        spoilt.add("map")
    is_whole = spoilt.issubset(_HARMLESS) and len(stage.actors) == len(level.things)
    return Salvage(level, stage, problems + staging_problems, is_whole, spoilt.isdisjoint(_LINKS))


def _read(content: Content, path: Path) -> tuple[Level, set[str], list[Problem]]:
    table = read_level_table(path)
    try:
        return content.level_from(table, path.stem), set(), []
    except BadInput as error:
        return *_sound_part(content, table, path.stem), list(error.problems)


def _sound_part(content: Content, table: Table, name: str) -> tuple[Level, set[str]]:
    """Return the level less what cannot be read, and the keys that lost something."""

    def read(values: dict[str, Any]) -> Level:
        return structure(Table(values | {"name": name}, table.source), Level, content.vocabulary)

    def is_sound(key: str, value: object) -> bool:
        try:
            read({key: value})
        except BadInput:
            return False
        return True

    kept, lost_ids = dict[str, Any](), set[str]()
    for key, value in table.items():
        if key in (*THING_LISTS, "reactions") and isinstance(value, list):
            kept[key] = []
            for row in value:
                if is_sound(key, [row]):
                    kept[key].append(row)
                elif isinstance(row, dict):
                    lost_ids.add(fold(str(row.get("id"))))
        elif is_sound(key, value):
            kept[key] = value
    spoilt = {key for key in table if kept.get(key) != table[key]}
    if spoilt.intersection(_GROUND):
        kept = {key: value for key, value in kept.items() if key not in _GROUND}
    _drop_conditions(kept, lost_ids)
    return read(kept), spoilt


def _drop_conditions(level: dict[str, Any], lost_ids: set[str]) -> None:
    """A condition is not at fault for naming a thing that could not be read."""
    if mentions(level.get("goal", ""), lost_ids):
        del level["goal"]
    level["flags"] = [row for row in level.get("flags", ()) if not mentions(row["when"], lost_ids)]
    level["reactions"] = [
        row
        for row in level.get("reactions", ())
        if not mentions(f"{row['when']} {row['target']}", lost_ids)
    ]
    for row in (row for key in THING_LISTS for row in level.get(key, ())):
        if mentions(row.get("when", ""), lost_ids):
            del row["when"]
