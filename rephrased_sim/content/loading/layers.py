"""Gathers content folders into one set of tables, each folder laid over the ones before it."""

from pathlib import Path

import attrs

from rephrased_sim.basics.files import DISK, read_text
from rephrased_sim.basics.names import valid_name
from rephrased_sim.basics.problems import BadInput, Problem, fold, unknown
from rephrased_sim.content.loading import fields
from rephrased_sim.content.loading.sections import SECTIONS
from rephrased_sim.content.schema.sources import Source, Table, parse_table

_SECTIONS = (*SECTIONS, "board", "tuning", "tags", "flags")

Tables = dict[int, Table]
"""What the folders have written for one record, by each folder's place in their order."""


@attrs.define(eq=False, repr=False)
class Layers:
    records: dict[str, dict[str, Tables]] = attrs.Factory(lambda: {s: {} for s in SECTIONS})
    """By section, and then by folded name."""
    board: list[Table] = attrs.Factory(lambda: [Table({}, Source())])
    """A table for each key that any file has written, in order."""
    tuning: list[Table] = attrs.Factory(lambda: [Table({}, Source())])
    tag_groups: dict[str, str] = attrs.Factory(dict)
    flags: list[str] = attrs.Factory(list)
    level_files: dict[str, Path] = attrs.Factory(dict)
    """By the level's folded name."""
    files: dict[Path, dict[Path, str | None]] = attrs.Factory(dict)
    """Each folder's, with the text of those that were read."""
    problems: list[Problem] = attrs.Factory(list)

    def add_folder(self, folder: Path) -> None:
        """Add `levels/**/*.toml` as levels, and every other TOML file as definitions."""
        declared: dict[tuple[str, str], str] = {}
        files = self.files[folder] = dict.fromkeys(DISK.get().content_files(folder))
        for path in files:
            try:
                if fold(path.relative_to(folder).parts[0]) == "levels":
                    _declare_once(declared, "levels", valid_name(path.stem), path)
                    self.level_files[fold(path.stem)] = path
                else:
                    text = files[path] = read_text(path)
                    self._add_file(path, text, declared)
            except BadInput as error:
                self.problems += error.at(str(path), None).problems

    def _add_file(self, path: Path, text: str, declared: dict[tuple[str, str], str]) -> None:
        document = parse_table(text, str(path))
        if "map" in document and "start" in document:
            raise BadInput(
                "is a level, and a level's file goes in the folder levels/; "
                "the content folder is the one that holds levels/"
            )
        for section, entries in document.items():
            source = document.source / section
            if section not in _SECTIONS:
                self.problems += source.locate(_unknown_section(section))
            elif not isinstance(entries, Table):
                self.problems += source.locate(fields.mismatch("a table", entries))
            else:
                for name, entry in entries.items():
                    try:
                        _declare_once(declared, section, name, path)
                        self._add_entry(section, valid_name(name), entry, source)
                    except BadInput as error:
                        self.problems += (source / name).locate(error)

    def _add_entry(self, section: str, name: str, entry: object, source: Source) -> None:
        if section in ("board", "tuning"):
            (self.board if section == "board" else self.tuning).append(Table({name: entry}, source))
        elif section == "tags":
            tags = [valid_name(fields.text(tag)) for tag in fields.items(entry)]
            self.tag_groups.update(dict.fromkeys(tags, name))
        elif section == "flags":
            fields.text(entry)
            self.flags.append(name)
        elif isinstance(entry, Table):
            if "name" in entry:
                raise BadInput('its heading names it; remove the key "name"')
            tables = self.records[section].setdefault(fold(name), {})
            entry["name"] = tables[min(tables)]["name"] if tables else name
            tables[len(self.files)] = entry
        else:
            raise fields.mismatch("a table", entry)


def _declare_once(
    declared: dict[tuple[str, str], str], section: str, name: str, path: Path
) -> None:
    """Within one folder no file comes first, so a second declaration would be a guess."""
    key = (section, fold(name))
    if key in declared:
        raise BadInput(f"{name} is also declared in {declared[key]}")
    declared[key] = str(path)


def _unknown_section(section: str) -> BadInput:
    if section in ("map", "start", "runes", "objects"):
        return BadInput("this belongs in a level, and a level's file goes in the folder levels/")
    return unknown("section", section, _SECTIONS)
