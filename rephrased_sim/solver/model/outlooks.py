"""What the level's conditions make of a situation, asked of the engine.

Some can read where the player stands, and what their hands are doing. So the answer is for one
gesture, and comes in parts: the areas over which it is the same.
"""

import functools
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from rephrased_sim.engine.comparisons import BoundComparison
from rephrased_sim.engine.conditions import follow_conditions
from rephrased_sim.engine.consequences import follow_things
from rephrased_sim.engine.dependencies import PLAYER_PLACE
from rephrased_sim.engine.records import BoardState, Token
from rephrased_sim.engine.space.geometry import Ball, around
from rephrased_sim.engine.space.riding import set_down
from rephrased_sim.engine.speech.hearing import Numbers, squared_distances
from rephrased_sim.engine.speech.runes import candidate_at, choose_candidate
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.rune import WorldRune, dropped_runes
from rephrased_sim.solver.model.situations import Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, Area, Chosen, first_spot, split, union
from rephrased_sim.solver.model.stances import Stances

# A rune can wake by being the candidate, and so change what the candidate is.
_ROUNDS = 3


class Gesture(NamedTuple):
    """What the player's hands do: hold a word, and leave the board in some way."""

    pending: Token | None = None
    board: BoardState | None = None
    lines: tuple[str, ...] = ()
    """Those that leave the board so."""


class Verdict(NamedTuple):
    area: Area
    asleep: frozenset[str]
    flags: frozenset[str]
    is_goal_met: bool
    reactions: frozenset[str]
    """The keys of those that hold, but for any whose target sleeps."""


class Outlook:
    """There is one object for all situations of which the conditions say the same."""

    def __init__(self, parts: tuple[Verdict, ...]) -> None:
        self.parts = parts
        self.goal = union(part.area for part in parts if part.is_goal_met)

    @functools.cached_property
    def by_reactions(self) -> dict[frozenset[str], Area]:
        """Where the player makes each set of reactions hold."""
        areas: dict[frozenset[str], Area] = {}
        for part in self.parts:
            areas[part.reactions] = areas.get(part.reactions, 0) | part.area
        return areas

    def awake(self, id: str) -> Area:
        return union([part.area for part in self.parts if id not in part.asleep])


