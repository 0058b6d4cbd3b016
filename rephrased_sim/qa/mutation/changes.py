"""The change that is made to each type of value."""

import typing
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

import attrs

from rephrased_sim.basics import units
from rephrased_sim.basics.units import format_thousandths, format_value
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema import vocabulary
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.things import Rune
from rephrased_sim.content.schema.words import Word
from rephrased_sim.qa.mutation.sites import Row, Site

_LEAST_THOUSANDTHS = 250
"""A quarter of a metre is more than half of Sol's width."""
_LEAST_SWING = 15_000


class Change(NamedTuple):
    value: object
    told: str


def changes(site: Site, content: Content) -> list[Change]:
    """Return the change to make, and then those to fall back on if it would not load."""
    if typing.get_origin(site.kind) is Literal:
        return _others(site.value, typing.get_args(site.kind))
    change = BY_KIND.get(site.kind)
    return change(site, content) if change else []


def _taken_out(site: Site, _: Content) -> list[Change]:
    return [
        Change(None, f"{site.value} is taken out" if type(site.value) is str else "is taken out")
    ]


def _amounts(old: int, least: int) -> list[int]:
    """A quarter further from zero, or else nearer to it."""
    sign, quarter = -1 if old < 0 else 1, max(abs(old) // 4, 1)
    return [old + sign * max(quarter, least), old - sign * quarter]


def _becoming(old: Any, values: Iterable[Any], show: Callable[[Any], str] = str) -> list[Change]:
    return [Change(new, f"{show(old)} becomes {show(new)}") for new in values]


def _measure(site: Site, _: Content) -> list[Change]:
    if isinstance(site.value, units.Size):  # It is written as one length, for both sides.
        sides = [units.Size(side, side) for side in _amounts(site.value.x, _LEAST_THOUSANDTHS)]
        return _becoming(site.value, sides, lambda size: format_thousandths(size.x))
    is_angle = site.kind is units.Angle or site.source.keys[-2:-1] == ("rotation",)
    amounts = _amounts(site.value, _LEAST_SWING if is_angle else _LEAST_THOUSANDTHS)
    return _becoming(site.value, amounts, format_thousandths)


def _next_step(site: Site, _: Content) -> list[Change]:
    turned = (site.value + units.ANGLE_STEP) % units.FULL_TURN
    return _becoming(site.value, [turned], format_thousandths)


def _duration(site: Site, _: Content) -> list[Change]:
    ticks = _amounts(site.value, 1)
    return _becoming(site.value, ticks, lambda time: f"{format_value(units.seconds(time))} s")


def _others(old: str, choices: Sequence[str]) -> list[Change]:
    """The next in the list comes first."""
    at = choices.index(old) if old in choices else 0
    return _becoming(old, (new for new in (*choices[at:], *choices[:at]) if new != old))


def _noun(site: Site, content: Content) -> Word | None:
    """Return the noun that this value speaks of."""
    for owner in site.owners:
        if isinstance(owner, Word):
            return owner
        if noun := getattr(owner, "noun", None):
            return content.words[noun]
        if isinstance(owner, Rune):
            return content.words[content.tuning.rune_noun]
    return None


def _status(site: Site, content: Content) -> list[Change]:
    noun = _noun(site, content)
    return _others(site.value, noun.statuses if noun else list(content.vocabulary.tags))


def _device(site: Site, content: Content) -> list[Change]:
    noun = content.devices[site.value].noun
    return _others(site.value, [name for name, of in content.devices.items() if of.noun == noun])


def _name(section: str) -> Callable[[Site, Content], list[Change]]:
    return lambda site, content: _others(site.value, list(getattr(content.vocabulary, section)))


def _negated(site: Site, _: Content) -> list[Change]:
    return _becoming(site.value, [attrs.evolve(site.value, is_negated=not site.value.is_negated)])


BY_KIND: dict[object, Callable[[Site, Content], list[Change]]] = {
    Row: _taken_out,
    bool: lambda site, _: _becoming(site.value, [not site.value], format_value),
    int: lambda site, _: _becoming(site.value, _amounts(site.value, 1)),
    **dict.fromkeys(
        (units.Coordinate, units.Length, units.Angle, units.Factor, units.Vector, units.Size),
        _measure,
    ),
    units.AngleStep: _next_step,
    units.Ticks: _duration,
    Condition: _negated,
    vocabulary.Status: _status,
    vocabulary.DeviceName: _device,
    vocabulary.WordName: _name("words"),
    vocabulary.VerbName: _name("verbs"),
    vocabulary.NounName: _name("nouns"),
    vocabulary.LevelName: _name("levels"),
    vocabulary.FlagName: _name("flags"),
}
"""A type that is not here is an id, a text or a file. A test holds the schema to that."""
