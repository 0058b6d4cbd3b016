"""Tests a condition as it is written. The engine first moves each `not` inwards."""

import functools

from rephrased_sim.content.schema.conditions import Comparison, Condition
from rephrased_sim.engine.comparisons import Binder, BoundComparison
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State


def holds(state: State, condition: Condition | Comparison, own_id: str | None = None) -> bool:
    if isinstance(condition, Comparison):
        return _bound(state.scene.stage, condition, own_id).holds(state)
    join = all if condition.joiner == "and" else any
    return join(holds(state, part, own_id) for part in condition.parts) != condition.is_negated


@functools.lru_cache(maxsize=512)
def _bound(stage: Stage, comparison: Comparison, own_id: str | None) -> BoundComparison:
    return Binder(stage, own_id=own_id).comparison(comparison)
