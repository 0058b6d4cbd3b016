"""Loads content folders into a `Content`."""

import functools
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import DISK
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Problem, fold, unknown
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.layers import Layers
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.board import Board
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.sources import Source, Table, merged
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.content.schema.vocabulary import NORMAL, Vocabulary
from rephrased_sim.content.schema.words import Word

SHIPPED_FOLDER = Path(__file__).parent.parent / "data"

Layered = TypeVar("Layered", Word, Device)
T = TypeVar("T")

# Rows are merged one by one, so a later folder does not inherit them as it does other keys.
_ROW_KEYS = ("rules", "temporary_rules", "looks", "performances")


def load_content(folders: Iterable[Path] = ()) -> Content:
    """Return the shipped content with these folders laid over it, or raise every problem."""
    folders = tuple(folders)
    return _require(*read_content(folders)) if folders else _shipped_content()


@functools.cache
def _shipped_content() -> Content:
    return _require(*read_content(()))


def forget_shipped_content() -> None:
    """Have the next load read the shipped files again, since a designer may have edited them."""
    _shipped_content.cache_clear()


def is_shipped(source: Source) -> bool:
    return source.document is not None and Path(source.document.file).is_relative_to(SHIPPED_FOLDER)


def team_source(*sources: Source) -> Source:
    """Of the places that share a problem, prefer a team's own, since they can change that one."""
    return next((source for source in sources if not is_shipped(source)), sources[0])


def _require(content: Content, problems: list[Problem]) -> Content:
    if problems:
        raise BadInput(*problems[: limits.PROBLEMS_REPORTED])
    return content


def read_content(folders: tuple[Path, ...]) -> tuple[Content, list[Problem]]:
    """Return as much of the content as can be read, and the problems with the rest."""
    layers, folders = Layers(), _each_once(folders)
    for folder in (SHIPPED_FOLDER, *folders):
        layers.add_folder(folder)
    vocabulary, problems = _vocabulary(layers), layers.problems

    def read(table: Table, kind: type[T]) -> T | None:
        try:
            return structure(table, kind, vocabulary)
        except BadInput as error:
            problems.extend(error.problems)
            return None

    def read_layered(
        entries: dict[str, list[Table]],
        kind: type[Layered],
        merge: Callable[[Layered, Layered], Layered],
    ) -> dict[str, Layered]:
        records = {}
        for tables in entries.values():
            versions, mistakes = _read_versions(tables, kind, vocabulary)
            problems.extend(mistakes)
            if versions:
                records[str(versions[0].name)] = functools.reduce(merge, versions)
        return records

    words = read_layered(layers.words, Word, _merge_words)
    devices = read_layered(layers.devices, Device, _merge_devices)
    board, tuning = read(merged(layers.board), Board), read(merged(layers.tuning), Tuning)
    if board is None or tuning is None:
        raise BadInput(*problems)
    problems += _broken_links(words, devices)
    level_files = {path.stem: path for path in layers.level_files.values()}
    content = Content(words, devices, board, tuning, vocabulary, folders, level_files)
    return content, list(dict.fromkeys(problems))


def _each_once(folders: Iterable[Path]) -> tuple[Path, ...]:
    """A project, `--content` and a scenario may all name one folder. It keeps its first place."""
    first: dict[str, Path] = {}
    for folder in folders:
        first.setdefault(DISK.get().identity(folder), folder)
    return tuple(first.values())


