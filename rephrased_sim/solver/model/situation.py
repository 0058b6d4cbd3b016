"""A node of the search, and the caches that the moves from all nodes share."""

import functools
from collections.abc import Hashable, Iterable

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.devices.bodies import rune_position
from rephrased_sim.engine.devices.performances import record
from rephrased_sim.engine.light.mirrors import Pane
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actors import Receiver, Trigger
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.solver.model.bearings import Bearings
from rephrased_sim.solver.model.ground import Ground, Layout, fence_round
from rephrased_sim.solver.model.motion import Motion
from rephrased_sim.solver.model.plans import Luggage, Move
from rephrased_sim.solver.model.reach import working_panes
from rephrased_sim.solver.model.sentences import Repertoire, Speaker
from rephrased_sim.solver.model.spots import Area, Ball
from rephrased_sim.solver.model.stances import Change, Stance, Stances


@attrs.define(eq=False)
class Situation:
    """The puzzle at rest, the learned words, and the region that the player can walk."""

    state: State
    stances: tuple[Stance, ...]
    learned: frozenset[str]
    luggage: Luggage
    pending: str | None
    """A rune out of reach whose word the player still holds."""
    layout: Layout
    region: Area
    exit: str | None
    """One that the player can walk into, to solve the level."""
    edges: "list[tuple[Move, Situation]]" = attrs.Factory(list)

    @property
    def is_solved(self) -> bool:
        return self.state.scene.puzzle.solved

    @property
    def wins(self) -> bool:
        return self.is_solved or self.exit is not None


class Arena:
    def __init__(self, playthrough: Playthrough, state: State) -> None:
        stage = state.scene.stage
        self.playthrough = playthrough
        self.stage = stage
        self.ground = Ground(stage, state.scene.player.position)
        self.spots = self.ground.spots
        self.stances = Stances()
        self.numbers = {id: number for number, id in enumerate(stage.receivers)}
        self.portables = [it for it in stage.runes.values() if it.thing.portable]
        triggers = [it for it in stage.actors.values() if isinstance(it, Trigger)]
        self.checkpoints = [it for it in triggers if not isinstance(it.thing, Exit)]
        self.exits = [it for it in triggers if isinstance(it.thing, Exit) and not stage.level.goal]

        self.bearings = Bearings(state.scene)
        self._mirrors = [self.numbers[it.id] for it in stage.receivers.values() if it.mirror_reach]
        self._bearers = [self.numbers[id] for id in stage.runes if id in self.numbers]
        if any(it.thing.carved is not None for it in stage.runes.values()):
            self._bearers += self._mirrors
        self._repertoires: dict[Hashable, Repertoire] = {}
        self._motions: dict[Hashable, Motion] = {}
        self._panes: dict[Hashable, list[Pane]] = {}
        self._zones: dict[Vector, int] = {}

    def surroundings(self, situation: Situation, changing: Iterable[Receiver]) -> Hashable:
        """Return all that the course of a sentence depends on, beyond solids and its receivers."""
        scene = situation.state.scene
        noticed = self.bearings.surroundings(scene, situation.stances, changing)
        return noticed, frozenset(scene.activity.asleep), scene.puzzle.flags

    def panes(self, situation: Situation) -> list[Pane]:
        key = tuple(situation.stances[it] for it in self._mirrors)
        if key not in self._panes:
            self._panes[key] = working_panes(situation.state.scene)
        return self._panes[key]

    def repertoire(self, situation: Situation) -> Repertoire:
        held = (situation.pending,) if situation.pending else ()
        speaker = Speaker(situation.layout, self.short_of_exits(situation), situation.learned, held)
        bearers = [situation.stances[it] for it in self._bearers]
        key = (speaker, situation.luggage, self.surroundings(situation, ()), *bearers)
        repertoire = self._repertoires.get(key)
        if repertoire is None:
            repertoire = self._repertoires[key] = Repertoire(situation.state, speaker)
        return repertoire

    def open_exits(self, scene: Scene) -> list[Trigger]:
        return [it for it in self.exits if it.id not in scene.activity.asleep]

    def short_of_exits(self, situation: Situation) -> Area:
        """Return the part of the region that can be walked without leaving the level."""
        if situation.exit is None:
            return situation.region
        scene = situation.state.scene
        exits, outside = self.open_exits(scene), situation.region
        for exit in exits:
            outside &= ~self.inside(exit)
        if not outside:
            return 0
        start = self.spots.area([self.spots.nearest(outside, scene.player.position)])
        return situation.layout.flood(start, fence_round(exits))

    def motion(self, situation: Situation, changes: tuple[Change, ...]) -> Motion:
        surroundings = self.surroundings(situation, (it.after.receiver for it in changes))
        key = (situation.layout, changes, surroundings)
        motion = self._motions.get(key)
        if motion is None:
            motion = self._motions[key] = Motion(self.ground, situation.state, changes)
        return motion

    def layout_with(self, situation: Situation, stances: Iterable[Stance]) -> Layout:
        state = situation.state.copy()
        for stance in stances:
            record(state, stance.receiver, stance.state)
        return self.ground.layout(state.scene)

    def luggage(self, scene: Scene) -> Luggage:
        return tuple(
            (it.id, None if it.id == scene.puzzle.carrying else rune_position(scene, it))
            for it in self.portables
        )

    def whereabouts(self, luggage: Luggage, layout: Layout) -> Hashable:
        """A rune can be fetched from anywhere on one stretch of floor, so only that matters."""
        if self.bearings.reads_luggage:
            return luggage
        return tuple((id, at and self._zone(at, layout)) for id, at in luggage)

    def whereabouts_after(self, situation: Situation, moved: Luggage) -> Hashable:
        luggage = situation.luggage
        if moved:
            luggage = tuple((dict(luggage) | dict(moved)).items())
        return luggage and self.whereabouts(luggage, situation.layout)

    def _zone(self, at: Vector, layout: Layout) -> Hashable:
        if at not in self._zones:
            near = self.spots.within(Ball(at, 400)) & self.ground.fixed
            if not near:
                return at
            self._zones[at] = layout.piece(self.spots.number(self.spots.first(near))).area
        return self._zones[at]

    def inside(self, trigger: Trigger) -> Area:
        return self.spots.within(Ball(trigger.home, trigger.radius))

    @functools.cached_property
    def nouns(self) -> dict[str, list[int]]:
        """The numbers of the receivers of each noun."""
        nouns: dict[str, list[int]] = {}
        for number, receiver in enumerate(self.stage.receivers.values()):
            if receiver.thing.collision:
                nouns.setdefault(receiver.noun.name, []).append(number)
        return nouns
