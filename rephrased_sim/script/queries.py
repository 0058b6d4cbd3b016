"""The engine's queries, and the one that needs path-finding."""

from rephrased_sim.basics.units import Value
from rephrased_sim.engine import queries
from rephrased_sim.engine.queries import Query, bind_query
from rephrased_sim.engine.state import State
from rephrased_sim.engine.values import SWITCH
from rephrased_sim.navigation.goals import beside
from rephrased_sim.navigation.routes import find_route


def _is_reachable(state: State, id: str) -> bool:
    world = state.world
    return find_route(world, beside(world, world.stage.actors[id])) is not None


_REACHABLE = Query(
    "ID.reachable", SWITCH, ("ground",), "Whether `walk ID` has a path now", _is_reachable
)

QUERIES = queries.QUERIES | {_REACHABLE.pattern: _REACHABLE}


def read_query(state: State, text: str) -> Value:
    return bind_query(text, state.world.stage, QUERIES).read(state)
