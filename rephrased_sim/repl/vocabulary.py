"""What can be typed at each place of a line, in the world as it is now."""

import contextlib
import typing
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.schema.conditions import OPERATORS
from rephrased_sim.content.schema.reactions import Reaction
from rephrased_sim.content.schema.things import THING_KINDS
from rephrased_sim.content.schema.vocabulary import NounName, Status
from rephrased_sim.engine import values
from rephrased_sim.engine.events import EVENTS
from rephrased_sim.engine.queries import match_query
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.repl.commands.log import EVENT_FIELDS
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.commands.actions import INPUT_CHOICES, INPUT_FIELDS
from rephrased_sim.script.commands.checks import EVENT_KINDS, FIELD_KINDS, field_kind
from rephrased_sim.script.queries import QUERIES
from rephrased_sim.script.table import Command, CommandTable, Slot

HELP_TOPICS = ("queries", "events")

_KINDS = {"WORD": values.WORD, "NOUN": values.NOUN, "STROKE": values.STROKE, "VERB": values.VERB}
_SWITCH = ("on", "off")
_GIVEN_BY_POSITION = ("id", "x", "y", "word", "verb", "target")
_PLACED: dict[str, type] = {**THING_KINDS, "reaction": Reaction}


def slots_after(table: CommandTable, words: Sequence[str]) -> Iterator[tuple[Command, Slot]]:
    """Yield each form that a line may yet become, with the slot that its next word would fill."""
    forms = table.by_name.get(fold(words[0]), ()) if words else table.commands
    matched = [(form.keywords_matched(words), form) for form in forms]
    most = max((count or 0 for count, _ in matched), default=0)
    for command in (form for count, form in matched if count == most):
        slots = command.slots[: len(words) + 1]
        if repeated := next((slot for slot in slots if slot.repeats), None):
            yield command, repeated
        elif len(slots) > len(words):
            yield command, slots[-1]


def keys_of(command: Command) -> list[str]:
    """Return the keys that a `place` or `input` line takes."""
    name = command.slots[0].name
    if name != "place":
        return list(INPUT_FIELDS) if name == "input" else []
    kind = command.slots[1].name
    given = (*_GIVEN_BY_POSITION, *["noun"] * (kind == "object"))
    return [key for key in authored_keys(_PLACED[kind]) if key not in given]


def candidates(
    bench: Workbench, command: Command, slot: Slot, words: Sequence[str], begun: str
) -> Iterable[str]:
    """Return the words for a slot. One that is only half done ends in `.`, `=` or `/`."""
    stage, name = bench.state.world.stage, command.slots[0].name
    match slot.name:
        case _ if slot.choices:
            return slot.choices
        case "ID" if name in ("use", "reach"):
            return bench.state.scene.stage.runes
        case "ID" if name == "why":
            return stage.ids.with_more(stage.reaction_ids)
        case "ID" if name != "place":
            return (bench.state.scene.stage if name in ("walk", "map") else stage).ids
        case "TARGET":
            return stage.receivers
        case "WORD" | "NOUN" | "VERB" | "STROKE":
            return _KINDS[slot.name].choices(stage)
        case "LEVEL":
            is_path = "/" in begun
            return _paths(begun) if is_path else stage.content.vocabulary.levels
        case "FILE" | "DIR":
            return (path for path in _paths(begun) if slot.name == "FILE" or path.endswith("/"))
        case "QUERY":
            return _queries(bench.state, begun, ("ID.status", "flag.NAME") * (name == "set"))
        case "CONDITION":
            return _condition_words(bench.state, words[1:], begun)
        case "VALUE":
            return _values(stage, words[1])
        case "KIND":
            return EVENT_KINDS
        case "KEY=VALUE" | "FIELD=VALUE":
            return _pairs(stage, command, words, begun)
        case "TERM":
            return (*EVENT_KINDS, *stage.ids, *(f"{field}=" for field in EVENT_FIELDS))
        case "MARK":
            return bench.marks
        case "WATCHED":
            return bench.watches
        case "TOPIC":
            return (*bench.table.by_name, *HELP_TOPICS)
    return ()


