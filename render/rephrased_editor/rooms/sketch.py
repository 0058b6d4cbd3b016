"""As much of a level as loads.

Half of a flight of stairs is an error, and so is a condition on a thing that was just deleted.
Each is one edit away from mended, so the view shows the rest of the room meanwhile.
"""

import contextlib
import re
from collections.abc import Sequence
from typing import Any

import attrs

from rephrased_editor.documents.painting import Cell, Picture
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import Table, parse_table
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.staging import build_stage

_MOST_ROUNDS = 12
_PATH = re.compile(r"((?:\w+(?:\[\d+\])*\.?)+): (.*)", re.DOTALL)
_STEP = re.compile(r"\[(\d+)\]|(\w+)")
_TILE = re.compile(r" at (\d+) (\d+) ")


@attrs.frozen
class Sketch:
    stage: Stage | None
    problems: list[Problem]
    """One error can hide another, so these may be more than the loader reports."""


def place_and_cause(problem: Problem) -> tuple[Keys, str]:
    """Read a problem's message back into the keys that it begins with, and the rest."""
    found = _PATH.fullmatch(problem.message)
    if not found:
        return (), problem.message
    return tuple(key or int(row) - 1 for row, key in _STEP.findall(found[1])), found[2]


def tile_of(problem: Problem) -> Cell | None:
    keys, cause = place_and_cause(problem)
    found = _TILE.search(cause) if keys == ("map",) else None
    return (int(found[1]), int(found[2])) if found else None


def sketch(content: Content, name: str, file: str, text: str) -> Sketch:
    """Leave out each key or row that is at fault, until the rest loads."""
    first: list[Problem] = []
    with contextlib.suppress(BadInput):
        table = parse_table(text, file)
        table["name"] = name
        stand_ins: set[Keys] = set()
        for _ in range(_MOST_ROUNDS):
            try:
                level = structure(_without_holes(table), Level, content.vocabulary)
                return Sketch(build_stage(content, level), first)
            except BadInput as error:
                first += [found for found in error.problems if _is_new(found, stand_ins)]
                for problem in error.problems:
                    stand_ins.add(place_and_cause(problem)[0])
                    _leave_out(table, problem)
    return Sketch(None, first)


def _is_new(problem: Problem, left_out: set[Keys]) -> bool:
    """What is left out causes errors of its own, which are not the author's."""
    keys, cause = place_and_cause(problem)
    is_shared = any(keys[:2] == other[:2] for other in left_out)
    return not is_shared and not (left_out and cause.startswith("unknown id"))


def _leave_out(table: Table, problem: Problem) -> None:
    keys, _ = place_and_cause(problem)
    picture = Picture.read(text) if isinstance(text := table.get("map"), str) else None
    if picture and (cell := tile_of(problem)):
        table["map"] = str(picture.painted({cell: "."})[0])
    elif picture and keys == ("start",):
        table["start"] = _any_floor(picture)
    elif keys:
        with contextlib.suppress(LookupError, TypeError):
            holder: Any = table
            for key in keys[:-1]:
                holder = holder[key]
            if isinstance(holder, list):
                holder[int(keys[-1])] = None  # Later rows keep their numbers.
            else:
                del holder[keys[-1]]


def _any_floor(picture: Picture) -> Sequence[int]:
    floors = ((re.search(r"[.\d]", row), y) for y, row in enumerate(picture.rows))
    return next(([found.start(), y] for found, y in floors if found), [0, 0])


def _without_holes(table: Table) -> Table:
    def whole(value: Any) -> Any:
        return [row for row in value if row is not None] if isinstance(value, list) else value

    return Table({key: whole(value) for key, value in table.items()}, table.source)
