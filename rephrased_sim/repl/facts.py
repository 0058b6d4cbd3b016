"""How two moments differ, as queries and their values."""

from collections.abc import Iterator

from rephrased_sim.basics.units import format_value
from rephrased_sim.engine.queries import QUERIES
from rephrased_sim.engine.state import State

_OF_THE_WORLD = ("level", "solved", "checkpoint", "pending", "player.carrying", "palace.open")
OF_THE_MOMENT = ("tick", "player.x", "player.y", "player.z", "candidate", "orb.radius", "board.lit")
_OF_A_RECEIVER = ("ID.status", "ID.busy", "ID.angle", "ID.lit", "ID.awake", "ID.x", "ID.y", "ID.z")
_OF_OTHERS = ("ID.lit", "ID.awake", "ID.x", "ID.y", "ID.z")


def facts(state: State) -> dict[str, str]:
    return {
        query: format_value(QUERIES[pattern].read(state, subject))
        for query, pattern, subject in _questions(state)
    }


def differences(before: State, after: State) -> list[tuple[str, str | None, str | None]]:
    """Return each query with its two values. It has none where its thing is not there."""
    old, new = facts(before), facts(after)
    both = ((query, old.get(query), new.get(query)) for query in new | old)
    return [(query, was, now) for query, was, now in both if was != now]


def _questions(state: State) -> Iterator[tuple[str, str, str | None]]:
    stage = state.world.stage
    for id in stage.actors:
        for pattern in _OF_A_RECEIVER if id in stage.receivers else _OF_OTHERS:
            yield id + pattern.removeprefix("ID"), pattern, id
    for word in stage.content.words:
        yield f"{word}.learned", "WORD.learned", word
    for flag in stage.content.vocabulary.flags:
        yield f"flag.{flag}", "flag.NAME", flag
    for pattern in (*_OF_THE_WORLD, *OF_THE_MOMENT):
        yield pattern, pattern, None
