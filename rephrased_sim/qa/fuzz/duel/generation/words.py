"""Gives the player the words that a draft's puzzles need, in every way that there is."""

import math
from typing import Any

from rephrased_sim.basics.units import ANGLE_STEP, FULL_TURN, TILE_MM, Vector
from rephrased_sim.content.schema.vocabulary import has_tag
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.qa.fuzz.duel.generation.draft import Chamber, Draft, Need
from rephrased_sim.qa.fuzz.duel.generation.remedies import changes_status, turns
from rephrased_sim.qa.fuzz.duel.rooms import Row
from rephrased_sim.qa.fuzz.generation.furnishing import half_of


def supply_words(draft: Draft) -> None:
    """The more puzzles a room has, the more of their words are known, so that it stays small."""
    dice = draft.dice
    hindrances = 1 if len(draft.needs) < 3 else 0
    # Mending a rune or turning a mirror is a need of its own, which joins this list meanwhile.
    for need in draft.needs:
        verbs, rules = list(need.verbs), draft.content.words[need.noun].all_rules
        if dice.one_in(3) and (stoppers := [rule.verb for rule in rules if rule.stops_motion]):
            verbs.append(dice.pick(stoppers))
        if dice.one_in(5):
            verbs.append(dice.pick(rules).verb)
        for word in dice.shuffled(dict.fromkeys((*verbs, need.noun))):
            rune = None if _is_offered(draft, word, need) else _supply(draft, word, need)
            if rune and hindrances and word in (*need.verbs, need.noun) and dice.one_in(2):
                hindrances -= 1
                _hinder(draft, rune, need)
        if draft.has_board and dice.one_in(8):
            need.receiver.keys["drawn"] = dice.pick(("verbs", "nouns", "off"))
        if need.noun in draft.known and dice.one_in(6):
            _put_at_the_edge_of_a_drawn_orb(draft, need)


def _is_offered(draft: Draft, word: str, need: Need) -> bool:
    """A noun's rune is of use only near its receiver, so another is often placed."""
    has_rune = any(row.keys.get("word") == word for row in draft.rows)
    return word in draft.known or (has_rune and (word != need.noun or draft.dice.one_in(2)))


def _supply(draft: Draft, word: str, need: Need) -> Row | None:
    """Make the word known, or place a rune of it and return that, or do both."""
    dice = draft.dice
    if draft.has_board and not dice.one_in(1 + len(draft.needs)):
        draft.known.append(word)
        if not dice.one_in(8):
            return None
    # Only a word that the puzzle can do without may lie beyond it.
    is_spare = word not in (*need.verbs, need.noun)
    chambers = draft.chambers[: None if is_spare else draft.chambers.index(need.chamber) + 1]
    at = draft.spot(dice.pick(chambers) if dice.one_in(5) else need.chamber)
    rune = draft.add("runes", f"r_{word}", at, z=at.z, word=word)
    if word == need.noun:
        rune.keys["command"] = _range_to(draft, at, need.receiver)
    if dice.one_in(12):
        rune.keys["deactivation"] = dice.between(2000, 5000)
    if dice.one_in(12):
        rune.keys["interaction"] = dice.between(300, 3000)
    return rune


def _hinder(draft: Draft, rune: Row, need: Need) -> None:
    """The rune must be carried, mended, mirrored or caught before its word does any good."""
    dice, keys, at = draft.dice, rune.keys, _place_of(rune)
    is_noun = keys["word"] == need.noun
    match dice.between(0, 6):
        case 0:
            _break(draft, rune, need.chamber)
        case 1 if half := half_of(draft.content, keys["word"]):
            keys["carved"] = half
            add_mirror(draft, at._replace(x=at.x + dice.between(1, 2) * TILE_MM), need.chamber)
        case 2 | 3 if is_noun:
            _reflect_its_orb(draft, rune, need, at)
        case 4 if "path" in need.receiver.keys:
            _put_aboard(rune, need.receiver)
        case _:
            keys["portable"] = True
            if is_noun:
                keys["command"] = dice.between(1500, 3500)


def _place_of(row: Row) -> Vector:
    return Vector(*(row.keys[axis] for axis in "xyz"))


def _range_to(draft: Draft, start: Vector, receiver: Row) -> int:
    """Return a command range that gets there with room to spare, only just, or not quite."""
    tuning, distance = draft.content.tuning, _distance(start, receiver)
    if draft.dice.one_in(6):
        return max(distance - tuning.receiver_radius + draft.margin(), 1)
    return max(tuning.command_range, distance // TILE_MM * TILE_MM + 2 * TILE_MM)


def _distance(start: Vector, receiver: Row) -> int:
    return math.isqrt(distance_squared(start, _place_of(receiver)))


def _put_at_the_edge_of_a_drawn_orb(draft: Draft, need: Need) -> None:
    """Reckoned from the east edge of the chamber, which is where a barrier begins."""
    keys, chamber = need.receiver.keys, need.chamber
    edge = Vector(chamber.columns.stop * TILE_MM - TILE_MM // 2, keys["y"], chamber.height)
    radius = _distance(edge, need.receiver) - draft.content.tuning.drawn_range + draft.margin()
    keys["radius"] = max(radius, 0)


def _break(draft: Draft, rune: Row, chamber: Chamber) -> None:
    tuning = draft.content.tuning
    if remedy := draft.remedy(
        changes_status,
        suits=lambda remedy: (
            str(remedy.noun.name) == tuning.rune_noun and has_tag(remedy.status, tuning.broken_tag)
        ),
    ):
        rune.keys.update(origin="environmental", status=remedy.status)
        draft.ask_for(rune, remedy, chamber)


def add_mirror(draft: Draft, at: Vector, chamber: Chamber, angle: int = FULL_TURN // 2) -> None:
    """It stands at that angle, or must be turned to it."""
    dice = draft.dice
    if remedy := draft.remedy(turns, suits=lambda remedy: remedy.device.mirror is not None):
        steps = dice.pick((0, 1, 1, 2))
        keys: dict[str, Any] = {"angle": (angle - steps * ANGLE_STEP) % FULL_TURN}
        if dice.one_in(6):
            keys["reach"] = dice.between(1, 3) * TILE_MM + draft.margin()
        mirror = draft.add_device(remedy.device, remedy.status, at, **keys)
        if steps or len(remedy.rules) > 1:
            draft.ask_for(mirror, remedy, chamber)


def _reflect_its_orb(draft: Draft, rune: Row, need: Need, at: Vector) -> None:
    """Only from its image in a mirror does the orb get to the receiver."""
    to_mirror = max((need.receiver.keys["x"] - at.x) // 2, TILE_MM)
    add_mirror(draft, at._replace(x=at.x + to_mirror), need.chamber)
    spare = draft.margin() if draft.dice.one_in(3) else 200
    distance = _distance(at._replace(x=at.x + 2 * to_mirror), need.receiver)
    rune.keys["command"] = max(distance - draft.content.tuning.receiver_radius + spare, 1)


def _put_aboard(rune: Row, carrier: Row) -> None:
    """The rune is carved on the receiver itself, and goes where that goes."""
    for key in ("x", "y", "z", "noun", "device", "status", "path"):
        if key in carrier.keys:
            rune.keys[key] = carrier.keys[key]
    rune.keys.update(origin="environmental", interaction=2000)
