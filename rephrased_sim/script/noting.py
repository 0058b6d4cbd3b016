"""Notes the input that lines give, so that it can be written down or played again."""

from collections import deque

from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import OPEN_FLOOR, Level
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.storage.store import Store


class NotingPlaythrough(Playthrough):
    def __init__(
        self, content: Content, level: Level = OPEN_FLOOR, store: Store | None = None
    ) -> None:
        super().__init__(content, level, store)
        self.held: deque[tuple[Input, int]] = deque()
        """Each input since this was last cleared, with how many ticks in a row it was given for."""

    def advance(self, input: Input, ticks: int) -> list[Event]:
        first_tick = self.state.tick
        happened = super().advance(input, ticks)
        self.note(input, self.state.tick - first_tick)
        return happened

    def note(self, input: Input, ticks: int) -> None:
        before = self.held.pop()[1] if self.held and self.held[-1][0] == input else 0
        self.held.append((input, before + ticks))
