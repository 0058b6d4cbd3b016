"""Follows the last save through the graph, to find the dead ends that a checkpoint can keep.

A checkpoint saves only as the player enters it, and only if it is not the current one. So a visit
knows the current one, and the pocket of its region that can be walked without entering another.
"""

import heapq
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from rephrased_sim.engine.things.actors import Trigger
from rephrased_sim.solver.model.ground import fence_round, player_spot
from rephrased_sim.solver.model.plans import Move
from rephrased_sim.solver.model.situation import Situation
from rephrased_sim.solver.model.spots import Area
from rephrased_sim.solver.search.describing import summary
from rephrased_sim.solver.search.graph import Cost, Graph


class Visit(NamedTuple):
    situation: Situation
    checkpoint: str | None
    pocket: Area
    is_spoiled: bool
    """Whether the last save is itself a dead end."""
    cause: str | None
    """The move that led into a dead end, once one has."""


Leg = tuple[Visit, Move | None]
"""A visit, and the move that led to it. With none, the player walked into its checkpoint."""


class Checkpoints:
    def __init__(self, graph: Graph, dead: set[Situation]) -> None:
        self._graph = graph
        self._arena = graph.arena
        self._dead = dead

    def traps(self, start: Situation) -> dict[str, list[Leg]]:
        """Return for each cause the shortest way into a dead end that the last save shares."""
        scene, order = start.state.scene, itertools.count()
        here = self._arena.spots.area([player_spot(scene)])
        first = self._visit(start, scene.puzzle.checkpoint, here, False, None)
        parents: dict[Visit, Leg | None] = {}
        frontier: list[tuple[Cost, int, Visit, Leg | None]] = [(Cost(0, 0), 0, first, None)]
        found: dict[str, list[Leg]] = {}
        while frontier:
            cost, _, visit, parent = heapq.heappop(frontier)
            if visit in parents:
                continue
            parents[visit] = parent
            if visit.is_spoiled and visit.cause:
                found.setdefault(visit.cause, _path(parents, visit))
                continue
            for after, move in self._onward(visit):
                if after not in parents:
                    total = cost.plus(move) if move else cost._replace(effort=cost.effort + 1)
                    heapq.heappush(frontier, (total, next(order), after, (visit, move)))
        return found

    def others(self, situation: Situation, current: str | None) -> list[Trigger]:
        asleep = situation.state.scene.activity.asleep
        return [it for it in self._arena.checkpoints if it.id != current and it.id not in asleep]

    def _visit(
        self, situation: Situation, current: str | None, at: Area, spoiled: bool, cause: str | None
    ) -> Visit:
        others = self.others(situation, current)
        if not others:
            return Visit(situation, current, situation.region, spoiled, cause)
        outside = at
        for it in others:
            outside &= ~self._arena.inside(it)
        # One who is inside a checkpoint already has no choice but to save there.
        pocket = situation.layout.flood(outside, fence_round(others)) if outside else at
        return Visit(situation, current, pocket, spoiled, cause)

    def _onward(self, visit: Visit) -> Iterator[Leg]:
        situation, current, pocket, is_spoiled, cause = visit
        others, is_caught = self.others(situation, current), False
        for checkpoint in others:
            inside, rest = self._arena.inside(checkpoint), [*others]
            rest.remove(checkpoint)
            is_caught |= bool(pocket & inside)
            if entered := situation.layout.flood(pocket, fence_round(rest)) & inside:
                spoiled = self._without_word(situation) in self._dead
                yield self._visit(situation, checkpoint.id, entered, spoiled, cause), None
        if is_caught or situation not in self._graph.expanded:
            return
        for move, after in self._graph.edges(situation):
            at = self._ends(move, visit)
            if at and not after.is_solved:
                why = cause or (summary(move) if after in self._dead else None)
                yield self._visit(after, current, at, is_spoiled, why), move

    def _ends(self, move: Move, visit: Visit) -> Area:
        """Return where a move can leave a player who makes it from within their pocket."""
        pocket, end = visit.pocket, self._arena.spots.area([move.spot])
        if not move.ways:
            return end & pocket if move.luggage or move.stand > 0 else pocket
        stand = 0
        for way in move.ways:
            # A pending word can be brought through a checkpoint, if one has been entered at all.
            if visit.checkpoint or not way.first.usable or way.first.usable & pocket:
                stand |= way.stand & move.stand & pocket
        return end if stand and move.timing else stand

    def _without_word(self, situation: Situation) -> Situation:
        """A save does not keep a pending word."""
        edges = situation.edges if situation.pending else ()
        return next((it for move, it in edges if not (move.ways or move.luggage)), situation)


def _path(parents: dict[Visit, Leg | None], visit: Visit) -> list[Leg]:
    path = []
    while parent := parents[visit]:
        path.append((visit, parent[1]))
        visit = parent[0]
    return path[::-1]