def _queries(state: State, begun: str, only: Sequence[str]) -> Iterator[str]:
    stage = state.world.stage
    for pattern in only or QUERIES:
        head, dot, tail = pattern.partition(".")
        subjects: Iterable[str] = [head]
        if head == "ID":
            subjects = stage.receivers if QUERIES[pattern].needs_receiver else stage.ids
            subjects = stage.plates if "pressed" in QUERIES[pattern].reads else subjects
        elif head == "WORD":
            subjects = stage.content.words
        if "." not in begun:
            yield from (subject + dot for subject in subjects)
        elif head == "flag":
            yield from (f"flag.{flag}" for flag in stage.content.vocabulary.flags)
        elif head == "clip":
            yield from (pattern.replace(".N.", f".{clip}.") for clip in state.shelf.lengths)
        else:
            yield from (subject + dot + tail for subject in subjects)


def _condition_words(state: State, words: Sequence[str], begun: str) -> Iterable[str]:
    """Go by how much of the last comparison has been typed."""
    opening = begun[: len(begun) - len(begun.lstrip("("))]
    typed: list[str] = []
    for word in filter(None, (word.strip("()") for word in words)):
        typed = [] if len(typed) == 3 or not (typed or fold(word) != "not") else [*typed, word]
    queries = (opening + query for query in _queries(state, begun.lstrip("("), ()))
    match typed:
        case []:
            return (*queries, *["not"] * bool(begun))
        case [query]:
            return (sign for sign in OPERATORS if sign != "has" or fold(query).endswith(".status"))
        case [_, sign] if fold(sign) == "has":
            return state.world.stage.content.vocabulary.tag_groups
        case [query, _]:
            return queries if "." in begun else _values(state.world.stage, query)
    return ("and", "or")


def _values(stage: Stage, text: str) -> Iterable[str]:
    try:
        query, subject = match_query(text, QUERIES)
    except BadInput:
        return ()
    receiver = stage.receivers.get(stage.ids.get(subject) or "")
    if receiver and query.kind is values.STATUS:
        return receiver.noun.statuses
    return (*query.kind.choices(stage), *["none"] * query.kind.can_be_none)


def _pairs(stage: Stage, command: Command, words: Sequence[str], begun: str) -> Iterable[str]:
    key, equals, _ = fold(begun).partition("=")
    keys: list[str] = []
    choices: Iterable[str] = ()
    if command.slots[0].name in ("expect", "until"):
        kind = EVENT_KINDS.get(words[len(command.slots) - 2])
        can_count = command.usage.startswith("expect event")
        keys = [*EVENTS[kind].field_names(), *["count"] * can_count] if kind else []
        if kind and key == "reason":
            choices = EVENTS[kind].reasons
        elif kind and key in FIELD_KINDS:
            choices = field_kind(EVENTS[kind], key).choices(stage)
    elif command.slots[0].name == "input":
        keys = keys_of(command)
        others = {"stroke": values.STROKE.choices(stage), "recall": stage.content.words, "move": ()}
        choices = INPUT_CHOICES.get(key) or others.get(key, _SWITCH)
    elif command.slots[0].name == "place":
        keys = keys_of(command)
        choices = _thing_values(stage, command.slots[1].name, key, words[3])
    if not equals:
        given = {fold(word).partition("=")[0] for word in words if "=" in word}
        return (f"{free}=" for free in keys if free not in given)
    return (f"{key}={choice}" for choice in choices) if key in keys else ()


def _thing_values(stage: Stage, kind: str, key: str, word: str) -> Iterator[str]:
    hint = typing.get_type_hints(_PLACED[kind]).get(key)
    for option in (hint, *typing.get_args(hint)):
        if typing.get_origin(option) is typing.Literal:
            yield from typing.get_args(option)
        elif option is bool:
            yield from _SWITCH
        elif option is NounName:
            yield from stage.content.vocabulary.nouns
        elif option is Status:
            noun = stage.content.vocabulary.nouns.get(word) if kind == "object" else None
            yield from stage.content.words[noun].statuses if noun else values.STATUS.choices(stage)


def _paths(begun: str) -> list[str]:
    folder = begun[: begun.rfind("/") + 1]
    with contextlib.suppress(OSError, ValueError):
        return sorted(folder + path.name + "/" * path.is_dir() for path in Path(folder).iterdir())
    return []
