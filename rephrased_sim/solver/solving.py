"""The way into the solver: a state goes in, and findings come out."""

import contextlib
import os
from collections.abc import Callable, Iterable
from typing import Any

import attrs

from rephrased_sim.basics.wording import counted, listed
from rephrased_sim.engine import events
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.resting import Restless, come_to_rest
from rephrased_sim.engine.setup import learn
from rephrased_sim.engine.state import State
from rephrased_sim.engine.tick import step
from rephrased_sim.simulation import Moment, Simulation, StrPath, state_of
from rephrased_sim.solver.bounds.proof import why_lost_without_going_back, why_unsolvable
from rephrased_sim.solver.budget import Budget, GivingUp, Progress, Spent, Watcher
from rephrased_sim.solver.findings import Findings, Passage, Route
from rephrased_sim.solver.model.situations import Effect, Room
from rephrased_sim.solver.moves.plans import Move, Step
from rephrased_sim.solver.moves.playing import QUICK_PACE, SLOW_PACE
from rephrased_sim.solver.opening import opened
from rephrased_sim.solver.search.cheapest import SENTENCE, Search
from rephrased_sim.solver.search.dead_ends import DeadEnds
from rephrased_sim.solver.search.describing import BETWEEN_SPOTS, route_of, untried_moves
from rephrased_sim.solver.search.graph import Graph, Node
from rephrased_sim.solver.search.routes import Replay, Unplayable

__all__ = ["DEFAULT_LIMIT", "Progress", "Solver", "examine", "solve", "starting_state"]

DEFAULT_LIMIT = 50_000
MOST_THINGS = 500

_MOST_REPLAYS = 20
_MOST_UNRESTS_TOLD = 3
_STATES_OF_A_GLANCE = 3_000
# Once there is a solution, a search for a shorter or a calmer one meets at most this many states.
_STATES_FOR_A_BETTER = 4_000
_THOROUGH_MOVES = "errands in mid-motion, and second sentences that stop nothing"


