"""What sets the world going: a sentence, or a deed that makes a reaction act."""

from collections.abc import Hashable
from typing import ClassVar

import attrs

from rephrased_sim.solver.model.outlooks import Gesture
from rephrased_sim.solver.model.situations import Lying
from rephrased_sim.solver.model.spots import EVERYWHERE, Area
from rephrased_sim.solver.model.stances import Stances


@attrs.frozen(eq=False, repr=False, kw_only=True)
class Cause:
    sentences: ClassVar[int]
    """What it costs."""

    words: tuple[str, ...] = ()
    answers: Stances = ()
    """How those that apply a rule stand just after."""
    runes: tuple[tuple[int, Lying | None], ...] = ()
    """Where those that are handled for it are left."""
    is_foreseen: bool = False
    """If not, conditions may change meanwhile, and only play tells who answers."""
    area: Area = EVERYWHERE
    """Where the player has to stay until a reaction acts, if anywhere."""
    gesture: Gesture | None = None

    @property
    def outcome(self) -> Hashable:
        return self.words, self.answers, self.runes, self.area, self.gesture
