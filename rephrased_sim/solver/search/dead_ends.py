"""Finds the situations from which no move wins, and plays the way into each kind."""

import contextlib
from collections.abc import Callable, Iterable, Iterator

from rephrased_sim.basics.problems import Failure
from rephrased_sim.engine.knowledge.words import grant
from rephrased_sim.solver.findings import DeadEnd
from rephrased_sim.solver.search.cheapest import SENTENCE, Search
from rephrased_sim.solver.search.checkpoints import Checkpoints, Leg
from rephrased_sim.solver.search.describing import route_of
from rephrased_sim.solver.search.graph import Edge, Node
from rephrased_sim.solver.search.routes import Replay, Unplayable

_WAYS_IN_TRIED = 5
# A dead end is reported only if no thorough search of this many sentences gets out of it.
_SENTENCES_TO_ESCAPE = 2


class DeadEnds:
    def __init__(self, search: Search, new_replay: Callable[[], Replay]) -> None:
        """The search must have explored every situation."""
        self._search, self._graph, self._new_replay = search, search.graph, new_replay
        self._leading_to: dict[Node, list[Node]] = {}
        for start, _, end in search.edges:
            self._leading_to.setdefault(end, []).append(start)
        self.live: set[Node] = set()
        self._revive(self._graph.won)
        self.unplayed: list[str] = []
        """The causes of dead ends into which no way could be played."""

    def find(self) -> Iterator[DeadEnd]:
        """Yield one for each cause: one that Reset does not undo, if there is such a one."""
        ways_in = self._ways_in()
        checkpoints = Checkpoints(self._search, self.live)
        traps = checkpoints.traps() if ways_in and self._graph.room.checkpoints else {}
        for cause, edges in ways_in.items():
            found = self._trap(cause, traps[cause], checkpoints) if cause in traps else None
            for edge in edges[:_WAYS_IN_TRIED] if not found or found.reset_helps else ():
                with contextlib.suppress(Unplayable):
                    replay = self._new_replay().follow([*self._search.path_to(edge.start), edge])
                    found = self._judge(cause, replay, edge.end)
                    break
            if found:
                yield found
            else:
                self.unplayed.append(cause)

    def _revive(self, node: Node) -> None:
        waiting = [node]
        self.live.add(node)
        for live in waiting:
            for before in self._leading_to.get(live, ()):
                if before not in self.live:
                    self.live.add(before)
                    waiting.append(before)

    def _play_ways_out(self) -> None:
        """A move that was never played shows a situation to be live only once it has been."""
        size, untried = 0, self._search.doubtful
        while size != (size := len(self.live)):
            untried = [
                edge for edge in untried if edge.start not in self.live and not self._is_tried(edge)
            ]

    def _is_tried(self, edge: Edge) -> bool:
        if (
            edge.end in self.live
            and self._graph.tried(edge.start, edge.move, self._search.pace) in self.live
        ):
            self._revive(edge.start)
        return edge.end in self.live

    def _ways_in(self) -> dict[str, list[Edge]]:
        costs, confirmed = self._search.costs, set[Node]()
        while True:
            self._play_ways_out()
            entries = [
                edge
                for edge in self._search.edges
                if edge.start in self.live and edge.end not in self.live
            ]
            entries.sort(
                key=lambda edge: (
                    costs[edge.start] + edge.move.sentences * SENTENCE + edge.move.effort
                )
            )
            ways_in: dict[str, list[Edge]] = {}
            for edge in entries:
                ways_in.setdefault(edge.move.summary, []).append(edge)
            firsts = [edges[0].end for edges in ways_in.values() if edges[0].end not in confirmed]
            if not firsts:
                return ways_in
            for node in firsts:
                if node not in self.live and self._escapes(node):
                    self._revive(node)
                confirmed.add(node)

    def _escapes(self, node: Node) -> bool:
        if self._search.is_thorough:
            return False
        thorough = Search(self._graph, node, is_thorough=True)
        return thorough.run(self.live.__contains__, _SENTENCES_TO_ESCAPE + 1) is not None

    def _trap(self, cause: str, path: list[Leg], checkpoints: Checkpoints) -> DeadEnd | None:
        replay, node = self._new_replay(), self._search.start
        current = self._graph.room.state.scene.puzzle.checkpoint
        try:
            for visit, edge in path:
                if edge:
                    # Stay out of the checkpoint that is to save the dead end, until it is one.
                    try:
                        replay.play(edge, checkpoints.others(node, current))
                    except Unplayable:
                        replay.play(edge)
                elif replay.state.scene.puzzle.checkpoint != visit.checkpoint:
                    replay.type(f"walk {visit.checkpoint}")
                node, current = visit.node, visit.checkpoint
        except (Unplayable, Failure):
            return None
        return self._judge(cause, replay, node)

    def _judge(self, cause: str, replay: Replay, node: Node) -> DeadEnd:
        """Press Reset for real, with all that can still be learned, and search on from there."""
        stuck = Search(self._graph, node)
        stuck.run(lambda _: False)
        route, save = route_of(replay.plays, self._graph.room), replay.state.save
        checkpoint = (
            save.puzzle.checkpoint
            if save and save.level == self._graph.room.stage.level.name
            else None
        )
        replay.type("reset")
        grant(replay.state, sorted(_learned(stuck.costs)))
        replay.type("wait 1t")
        afresh = self._graph.node_of(replay.state)
        search = Search(self._graph, afresh, is_thorough=self._search.is_thorough)
        helps = replay.state.scene.puzzle.solved or search.run(self.live.__contains__) is not None
        return DeadEnd(cause, route, helps, checkpoint)


def _learned(nodes: Iterable[Node]) -> set[str]:
    return {word for node in nodes for word in node.situation.memory.learned}
