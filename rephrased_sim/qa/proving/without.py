"""A level without something that its `needs` names: a mechanic, a word, a thing or a reaction."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import attrs

from rephrased_sim.basics.names import Names
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import Rune, Thing

Placed = TypeVar("Placed", bound=Thing)

# A condition may name a thing, so it is lifted out of the way and not removed.
_OUT_OF_THE_WAY_MM = 90_000


def _changed(
    things: Iterable[Placed], where: Callable[[Placed], object] = lambda _: True, **keys: Any
) -> tuple[Placed, ...]:
    return tuple(attrs.evolve(thing, **keys) if where(thing) else thing for thing in things)


def _without_runes(level: Level, where: Callable[[Rune], object]) -> Level:
    return attrs.evolve(level, runes=_changed(level.runes, where, z=_OUT_OF_THE_WAY_MM))


def _with_objects(level: Level, content: Content, has: str, **keys: Any) -> Level:
    def device(thing: Any) -> Any:
        return content.devices[thing.device or content.words[thing.noun].device or ""]

    objects = _changed(level.objects, lambda thing: getattr(device(thing), has), **keys)
    return attrs.evolve(level, objects=objects)


MECHANICS: dict[str, Callable[[Level, Content], Level]] = {
    "the board": lambda level, _: attrs.evolve(level, board=False),
    "carrying": lambda level, _: attrs.evolve(level, runes=_changed(level.runes, portable=False)),
    "wards": lambda level, _: attrs.evolve(
        level, objects=_changed(level.objects, drawn="on"), runes=_changed(level.runes, drawn="on")
    ),
    "beams": lambda level, content: _with_objects(level, content, "beam", beam=0),
    "reflection": lambda level, content: _with_objects(level, content, "mirror", reach=0),
    "plates": lambda level, _: attrs.evolve(
        level, plates=_changed(level.plates, z=_OUT_OF_THE_WAY_MM)
    ),
    "broken runes": lambda level, _: _without_runes(level, lambda rune: rune.status == "Broken"),
    "shadow runes": lambda level, _: _without_runes(level, lambda rune: rune.form == "shadow"),
    "half runes": lambda level, _: _without_runes(level, lambda rune: rune.carved),
}


def without(level: Level, content: Content, need: str) -> Level:
    things: tuple[Thing, ...] = (*level.objects, *level.runes, *level.plates)
    ids = [*(thing.id for thing in things), *(row.id for row in level.reactions)]
    # A word wins over an id that is spelt like it only if the letter case says so.
    name = (
        need
        if need in content.words
        else Names("need", (*MECHANICS, *content.words, *ids)).find(need)
    )
    if name in MECHANICS:
        return MECHANICS[name](level, content)
    if name in content.words:
        known, offered = (
            tuple(word for word in words if word != name) for words in (level.known, level.offered)
        )
        level = _without_runes(level, lambda rune: rune.word == name)
        return attrs.evolve(level, known=known, offered=offered)

    def is_it(thing: Thing) -> bool:
        return thing.id == name

    return attrs.evolve(
        _without_runes(level, is_it),
        objects=_changed(level.objects, is_it, z=_OUT_OF_THE_WAY_MM),
        plates=_changed(level.plates, is_it, z=_OUT_OF_THE_WAY_MM),
        reactions=tuple(row for row in level.reactions if row.id != name),
    )