class Solver:
    """Searches from one state, which it leaves alone."""

    def __init__(
        self, state: State, limit: int = DEFAULT_LIMIT, watch: Watcher | None = None
    ) -> None:
        """`watch` is told of progress, and stops the search by returning true."""
        self._budget = Budget(limit, watch)
        self._state, self._opening = state, list[str]()
        self._findings = Findings(None, state.world.stage.level.par)
        self._graph: Graph | None = None
        self.search: Search | None = None
        self.live: set[Node] | None = None
        """The situations that lead to a win, once all have been explored."""

    def run(self, softlocks: bool = False, *, is_any_enough: bool = False) -> Findings:
        """With `is_any_enough`, it looks for no shorter solution, and none at a slow pace."""
        try:
            stage = self._state.world.stage
            if stage.size + len(stage.reactions) > MOST_THINGS:
                raise GivingUp(f"at the limit of {MOST_THINGS} things")
            self._opening, self._state = opened(self._state)
            self._examine(softlocks, is_any_enough)
        except GivingUp as reason:
            self._note(gave_up=str(reason))
        except Restless as unrest:
            self._note(gave_up=f"since {unrest.problems[0].message}")
        if self._graph and not self._findings.out_of_reach:
            for how, move in list(self._graph.unrest.items())[:_MOST_UNRESTS_TOLD]:
                self._add_untried(f"going on after {move}, when {how}")
        states = len(self.search.graph.nodes) if self.search else 0
        return attrs.evolve(self._findings, states=states)

    def run_up_to(self, sentences: int) -> Findings:
        """Look only for the shortest solution of at most this many sentences."""
        try:
            self._opening, self._state = opened(self._state)
            rested, is_counting = _at_rest(self._state)
            start = self._state if is_counting else rested
            if rested.scene.puzzle.solved:
                return self.run()
            if not self._is_disproved(start):
                graph = Graph(Room(start, self._budget))
                self._solve(graph, is_thorough=False, fewer_than=sentences + 1)
                fewest = self._findings.fewest
                with contextlib.suppress(Spent), self._budget.at_most(_STATES_FOR_A_BETTER):
                    fewer_than = sentences + 1 if fewest is None else fewest
                    self._solve(graph, is_thorough=True, fewer_than=fewer_than)
        except (GivingUp, Restless) as reason:
            self._note(gave_up=str(reason))
        return self._findings

    def _examine(self, softlocks: bool, is_any_enough: bool) -> None:
        rested, is_counting = _at_rest(self._state)
        if rested.scene.puzzle.solved:
            waiting = [] if self._state.scene.puzzle.solved else ["wait 1t"]
            waiting += ["settle"] * (is_counting and bool(waiting))
            self._note(
                solution=self._opened(Route((Passage(tuple(waiting)),) if waiting else (), ()))
            )
            return
        if is_counting:
            rested = self._state  # A level that starts by itself can be raced from its first tick.
        try:
            graph = self._graph = Graph(Room(rested, self._budget))
            self._note(untried=tuple(untried_moves(graph.room)))
            is_solved = self._glance(graph, is_thorough=False)
        except GivingUp:
            if self._is_disproved(rested):
                return
            raise
        if not is_solved and self._is_disproved(rested):
            return
        if not (is_solved or self._search_on(graph)):
            self._note_doubts(graph)
            return
        first_search = self.search
        if not is_any_enough:
            self._improve(graph)
        if softlocks:
            if self._findings.is_shortcut:
                # The level fails anyway, and every rarer move from every state can take minutes.
                self.search = first_search
            self._find_dead_ends()

    def _glance(self, graph: Graph, *, is_thorough: bool) -> bool:
        with contextlib.suppress(Spent), self._budget.at_most(_STATES_OF_A_GLANCE):
            return self._solve(graph, is_thorough=is_thorough)
        return False

    def _search_on(self, graph: Graph) -> bool:
        """A short solution with rarer moves must not have to wait for every ordinary one."""
        return (
            self._glance(graph, is_thorough=True)
            or self._solve(graph, is_thorough=False)
            or self._solve(graph, is_thorough=True)
        )

    def _solve(self, graph: Graph, *, is_thorough: bool, fewer_than: int = SENTENCE) -> bool:
        found = self._shortest(graph, is_thorough, QUICK_PACE, fewer_than)
        if found:
            self.search, replay = found
            left = [
                event.id
                for play in replay.plays
                for event in play.events
                if isinstance(event, events.ExitReached)
            ]
            self._note(
                solution=self._opened(route_of(replay.plays, graph.room)),
                exit=left[0] if left else None,
            )
        return found is not None

    def _shortest(
        self, graph: Graph, is_thorough: bool, pace: int, fewer_than: int
    ) -> tuple[Search, Replay] | None:
        """A move that does not replay as foreseen is struck out, and the search goes round it."""
        starting_again = self._starting_again(graph) if is_thorough else lambda _: ()
        for _ in range(_MOST_REPLAYS):
            search = Search(
                graph, graph.start, is_thorough=is_thorough, pace=pace, more_moves=starting_again
            )
            self.search = self.search if self._findings.solution else search
            if search.run(fewer_than=fewer_than) is None:
                break
            try:
                return search, Replay(graph, self._state, pace).follow(search.path_to(graph.won))
            except Unplayable as error:
                graph.unplayable.add(error.edge[:2])
                if pace == QUICK_PACE:
                    self._add_untried(
                        f"{error.edge.move.summary}, which it foresaw and could not play"
                    )
        return None

    def _improve(self, graph: Graph) -> None:
        """Look for a shortcut among all moves, and then for as short a solution at a slow pace."""
        assert self.search is not None
        assert self._findings.fewest is not None
        if not self.search.is_thorough:
            try:
                with self._budget.at_most(_STATES_FOR_A_BETTER):
                    self._solve(graph, is_thorough=True, fewer_than=self._findings.fewest)
            except Spent:
                said = counted(self._budget.sentences, "sentence")
                self._add_untried(f"{_THOROUGH_MOVES}, in solutions of {said} or more")
        wanted = max(self._findings.fewest, self._findings.par or 0)
        path = self.search.path_to(graph.won)
        with contextlib.suppress(Unplayable):
            if graph.room.relevance.reactions or any(edge.move.is_timed for edge in path):
                Replay(graph, self._state, SLOW_PACE).follow(path)
            return
        with contextlib.suppress(Spent), self._budget.at_most(_STATES_FOR_A_BETTER):
            if any(
                self._shortest(graph, is_thorough, SLOW_PACE, wanted + 1)
                for is_thorough in (False, True)
            ):
                return
        self._note(needs_quick_hands=True)

    def _find_dead_ends(self) -> None:
        search = self.search
        assert search is not None
        search.run(lambda _: False)
        finder = DeadEnds(search, lambda: Replay(search.graph, self._state))
        found = [
            attrs.evolve(dead_end, route=self._opened(dead_end.route)) for dead_end in finder.find()
        ]
        self._note(dead_ends=tuple(found))
        self.live = finder.live
        if not search.is_thorough and any(
            map(search.graph.room.relevance.can_move, search.graph.room.relevance.receivers)
        ):
            self._add_untried(f"{_THOROUGH_MOVES}, on the way into a dead end")
        if finder.unplayed:
            causes = listed(finder.unplayed, "; ")
            self._add_untried(f"ways into a dead end that it foresaw and could not play: {causes}")

    def _starting_again(self, graph: Graph) -> Callable[[Node], list[Move]]:
        """From a level's start, a solution can learn words and then press Replay."""
        room, start, afresh = graph.room, graph.start.situation, graph.room.state.copy()
        step(afresh, Input(replay=True))
        step(afresh, IDLE)
        is_at_start = not afresh.scene.puzzle.solved and room.situation_of(afresh) == start
        plans = [(Step(action="type", lines=("replay", "wait 1t")),)]
        effect = Effect(start.region, start.stances, runes=tuple(enumerate(start.runes)))
        move = Move(
            "starting again",
            plans.copy,
            None if room.relevance.is_delicate else effect,
            effort=9,
            is_sure=not room.relevance.is_delicate,
        )
        return lambda node: (
            [move] if is_at_start and node.situation.memory is not start.memory else []
        )

    def _is_disproved(self, state: State) -> bool:
        reasons = why_unsolvable(state)
        self._note(out_of_reach=tuple(reasons))
        if reasons:
            self._note(untried=())
        elif lost := why_lost_without_going_back(state):
            going_back = "going back with unsay, Reset, Replay or a restart, without which:"
            self._note(untried=("\n    ".join((going_back, *lost)),))
            return True
        return bool(reasons)

    def _note_doubts(self, graph: Graph) -> None:
        if graph.has_failed_in_haste:
            self._add_untried("other ways to race a motion than those that it played")
        if not self._findings.untried:
            self._add_untried(BETWEEN_SPOTS)

    def _opened(self, route: Route) -> Route:
        opening = (Passage(tuple(self._opening)),) if self._opening else ()
        return attrs.evolve(route, passages=(*opening, *route.passages))

    def _add_untried(self, kind: str) -> None:
        self._note(untried=tuple(dict.fromkeys((*self._findings.untried, kind))))

    def _note(self, **found: Any) -> None:
        self._findings = attrs.evolve(self._findings, **found)


