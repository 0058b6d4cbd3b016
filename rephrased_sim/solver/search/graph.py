"""The graph of situations, explored from the fewest sentences to the most."""

import heapq
from collections.abc import Callable, Hashable
from typing import NamedTuple

from rephrased_sim.engine.devices.performances import record
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.knowledge.words import succeed
from rephrased_sim.engine.space.movement import put
from rephrased_sim.engine.speech.runes import token_of
from rephrased_sim.engine.state import State
from rephrased_sim.engine.tick import step
from rephrased_sim.solver.model.ground import player_spot
from rephrased_sim.solver.model.plans import Move, stow
from rephrased_sim.solver.model.situation import Arena, Situation
from rephrased_sim.solver.model.spots import Area
from rephrased_sim.solver.model.stances import Stance
from rephrased_sim.solver.moves.listing import Moves

# Conditions that read one another settle a tick apart.
_MOST_QUIET_TICKS = 20


class Cost(NamedTuple):
    sentences: int
    effort: int

    def plus(self, move: Move) -> "Cost":
        return Cost(self.sentences + len(move.sentences), self.effort + move.effort)


Step = tuple[Move, Situation]
"""A move, and where it leads."""


class Graph:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.situations: list[Situation] = []
        self.expanded: set[Situation] = set()
        self.unplayable: set[Step] = set()
        """Moves that did not come out as foreseen when they were played for printing."""
        self.moves = Moves(arena)
        self._known: dict[Hashable, Situation] = {}

    def situation_of(self, state: State) -> Situation:
        """Return the situation of a state that is at rest."""
        arena, scene = self.arena, state.scene
        stances = tuple(arena.stances.of(scene, it) for it in arena.stage.receivers.values())
        region = arena.ground.layout(scene).region_at(player_spot(scene))
        token = scene.activity.pending
        return self._meet(state.copy(), stances, region, token.rune if token else None)

    def edges(self, situation: Situation) -> list[Step]:
        if situation not in self.expanded:
            moves = () if situation.is_solved else self.moves.of(situation)
            steps = ((move, self._after(situation, move)) for move in moves)
            situation.edges = [it for it in steps if it[1] is not situation]
            self.expanded.add(situation)
        if self.unplayable:
            return [it for it in situation.edges if it not in self.unplayable]
        return situation.edges

    def _after(self, before: Situation, move: Move) -> Situation:
        arena, stances = self.arena, list(before.stances)
        for stance in move.stances:
            stances[arena.numbers[stance.receiver.id]] = stance
        key = (
            tuple(stances),
            before.state.scene.puzzle.flags | move.flags,
            before.learned | move.learns if arena.bearings.reads_words else before.learned,
            arena.whereabouts_after(before, move.luggage),
            move.pending,
            move.region,
            move.solves,
        )
        is_only_walk = not (move.ways or move.luggage)
        known = None if is_only_walk else self._known.get(key)
        if known is None:
            known = self._meet(self._apply(before, move), key[0], move.region, move.pending)
            if not is_only_walk:
                self._known[key] = known
        return known

    def _apply(self, before: Situation, move: Move) -> State:
        """Put the world as the move leaves it, and let the engine work out what follows."""
        state = before.state.copy()
        scene, puzzle = state.scene, state.scene.puzzle
        for stance in move.stances:
            record(state, stance.receiver, stance.state)
        stow(state, move.luggage)
        if not move.learns <= before.learned:
            succeed(state, sorted(move.learns), None)
        puzzle.flags |= move.flags
        puzzle.solved = move.solves
        put(scene, scene.player, *move.spot)
        scene.activity.pending = token_of(scene.stage.runes[move.pending]) if move.pending else None
        scene.activity.stirred = True
        for _ in range(_MOST_QUIET_TICKS):
            if not step(state, IDLE):
                break
        if scene.activity.inside and not (move.solves or scene.stage.level.goal):
            # The spot is one of many, so an exit that wakes round it has yet to be walked into.
            puzzle.solved, scene.activity.leaving_for, scene.activity.inside = False, None, ()
        return state

    def _meet(
        self, state: State, stances: tuple[Stance, ...], region: Area, pending: str | None
    ) -> Situation:
        arena, scene = self.arena, state.scene
        words = (word for word, memory in state.knowledge.items() if memory.learned)
        learned = frozenset(words if arena.bearings.reads_words else ())
        layout, luggage = arena.ground.layout(scene), arena.luggage(scene)
        key = (
            stances,
            scene.puzzle.flags,
            learned,
            luggage and arena.whereabouts(luggage, layout),
            pending,
            region,
            scene.puzzle.solved,
            *(sorted(scene.activity.asleep) if arena.bearings.reads_position else ()),
        )
        situation = self._known.get(key)
        if situation is None:
            exits = () if scene.puzzle.solved else arena.open_exits(scene)
            exit = next((it.id for it in exits if arena.inside(it) & region), None)
            situation = Situation(state, stances, learned, luggage, pending, layout, region, exit)
            self._known[key] = situation
            self.situations.append(situation)
        return situation


class Search:
    """The cheapest way from one situation to each that it leads to."""

    def __init__(self, graph: Graph, start: Situation) -> None:
        self.graph = graph
        self.start = start
        self.costs = {start: Cost(0, 0)}
        self.winner = start if start.wins else None
        self._parents: dict[Situation, tuple[Situation, Move]] = {}
        self._frontier = [(Cost(0, 0), 0, start)]
        self._pushed = 1

    @property
    def is_exhausted(self) -> bool:
        return not self._frontier

    @property
    def sentences(self) -> int:
        """How many it takes to get to what is explored next."""
        return self._frontier[0][0].sentences

    @property
    def is_proven(self) -> bool:
        """Whether no win can have fewer sentences than the winner."""
        if self.winner is None or self.is_exhausted:
            return self.is_exhausted
        arena = self.graph.arena
        wins_silently = arena.bearings.reads_luggage or arena.bearings.reads_position
        least = self.sentences + (not wins_silently)
        return self.costs[self.winner].sentences <= least

    def run(self, until: Callable[["Search"], bool]) -> None:
        costs, frontier = self.costs, self._frontier
        while frontier and not until(self):
            cost, _, situation = frontier[0]
            edges = self.graph.edges(situation) if cost == costs[situation] else ()
            heapq.heappop(frontier)
            for move, after in edges:
                total = cost.plus(move)
                if after not in costs or total < costs[after]:
                    costs[after], self._parents[after] = total, (situation, move)
                    self._pushed += 1
                    heapq.heappush(frontier, (total, self._pushed, after))
                    if after.wins and (self.winner is None or total < costs[self.winner]):
                        self.winner = after

    def path_to(self, situation: Situation) -> list[Step]:
        path = []
        while situation is not self.start:
            parent, move = self._parents[situation]
            path.append((move, situation))
            situation = parent
        return path[::-1]
