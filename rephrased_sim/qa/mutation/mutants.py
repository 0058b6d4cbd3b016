"""A mutant is the content with one written value changed, in every record that inherits it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import broken_links
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.sources import Authored, Source
from rephrased_sim.qa.mutation.changes import Change, changes
from rephrased_sim.qa.mutation.sites import Place, keys_in_play, sites


class Subject(NamedTuple):
    """The record under whose heading a value is written."""

    section: str
    name: str = ""


TUNING = Subject("tuning")


def subjects_of(record: Authored) -> set[Subject]:
    """Return those that a word or a device has anything from: itself, and what it is like."""
    values = (getattr(record, field.name) for field in keys_in_play(type(record)).values())
    rows = [row for value in values if type(value) is tuple for row in value]
    sources = [record.source, *record.source.writers.values()]
    sources += [row.source for row in rows if isinstance(row, Authored)]
    return {_subject(source) for source in sources if source.keys}


def _subject(source: Source) -> Subject:
    section, name = map(str, source.keys[:2])
    return TUNING if section == TUNING.section else Subject(section, fold(name))


def changeable(content: Content, levels: Sequence[str]) -> Iterator[tuple[Subject, Source]]:
    """Yield each value of those levels, or with none, of the words, devices and tuning."""
    seen = set[tuple[Subject, Place]]()
    subjects = [Subject("levels", name) for name in levels]
    for group in subjects or [Subject("words"), Subject("devices"), TUNING]:
        for record in _records(content, group).values():
            for site in sites(record):
                subject = group if levels else _subject(site.source)
                if (key := (subject, Place.of(site.source))) not in seen and changes(site, content):
                    seen.add(key)
                    yield subject, site.source


@attrs.frozen
class Mutant:
    subject: Subject
    place: Place
    change: Change

    def applied(self, content: Content, heirs: Mapping[str, Authored]) -> Content:
        """Raise `BadInput` if the result would not load."""
        section = self.subject.section
        changed = {
            name: site.put(self.change.value)
            for name, record in heirs.items()
            for site in sites(record, self.place)
        }
        if section == "levels":
            return content.edited(levels=changed.values())
        if self.subject == TUNING:
            return content.edited(tuning=changed.get("", content.tuning))
        if section == "devices":
            changed = {
                name: device.with_joined_looks(content.words[device.noun].statuses)
                for name, device in changed.items()
            }
        content = content.edited(**{section: {**getattr(content, section), **changed}})
        in_doubt = changed if section == "devices" else content.devices
        if problems := list(broken_links(content.words, in_doubt)):
            raise BadInput(*problems)
        return content


def mutate(
    content: Content, subject: Subject, heirs: Mapping[str, Authored], place: Place
) -> tuple[Mutant, Content] | None:
    """Make the first change to that value that loads."""
    site = next(site for record in heirs.values() for site in sites(record, place))
    for change in changes(site, content):
        mutant = Mutant(subject, place, change)
        try:
            return mutant, mutant.applied(content, heirs)
        except BadInput:
            continue
    return None


def heirs_of(content: Content, subject: Subject) -> Mapping[str, Authored]:
    """Return the records that can hold a value which is written under that heading."""
    records = _records(content, subject)
    if subject.section not in ("words", "devices"):
        return records
    return {name: record for name, record in records.items() if subject in subjects_of(record)}


def _records(content: Content, subject: Subject) -> Mapping[str, Authored]:
    if subject.section == "levels":
        return {subject.name: content.level(subject.name)}
    if subject.section == "devices":
        return {name: _as_written(device) for name, device in content.devices.items()}
    return {"": content.tuning} if subject == TUNING else content.words


def _as_written(device: Device) -> Device:
    """Leave out the looks that loading joined. Each has the source of an earlier, written one."""
    first = {id(look.source): look for look in reversed(device.looks)}
    written = tuple(look for look in device.looks if first[id(look.source)] is look)
    return device if len(written) == len(device.looks) else attrs.evolve(device, looks=written)
