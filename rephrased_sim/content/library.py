"""All the content of one game: the shipped content, with each team folder laid over it."""

import contextlib
import functools
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import NOT_THERE, path_to_read, read_text
from rephrased_sim.basics.problems import BadInput, Problem, fold, quoted
from rephrased_sim.basics.wording import shell_command
from rephrased_sim.content.campaign.outline import Campaign, Room
from rephrased_sim.content.campaign.planning import plan_campaign
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.board import Board
from rephrased_sim.content.schema.chapters import Chapter
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sounds import SoundHook
from rephrased_sim.content.schema.sources import Table, read_table
from rephrased_sim.content.schema.themes import COMMON, Theme
from rephrased_sim.content.schema.things import THING_LISTS
from rephrased_sim.content.schema.timelines import Timeline
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.content.schema.vocabulary import Name, Vocabulary
from rephrased_sim.content.schema.words import Word


def is_level_path(text: str) -> bool:
    return fold(text).endswith(".toml") or any(slash in text for slash in "/\\")


def read_level_table(path: Path) -> Table:
    """Too many rows are refused here, since reading each of them takes long."""
    table = read_table(path)
    for noun, keys, most in (
        ("things", THING_LISTS, limits.THINGS),
        ("reactions", ["reactions"], limits.REACTIONS),
    ):
        count = sum(len(rows) for rows in map(table.get, keys) if isinstance(rows, list))
        if count > most:
            message = f"has {count:,} {noun}, which is past the limit of {most:,} in a level"
            raise BadInput(Problem(message, str(path)))
    return table


def refuse_scenario_as_level(text: str) -> None:
    if fold(text).endswith((".scenario", ".steps")):
        raise BadInput(
            f"{text} is a scenario, where a level's name or .toml file is wanted; play it with "
            f"{shell_command('rephrased', 'run', text)}, or with source in the REPL or a scenario"
        )


