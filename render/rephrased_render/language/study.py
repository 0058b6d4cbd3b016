"""Where the player stands with the language: what they have met, and what they can name now."""

from collections.abc import Sequence

from rephrased_render.language.readings import Reading, readings_of
from rephrased_render.language.sets import GlyphSet, form_sets
from rephrased_render.preferences.journal import Journal
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import progress_of

_REST_SECONDS = (0, 20, 60, 120, 240)
"""By the misses in a row. Thinking again is quicker than trying every order."""


class Study:
    def __init__(self) -> None:
        self.readings: list[Reading] = []
        self.met: list[str] = []
        """The words that were learned, or seen at work in a mural."""
        self.sets: list[GlyphSet] = []
        self.matches: dict[str, str] = {}
        """The glyph that lies on each card. They stay while the player goes to look at a clip."""
        self._misses, self._missed_at = 0, 0.0
        self._seen: tuple[object, ...] = ()

    def follow(self, state: State, journal: Journal, rooms: Sequence[Level], now: float) -> None:
        """A launch starts the rest anew, so quitting is no way round it."""
        if journal.misses != self._misses:
            self._misses, self._missed_at = journal.misses, now
        world = state.world
        seen = (world.stage, state.knowledge, journal, world.puzzle.flags, world.puzzle.solved)
        if seen == self._seen:
            return
        self._seen, words = seen, world.stage.content.words
        self.readings = readings_of(journal, world.stage)
        learned = [word for word in words if recall(state, word).learned]
        learned.sort(key=lambda word: recall(state, word).first_clip or 0)
        depicted = (word for one in self.readings for word in one.words if one.depicts(word))
        self.met = list(dict.fromkeys((*learned, *depicted)))
        is_last = _still_taught(state, journal, rooms).issubset(self.met)
        if is_last:  # No better evidence will come for a word that was only read in a line.
            glimpsed = (word for one in self.readings for word in one.words)
            self.met = list(dict.fromkeys((*self.met, *glimpsed)))
        self.sets = form_sets(words, self.met, journal.names, is_last=is_last)

    def rest_left(self, now: float) -> float:
        """Return the seconds until a set can be tried again."""
        rest = _REST_SECONDS[min(self._misses, len(_REST_SECONDS) - 1)]
        return max(0, self._missed_at + rest - now)


def _still_taught(state: State, journal: Journal, rooms: Sequence[Level]) -> set[str]:
    """Return the words of the rooms that the player has yet to pass."""
    world = state.world
    ahead = [] if world.puzzle.solved else [world.stage.level]
    if rooms:
        progress = progress_of(state, journal.reached)
        needed = (room for room in progress.campaign.rooms.values() if not room.is_optional)
        left = {room.name for room in needed if not progress.is_done(room)}
        ahead = [level for level in rooms if level.name in left]
    return {
        word for level in ahead for word in (*level.offered, *(one.word for one in level.runes))
    }
