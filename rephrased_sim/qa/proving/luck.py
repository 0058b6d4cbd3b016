"""The chance that a player who does not think wins anyway."""

import functools

from rephrased_sim.solver.search.cheapest import Search
from rephrased_sim.solver.search.graph import Node

Choice = tuple[Node, int]
"""Where a move leads, and how many sentences it takes."""


def chance_of_winning(search: Search, sentences: int) -> float:
    """The search must have explored every state.

    This player is generous to themselves: they only say sentences that something answers, choose
    evenly among all that they could walk to say, and leave as soon as the way out is open.
    """
    graph = search.graph
    free: dict[Node, set[Node]] = {}
    spoken: dict[Node, dict[str, set[Choice]]] = {}
    loops = (
        (node, move, node)
        for node in search.costs
        if not node.is_won
        for move in search.moves(node, 1)
        if move.effect and graph.room.after(node.situation, move.effect) == node.situation
    )
    for start, move, end in (*search.edges, *search.doubtful, *loops):
        if move.sentences:
            # To ride what a sentence moves, or to stay behind, is no other sentence.
            said = move.summary.removesuffix(", riding").removesuffix(", in its way")
            spoken.setdefault(start, {}).setdefault(said, set()).add((end, move.sentences))
        else:
            free.setdefault(start, set()).add(end)

    @functools.cache
    def choices(start: Node) -> list[set[Choice]] | None:
        """Return the outcomes of each sentence that is at hand, or none if the room is won."""
        near, outcomes = [start], dict[str, set[Choice]]()
        for node in near:
            if node.is_won:
                return None
            near += (other for other in free.get(node, ()) if other not in near)
            for said, ends in spoken.get(node, {}).items():
                outcomes.setdefault(said, set()).update(ends)
        return list(outcomes.values())

    @functools.cache
    def chance(node: Node, left: int) -> float:
        if left < 0:
            return 0
        at_hand = choices(node)
        if not at_hand:
            return at_hand is None
        means = (
            sum(chance(end, left - cost) for end, cost in ends) / len(ends) for ends in at_hand
        )
        return sum(means) / len(at_hand)

    return chance(search.start, sentences)