def _vocabulary(layers: Layers) -> Vocabulary:
    """Collect names from the raw tables, so that one bad record does not make its name unknown."""

    def ids(key: str) -> list[str]:
        rows = merged(layers.board).get(key)
        rows = rows if isinstance(rows, list) else []
        return [str(row["id"]) for row in rows if isinstance(row, dict) and "id" in row]

    words = [list(_inheriting(tables))[-1] for tables in layers.words.values()]
    types = {word["name"]: fold(str(word.get("type"))) for word in words}
    return Vocabulary(
        words=Names("word", types),
        verbs=Names("verb", (name for name in types if types[name] != "noun")),
        nouns=Names("noun", (name for name in types if types[name] != "verb")),
        devices=Names("device", (tables[0]["name"] for tables in layers.devices.values())),
        strokes=Names("stroke", ids("strokes")),
        glyph_parts=Names("stroke or part", ids("strokes") + ids("parts")),
        levels=Names("level", (path.stem for path in layers.level_files.values())),
        flags=Names("flag", layers.flags),
        tags=Names("tag", (*layers.tag_groups, NORMAL)),
        tag_groups=layers.tag_groups,
    )


def _inheriting(tables: list[Table]) -> Iterator[Table]:
    earlier: list[Table] = []
    for table in tables:
        yield merged([*earlier, table])
        inherited = {key: value for key, value in table.items() if key not in _ROW_KEYS}
        earlier.append(Table(inherited, table.source))


def _read_versions(
    tables: list[Table], kind: type[Layered], vocabulary: Vocabulary
) -> tuple[list[Layered], list[Problem]]:
    """Read a word or a device as each folder leaves it."""
    versions, problems, told = list[Layered](), list[Problem](), set[str]()
    for table in _inheriting(tables):
        try:
            versions.append(structure(table, kind, vocabulary))
        except BadInput as error:
            # A fault of the whole, such as a missing key, belongs to the first folder that has it.
            for problem in error.problems:
                path, _, message = problem.message.partition(": ")
                if path != table.source.path:
                    problems.append(problem)
                elif message not in told:
                    problems.append(problem)
                    told.add(message)
    return versions, problems


def _merge_words(old: Word, new: Word) -> Word:
    """A rule replaces the older one for the same verb and from-status."""
    if new.type != old.type:
        raise BadInput((new.source / "type").problem(f"{old.name} is already a {old.type}"))
    rules = (rule for rule in old.rules if (rule.verb, rule.from_) not in new.cells)
    temporary = (rule for rule in old.temporary_rules if (rule.verb, rule.from_) not in new.cells)
    return attrs.evolve(
        new, rules=(*rules, *new.rules), temporary_rules=(*temporary, *new.temporary_rules)
    )


def _merge_devices(old: Device, new: Device) -> Device:
    """New parts make a new device. Otherwise newer looks and performances come first."""
    if new.parts != old.parts:
        return new
    redrawn = {look.status for look in new.looks}
    looks = (*(look for look in old.looks if look.status not in redrawn), *new.looks)
    return attrs.evolve(new, looks=looks, performances=(*new.performances, *old.performances))


def _broken_links(words: dict[str, Word], devices: dict[str, Device]) -> Iterator[Problem]:
    """Find the references between records without which the engine cannot run."""
    for name, word in words.items():
        device = devices.get(word.device or "")
        if device and device.noun != name:
            source = team_source(word.source / "device", device.source / "noun")
            yield source.problem(f"{device.name} is a device for {device.noun}")
        for rule in word.temporary_rules:
            if rule.verb in words and not words[rule.verb].duration:
                source = team_source(rule.source, words[rule.verb].source / "duration")
                yield source.problem(f"a temporary rule needs {rule.verb} to have a duration")
    for device in devices.values():
        parts = [part.name for part in device.parts]
        for index, part in enumerate(device.parts):
            if part.name in parts[:index]:
                yield part.source.problem(f"there is already a part named {part.name}")
        changes = (change for look in device.looks for change in look.parts)
        named = [(change.part, change.source / "part") for change in changes]
        for key, optics in (("beam", device.beam), ("mirror", device.mirror)):
            if optics:
                named.append(
                    (optics.part, device.source.last_to_write("parts", key) / key / "part")
                )
        for name, source in named:
            if name not in parts:
                yield from source.locate(unknown("part", name, parts))
        drawn = [look.status for look in device.looks]
        for look in device.looks:
            for status in look.like:
                if status not in drawn:
                    yield from (look.source / "like").locate(unknown("look", status, drawn))
