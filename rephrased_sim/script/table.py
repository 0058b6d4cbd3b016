"""The table of commands. Parsing, help, completion and the reference all come from it.

A usage such as `draw WORD plus|minus STROKE` is the grammar. A lower-case word must be typed, and
is passed to the handler only if it is a choice. An upper-case one is an argument; `NAME...` takes
one or more, and `[NAME...]` any number.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

import attrs

from rephrased_sim.basics.names import valid_name
from rephrased_sim.basics.problems import BadInput, fold, quoted, unknown
from rephrased_sim.basics.units import millimetres, parse_duration, parse_number
from rephrased_sim.content.loading import fields
from rephrased_sim.content.schema.conditions import (
    OPERATORS,
    Comparison,
    Condition,
    parse_condition,
)

Group = Literal["set-up", "action", "check", "tool"]
Handler = TypeVar("Handler", bound=Callable[..., None])


def _pair(text: str) -> tuple[str, fields.Typed]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise BadInput(f"expected KEY=VALUE with no spaces around the =, found {quoted(text)}")
    return fold(key), fields.Typed(value)


def _pairs(texts: Sequence[str]) -> dict[str, fields.Typed]:
    pairs: dict[str, fields.Typed] = {}
    for key, value in map(_pair, texts):
        if key in pairs:
            raise BadInput(f"{key} is given twice")
        pairs[key] = value
    return pairs


def _condition(words: Sequence[str]) -> Condition:
    """One comparison with spaces round its operator keeps its value whole, whatever is in it."""
    if len(words) == 3 and fold(words[1]) in OPERATORS and not words[0].startswith("("):
        return Condition((Comparison(words[0], fold(words[1]), words[2]),))
    return parse_condition(" ".join(words))


# An argument with no reader here stays text, for its handler to look up in the running world.
_READERS: dict[str, Callable[[Any], object]] = {
    "X": lambda text: millimetres(parse_number(text)),
    "Y": lambda text: millimetres(parse_number(text)),
    "DX": parse_number,
    "DY": parse_number,
    "DURATION": parse_duration,
    "ID": valid_name,
    "CONDITION": _condition,
    "KEY=VALUE": _pairs,
    "FIELD=VALUE": _pairs,
}


@attrs.frozen
class Slot:
    """One word of a usage."""

    name: str
    choices: tuple[str, ...]
    """The words that can be typed here, if it is not an argument."""
    fewest: int
    repeats: bool


@attrs.frozen
class Command:
    usage: str
    summary: str
    group: Group
    run: Callable[..., None]
    """Takes the session, then the arguments."""
    check: Callable[..., object] | None
    """Takes the arguments, and refuses what is wrong with them in any world."""
    slots: tuple[Slot, ...]

    def keywords_matched(self, words: Sequence[str]) -> int | None:
        """Return how many keywords these words have in place, or none if they contradict one."""
        typed = [
            (slot, word) for slot, word in zip(self.slots, words, strict=False) if slot.choices
        ]
        return len(typed) if all(fold(word) in slot.choices for slot, word in typed) else None

    def fits(self, words: Sequence[str]) -> bool:
        count, fewest = len(words), sum(slot.fewest for slot in self.slots)
        return count == fewest or (count > fewest and any(slot.repeats for slot in self.slots))

    def arguments(self, words: Sequence[str]) -> tuple[object, ...]:
        arguments = list[object]()
        position, repeated = 0, len(words) - len(self.slots) + 1
        for slot in self.slots:
            taken = words[position : position + repeated] if slot.repeats else words[position]
            position += repeated if slot.repeats else 1
            if len(slot.choices) > 1:
                arguments.append(fold(words[position - 1]))
            elif not slot.choices:
                arguments.append(_READERS[slot.name](taken) if slot.name in _READERS else taken)
        if self.check:
            self.check(*arguments)
        return tuple(arguments)


class CommandTable:
    def __init__(self, *tables: "CommandTable") -> None:
        self.by_name: dict[str, list[Command]] = {}
        for table in tables:
            for command in table.commands:
                self._add(command)

    @property
    def commands(self) -> list[Command]:
        return [command for commands in self.by_name.values() for command in commands]

    def command(
        self, usage: str, summary: str, group: Group, check: Callable[..., object] | None = None
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            slots = tuple(map(_slot, usage.split()))
            self._add(Command(usage, summary, group, handler, check, slots))
            return handler

        return register

    def find(self, words: Sequence[str]) -> Command:
        """Return the command that has most keywords in common with a line, and room for it."""
        forms = self.by_name.get(fold(words[0]))
        if forms is None:
            raise unknown("command", words[0], self.by_name)
        matches = [(form.keywords_matched(words) or 0, form) for form in forms]
        most = max(count for count, _ in matches)
        if not most:
            choices = (choice for form in forms for choice in form.slots[1].choices)
            raise unknown(f"{fold(words[0])} command", words[1], choices)
        nearest = [form for count, form in matches if count == most]
        for command in nearest:
            if command.fits(words):
                return command
        usages = " or ".join(form.usage for form in (forms if most == 1 else nearest))
        raise BadInput(f"expected {usages}, found {quoted(' '.join(words))}")

    def _add(self, command: Command) -> None:
        self.by_name.setdefault(command.slots[0].name, []).append(command)


def _slot(word: str) -> Slot:
    name = word.strip("[].")
    choices = tuple(name.split("|")) if name.islower() else ()
    return Slot(name, choices, 0 if word.startswith("[") else 1, "..." in word)