@attrs.frozen(slots=False)
class Content:
    words: Mapping[str, Word]
    devices: Mapping[str, Device]
    chapters: Mapping[str, Chapter]
    themes: Mapping[str, Theme] = attrs.field(eq=False, repr=False)
    board: Board
    tuning: Tuning
    vocabulary: Vocabulary = attrs.field(eq=False, repr=False)
    folders: tuple[Path, ...] = attrs.field(eq=False)
    """The team folders, in the order in which they were laid."""
    level_files: Mapping[str, Path] = attrs.field(eq=False, repr=False)
    team_files: Mapping[Path, Mapping[Path, str | None]] = attrs.field(eq=False, repr=False)
    """By folder, each with the text that was loaded. A level has none: it is read when needed."""
    timelines: Mapping[str, Timeline] = attrs.field(eq=False, repr=False)
    sounds: Mapping[str, SoundHook] = attrs.field(eq=False, repr=False)
    """These two are only presentation, so they are in no hash."""
    _levels: dict[str, Level] = attrs.field(factory=dict, init=False, eq=False, repr=False)

    @functools.cached_property
    def patterns(self) -> dict[str, int]:
        return {name: self.board.pattern(word.glyph) for name, word in self.words.items()}

    @functools.cached_property
    def words_by_pattern(self) -> dict[int, list[str]]:
        words: dict[int, list[str]] = {}
        for name in sorted(self.words):
            words.setdefault(self.patterns[name], []).append(name)
        return words

    @functools.cached_property
    def campaign(self) -> Campaign:
        """A team's levels are read, as each can name its chapter. A broken one is left out."""
        levels = []
        for name, path in self.level_files.items():
            if any(path.is_relative_to(folder) for folder in self.folders):
                with contextlib.suppress(BadInput):
                    levels.append(self.level(name))
        return plan_campaign(self.chapters.values(), levels)[0]

    def room_of(self, level: Level) -> Room | None:
        """Return a level's place in the campaign. Another file of a room's name has none."""
        if level.chapter is None and level.name not in self._listed:
            return None
        own, document = self.level_files.get(level.name), level.source.document
        if not (own and document):
            return None
        is_own = Path(document.file) == own or Path(document.file).resolve() == own.resolve()
        return self.campaign.rooms.get(level.name) if is_own else None

    def chapter_of(self, level: Level) -> Chapter | None:
        """Return the chapter that a level is a room of, or else the one that it names."""
        if room := self.room_of(level):
            return room.chapter
        if level.chapter is None:
            return None
        named = (chapter for chapter in self.chapters.values() if chapter.number == level.chapter)
        return next(named, None) or Chapter(Name(str(level.chapter)), number=level.chapter)

    @functools.cached_property
    def _listed(self) -> set[str]:
        areas = (area for chapter in self.chapters.values() for area in chapter.areas)
        return {listing.level for area in areas for listing in area.rooms}

    def edited(self, levels: Iterable[Level] = (), **sections: Any) -> "Content":
        """Return it with other versions of some records. No level need be read again for it."""
        content = attrs.evolve(self, **sections)
        content._levels.update(self._levels | {level.name: level for level in levels})
        return content

    def all_levels(self) -> list[Level]:
        """Return every level, the campaign's rooms first and in order."""
        return self.campaign.in_play_order(map(self.level, self.level_files))

    def rooms(self) -> list[Level]:
        """Return the campaign's rooms in order, or raise if any level cannot be read."""
        return self.all_levels()[: len(self.campaign.rooms)]

    def theme_of(self, level: Level, *, is_solved: bool = False) -> str:
        """Return its own, or else its chapter's. Numbered chapters with none repeat the others'."""
        if is_solved and level.solved_theme:
            return level.solved_theme
        if level.theme or not (chapter := self.chapter_of(level)):
            return level.theme or COMMON
        if chapter.theme or chapter.number is None:
            return chapter.theme or COMMON
        numbered = (one for one in self.chapters.values() if one.number is not None)
        themes = [
            one.theme for one in sorted(numbered, key=lambda one: one.number or 0) if one.theme
        ]
        return themes[((chapter.number or 1) - 1) % len(themes)] if themes else COMMON

    def whole_theme(self, name: str) -> Theme:
        """Return it with the materials and surfaces that every theme has."""
        return self.themes[name].over(self.themes[COMMON])

    def level(self, name_or_path: str, folder: Path = Path()) -> Level:
        """Return a level by its name, or from a file. Each is read when first asked for."""
        refuse_scenario_as_level(name_or_path)
        if is_level_path(name_or_path):
            return self._level_at(path_to_read(name_or_path, folder))
        if "." in name_or_path:
            raise BadInput(f"{quoted(name_or_path)} is no level's name, and not a .toml file")
        name = self.vocabulary.levels.find(name_or_path)
        if name not in self._levels:
            self._levels[name] = self.read_level(self.level_files[name])
        return self._levels[name]

    def _level_at(self, path: Path) -> Level:
        try:
            return self.read_level(path)
        except BadInput as error:
            name = self.vocabulary.levels.get(path.stem)
            if not (name and error.problems[0].message == NOT_THERE):
                raise
            message = f"{NOT_THERE}; for the level {name}, give its name alone"
            raise BadInput(Problem(message, str(path))) from None

    def level_text(self, name: str) -> str:
        """Return the text of a level as it was read, or else as it is now."""
        document = self._levels[name].source.document if name in self._levels else None
        return document.text if document else read_text(self.level_files[name])

    def read_level(self, path: Path) -> Level:
        return self.level_from(read_level_table(path), path.stem)

    def level_from(self, table: Table, name: str) -> Level:
        if "name" in table:
            message = "a level is named by its file; did you mean title?"
            raise BadInput((table.source / "name").problem(message))
        return structure(Table(table | {"name": name}, table.source), Level, self.vocabulary)
