"""Conditions on any query of the engine's table, with values that play has been seen to reach."""

import contextlib
from collections.abc import Iterator

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Value, format_value
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.conditions import Comparison, Condition, parse_condition
from rephrased_sim.content.schema.vocabulary import NORMAL
from rephrased_sim.engine.queries import QUERIES, Query
from rephrased_sim.engine.values import NUMBER, STATUS
from rephrased_sim.qa.fuzz.cases import read_level
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.bots.errands import Errands, words_in
from rephrased_sim.qa.fuzz.duel.player import Player
from rephrased_sim.qa.fuzz.duel.rooms import FLAG, Room, Row

_REHEARSALS = 3
_ERRANDS_IN_A_REHEARSAL = 8
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def add_condition(dice: Dice, content: Content, room: Room, holder: Row | None) -> Room:
    """Add a comparison to the `when` of a row, or with none to the goal.

    The engine says which queries a condition may read: one that it refuses is drawn again.
    """
    while True:
        if comparison := _comparison(dice, content, room, holder):
            if dice.one_in(8) and (other := _comparison(dice, content, room, holder)):
                comparison = f"({comparison} or {other})"
            if dice.one_in(8):
                comparison = f"not ({_opposite(parse_condition(comparison))})"
            changed = with_comparison(room, holder, comparison)
            with contextlib.suppress(BadInput):
                Player(content, read_level(changed.level_text(), content))
                return changed


def with_comparison(room: Room, holder: Row | None, comparison: str) -> Room:
    condition = holder.keys.get("when") if holder else room.terrain.goal
    condition = f"({condition}) and {comparison}" if condition else comparison
    condition = str(parse_condition(condition))  # With no more brackets than it needs.
    if holder is None:
        return attrs.evolve(room, terrain=attrs.evolve(room.terrain, goal=condition))
    return room.with_keys(holder, {"when": condition})


def _opposite(condition: Condition | Comparison) -> str:
    if isinstance(condition, Condition):
        joiner = " and " if condition.joiner == "or" else " or "
        return joiner.join(map(_opposite, condition.parts))
    operator = _OPPOSITES.get(condition.operator)
    return str(attrs.evolve(condition, operator=operator)) if operator else f"not {condition}"


def _comparison(dice: Dice, content: Content, room: Room, holder: Row | None) -> str | None:
    queries = list(QUERIES.values())
    # Designers write most about the things of their room.
    about_things = [query for query in queries if query.pattern.startswith(("ID.", "player."))]
    query = dice.pick(about_things if dice.one_in(2) else queries)
    axis = query.pattern.removeprefix("player.")
    if holder and holder.table in ("exits", "checkpoints") and axis in ("x", "y"):
        # A line through the rim of its ground, or just outside that, on the side with the floor.
        reach = holder.keys.get("radius", content.tuning.trigger_radius)
        side = 1 if holder.keys[axis] < reach else -1
        line = holder.keys[axis] + side * (reach - dice.pick((-1, 0, 1, 30, 200, 700)))
        return f"{query.pattern} {'>=' if side > 0 else '<='} {format_value(line / 1000)}"

    # Play goes on without what the condition is for, or it might be met only by way of that.
    without = with_comparison(room, holder, "solved == true")
    player = Player(content, read_level(without.level_text(), content))
    seen = _rehearse(dice, player, list(_spellings(query, player)))
    if not seen:
        return None
    text = dice.pick([text for text, values in seen.items() if len(values) > 1] or list(seen))
    first, *later = seen[text]
    if not later:
        # Nothing seen changes it, so it is seldom kept. A goal that always holds is no puzzle.
        holds = holder is not None and not dice.one_in(5)
        comparison = f"{text} {'==' if holds else '!='} {format_value(first)}"
        return comparison if dice.one_in(3 if holds else 8) else None
    value = dice.pick(later)
    if dice.one_in(6) and (two_sided := _against_another(dice, player, query, text, first, value)):
        return two_sided
    new_tags = [tag for tag in str(value).split("+") if tag not in (NORMAL, *str(first).split("+"))]
    if query.kind is STATUS and new_tags and dice.one_in(2):
        return f"{text} has {dice.pick(new_tags)}"
    if holder and dice.one_in(5):
        return dice.pick((f"{text} == {format_value(first)}", f"{text} != {format_value(value)}"))
    if query.kind is NUMBER and isinstance(first, float) and isinstance(value, float):
        # Part of the way there, all of it, or a little further.
        line = dice.pick((value, value, first + (value - first) * dice.between(1, 9) / 10))
        operator = dice.pick((">", ">=", ">=")) if value > first else dice.pick(("<", "<=", "<="))
        return f"{text} {operator} {format_value(line)}"
    return dice.pick((f"{text} == {format_value(value)}", f"{text} != {format_value(first)}"))


def _against_another(
    dice: Dice, player: Player, query: Query, text: str, first: Value, value: Value
) -> str | None:
    """Compare it with the same of another thing, or of the player, so that `value` may hold."""
    attribute = query.pattern.partition(".")[2]
    alike = (QUERIES.get(f"{head}.{attribute}") for head in ("ID", "WORD", "player"))
    others = [other for one in alike if one for other in _spellings(one, player) if other != text]
    if not others:
        return None
    if isinstance(first, float) and isinstance(value, float):
        return (
            f"{text} {dice.pick(('>', '>=') if value > first else ('<', '<='))} {dice.pick(others)}"
        )
    other = dice.pick(others)
    return f"{text} {'!=' if player.get(other) == first else '=='} {other}"


def _spellings(query: Query, player: Player) -> Iterator[str]:
    """Yield the pattern with its placeholder filled in each way that this room has."""
    level = player.level
    fillings: dict[str, list[str]] = {
        "ID": [thing.id for thing in level.things],
        "WORD": words_in(level),
        "NAME": [FLAG],
        "N": ["1", "2"],
    }
    parts = query.pattern.split(".")
    placeholder = next((part for part in parts if part in fillings), "")
    for filling in fillings.get(placeholder, [""]):
        text = ".".join(filling if part == placeholder else part for part in parts)
        with contextlib.suppress(BadInput):  # Not every thing has a status, or can be lit.
            player.get(text)
            yield text


def _rehearse(dice: Dice, player: Player, queries: list[str]) -> dict[str, list[Value]]:
    """Play at random, and return the values that each query takes, its first one first."""
    seen = {query: [player.get(query)] for query in queries}
    start, errands = player.moment(), Errands(dice, player, queries)
    for _ in range(_REHEARSALS if queries else 0):
        player.restore(start)
        for _ in range(_ERRANDS_IN_A_REHEARSAL):
            errands.run_one(sentences_left=2)
            for query, values in seen.items():
                if (value := player.get(query)) not in values:
                    values.append(value)
    player.restore(start)
    return seen
