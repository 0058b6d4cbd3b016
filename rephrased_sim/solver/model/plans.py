"""What a move asks the player to do, as data. `Take` turns it into scenario lines."""

from typing import Literal, NamedTuple

import attrs

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
from rephrased_sim.content.library import Content
from rephrased_sim.engine.state import State
from rephrased_sim.solver.model.motion import Stride
from rephrased_sim.solver.model.sentences import Sentence
from rephrased_sim.solver.model.spots import Area
from rephrased_sim.solver.model.stances import Stance

STROKE_TICKS = TICKS_PER_SECOND * 2 // 5
"""How long a person takes over one stroke of the board."""

Luggage = tuple[tuple[str, Vector | None], ...]
"""Where portable runes are. None is the player's hands."""


def stow(state: State, luggage: Luggage) -> None:
    """Put runes where carrying them would."""
    puzzle = state.scene.puzzle
    for id, spot in luggage:
        if spot:
            puzzle.dropped[id] = spot
            puzzle.carrying = None if puzzle.carrying == id else puzzle.carrying
        else:
            puzzle.dropped.pop(id, None)
            puzzle.carrying = id
        state.touched.append(id)


def drawing_ticks(content: Content, word: str) -> int:
    """Return how long a person takes from a word's first stroke to its last."""
    return (content.patterns[word].bit_count() - 1) * STROKE_TICKS


class Errand(NamedTuple):
    """Take a rune's word, or the rune itself, before the stride of this number."""

    action: Literal["use", "pickup"]
    rune: str
    at: Vector
    before: int = 0


class FollowUp(NamedTuple):
    """A second sentence, which lands while the first one's performances play."""

    sentence: Sentence
    target: str
    aim: int
    """When it should land. If the player cannot be ready by then, it lands as soon as it can."""
    closes: int
    """The last moment at which it has its effect."""


class Timing(NamedTuple):
    """What follows a sentence against the clock."""

    stand: Vector
    strides: tuple[Stride, ...] = ()
    errand: Errand | None = None
    follow_up: FollowUp | None = None
    retreat: tuple[Stride, ...] = ()
    """The walks that come after the errand or the follow-up."""

    def fetches(self, way: Sentence) -> tuple[tuple[str, Vector], ...]:
        """Return where runes are put down beforehand, for either sentence."""
        return (*way.fetches, *(self.follow_up.sentence.fetches if self.follow_up else ()))


@attrs.frozen(eq=False)
class Move:
    """One edge of the search, as what it changes. Many states share one."""

    region: Area
    spot: Vector
    """Where it leaves the player."""
    ways: list[Sentence] = attrs.Factory(list)
    """The ways to say its first sentence, of which any will do. A move with none only walks."""
    stand: Area = -1
    """Where that sentence must end, beyond what its own way demands."""
    timing: Timing | None = None
    stances: tuple[Stance, ...] = ()
    luggage: Luggage = ()
    pending: str | None = None
    flags: frozenset[str] = frozenset()
    solves: bool = False

    sentences: tuple[Sentence, ...] = attrs.field(init=False)
    learns: frozenset[str] = attrs.field(init=False)
    effort: int = attrs.field(init=False)
    """Decides between solutions of as many sentences: the less fuss, the better."""

    @sentences.default
    def _spoken(self) -> tuple[Sentence, ...]:
        follow_up = self.timing and self.timing.follow_up
        return (*self.ways[:1], *([follow_up.sentence] if follow_up else []))

    @learns.default
    def _words(self) -> frozenset[str]:
        return frozenset(word for it in self.sentences for word in it.words)

    @effort.default
    def _fuss(self) -> int:
        timing = self.timing
        hurry = len(timing.strides) + 3 * bool(timing.errand or timing.follow_up) if timing else 0
        return 1 + len(self.luggage) + hurry
