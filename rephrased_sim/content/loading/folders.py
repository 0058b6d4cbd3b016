"""Loads content folders into a `Content`."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import DISK
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Problem, fold, unknown
from rephrased_sim.content.campaign.planning import plan_campaign
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.layers import Layers
from rephrased_sim.content.loading.records import Records
from rephrased_sim.content.loading.sections import SECTIONS
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.board import Board
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.sources import Source, Table, merged
from rephrased_sim.content.schema.themes import COMMON
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.content.schema.vocabulary import NORMAL, Vocabulary
from rephrased_sim.content.schema.words import RemovedRule, Word

SHIPPED_FOLDER = Path(__file__).parent.parent / "data"

T = TypeVar("T")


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
    problems = layers.problems
    sections = {key: Records(SECTIONS[key], layers.records[key], problems) for key in SECTIONS}
    vocabulary = _vocabulary(layers, sections)

    def read(table: Table, kind: type[T]) -> T | None:
        try:
            return structure(table, kind, vocabulary)
        except BadInput as error:
            problems.extend(error.problems)
            return None

    records = {key: section.read(vocabulary) for key, section in sections.items()}
    board, tuning = read(merged(layers.board), Board), read(merged(layers.tuning), Tuning)
    if board is None or tuning is None:
        raise BadInput(*problems)
    for name, device in records["devices"].items():
        if noun := records["words"].get(device.noun):
            records["devices"][name] = device.with_joined_looks(noun.statuses)
    problems += broken_links(records["words"], records["devices"])
    for table in layers.records["themes"][COMMON].values():
        if "like" in table:
            message = f"every theme draws on {COMMON}, so it can be like no other"
            problems.append((table.source / "like").problem(message))
    # A chapter that does not load would make errors of the names in it.
    if folders and len(records["chapters"]) == len(layers.records["chapters"]):
        problems += plan_campaign(records["chapters"].values())[1]
    level_files = {path.stem: path for path in layers.level_files.values()}
    content = Content(
        **records,
        board=board,
        tuning=tuning,
        vocabulary=vocabulary,
        folders=folders,
        level_files=level_files,
        team_files={folder: layers.files[folder] for folder in folders},
    )
    return content, list(dict.fromkeys(problems))


def _each_once(folders: Iterable[Path]) -> tuple[Path, ...]:
    """A project, `--content` and a scenario may all name one folder. It keeps its first place."""
    first: dict[str, Path] = {}
    for folder in folders:
        first.setdefault(DISK.get().identity(folder), folder)
    return tuple(first.values())


def _vocabulary(layers: Layers, sections: Mapping[str, Records]) -> Vocabulary:
    """Collect names from the raw tables, so that one bad record does not make its name unknown."""

    def ids(key: str) -> list[str]:
        rows = merged(layers.board).get(key)
        rows = rows if isinstance(rows, list) else []
        return [str(row["id"]) for row in rows if isinstance(row, dict) and "id" in row]

    words = sections["words"]
    types = {name: fold(str(words.raw(name, "type"))) for name in words.names}
    return Vocabulary(
        words=words.names,
        verbs=Names("verb", (name for name in types if types[name] != "noun")),
        nouns=Names("noun", (name for name in types if types[name] != "verb")),
        devices=sections["devices"].names,
        strokes=Names("stroke", ids("strokes")),
        glyph_parts=Names("stroke or part", ids("strokes") + ids("parts")),
        levels=Names("level", (path.stem for path in layers.level_files.values())),
        flags=Names("flag", layers.flags),
        themes=sections["themes"].names,
        tags=Names("tag", (*layers.tag_groups, NORMAL)),
        tag_groups=layers.tag_groups,
        timelines=sections["timelines"].names,
    )


def broken_links(words: Mapping[str, Word], devices: Mapping[str, Device]) -> Iterator[Problem]:
    """Find the references between records without which the engine cannot run."""
    for name, word in words.items():
        device = devices.get(word.device or "")
        if device and device.noun != name:
            source = team_source(word.source / "device", device.source / "noun")
            yield source.problem(f"{device.name} is a device for {device.noun}")
        for row in word.removed_rules:
            if not isinstance(row, RemovedRule):
                yield row.source.problem(_nothing_to_remove(word, row.verb, row.from_))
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


def _nothing_to_remove(noun: Word, verb: str, status: str) -> str:
    others = ", ".join(rule.from_ for rule in noun.all_rules if rule.verb == verb)
    advice = f"; it has {verb} from {others}" if others else ""
    return f"{noun.name} inherits no rule for {verb} from {status} to remove{advice}"
