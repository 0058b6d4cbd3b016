"""States a play as `expect` lines while it goes on, so that a replay fails where it departs.

They hold what happened and where things stood. Titles, definitions and materials are no part of
that, so a replay outlives an edit to them.
"""

from collections.abc import Iterator, Sequence

from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import State
from rephrased_sim.script.queries import read_query
from rephrased_sim.script.writing import event_check, query_check

# A stick gives another input in almost every tick. A block for each would swamp the play.
_TICKS_BETWEEN_PLACES = TICKS_PER_SECOND // 2
_PLAYER = ("player.x", "player.y", "player.z")


class Witness:
    """Each method returns a block of lines, to go after the lines that have been played so far."""

    def __init__(self) -> None:
        self._player_checks: list[str] = []
        self._player_tick = 0
        """When the player's place was last stated."""
        self._has_walked = False
        """Since then. Walking into a wall counts, as the wall may have gone."""
        self._is_block_open = False
        self._changed_ids: dict[str, None] = {}
        """The things of this level that the play has changed."""

    def at_start(self, state: State) -> list[str]:
        """This also ends the events of the set-up, which the play itself did not have."""
        self._is_block_open = True
        return self._player(state)

    def before(self, input: Input, state: State) -> list[str]:
        """For an input that starts a line. It gives the end of a walk, and places along one."""
        is_due = not input.moving or state.tick - self._player_tick >= _TICKS_BETWEEN_PLACES
        lines = self._block(state, (), ()) if self._has_walked and is_due else []
        self._has_walked |= input.moving
        self._is_block_open = False
        return lines

    def after(self, happened: Sequence[Event], state: State) -> list[str]:
        """For a tick, or a set-up line, that had events."""
        ids: dict[str, None] = {}
        for event in happened:
            match event:
                case events.LevelStarted():
                    ids, self._changed_ids = {}, {}
                case events.WorldReset() | events.Unsaid():
                    ids |= self._changed_ids
                case events.RuneDropped():
                    ids[event.rune] = None
                case (
                    events.StatusChanged() | events.PerformanceEnded() | events.PerformanceStopped()
                ):
                    ids[event.target] = None
        self._changed_ids |= ids
        self._is_block_open = False
        return self._block(state, happened, [id for id in ids if not _is_busy(state, id)])

    def at_end(self, state: State) -> list[str]:
        return self._block(state, (), list(self._changed_ids))

    def _block(self, state: State, happened: Sequence[Event], ids: Sequence[str]) -> list[str]:
        lines = [event_check(event.kind, event.fields()) for event in happened]
        if not self._is_block_open:
            lines.append(f"expect events {len(happened)}")
        self._is_block_open = True
        return [*lines, *self._player(state), *_things(state, ids)]

    def _player(self, state: State) -> list[str]:
        checks = [query_check(query, read_query(state, query)) for query in _PLAYER]
        is_news = self._has_walked or checks != self._player_checks
        self._player_checks, self._player_tick, self._has_walked = checks, state.tick, False
        return checks if is_news else []


def _is_busy(state: State, id: str) -> bool:
    return id in state.world.stage.receivers and bool(read_query(state, f"{id}.busy"))


def _things(state: State, ids: Sequence[str]) -> Iterator[str]:
    for id in ids:
        of_a_receiver = ("status", "angle") if id in state.world.stage.receivers else ()
        for query in (f"{id}.{name}" for name in (*of_a_receiver, "x", "y", "z")):
            yield query_check(query, read_query(state, query))
