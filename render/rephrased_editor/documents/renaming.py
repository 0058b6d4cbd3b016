"""Follows a thing's id beyond its own level: into definitions, and into scenarios."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

import attrs

from rephrased_editor.documents import references
from rephrased_sim.basics.files import whole_path, written_path
from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.content.library import Content, is_level_path
from rephrased_sim.content.loading.sections import SECTIONS
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import Source, Table, read_table
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.script.finding import find_scenarios
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.session import Line

_ARRIVAL = re.compile(r"(?:expect|until) level ?== ?([\w-]+)", re.IGNORECASE)


@attrs.frozen
class Mention:
    """A place in a device, a timeline or a sound that names the id."""

    source: Source
    mended: str
    shared_with: tuple[str, ...]
    """The other levels in which it names a thing, and which mending it would break."""


def mentions_in_definitions(stage: Stage, id: str, new_id: str) -> Iterator[Mention]:
    """Only the records that this level uses are looked at."""
    content, tables = stage.content, dict[str, Table]()
    for section, name in sorted(_records_used(stage)):
        source: Source = getattr(content, section)[name].source
        writers = {(writer.document, writer.keys) for writer in source.writers.values()}
        for document, keys in writers or {(source.document, source.keys)}:
            assert document is not None
            if document.file not in tables:
                tables[document.file] = read_table(Path(document.file))
            table = tables[document.file].get(str(keys[0]), {}).get(keys[1])
            for inner, mended in references.renamed(table, SECTIONS[section].record, id, new_id):
                others = _other_users(content, stage.level, id, (section, name))
                yield Mention(Source(document, (*keys, *inner)), mended, tuple(others))


def _records_used(stage: Stage) -> set[tuple[str, str]]:
    devices = {
        receiver.shape.device.name: receiver.shape.device for receiver in stage.receivers.values()
    }
    timelines = (row.timeline for device in devices.values() for row in device.performances)
    return {
        *(("devices", name) for name in devices),
        *(("timelines", name) for name in timelines if name),
        *(("sounds", name) for name in stage.content.sounds),
    }


def _other_users(content: Content, level: Level, id: str, record: tuple[str, str]) -> Iterator[str]:
    for name in sorted(content.level_files):
        with contextlib.suppress(BadInput):
            if fold(name) != fold(level.name):
                stage = build_stage(content, content.read_level(content.level_files[name]))
                if stage.ids.get(id) and record in _records_used(stage):
                    yield name


def mentions_in_scenarios(folder: Path, level: Path, id: str) -> list[Line]:
    """Return the lines under a folder that name the id while this level is being played."""
    found = {}
    for path in find_scenarios(folder, skip_unreadable=True):
        with contextlib.suppress(BadInput):  # `check` reports one that cannot be read.
            for case in read_scenario(path).cases:
                is_here = False
                for line in case.lines:
                    if line.command.usage.split()[0] == "level":
                        is_here = _is_level(str(line.arguments[0]), line.folder, level)
                    elif arrival := _ARRIVAL.match(line.text):
                        is_here = _is_level(arrival[1], line.folder, level)
                    elif is_here and fold(id) in re.findall(r"[\w-]+", fold(line.text))[1:]:
                        found[line.file, line.number] = line
    return list(found.values())


def _is_level(name: str, folder: Path, level: Path) -> bool:
    if is_level_path(name):
        return whole_path(written_path(name, folder)) == level
    return fold(name) == fold(level.stem)
