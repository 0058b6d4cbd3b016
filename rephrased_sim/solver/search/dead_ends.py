"""Finds the situations from which the level cannot be solved, and plays the way into each kind."""

import contextlib
from collections.abc import Callable, Iterator

from rephrased_sim.basics.problems import Failure
from rephrased_sim.engine.knowledge.words import grant
from rephrased_sim.engine.state import State
from rephrased_sim.solver.findings import DeadEnd
from rephrased_sim.solver.model.situation import Situation
from rephrased_sim.solver.search.checkpoints import Checkpoints, Leg
from rephrased_sim.solver.search.describing import route, summary
from rephrased_sim.solver.search.graph import Graph, Search, Step
from rephrased_sim.solver.search.writing import Unplayable, Writer

_MOST_WAYS_IN = 5


def dead_situations(graph: Graph) -> set[Situation]:
    """Return those that surely lead to no win. One that was not explored may yet."""
    leading_to: dict[Situation, list[Situation]] = {it: [] for it in graph.situations}
    for situation in graph.expanded:
        for _, after in graph.edges(situation):
            leading_to[after].append(situation)
    queue = [it for it in graph.situations if it.wins or it not in graph.expanded]
    live = set(queue)
    for situation in queue:
        for before in leading_to[situation]:
            if before not in live:
                live.add(before)
                queue.append(before)
    return leading_to.keys() - live


class DeadEnds:
    def __init__(
        self, search: Search, new_writer: Callable[[], Writer], is_spent: Callable[[Search], bool]
    ) -> None:
        self._search = search
        self._graph = search.graph
        self._new_writer = new_writer
        self._is_spent = is_spent
        self._dead = dead_situations(search.graph)
        self._checkpoints = Checkpoints(search.graph, self._dead)
        self.unplayed: list[str] = []
        """The causes of dead ends into which no way could be played."""

    def find(self) -> Iterator[DeadEnd]:
        """Yield one for each cause: one that Reset does not undo, if there is such a one."""
        ways_in = self._ways_in()
        has_checkpoints = ways_in and self._graph.arena.checkpoints
        traps = self._checkpoints.traps(self._search.start) if has_checkpoints else {}
        for cause, entries in ways_in.items():
            found = self._trap(cause, traps[cause]) if cause in traps else None
            for before, step in entries[:_MOST_WAYS_IN] if not found or found.reset_helps else ():
                with contextlib.suppress(Unplayable):
                    writer = self._new_writer()
                    writer.follow([*self._search.path_to(before), step])
                    found = self._judge(cause, writer, step[1])
                    break
            if found:
                yield found
            else:
                self.unplayed.append(cause)

    def _ways_in(self) -> dict[str, list[tuple[Situation, Step]]]:
        costs = self._search.costs
        entries = [
            (before, (move, after))
            for before in costs
            if before in self._graph.expanded and before not in self._dead
            for move, after in self._graph.edges(before)
            if after in self._dead
        ]
        entries.sort(key=lambda it: costs[it[0]].plus(it[1][0]))
        ways_in: dict[str, list[tuple[Situation, Step]]] = {}
        for entry in entries:
            ways_in.setdefault(summary(entry[1][0]), []).append(entry)
        return ways_in

    def _trap(self, cause: str, path: list[Leg]) -> DeadEnd | None:
        writer, before, current = self._new_writer(), self._search.start, None
        try:
            for visit, move in path:
                if move:
                    # Stay out of the checkpoint that is to save the dead end, until it is one.
                    shunned = self._checkpoints.others(before, current)
                    with contextlib.suppress(Unplayable):
                        writer.play(move, visit.situation, shunned)
                        before = visit.situation
                    if before is not visit.situation:
                        writer.play(move, visit.situation)
                elif visit.checkpoint:
                    writer.enter(visit.checkpoint)
                before, current = visit.situation, visit.checkpoint
        except (Unplayable, Failure):
            return None
        return self._judge(cause, writer, before)

    def _judge(self, cause: str, writer: Writer, situation: Situation) -> DeadEnd:
        """Press Reset for real, with all that can still be learned, and search on from there."""
        stuck = Search(self._graph, situation)
        stuck.run(self._is_spent)
        played, checkpoint = route(writer.takes, self._graph.arena), _saver(writer.state)
        writer.do("reset")
        grant(writer.state, sorted(set[str]().union(*(it.learned for it in stuck.costs))))
        writer.do("wait 1t")
        afresh = Search(self._graph, self._graph.situation_of(writer.state))
        afresh.run(lambda it: it.winner is not None or self._is_spent(it))
        helps = afresh.winner is not None or not afresh.is_exhausted
        return DeadEnd(cause, played, helps, checkpoint)


def _saver(state: State) -> str | None:
    is_here = state.save and state.save.level == state.scene.stage.level.name
    return state.save.puzzle.checkpoint if state.save and is_here else None
