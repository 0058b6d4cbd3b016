"""Finds the things that no solution needs, by solving the room without each in turn."""

from collections.abc import Iterator
from typing import Literal

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.wording import counted
from rephrased_sim.engine.setup import learn
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.solver.budget import Watcher
from rephrased_sim.solver.findings import Route
from rephrased_sim.solver.solving import Solver
from rephrased_sim.solver.without import named_need, without

STATES_FOR_EACH = 5_000


@attrs.frozen
class Need:
    """How the room does without one thing, reaction, word or mechanic."""

    id: str
    verdict: Literal["needed", "obstacle", "spare", "undecided"]
    """Without it there is no solution as short, there is a shorter one, or there is one as short.

    Only `obstacle` and `spare` come with a solution that has been played.
    """
    solution: Route | None = None

    def __str__(self) -> str:
        said = counted(len(self.solution.sentences), "sentence") if self.solution else ""
        return {
            "needed": f"{self.id} is needed",
            "obstacle": f"{self.id} is in the way: without it the room is solved in {said}",
            "spare": f"no solution needs {self.id}: without it the room is still solved in {said}",
            "undecided": f"undecided whether {self.id} is needed: the search gave up",
        }[self.verdict]


def needs(
    start: State, fewest: int, limit: int = STATES_FOR_EACH, watch: Watcher | None = None
) -> Iterator[Need]:
    """Try a room, from its start, without each rune, object, plate and reaction.

    `fewest` is how many sentences solve it as it is. Scenery, which has `enabled = false`, is not
    tried. Of two things that can stand in for each other, both are spare.
    """
    level = start.scene.stage.level
    ids = [thing.id for thing in (*level.runes, *level.objects) if thing.enabled]
    ids += [*(plate.id for plate in level.plates), *(row.id for row in level.reactions)]
    return (need_of(start, id, fewest, limit, watch) for id in ids)


def need_of(
    start: State, id: str, fewest: int, limit: int = STATES_FOR_EACH, watch: Watcher | None = None
) -> Need:
    """`id` can also be a word, or one of the mechanics of `without`."""
    stage = start.scene.stage
    id = named_need(stage, id)
    try:
        state = Playthrough(stage.content, without(start, id)).state
    except BadInput:
        return Need(id, "needed")  # A device's own reaction names it.
    learned = {word for word, memory in start.knowledge.items() if memory.learned}
    learn(state, sorted(learned - {id}))
    found = Solver(state, limit, watch).run_up_to(fewest)
    if found.fewest is None:
        return Need(id, "undecided" if found.gave_up else "needed")
    return Need(id, "spare" if found.fewest == fewest else "obstacle", found.solution)
