"""Which room the campaign goes on in. There is always one, whatever the profile holds."""

from collections.abc import Sequence

from rephrased_render.preferences.files import Report
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.campaign.by_exits import destinations
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.staging import build_stage


class PlayableRooms:
    """The campaign's rooms, and the levels with no chapter that their exits lead to."""

    def __init__(self, content: Content, rooms: Sequence[Level], report: Report) -> None:
        self._content, self._first, self._report = content, rooms[0], report
        self._by_name: dict[str, Level] = {}
        waiting = list(rooms)
        while waiting:
            level = waiting.pop()
            if level.name not in self._by_name:
                self._by_name[level.name] = level
                waiting += map(content.level, destinations(level))

    def has(self, name: str) -> bool:
        """A room that cannot be built is reported, and counts as gone."""
        if name in self._by_name:
            try:
                build_stage(self._content, self._by_name[name])
            except BadInput as error:
                self._report(error.problems[0])
                del self._by_name[name]
        return name in self._by_name

    def to_continue(self, saved: str | None, reached: Sequence[str]) -> Level:
        """Return the saved room, or else the one that was reached last, or else the first."""
        name = saved or next(filter(self.has, reversed(reached)), None)
        return self._by_name[name] if name else self._first
