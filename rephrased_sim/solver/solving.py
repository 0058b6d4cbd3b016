"""The way into the solver: a state goes in, and findings come out."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple

import attrs

from rephrased_sim.engine.setup import learn
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.simulation import Simulation, StrPath
from rephrased_sim.solver.findings import DeadEnd, Findings, Route
from rephrased_sim.solver.model.ground import TooLarge
from rephrased_sim.solver.model.situation import Arena
from rephrased_sim.solver.search import describing
from rephrased_sim.solver.search.dead_ends import DeadEnds
from rephrased_sim.solver.search.graph import Graph, Search
from rephrased_sim.solver.search.writing import Unplayable, Writer

DEFAULT_LIMIT = 50_000
MOST_THINGS = 500

_MOST_REPLAYS = 20


class Progress(NamedTuple):
    explored: int
    states: int
    sentences: int
    """How many it takes to get to the states now being explored."""


class Solver:
    """Searches from one state, which it leaves alone. It shares nothing that it writes to."""

    def __init__(
        self,
        state: State,
        limit: int = DEFAULT_LIMIT,
        watch: Callable[[Progress], bool | None] | None = None,
    ) -> None:
        """`watch` is told of each state explored, and stops the search by returning true."""
        self._state = detached(state)
        self._limit = limit
        self._watch = watch
        self._gave_up: str | None = None
        self._playthrough = Playthrough(state.scene.stage.content)
        world = attrs.evolve(self._state, scene=self._state.world, parked=None)
        self.graph = Graph(Arena(self._playthrough, world))
        self.search: Search | None = None

    def run(self, softlocks: bool = False) -> Findings:
        solution, exit = None, None
        dead_ends, out_of_reach = tuple[DeadEnd, ...](), tuple[str, ...]()
        try:
            if len(self.graph.arena.stage.actors) > MOST_THINGS:
                raise TooLarge(f"{MOST_THINGS} things")
            search, solution = self._solve()
            if solution and search.winner:
                exit = search.winner.exit
                dead_ends = self._dead_ends(search) if softlocks else ()
            elif not self._gave_up:
                out_of_reach = tuple(describing.out_of_reach(self.graph, list(search.costs)))
        except TooLarge as limit:
            self._gave_up = f"at the limit of {limit}"
        par, states = self._state.world.stage.level.par, len(self.graph.situations)
        return Findings(solution, par, states, self._gave_up, dead_ends, out_of_reach, exit)

    def _solve(self) -> tuple[Search, Route | None]:
        """A move that does not replay as foreseen is struck out, and the search goes round it."""
        start = self.graph.situation_of(self._new_writer().state)
        solution, foreseen = None, None
        for _ in range(_MOST_REPLAYS):
            search = self.search = Search(self.graph, start)
            search.run(lambda it: it.is_proven or self._is_spent(it))
            if search.winner is None:
                break
            foreseen = search.costs[search.winner].sentences if foreseen is None else foreseen
            writer = self._new_writer()
            try:
                writer.finish(search.path_to(search.winner), search.winner)
            except Unplayable as error:
                self.graph.unplayable.add(error.step)
            else:
                solution = describing.route(writer.takes, self.graph.arena)
                break
        # Someone else might play what it could not, so the fewest sentences are then not proven.
        if foreseen is not None and (solution is None or len(solution.sentences) > foreseen):
            moves = sorted({describing.summary(move) for move, _ in self.graph.unplayable})
            self._gave_up = f"since it could not play {'; '.join(moves)} as it foresaw"
        return search, solution

    def _dead_ends(self, search: Search) -> tuple[DeadEnd, ...]:
        search.run(self._is_spent)
        finder = DeadEnds(search, self._new_writer, self._is_spent)
        found = tuple(finder.find())
        if finder.unplayed and not self._gave_up:
            causes = "; ".join(finder.unplayed)
            self._gave_up = f"since it could not play its way into the dead end after {causes}"
        return found

    def _new_writer(self) -> Writer:
        writer = Writer(self.graph.arena, self._state)
        writer.come_to_rest()
        return writer

    def _is_spent(self, search: Search) -> bool:
        graph = self.graph
        if len(graph.situations) > self._limit:
            self._gave_up = f"at the limit of {self._limit} states"
        elif self._watch and not self._gave_up:
            progress = Progress(len(graph.expanded), len(graph.situations), search.sentences)
            if self._watch(progress):
                self._gave_up = "when it was told to stop"
        return self._gave_up is not None


def solve(
    state: State,
    *,
    softlocks: bool = False,
    limit: int = DEFAULT_LIMIT,
    watch: Callable[[Progress], bool | None] | None = None,
) -> Findings:
    """Search from any state. The solution's lines go on from that state."""
    return Solver(state, limit, watch).run(softlocks)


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
    if found := [words.find(it) for it in known]:
        learn(state, found)
    return state


def detached(state: State) -> State:
    """A stage caches its cells and bodies, so the search gets a stage of its own."""

    def restaged(scene: Scene) -> Scene:
        old, scene = scene.stage, scene.copy()
        scene.stage = build_stage(old.content, old.level, old.placed)
        scene.player.cell = scene.stage.cell(scene.player.x, scene.player.y)
        return scene

    state = state.copy()
    state.scene = restaged(state.scene)
    state.parked = state.parked and restaged(state.parked)
    return state
