"""Finds the way to each situation that takes the fewest sentences."""

import heapq
import itertools
from collections.abc import Callable, Iterable

from rephrased_sim.solver.moves.plans import Move
from rephrased_sim.solver.moves.playing import QUICK_PACE
from rephrased_sim.solver.search.graph import Edge, Graph, Node

SENTENCE = 10_000
"""What a sentence costs, beside the effort of a move."""


class Search:
    """Moves are listed only when the search has got to their number of sentences."""

    def __init__(
        self,
        graph: Graph,
        start: Node,
        *,
        is_thorough: bool = False,
        pace: int = QUICK_PACE,
        more_moves: Callable[[Node], Iterable[Move]] = lambda _: (),
    ) -> None:
        self.graph, self.start, self.is_thorough, self.pace = graph, start, is_thorough, pace
        self._more_moves = more_moves
        self.costs: dict[Node, int] = {}
        """Of the nodes that the cheapest way to has been found."""
        self.edges: list[Edge] = []
        """Those that need not be played, or have been."""
        self.doubtful: list[Edge] = []
        """Those that were not played, since they lead to where the search had been."""
        self._parents: dict[Node, Edge] = {}
        self._best: dict[Node, int] = {}
        self._order = itertools.count()
        self._frontier: list[tuple[int, int, Node, Move | int | None]] = [(0, 0, start, None)]
        """A cost, and a node that it gets to, a move from it to try, or moves of it to list."""

    def run(
        self, until: Callable[[Node], bool] = lambda node: node.is_won, fewer_than: int = SENTENCE
    ) -> Node | None:
        """Go on until a node is found, or to ways of this many sentences."""
        frontier, budget = self._frontier, self.graph.room.budget
        hopes = _Hopes(self, until, fewer_than) if fewer_than < SENTENCE else None
        while frontier and frontier[0][0] < fewer_than * SENTENCE:
            cost, _, node, task = heapq.heappop(frontier)
            if task is None:
                if node not in self.costs:
                    self.costs[node] = cost
                    budget.explored, budget.sentences = budget.explored + 1, cost // SENTENCE
                    if not node.is_won:
                        self._list(node, 0)
                    if until(node):
                        return node
            elif isinstance(task, int):
                self._list(node, task)
            else:
                self._try(node, task, cost, hopes)
        return None

    def path_to(self, node: Node) -> list[Edge]:
        path = []
        while node is not self.start:
            path.append(self._parents[node])
            node = path[-1].start
        return path[::-1]

    def moves(self, node: Node, sentences: int) -> Iterable[Move]:
        moves = self.graph.moves.of(node.situation, sentences, self.is_thorough)
        return moves if sentences else (*moves, *self._more_moves(node))

    def _list(self, node: Node, sentences: int) -> None:
        graph, cost = self.graph, self.costs[node]
        if sentences < 2:
            heapq.heappush(
                self._frontier,
                (cost + (sentences + 1) * SENTENCE, next(self._order), node, sentences + 1),
            )
        for move in self.moves(node, sentences):
            if graph.unplayable and (node, move) in graph.unplayable:
                continue
            total = cost + sentences * SENTENCE + move.effort
            if move.is_sure and (end := graph.foreseen(node, move)):
                self._reach(Edge(node, move, end), total)
            else:
                heapq.heappush(self._frontier, (total, next(self._order), node, move))

    def _try(self, node: Node, move: Move, cost: int, hopes: "_Hopes | None") -> None:
        foreseen = self.graph.foreseen(node, move)
        if foreseen and self._best.get(foreseen, cost + 1) <= cost:
            self.doubtful.append(Edge(node, move, foreseen))
        elif foreseen and hopes and not hopes.has_any(foreseen, cost // SENTENCE):
            return
        elif end := self.graph.tried(node, move, self.pace, is_thorough=self.is_thorough):
            self._reach(Edge(node, move, end), cost)

    def _reach(self, edge: Edge, cost: int) -> None:
        end = edge.end
        if end is not edge.start:
            self.edges.append(edge)
            if end not in self.costs and cost < self._best.get(end, cost + 1):
                self._best[end], self._parents[end] = cost, edge
                heapq.heappush(self._frontier, (cost, -next(self._order), end, None))


class _Hopes:
    """Looks ahead as if every move came out as foreseen, so that hopeless ones are not played."""

    def __init__(self, search: Search, until: Callable[[Node], bool], fewer_than: int) -> None:
        self._search, self._until, self._fewer_than = search, until, fewer_than
        self._known: dict[tuple[Node, int], bool] = {}

    def has_any(self, node: Node, said: int) -> bool:
        """Return whether the search could still succeed from a node, after so many sentences."""
        if (node, said) not in self._known:
            self._known[node, said] = self._look_ahead(node, said)
        return self._known[node, said]

    def _look_ahead(self, start: Node, said: int) -> bool:
        nodes = [start]
        for sentences in range(min(3, self._fewer_than - said)):
            for node in nodes:
                if node.is_won or self._until(node):
                    return True
                for move in self._search.moves(node, sentences):
                    end = self._search.graph.foreseen(node, move)
                    if end is None or (sentences and self.has_any(end, said + sentences)):
                        return True
                    if not sentences and end not in nodes:
                        nodes.append(end)
        return False
