"""Has the world say what a draft's puzzles need: from plates, beams, other things and timers."""

from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.content.schema.vocabulary import NORMAL, Status
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.qa.fuzz.duel.generation import remedies
from rephrased_sim.qa.fuzz.duel.generation.draft import Chamber, Draft, Need
from rephrased_sim.qa.fuzz.duel.rooms import Row
from rephrased_sim.qa.fuzz.generation.devices import is_solid

ALWAYS = "solved == false"
"""The `when` of a reaction that is to get its condition once the room can be played."""

_MOST_WIRED = 3


def add_reactions(draft: Draft, beam: str | None) -> None:
    """`beam` is a comparison that light can make hold. It sets off the first reaction."""
    dice, wired = draft.dice, 0
    waiting = dice.shuffled(draft.needs)
    if beam:
        waiting.sort(key=lambda need: need.chamber != draft.chambers[0])
    while waiting and wired < _MOST_WIRED and (not wired or dice.one_in(2)):
        need, count, wired = waiting.pop(), len(draft.needs), wired + 1
        if beam:
            _wire(draft, need, beam)
        elif dice.one_in(6):
            _add_trap(draft, need)
            count = len(draft.needs)
        elif not _add_spreader(draft, need):
            _wire(draft, need, _add_cause(draft, need.chamber))
        # What sets a reaction off may itself be for another to set off.
        waiting, beam = waiting + draft.needs[count:], None
        if dice.one_in(2):
            _withhold_words(draft, need)


def _wire(draft: Draft, need: Need, cause: str) -> None:
    """Its remedy is said while the cause holds. Often it is undone again, at once or in time."""
    dice, id = draft.dice, need.receiver.keys["id"]
    for rule in need.rules:
        goes_round = any(
            other.verb == rule.verb for other in _rules_from(draft, need, rule.to)
        ) and not dice.one_in(6)
        when = f"({cause}) and {id}.status == {rule.from_}" if goes_round else cause
        _add_reaction(draft, need, rule, when, dice.pick((0, 0, 0, _delay(draft))))
    last = need.rules[-1]
    if (undoing := _undoing(draft, need)) and not dice.one_in(3):
        is_done = _has_status(draft, id, last.to)
        when = dice.pick((f"not ({cause}) and {is_done}",) * 3 + (is_done,))
        _add_reaction(draft, need, undoing, when, dice.pick((0, _delay(draft), _delay(draft))))


def _add_cause(draft: Draft, chamber: Chamber) -> str:
    """Add something for the player to bring about, and return the condition that reads it."""
    dice = draft.dice
    match dice.between(0, 9):
        case 0:
            return ALWAYS
        case 1 | 2 if remedy := draft.remedy(remedies.changes_status):
            path = [(0, TILE_MM)] if remedy.device.path else None
            at = draft.spot(chamber)
            lever = draft.add_device(remedy.device, remedy.status, at, size=TILE_MM, path=path)
            draft.ask_for(lever, remedy, chamber)
            return _has_status(draft, lever.keys["id"], remedy.rules[-1].to)
        case 3:
            one, other = _add_plate(draft, chamber), _add_plate(draft, chamber)
            return f"{one} {dice.pick(('and', 'and', 'or'))} {other}"
    return _add_plate(draft, chamber)


