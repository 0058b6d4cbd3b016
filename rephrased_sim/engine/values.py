"""The kinds of value that queries and event fields have, and how each is written."""

from collections.abc import Callable, Iterable

import attrs

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import Value, parse_number
from rephrased_sim.content.loading import fields
from rephrased_sim.engine.stage import Stage


@attrs.frozen
class Kind:
    """An unknown name is refused, so that a typo can never make a check pass."""

    name: str
    _parse: Callable[[Stage, str], Value]
    choices: Callable[[Stage], Iterable[str]] = lambda _: ()
    can_be_none: bool = True

    def parse(self, stage: Stage, text: str) -> Value:
        return None if self.can_be_none and fold(text) == "none" else self._parse(stage, text)


def named(name: str, names: Callable[[Stage], Names], *, can_be_none: bool = True) -> Kind:
    return Kind(name, lambda stage, text: names(stage).find(text), names, can_be_none)


NUMBER = Kind("number", lambda _, text: parse_number(text))
SWITCH = Kind(
    "true or false",
    lambda _, text: fields.switch(fields.Typed(text)),
    lambda _: ("true", "false"),
    can_be_none=False,
)
STATUS = Kind(
    "status",
    lambda stage, text: stage.content.vocabulary.status(text),
    lambda stage: sorted(
        {status for word in stage.content.words.values() for status in word.statuses}
    ),
    can_be_none=False,
)
WORD = named("word", lambda stage: stage.content.vocabulary.words)
VERB = named("verb", lambda stage: stage.content.vocabulary.verbs)
NOUN = named("noun", lambda stage: stage.content.vocabulary.nouns)
STROKE = named("stroke", lambda stage: stage.content.vocabulary.strokes)
FLAG = named("flag", lambda stage: stage.content.vocabulary.flags)
ID = named("id", lambda stage: stage.ids)
REACTION = named("reaction", lambda stage: stage.reaction_ids)
WEIGHT = named("weight", lambda stage: stage.ids.with_more(["player"]))
LEVEL = named(
    "level",
    lambda stage: Names("level", (*stage.content.vocabulary.levels, stage.level.name)),
    can_be_none=False,
)
