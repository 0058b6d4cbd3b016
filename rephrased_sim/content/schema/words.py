"""Verbs and nouns. A noun holds its row of the Verb x Noun x Status matrix."""

import functools
from collections.abc import Iterable
from typing import Literal

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import AngleStep, Ticks
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.vocabulary import (
    NORMAL,
    DeviceName,
    GlyphPartName,
    Name,
    Status,
    VerbName,
)


@attrs.frozen
class Glyph:
    """The lit parts of the shared base, and how far its two orbits are turned."""

    parts: tuple[GlyphPartName, ...]
    body_angle: AngleStep = AngleStep(0)
    small_angle: AngleStep = AngleStep(0)


@attrs.frozen
class TemporaryRule(Authored):
    """A cell that keeps the status, and plays for the verb's duration."""

    verb: VerbName
    from_: Status

    @property
    def to(self) -> Status:
        return self.from_

    @property
    def stops_motion(self) -> bool:
        return False


@attrs.frozen
class Rule(Authored):
    verb: VerbName
    from_: Status
    to: Status
    stops_motion: bool = False


AnyRule = Rule | TemporaryRule


@attrs.frozen
class Removal(Authored):
    """Names an inherited rule, permanent or temporary, that is to go."""

    verb: VerbName
    from_: Status


@attrs.frozen
class RemovedRule(Removal):
    """What a removal becomes once it has found its rule."""

    to: Status


@attrs.frozen
class Word(Authored):
    name: Name
    type: Literal["verb", "noun"]
    definition: str
    glyph: Glyph
    duration: Ticks | None = None
    default_status: Status = NORMAL
    device: DeviceName | None = None
    rules: tuple[Rule, ...] = ()
    temporary_rules: tuple[TemporaryRule, ...] = ()
    removed_rules: tuple[Removal, ...] = ()

    def __attrs_post_init__(self) -> None:
        if not self.glyph.parts:
            raise BadInput("a glyph lights at least one part")
        if self.type == "verb":
            if self.device or self.all_rules or self.removed_rules or self.default_status != NORMAL:
                raise BadInput("only a noun has a device, a default status or rules")
        elif self.duration is not None:
            raise BadInput("only a verb has a duration")
        elif self.device is None:
            raise BadInput('the key "device" is missing: a noun names its standard device')

    @property
    def all_rules(self) -> tuple[AnyRule, ...]:
        return (*self.rules, *self.temporary_rules)

    @property
    def rules_ever(self) -> tuple[AnyRule | RemovedRule, ...]:
        """Its rules, and those that a folder has removed."""
        removed = (rule for rule in self.removed_rules if isinstance(rule, RemovedRule))
        return (*self.all_rules, *removed)

    @functools.cached_property
    def cells(self) -> dict[tuple[str, str], list[AnyRule]]:
        """The rules for each verb and exact status. More than one is ambiguous."""
        cells: dict[tuple[str, str], list[AnyRule]] = {}
        for rule in self.all_rules:
            cells.setdefault((rule.verb, rule.from_), []).append(rule)
        return cells

    @functools.cached_property
    def statuses(self) -> tuple[Status, ...]:
        """Every status that a receiver of this noun can have, the default first.

        A removed rule leaves its statuses, so that levels and saves that have them still open.
        """
        named = (status for rule in self.rules_ever for status in (rule.from_, rule.to))
        return tuple(dict.fromkeys((self.default_status, *named)))

    def statuses_from(self, first: Iterable[Status]) -> list[Status]:
        """Return these, and all that its rules can lead to from them."""
        found = list(dict.fromkeys(first))
        for status in found:
            results = dict.fromkeys(rule.to for rule in self.rules if rule.from_ == status)
            found += [result for result in results if result not in found]
        return found

    def require_status(self, status: Status) -> Status:
        if status not in self.statuses:
            choices = ", ".join(self.statuses)
            raise BadInput(f"{self.name} has no status {status}; it has {choices}")
        return status
