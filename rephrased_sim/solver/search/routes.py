"""Turns a path of moves into scenario lines, by playing it from start to end with real input."""

import itertools
from collections.abc import Iterable, Sequence

from rephrased_sim.basics.problems import Failure
from rephrased_sim.engine.space.geometry import Ball
from rephrased_sim.engine.space.ground import Fence
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.solver.model.situations import Room
from rephrased_sim.solver.model.spots import EVERYWHERE, union
from rephrased_sim.solver.model.stances import Stances
from rephrased_sim.solver.moves.plans import Plan
from rephrased_sim.solver.moves.playing import QUICK_PACE, Manner, Play, timed_manners
from rephrased_sim.solver.search.graph import Edge, Graph

_PLANS_TRIED = 5
_BERTH_MM = 60


class Unplayable(Exception):
    def __init__(self, edge: Edge) -> None:
        self.edge = edge


class Replay:
    """Each move is played in the plainest way that leads where the search said it would."""

    def __init__(self, graph: Graph, state: State, pace: int = QUICK_PACE) -> None:
        self._graph, self._pace = graph, pace
        self.state = state
        self.plays: list[Play] = []

    def follow(self, path: Sequence[Edge]) -> "Replay":
        for edge in path:
            if not self.state.scene.puzzle.solved:
                self.play(edge, may_win=path[-1].end.is_won)
        return self

    def play(self, edge: Edge, shunned: Iterable[Trigger] = (), *, may_win: bool = False) -> None:
        """With `shunned`, no checkpoint may be touched on the way."""
        room, pace = self._graph.room, self._pace
        fences = tuple(Fence(Ball(trigger.home, trigger.radius + _BERTH_MM)) for trigger in shunned)
        manners = (
            [Manner(pace, goes_to_spots=False, steers=False), Manner(pace, steers=False)]
            if pace == QUICK_PACE
            else []
        )
        manners += (
            *timed_manners(pace)[: 3 if edge.move.is_timed else 1],
            Manner(pace, fences=fences),
        )
        key = (edge, pace, fences, may_win, id(self.state))
        if key in self._graph.replays:
            self._keep(self._graph.replays[key][0])
            return
        plans = self._graph.likeliest_plans(edge.start, edge.move, _PLANS_TRIED)
        if fences:
            plans = [_outside(fences, plan, room, edge.start.situation.stances) for plan in plans]
        for manner, plan in itertools.product(manners, plans):
            try:
                play = Play(room, self.state, manner).run(plan, edge.start.situation.stances)
            except Failure:
                continue
            is_there = (may_win and play.scene.puzzle.solved) or self._graph.is_like(
                play.state, edge.end
            )
            if is_there and not (fences and play.state.save is not self.state.save):
                self._graph.replays[key] = play, self.state
                self._keep(play)
                return
        raise Unplayable(edge)

    def type(self, *lines: str) -> None:
        self._keep(Play(self._graph.room, self.state, Manner(self._pace)).typed(lines))

    def _keep(self, play: Play) -> None:
        self.state = play.state
        self.plays.append(play)


def _outside(fences: Sequence[Fence], plan: Plan, room: Room, stances: Stances) -> Plan:
    """Have each step be done well outside the fences, if it can be."""
    balls = (Ball(centre, radius + 2 * _BERTH_MM) for (centre, radius), _ in fences)
    clear = ~union(room.spots.within(ball, stances) for ball in balls)
    return tuple(
        step if step.area == EVERYWHERE else step._replace(area=step.area & clear or step.area)
        for step in plan
    )
