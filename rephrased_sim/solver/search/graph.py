"""The graph of situations. A move that is not sure is played before it counts as an edge."""

import itertools
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import attrs

from rephrased_sim.basics.problems import Failure
from rephrased_sim.engine.consequences import follow_between_ticks
from rephrased_sim.engine.resting import Restless
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.space.riding import set_down
from rephrased_sim.engine.speech.runes import choose_candidate
from rephrased_sim.engine.state import State
from rephrased_sim.solver.model.situations import Room, Situation
from rephrased_sim.solver.model.spots import Area, first_spot
from rephrased_sim.solver.moves.listing import Moves
from rephrased_sim.solver.moves.plans import Move, Plan
from rephrased_sim.solver.moves.playing import Manner, Play, chosen_spots, timed_manners

_PLANS_TRIED = 3
_STATES_OF_A_TRIAL = 5


@attrs.define(eq=False, repr=False)
class Node:
    situation: Situation
    state: State | None = None
    """One that play has led to, where conditions can tell that from any other."""
    is_won: bool = False


class Edge(NamedTuple):
    start: Node
    move: Move
    end: Node


class Graph:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.moves = Moves(room)
        self.nodes: dict[Situation, Node] = {}
        self.start = self.node_of(room.state)
        self.won = Node(self.start.situation, is_won=True)
        self.unplayable: set[tuple[Node, Move]] = set()
        """Moves that did not come out as foreseen when a whole route was played."""
        self.has_failed_in_haste = False
        self.unrest: dict[str, str] = {}
        """Each way in which the world did not come to rest, and the first move that led to it."""
        self.replays: dict[Hashable, tuple[Play, State]] = {}
        """How each move of a route was played, and from what. Many routes start alike."""
        self._trials: dict[Hashable, tuple[State | None, int]] = {}

    def node_of(self, state: State) -> Node:
        node = self.node(self.room.situation_of(state))
        if self.room.relevance.is_delicate:
            node.state = node.state or state
        return node

    def node(self, situation: Situation) -> Node:
        node = self.nodes.get(situation)
        if node is None:
            node = self.nodes[situation] = Node(situation)
            self.room.budget.spend()
        return node

    def foreseen(self, node: Node, move: Move) -> Node | None:
        if move.effect:
            return self.node(self.room.after(node.situation, move.effect))
        return self.won if move.wins else None

    def tried(self, node: Node, move: Move, pace: int, *, is_thorough: bool = False) -> Node | None:
        """Play a move, and return where it leads if it can be played."""
        foreseen, is_delicate = self.foreseen(node, move), self.room.relevance.is_delicate
        manners = timed_manners(pace)[: 3 if is_thorough and move.is_timed else 1]
        key = (move, pace, node if is_delicate or not move.effect else None)
        state, manners_tried = self._trials.get(key, (None, 0))
        if state is None and manners_tried < len(manners):
            state = next(self._outcomes(node, move, manners, foreseen), None)
            self._trials[key] = state, len(manners)
        if state is None:
            self.has_failed_in_haste |= move.is_timed
            return None
        if state.scene.puzzle.solved:
            return self.won
        return foreseen if foreseen and not is_delicate else self.node_of(state)

    def is_like(self, state: State, node: Node) -> bool:
        """Return whether play has come to a situation, but for just where a motion was stopped."""
        if state.scene.puzzle.solved or node.is_won:
            return state.scene.puzzle.solved and node.is_won
        found, wanted, firm = self.room.situation_of(state), node.situation, self.room.firm
        for stance, other in zip(found.stances, wanted.stances, strict=True):
            one, two = stance.body.state, other.body.state
            if (one.status, one.turn, not one.held) != (two.status, two.turn, not two.held):
                return False
        here, there = found.region.area, wanted.region.area
        is_there = here == there or (here & there and here & firm == there & firm)
        return bool(is_there) and found[1:4] == wanted[1:4]

    def likeliest_plans(self, node: Node, move: Move, most: int) -> list[Plan]:
        """Of a race, the quickest start is taken for each way to run it, and then the next."""
        if not move.is_timed:
            return list(itertools.islice(move.plans(), most))
        races: dict[tuple[Area, ...], list[Plan]] = {}
        for plan in itertools.islice(move.plans(), 10 * most):
            races.setdefault(tuple(step.area for step in plan if step.frame), []).append(plan)
        for plans in races.values():
            plans.sort(key=lambda plan: self._first_dash(node, plan))
        in_turn = itertools.chain(*itertools.zip_longest(*races.values()))
        return list(itertools.islice(filter(None, in_turn), max(most, len(races))))

    def _outcomes(
        self, node: Node, move: Move, manners: list[Manner], foreseen: Node | None
    ) -> Iterator[State]:
        plans, firsts = self.likeliest_plans(node, move, _PLANS_TRIED), dict[int, Play]()
        for manner, (index, plan) in itertools.product(manners, enumerate(plans)):
            if index in firsts and not firsts[index].could_differ(manner):
                continue
            self.room.budget.spend(_STATES_OF_A_TRIAL)
            try:
                play = Play(self.room, self._state_for(node, plan), manner)
                firsts.setdefault(index, play)
                state = play.run(plan, node.situation.stances).state
            except Failure as failure:
                if isinstance(failure, Restless):
                    self.unrest.setdefault(failure.problems[0].message, move.summary)
                continue
            is_as_foreseen = foreseen is None or self.is_like(state, foreseen)
            if (
                is_as_foreseen
                or state.scene.puzzle.solved
                or (self.room.relevance.is_delicate and not move.wins)
            ):
                yield state

    def _first_dash(self, node: Node, plan: Plan) -> int:
        """Return the square of how far a plan has to run once its first sentence is said."""
        spots, stances = self.room.spots, node.situation.stances
        chosen = chosen_spots(self.room, plan, stances, self.room.state.scene.player.position)
        places = [
            (bool(step.frame), spots.place(spot, stances))
            for step, spot in zip(plan, chosen, strict=True)
            if spot is not None
        ]
        return sum(
            distance_squared(start, end)
            for (was_timed, start), (is_timed, end) in itertools.pairwise(places)
            if is_timed > was_timed
        )

    def _state_for(self, node: Node, plan: Plan) -> State:
        """Nothing hurries the player before a plan starts, so they are put where it does."""
        if node.state:
            return node.state
        room, (stances, *_, region) = self.room, node.situation
        state, here = room.state_of(node.situation), room.state.scene.player.position
        if region.area:
            spots = [
                spot
                for spot in chosen_spots(room, plan, stances, here)
                if spot is not None and region.area >> spot & 1
            ]
            here = room.spots.place(spots[0] if spots else first_spot(region.area), stances)
        if not set_down(state.scene, here):
            raise Failure("there is nowhere to stand")
        follow_between_ticks(state, room.stage.dependencies.deciders)
        choose_candidate(state)
        state.take_events()
        return state