def _add_plate(draft: Draft, chamber: Chamber) -> str:
    """Its weight is the player, a rune, or a solid that can come onto it or leave it."""
    dice, at = draft.dice, draft.spot(chamber)
    size = dice.between(100, 2000) if dice.one_in(4) else None
    id = draft.add("plates", "plate", at, size=size).keys["id"]
    movers = remedies.travels, remedies.travels, remedies.rises, remedies.reshapes
    match dice.between(0, 5):
        case 0 | 1:
            place = at if dice.one_in(6) else draft.spot(chamber)
            word = dice.pick([word for need in draft.needs for word in (need.noun, *need.verbs)])
            draft.add("runes", f"r_{word}", place, z=place.z, word=word, portable=True)
        case 2 if remedy := draft.remedy(*movers, suits=lambda remedy: is_solid(remedy.device)):
            # It ends in the middle, or with its edge at about the plate's.
            short = dice.pick((0, ((size or TILE_MM) + TILE_MM) // 2 + draft.margin()))
            comes = remedies.travels(remedy.device, remedy.rules[-1]) and not dice.one_in(3)
            start = at._replace(x=at.x - short - 2 * TILE_MM) if comes else at
            path = [(2 * TILE_MM, 0)] if remedy.device.path else None
            weight = draft.add_device(remedy.device, remedy.status, start, size=TILE_MM, path=path)
            draft.ask_for(weight, remedy, chamber)
            return f"{id}.pressed == {'true' if comes else 'false'}"
    return f"{id}.pressed == true"


def _add_trap(draft: Draft, need: Need) -> None:
    """A plate lies across the chamber, with a sliver beside it or none, and spoils the remedy."""
    dice, chamber = draft.dice, need.chamber
    stoppers = [rule for rule in draft.content.words[need.noun].all_rules if rule.stops_motion]
    if spoilers := [rule for rule in (_undoing(draft, need), *stoppers[:1]) if rule]:
        spare = dice.pick((draft.content.tuning.player_radius + draft.margin(), TILE_MM))
        depth = draft.depth * TILE_MM - max(spare, 0)
        at = Vector(dice.pick(chamber.columns[2:]) * TILE_MM, (depth - TILE_MM) // 2)
        id = draft.add("plates", "plate", at, size=(dice.pick((200, TILE_MM)), depth)).keys["id"]
        after = dice.pick((0, 0, 100, 300, 1000))
        _add_reaction(draft, need, dice.pick(spoilers), f"{id}.pressed == true", after)


def _add_spreader(draft: Draft, need: Need) -> bool:
    """If some device says the remedy to its neighbours, stand one at about its range."""
    for remedy in draft.dice.shuffled(remedies.remedies(draft.content, remedies.changes_status)):
        for row in remedy.device.reactions:
            if row.range and row.noun == need.noun and row.verb in need.verbs:
                keys = need.receiver.keys
                distance = row.range + draft.dice.pick((-500, draft.margin()))
                at = Vector(keys["x"] - distance, keys["y"], keys["z"])
                spreader = draft.add_device(remedy.device, remedy.status, at, size=TILE_MM)
                draft.ask_for(spreader, remedy, need.chamber)
                keys["collision"] = False
                return True
    return False


def _withhold_words(draft: Draft, need: Need) -> None:
    """If a reaction speaks to it, the player has no sentence for it, or only one that stops it."""
    if any(row.keys.get("target") == need.receiver.keys["id"] for row in draft.rows):
        draft.needs.remove(need)
        stoppers = [rule for rule in draft.content.words[need.noun].all_rules if rule.stops_motion]
        if stoppers and draft.dice.one_in(2):
            draft.needs.append(Need(need.receiver, need.noun, tuple(stoppers[:1]), need.chamber))


def _add_reaction(draft: Draft, need: Need, rule: AnyRule, when: str, after: int) -> None:
    keys = {"id": draft.new_id("reaction"), "when": when, "verb": rule.verb}
    keys["target"] = need.receiver.keys["id"]
    draft.rows.append(Row("reactions", keys | ({"after": after} if after else {})))


def _undoing(draft: Draft, need: Need) -> AnyRule | None:
    first, last = need.rules[-1].from_, need.rules[-1].to
    back = (rule for rule in _rules_from(draft, need, last) if rule.to == first != last)
    return next(back, None)


def _rules_from(draft: Draft, need: Need, status: Status) -> list[AnyRule]:
    return [rule for rule in draft.content.words[need.noun].all_rules if rule.from_ == status]


def _has_status(draft: Draft, id: str, status: Status) -> str:
    is_one_tag = status != NORMAL and "+" not in status
    return f"{id}.status {'has' if is_one_tag and draft.dice.one_in(2) else '=='} {status}"


def _delay(draft: Draft) -> int:
    """From too short for a step to long enough for a sentence, in whole ticks."""
    return draft.dice.between(1, draft.dice.pick((20, 40, 100))) * 50
