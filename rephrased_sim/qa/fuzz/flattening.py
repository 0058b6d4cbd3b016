"""Makes a case's terrain smaller. It offers changes to `keep`, which says if one is kept."""

from collections.abc import Callable

import attrs

from rephrased_sim.qa.fuzz.generation.terrain import Terrain
from rephrased_sim.qa.shrinking.reducing import drop_parts


def simplify_terrain(terrain: Callable[[], Terrain], keep: Callable[[Terrain], bool]) -> None:
    """Cut off the north and the east, and make plain floor of what is left."""
    while keep(attrs.evolve(terrain(), rows=terrain().rows[:-1])):
        pass
    while keep(attrs.evolve(terrain(), rows=tuple(row[:-1] for row in terrain().rows))):
        pass
    drop_parts(lambda: terrain().features, lambda kept: keep(terrain().with_only(kept)))
