"""A level without something that it may need: a mechanic, a word, a thing or a reaction."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import attrs

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import fold
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.conditions import Comparison, Condition
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import THING_LISTS, Rune, Thing
from rephrased_sim.engine.comparisons import Binder
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.values import ID

Placed = TypeVar("Placed", bound=Thing)

# A condition may name a thing, so it is lifted out of the way and not removed.
_OUT_OF_THE_WAY_MM = 90_000
_CONSTANTS = {True: Comparison("level", "==", "level"), False: Comparison("level", "!=", "level")}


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


def named_need(stage: Stage, text: str) -> str:
    """A word wins over an id that is spelt like it only if the letter case says so."""
    words = stage.content.words
    if text in words and text not in stage.actors:
        return text
    return Names("need", (*MECHANICS, *words, *stage.reaction_ids, *stage.ids)).find(text)


def without(start: State, need: str) -> Level:
    stage, level = start.scene.stage, start.scene.stage.level
    if need in stage.actors or need in stage.reactions:
        return _without_id(start, need)
    if need in MECHANICS:
        return MECHANICS[need](level, stage.content)
    known, offered = (
        tuple(word for word in words if word != need) for words in (level.known, level.offered)
    )
    level = _without_runes(level, lambda rune: rune.word == need)
    return attrs.evolve(level, known=known, offered=offered)


def _without_id(start: State, id: str) -> Level:
    """A comparison that read it keeps the answer that it has at the start."""
    stage, level = start.scene.stage, start.scene.stage.level

    def fixed(part: Condition | Comparison) -> Any:
        if isinstance(part, Condition):
            return attrs.evolve(part, parts=tuple(map(fixed, part.parts)))
        bound = Binder(stage).comparison(part)
        named = [query.subject for query in bound.queries if query.query.pattern.startswith("ID.")]
        named += [str(bound.expected)] * (bound.query.query.kind is ID)
        return _CONSTANTS[bound.holds(start)] if id in named else part

    def kept(rows: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(
            attrs.evolve(row, when=fixed(row.when)) if getattr(row, "when", None) else row
            for row in rows
            if fold(id) not in (fold(getattr(row, key, "")) for key in ("id", "target"))
        )

    lists = (*THING_LISTS, "reactions", "flags")
    changes: dict[str, Any] = {name: kept(getattr(level, name)) for name in lists}
    return attrs.evolve(level, goal=level.goal and fixed(level.goal), **changes)
