"""Tells the player once of what no exit leads to: a set of glyphs, and an optional room."""

from rephrased_render.language.study import Study
from rephrased_render.preferences.journal import Journal
from rephrased_render.ui.screens.mountain_map import new_side_rooms
from rephrased_render.world.cinema.shows import is_cinematic
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import progress_of

_PAUSE_SECONDS = 2.5
"""After the event that made it so, which has a notice of its own."""


class News:
    def __init__(self, *, has_map: bool) -> None:
        self._has_map = has_map
        self._sets = 0
        self._side_rooms: set[str] = set()
        self._seen: object = None
        self._due: dict[str, float] = {}

    def follow(self, state: State, journal: Journal, study: Study, now: float) -> list[str]:
        """Return what to say now. Nothing is said over a cinematic, the board or the palace."""
        told = "Glyphs to decipher"
        if len(study.sets) > self._sets:
            self._due[told] = now + _PAUSE_SECONDS
        elif state.parked or not study.sets:
            self._due.pop(told, None)
        self._sets, world = len(study.sets), state.world
        if self._has_map and (seen := (world.stage, world.puzzle.flags)) != self._seen:
            opened = new_side_rooms(progress_of(state, journal.reached), journal.reached)
            names = {room.name for room in opened}
            if names - self._side_rooms and world.stage.content.room_of(world.stage.level):
                self._due["New room on the map"] = now + _PAUSE_SECONDS
            self._seen, self._side_rooms = seen, names
        if state.parked or world.activity.board.open or is_cinematic(state):
            return []
        due = [text for text, time in self._due.items() if time <= now]
        for text in due:
            del self._due[text]
        return due
