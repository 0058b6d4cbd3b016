"""Tells the saves that carry the campaign on from those of a visit to another level.

A save's place is its level, and how things stand there. What the player knows is no part of it.
"""

from collections import deque

import attrs

from rephrased_sim.engine.state import Save

_MOST_SAVES_REMEMBERED = 1000


def is_same_place(one: Save, other: Save) -> bool:
    return (one.level, one.player, one.puzzle) == (other.level, other.player, other.puzzle)


def with_place_of(other: Save, save: Save) -> Save:
    return attrs.evolve(save, level=other.level, player=other.player, puzzle=other.puzzle)


class CampaignPlace:
    """Follows the saves of one run."""

    def __init__(self, place: Save | None = None, *, is_visiting: bool = False) -> None:
        """With no place to protect, every save of the run is the campaign's."""
        self._passed = deque([place] if place else [], _MOST_SAVES_REMEMBERED)
        """The campaign's saves, the newest last. Going back in time can return to any of them."""
        self._is_visiting = is_visiting
        self._came_from: dict[str, str] = {}

    @property
    def waiting(self) -> Save | None:
        """The campaign's last save, while the folder's last save is a visit's."""
        return self._passed[-1] if self._is_visiting else None

    def note_arrival(self, level: str, came_from: str) -> None:
        self._came_from = {level: came_from}

    def note_save(self, save: Save) -> None:
        origin, self._came_from = self._came_from.get(save.level, save.level), {}
        if not self._passed:
            return
        carries_on = not self._is_visiting and origin == self._passed[-1].level
        if carries_on or any(is_same_place(save, passed) for passed in self._passed):
            self._passed.append(save)
            self._is_visiting = False
        else:
            self._is_visiting = True
