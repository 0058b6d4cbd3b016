"""The sections of named records, such as `[words.NAME]`, and how later folders change each.

To add a section, give it a row in `SECTIONS`, and `Content` a field of the same name.
"""

from collections.abc import Callable
from typing import Any

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.words import Word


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


SECTIONS = {
    "words": Section("word", Word, _merge_words, ("rules", "temporary_rules")),
    "devices": Section("device", Device, _merge_devices, ("looks", "performances")),
}