def _at_rest(state: State) -> tuple[State, bool]:
    """Return how the world settles by itself, and whether any reaction is counting at first."""
    rested = state.copy()
    # What holds from the start is noticed in the first tick, which any first action takes.
    step(rested, IDLE)
    is_counting = bool(state.scene.activity.ready or rested.scene.activity.ready)
    come_to_rest(rested)
    return rested, is_counting


def solve(
    state: Moment,
    *,
    softlocks: bool = False,
    limit: int = DEFAULT_LIMIT,
    watch: Watcher | None = None,
) -> Findings:
    """Search from any moment, which it leaves alone. The solution's lines go on from there."""
    return Solver(state_of(state), limit, watch).run(softlocks)


def examine(
    level: StrPath,
    *,
    content: StrPath | Iterable[StrPath] | None = None,
    known: Iterable[str] = (),
    softlocks: bool = True,
    limit: int = DEFAULT_LIMIT,
) -> Findings:
    """Search a level from its start, with these words learned as well as its own."""
    return solve(starting_state(level, content, known), softlocks=softlocks, limit=limit)


def starting_state(
    level: StrPath, content: StrPath | Iterable[StrPath] | None, known: Iterable[str]
) -> State:
    state = Simulation(os.fspath(level), content=content).session.state
    words = state.scene.stage.content.vocabulary.words
    if found := [words.find(word) for word in known]:
        learn(state, found)
    return state
