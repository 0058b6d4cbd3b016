"""Follows the last save through the graph, to find the dead ends that a checkpoint can keep.

A checkpoint saves only as the player enters it, and only if it is not the current one. So a visit
knows the current one, and the pocket of its region that can be walked without entering another.
"""

import heapq
import itertools
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rephrased_sim.engine.space.geometry import Ball
from rephrased_sim.engine.space.ground import Fence
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.solver.model.spots import Area, first_spot, union
from rephrased_sim.solver.search.cheapest import SENTENCE, Search
from rephrased_sim.solver.search.graph import Edge, Node


class Visit(NamedTuple):
    node: Node
    checkpoint: str | None
    pocket: Area
    is_spoiled: bool
    """Whether the last save is itself a dead end."""
    cause: str | None
    """The move that led into a dead end, once one has."""


Leg = tuple[Visit, Edge | None]
"""A visit, and the move that led to it. With none, the player walked into its checkpoint."""


class Checkpoints:
    def __init__(self, search: Search, live: set[Node]) -> None:
        self._search, self._room, self._live = search, search.graph.room, live
        self._edges: dict[Node, list[Edge]] = {}
        self._pockets: dict[Hashable, list[Area]] = {}

    def traps(self) -> dict[str, list[Leg]]:
        """Return for each cause the shortest way into a dead end that the last save shares."""
        room, start, order = self._room, self._search.start, itertools.count(1)
        scene = room.state.scene
        if all(checkpoint.id == scene.puzzle.checkpoint for checkpoint in room.checkpoints):
            return {}
        for known in self._search.edges:
            self._edges.setdefault(known.start, []).append(known)
        here = 1 << room.spots.nearest(
            room.spots.all, scene.player.position, start.situation.stances
        )
        first = self._visit(start, scene.puzzle.checkpoint, here, False, None)
        parents: dict[Visit, Leg | None] = {}
        frontier: list[tuple[int, int, Visit, Leg | None]] = [(0, 0, first, None)]
        found: dict[str, list[Leg]] = {}
        while frontier:
            cost, _, visit, parent = heapq.heappop(frontier)
            if visit in parents:
                continue
            parents[visit] = parent
            room.budget.spend()
            if visit.is_spoiled and visit.cause:
                found.setdefault(visit.cause, _path(parents, visit))
                continue
            for after, edge in self._onward(visit):
                total = cost + (edge.move.sentences * SENTENCE + edge.move.effort if edge else 1)
                heapq.heappush(frontier, (total, next(order), after, (visit, edge)))
        return found

    def others(self, node: Node, current: str | None) -> list[Trigger]:
        outlook = self._search.graph.moves.outlooks.of(node.situation)
        return [
            other
            for other in self._room.checkpoints
            if other.id != current and outlook.awake(other.id)
        ]

    def _visit(
        self, node: Node, current: str | None, at: Area, is_spoiled: bool, cause: str | None
    ) -> Visit:
        # One who is inside a checkpoint already has no choice but to save there.
        return Visit(
            node,
            current,
            self._walkable(node, at, self.others(node, current)) or at,
            is_spoiled,
            cause,
        )

    def _walkable(self, node: Node, start: Area, shunned: Sequence[Trigger]) -> Area:
        """Return what can be walked from an area without entering these."""
        room, (stances, *_, region) = self._room, node.situation
        key = (room.layouts.of(stances), region, *shunned)
        if key not in self._pockets:
            fences = [Fence(Ball(trigger.home, trigger.radius)) for trigger in shunned]
            left, pockets = (
                region.area & ~union(self._inside(node, trigger) for trigger in shunned),
                [],
            )
            while left:
                spot = first_spot(left)
                pockets.append(
                    room.layouts.walkable(stances, room.spots.place(spot, stances), fences)
                )
                left &= ~(pockets[-1] | 1 << spot)
            self._pockets[key] = pockets
        return union(pocket for pocket in self._pockets[key] if pocket & start)

    def _inside(self, node: Node, trigger: Trigger) -> Area:
        return self._room.spots.within(Ball(trigger.home, trigger.radius), node.situation.stances)

    def _onward(self, visit: Visit) -> Iterator[Leg]:
        node, current, pocket, is_spoiled, cause = visit
        others, is_caught = self.others(node, current), False
        # A save does not keep a pending word.
        saved = self._search.graph.nodes.get(node.situation._replace(pending=None), node)
        for checkpoint in others:
            inside = self._inside(node, checkpoint)
            is_caught |= bool(pocket & inside)
            rest = [other for other in others if other is not checkpoint]
            if entered := self._walkable(node, pocket, rest) & inside:
                yield (
                    self._visit(node, checkpoint.id, entered, saved not in self._live, cause),
                    None,
                )
        for edge in () if is_caught else self._edges.get(node, ()):
            stand, region = edge.move.stand & pocket, edge.end.situation.region.area
            if stand and not edge.end.is_won:
                why = cause or (None if edge.end in self._live else edge.move.summary)
                yield (
                    self._visit(edge.end, current, stand & region or region, is_spoiled, why),
                    edge,
                )


def _path(parents: dict[Visit, Leg | None], visit: Visit) -> list[Leg]:
    path = []
    while parent := parents[visit]:
        path.append((visit, parent[1]))
        visit = parent[0]
    return path[::-1]
