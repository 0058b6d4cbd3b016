"""The sections of named records, such as `[words.NAME]`, and how later folders change each.

To add a section, give it a row in `SECTIONS`, and `Content` a field of the same name.
"""

from collections.abc import Callable
from typing import Any

import attrs

from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.content.schema.chapters import Chapter
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.sounds import SoundHook
from rephrased_sim.content.schema.themes import ROW_KEYS, Theme
from rephrased_sim.content.schema.timelines import Timeline
from rephrased_sim.content.schema.words import RemovedRule, Word


@attrs.frozen
class Section:
    what: str
    """What a message calls one of its records."""
    record: type[Any]
    """An `Authored` class with a `name`."""
    merge: Callable[[Any, Any], Any] = lambda old, new: new
    """Joins two versions of a record. The newer has every key of the older but `row_keys`."""
    row_keys: tuple[str, ...] = ()
    """The keys that are not simply inherited or replaced, because `merge` sees to them."""
    remaking_keys: tuple[str, ...] = ()
    """With one of these a later folder makes the record anew, and older copies do not follow."""


def _merge_words(old: Word, new: Word) -> Word:
    """A rule replaces the older one for the same verb and from-status, or a removal ends it."""
    if new.type != old.type:
        raise BadInput((new.source / "type").problem(f"{old.name} is already a {old.type}"))
    removed = list(old.removed_rules)
    for row in new.removed_rules:
        if (row.verb, row.from_) in new.cells:
            message = f"{new.name} is also given a rule for {row.verb} from {row.from_} here"
            raise BadInput(row.source.problem(f"{message}, which replaces the old one by itself"))
        found = old.cells.get((row.verb, row.from_))
        removed += [RemovedRule(row.verb, row.from_, found[0].to)] if found else [row]
    gone = {*new.cells, *((row.verb, row.from_) for row in new.removed_rules)}
    rules = (rule for rule in old.rules if (rule.verb, rule.from_) not in gone)
    temporary = (rule for rule in old.temporary_rules if (rule.verb, rule.from_) not in gone)
    return attrs.evolve(
        new,
        rules=(*rules, *new.rules),
        temporary_rules=(*temporary, *new.temporary_rules),
        removed_rules=tuple(removed),
    )


def _merge_devices(old: Device, new: Device) -> Device:
    """New parts make a new device. Otherwise newer looks and performances come first."""
    if new.parts != old.parts:
        return new
    redrawn = {look.status for look in new.looks}
    looks = (*(look for look in old.looks if look.status not in redrawn), *new.looks)
    return attrs.evolve(new, looks=looks, performances=(*new.performances, *old.performances))


def _merge_chapters(old: Chapter, new: Chapter) -> Chapter:
    """An area replaces the one of its name, or else goes last. `areas = []` removes them all."""
    if "areas" in new.source.writers and not new.areas:
        return new
    replaced = {fold(area.name): area for area in reversed(new.areas)}
    kept = [replaced.get(fold(area.name), area) for area in old.areas]
    added = (area for area in new.areas if not any(area is other for other in kept))
    return attrs.evolve(new, areas=(*kept, *added))


SECTIONS = {
    "words": Section("word", Word, _merge_words, ("rules", "temporary_rules", "removed_rules")),
    "chapters": Section("chapter", Chapter, _merge_chapters, ("areas",)),
    "themes": Section("theme", Theme, lambda old, new: new.over(old), ROW_KEYS),
    "devices": Section(
        "device", Device, _merge_devices, ("looks", "performances"), ("parts", "like")
    ),
    "timelines": Section("timeline", Timeline),
    "sounds": Section("sound", SoundHook),
}
