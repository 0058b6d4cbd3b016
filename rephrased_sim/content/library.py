"""All the content of one game: the shipped content, with each team folder laid over it."""

import functools
from collections.abc import Mapping
from pathlib import Path

import attrs

from rephrased_sim.basics.files import written_path
from rephrased_sim.basics.problems import BadInput, fold, quoted
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.board import Board
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import read_table
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.content.schema.vocabulary import Vocabulary
from rephrased_sim.content.schema.words import Word


def is_level_path(text: str) -> bool:
    return fold(text).endswith(".toml") or any(slash in text for slash in "/\\")


@attrs.frozen(slots=False)
class Content:
    words: Mapping[str, Word]
    devices: Mapping[str, Device]
    board: Board
    tuning: Tuning
    vocabulary: Vocabulary = attrs.field(eq=False, repr=False)
    folders: tuple[Path, ...] = attrs.field(eq=False)
    """The team folders, in the order in which they were laid."""
    level_files: Mapping[str, Path] = attrs.field(eq=False, repr=False)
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

    def level(self, name_or_path: str, folder: Path = Path()) -> Level:
        """Return a level by its name, or from a file. Each is read when first asked for."""
        if is_level_path(name_or_path):
            return self.read_level(written_path(name_or_path, folder))
        if "." in name_or_path:
            raise BadInput(f"{quoted(name_or_path)} is no level's name, and not a .toml file")
        name = self.vocabulary.levels.find(name_or_path)
        if name not in self._levels:
            self._levels[name] = self.read_level(self.level_files[name])
        return self._levels[name]

    def read_level(self, path: Path) -> Level:
        table = read_table(path)
        if "name" in table:
            message = "a level is named by its file; did you mean title?"
            raise BadInput((table.source / "name").problem(message))
        table["name"] = path.stem
        return structure(table, Level, self.vocabulary)