class Outlooks:
    def __init__(self, room: Room) -> None:
        self._room, relevance, first = room, room.relevance, room.table.first
        self._read = [
            stance.index
            for stance in first
            if relevance.is_read(stance.receiver.id, "status", "busy", "place")
        ]
        self._seen = [
            stance.index
            for stance in first
            if relevance.is_noticed(stance.receiver)
            or (relevance.is_delicate and relevance.can_move(stance.receiver))
        ]
        self._on_place = [
            part
            for watch in relevance.watches
            if not watch.reads.isdisjoint(PLAYER_PLACE)
            for part in watch.condition.comparisons
        ]
        self._outlooks: dict[Hashable, Outlook] = {}
        self._alike: dict[tuple[Verdict, ...], Outlook] = {}

    def key(self, situation: Situation) -> Hashable:
        """Return all of a situation that conditions can tell."""
        stances = situation.stances
        key = (
            *[stances[index] for index in self._read],
            *[stances[index].look for index in self._seen],
        )
        return (key, situation.memory, situation.runes) if self._room.relevance.is_delicate else key

    def of(self, situation: Situation, gesture: Gesture = Gesture()) -> Outlook:  # noqa: B008
        key = (
            (self.key(situation), gesture)
            if self._room.relevance.is_delicate
            else self.key(situation)
        )
        outlook = self._outlooks.get(key)
        if outlook is None:
            state = self._room.state_of(situation._replace(pending=gesture.pending))
            state.scene.activity.board = gesture.board or state.scene.activity.board
            areas = self.areas(situation, state)
            parts = tuple(self._verdict(state, area, situation.stances) for area in areas)
            outlook = self._outlooks[key] = self._alike.get(parts) or self._alike.setdefault(
                parts, Outlook(parts)
            )
        return outlook

    def areas(self, situation: Situation, state: State) -> list[Area]:
        """Divide the spots by what conditions can tell of a player on each."""
        spots, stances, cuts = self._room.spots, situation.stances, list[Area]()
        for part in self._on_place:
            # With a query on each side, two axes can count at once.
            for axes in ["xyz"] if part.other else "xyz":
                test = functools.partial(_holds_along, state, part, axes)
                cuts.append(
                    spots.select(
                        (part, axes, self.key(situation), state.scene.puzzle.carrying),
                        test,
                        stances,
                    )
                )
        cuts += (self._room.on_plate(plate, stances) for plate in self._room.relevance.plates)
        if "candidate" in self._room.relevance.aspects:
            scene = state.scene.copy()
            scene.activity.asleep.clear()
            for rune in scene.stage.runes.values():
                cuts.append(spots.within(Ball(rune.position(scene), rune.interaction), stances))
                cuts.append(self.candidate_area(scene, rune, stances))
        return split(spots.all, dict.fromkeys(cuts)) if cuts else [EVERYWHERE]

    def candidate_area(self, scene: Scene, rune: WorldRune, stances: Stances) -> Area:
        """Return where a rune is the candidate. The engine is asked only where it has a rival."""
        ball, spots = Ball(rune.position(scene), rune.interaction), self._room.spots
        near = scene.stage.rune_grid.overlapping(around(*ball.centre[:2], ball.radius))
        rivals = tuple(
            (other.id, Ball(other.position(scene), other.interaction))
            for other in dict.fromkeys((*near, *dropped_runes(scene)))
            if other is not rune
            and other.id not in scene.activity.asleep
            and other.id != scene.puzzle.carrying
            if Ball(ball.centre, ball.radius + other.interaction).holds(other.position(scene))
        )

        def is_candidate(points: Numbers) -> Chosen:
            is_near = squared_distances(points, ball.centre) <= ball.radius**2
            near = np.flatnonzero(is_near)
            for _, rival in rivals:
                for spot in near[
                    squared_distances(points[near], rival.centre) <= rival.radius**2
                ].tolist():
                    x, y, z = points[spot].tolist()
                    is_near[spot] = candidate_at(scene, scene.cell(x, y), x, y, z) == rune.id
            return is_near

        return spots.select((rune, ball, rivals), is_candidate, stances)

    def _verdict(self, state: State, area: Area, stances: Stances) -> Verdict:
        room, is_goal_met = self._room, False
        if area != EVERYWHERE:
            state = state.copy()
            player = state.scene.player
            player.x, player.y, player.z = room.spots.place(first_spot(area), stances)
            player.cell, player.mount = state.scene.cell(player.x, player.y), None
            if room.relevance.plates:
                set_down(state.scene, player.position)
                follow_things(state)
        scene, flags = state.scene, state.scene.puzzle.flags
        for _ in range(_ROUNDS if "candidate" in room.relevance.aspects else 1):
            scene.puzzle.flags = flags
            if area != EVERYWHERE:
                choose_candidate(state)
            is_goal_met = follow_conditions(
                state, [watch.decides for watch in room.relevance.watches]
            )
        raised = frozenset(
            flag for flag in scene.puzzle.flags - flags if room.relevance.is_read(flag, "flag")
        )
        holding = frozenset(
            key
            for key, reaction in room.relevance.reactions.items()
            if key in scene.activity.due
            and not (reaction.target and reaction.target.id in scene.activity.asleep)
        )
        return Verdict(area, frozenset(scene.activity.asleep), raised, is_goal_met, holding)


def _holds_along(state: State, comparison: BoundComparison, axes: str, points: Numbers) -> Chosen:
    """Test a comparison with the player at each point's place along some axes."""
    state, columns = state.copy(), ["xyz".index(axis) for axis in axes]
    places, back = np.unique(points[:, columns], axis=0, return_inverse=True)
    holds = []
    for place in places.tolist():
        for axis, value in zip(axes, place, strict=True):
            setattr(state.scene.player, axis, value)
        holds.append(comparison.holds(state))
    return np.array(holds, dtype=np.bool_)[back.ravel()]
