"""What sentences do to each device, read from the matrix. No word is known here by name."""

from collections.abc import Callable, Iterator

import attrs

from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.behaviours import Rise
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.vocabulary import Status
from rephrased_sim.content.schema.words import AnyRule, Word

Effect = Callable[[Device, AnyRule], bool]


@attrs.frozen
class Remedy:
    """A device in some status, and the shortest run of rules that has a wanted effect on it."""

    device: Device
    noun: Word
    status: Status
    rules: tuple[AnyRule, ...]


def remedies(content: Content, effect: Effect) -> Iterator[Remedy]:
    for device in content.devices.values():
        noun = content.words[device.noun]
        for status in noun.statuses:
            if status in device.poses and (rules := _shortest(device, noun, status, effect)):
                yield Remedy(device, noun, status, rules)


def _shortest(device: Device, noun: Word, start: Status, effect: Effect) -> tuple[AnyRule, ...]:
    runs: list[tuple[Status, tuple[AnyRule, ...]]] = [(start, ())]
    for status, run in runs:
        for rule in noun.all_rules:
            if rule.from_ == status and effect(device, rule):
                return (*run, rule)
            if rule.from_ == status and all(rule.to != seen for seen, _ in runs):
                runs.append((rule.to, (*run, rule)))
    return ()


def travels(device: Device, rule: AnyRule) -> bool:
    return device.look(rule.from_).travel != device.look(rule.to).travel


def rise_height(device: Device, rule: AnyRule) -> int:
    performance = device.performance(rule.verb, rule.from_, rule.to)
    behaviour = performance.behaviour if performance else None
    return behaviour.height if isinstance(behaviour, Rise) else 0


def rises(device: Device, rule: AnyRule) -> bool:
    return rise_height(device, rule) > 0


def reshapes(device: Device, rule: AnyRule) -> bool:
    """Return whether a solid part comes, goes, slides or grows, as a door's or a swamp's does."""
    before, after = (
        [
            (transform.part, transform.offset, transform.scale)
            for style, transform in zip(look.styles, look.transforms, strict=True)
            if style.solid and not style.hidden
        ]
        for look in (device.look(rule.from_), device.look(rule.to))
    )
    return before != after


def swings(device: Device, rule: AnyRule) -> bool:
    before, after = device.look(rule.from_).transforms, device.look(rule.to).transforms
    return any(
        part.solid and part.hinge and first.rotation != last.rotation
        for part, first, last in zip(device.parts, before, after, strict=True)
    )


def turns(device: Device, rule: AnyRule) -> bool:
    performance = device.performance(rule.verb, rule.from_, rule.to)
    return bool(performance and performance.behaviour and performance.behaviour.turn)


def switches_beam(device: Device, rule: AnyRule) -> bool:
    return shines(device, rule.from_) != shines(device, rule.to)


def shines(device: Device, status: str) -> bool:
    return device.beam is not None and device.is_active(device.beam.part, status)


def changes_status(_: Device, rule: AnyRule) -> bool:
    return rule.from_ != rule.to
