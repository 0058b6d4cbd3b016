"""A situation is a state of the game, less all that cannot matter to how it goes on."""

from collections.abc import Hashable
from typing import NamedTuple

import attrs

from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.engine.consequences import follow_things
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.knowledge.recorder import start_or_join
from rephrased_sim.engine.knowledge.words import succeed
from rephrased_sim.engine.reactions.acting import forget_counts
from rephrased_sim.engine.records import Knowledge, Shelf, Token
from rephrased_sim.engine.space.geometry import Box, Rect, around, bounding
from rephrased_sim.engine.space.ground import Ground, Shapes
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.speech.hearing import Numbers
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.plate import WorldPlate
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.navigation.routes import open_floor_bounds
from rephrased_sim.solver.budget import Budget
from rephrased_sim.solver.model.layouts import Layouts, Region
from rephrased_sim.solver.model.one_room import OneRoom
from rephrased_sim.solver.model.relevance import Relevance
from rephrased_sim.solver.model.spots import Area, Chosen, Spots, first_spot, union
from rephrased_sim.solver.model.stances import Stance, Stances, StanceTable, with_changes

# Each sentence makes a new clip, so past this many, situations are not told apart by theirs.
MOST_CLIPS = 5


@attrs.frozen(eq=False, repr=False)
class Memory:
    """What has been learned and done for good. There is one object for all that are alike."""

    knowledge: Knowledge
    shelf: Shelf
    flags: frozenset[str]
    checkpoint: str | None
    learned: frozenset[str]


@attrs.frozen(eq=False, repr=False)
class Lying:
    """Where a portable rune is. Unless a condition can tell, one stands for its whole island."""

    place: Vector


class Situation(NamedTuple):
    stances: Stances
    memory: Memory
    runes: tuple[Lying | None, ...]
    """For each portable rune. None is the player's hands."""
    pending: Token | None
    region: Region


class Effect(NamedTuple):
    """What a move changes. Situations that differ only in what it leaves alone share one."""

    region: Region
    stances: Stances = ()
    words: tuple[str, ...] = ()
    """Those of the sentences that apply a rule."""
    runes: tuple[tuple[int, Lying | None], ...] = ()
    pending: Token | None = None


class Room:
    """A level as it is searched from one state at rest, and all that its situations share."""

    def __init__(self, state: State, budget: Budget) -> None:
        self.state, self.budget = state, budget
        scene, self.stage = state.scene, state.scene.stage
        self.playthrough = OneRoom(self.stage.content)
        """Plays lines on whichever state it is given."""
        self.relevance = relevance = Relevance(state)
        self.table = StanceTable(scene, relevance.receivers)
        self.portables = [rune for rune in self.stage.runes.values() if rune.thing.portable]
        self.exits = [
            exit
            for exit in self.stage.trigger_grid
            if exit.ends_level and not self.stage.level.goal
        ]
        self.checkpoints = [trigger for trigger in self.stage.trigger_grid if trigger.only_saves]

        moving = [
            stance
            for stance in self.table.first
            if stance.receiver.sweep and relevance.can_move(stance.receiver)
        ]
        tops = {
            stance: list(
                {
                    box.part: box
                    for rest in relevance.courses[stance.receiver].rests
                    for box in rest.boxes
                    if box.walkable
                }.values()
            )
            for stance in moving
        }
        bounds = _bounds(scene)
        self.spots = Spots(
            scene, bounds, {stance: boxes for stance, boxes in tops.items() if boxes}, self._marks()
        )
        movers = self._movers = {stance.receiver: stance.index for stance in moving}
        self.layouts = Layouts(scene, bounds, self.spots, movers, self.table.first, budget)
        radius = self.stage.tuning.player_radius
        sweeps = [
            solid.sweep.grown(radius) for solid in self.stage.receivers.values() if solid.sweep
        ]
        self.firm: Area = self.spots.on_floor(bounds) & ~union(map(self.spots.on_floor, sweeps))
        self.islands = self._islands(movers) if self.portables else []
        """The parts of the firm ground that are joined however the solids stand."""

        self.barred_ways: set[Hashable] = set()
        """Those that a race has looked for in vain. To look is dear, and many races are alike."""

        self._memories: dict[Hashable, Memory] = {}
        self._lessons: dict[tuple[Memory, tuple[str, ...]], Memory] = {}
        self._lyings: dict[Hashable, Lying] = {}

    def situation_of(self, state: State) -> Situation:
        scene, stances = state.scene, self.table.at_rest(state.scene)
        runes = tuple(
            None if rune.id == scene.puzzle.carrying else self.lying(index, rune.position(scene))
            for index, rune in enumerate(self.portables)
        )
        memory = self._memory(
            state.knowledge, state.shelf, scene.puzzle.flags, scene.puzzle.checkpoint
        )
        return Situation(
            stances,
            memory,
            runes,
            scene.activity.pending,
            self.layouts.region_at(stances, scene.player.position),
        )

    def after(self, before: Situation, effect: Effect) -> Situation:
        stances, memory, runes, _, _ = before
        if effect.runes:
            runes = tuple((dict(enumerate(runes)) | dict(effect.runes)).values())
        if effect.words:
            memory = self._lessons.get((memory, effect.words)) or self._taught(memory, effect.words)
        return Situation(
            with_changes(stances, effect.stances), memory, runes, effect.pending, effect.region
        )

    def shifts(self, before: Stance, after: Stance) -> bool:
        """Return whether a receiver's answer moves any solid, or has one come or go."""
        return after.receiver in self._movers and (after.is_moving or after.shape != before.shape)

    def state_of(self, situation: Situation) -> State:
        """Return a state for a situation, but for the player's place and what conditions decide."""
        state = self.state.copy()
        forget_counts(state.scene)
        self.table.impose(state, situation.stances)
        self._furnish(state, situation)
        return state

    def bring_to(self, state: State, situation: Situation) -> None:
        """Change a state that may be in mid-motion, and keep what its reactions have counted."""
        flags = state.scene.puzzle.flags
        for stance, now in zip(situation.stances, self.table.now(state.scene), strict=True):
            if stance is not now:
                stance.impose(state)
        self._furnish(state, situation)
        state.scene.puzzle.flags |= flags

    def _furnish(self, state: State, situation: Situation) -> None:
        memory, puzzle = situation.memory, state.scene.puzzle
        state.knowledge, state.shelf = memory.knowledge, memory.shelf
        puzzle.flags, puzzle.checkpoint, puzzle.carrying = memory.flags, memory.checkpoint, None
        for rune, lying in zip(self.portables, situation.runes, strict=True):
            puzzle.dropped.pop(rune.id, None)
            if lying is None:
                puzzle.carrying = rune.id
            else:
                puzzle.dropped[rune.id] = lying.place
            state.touch(rune.id)
        state.scene.activity.pending = situation.pending
        follow_things(state)

    def on_plate(self, plate: WorldPlate, stances: Stances) -> Area:
        """A top that is above a plate bears the player's weight itself."""

        def is_over_it(points: Numbers) -> Chosen:
            (west, south, east, north), x, y = plate.area, points[:, 0], points[:, 1]
            is_over: Chosen = (west <= x) & (x <= east) & (south <= y) & (y <= north)
            near = points[is_over].tolist()
            is_over[is_over] = [plate.is_under_point(Vector(*point)) for point in near]
            return is_over

        spots, height = self.spots, plate.home.z
        low = spots.select(("up to", height), lambda points: points[:, 2] <= height, stances)
        return spots.select(plate, is_over_it, stances) & (low | spots.on_floor(plate.area))

    def lying(self, index: int, place: Vector) -> Lying:
        key: Hashable = place
        if not (
            self.portables[index] in self.relevance.read_runes
            or "candidate" in self.relevance.aspects
        ):
            near = self.spots.on_floor(around(place.x, place.y, TILE_MM // 4))
            is_on_floor = self.stage.tiles.floor(place.x, place.y) == place.z
            island = next((one for one in self.islands if is_on_floor and one & near), place)
            key = island, *(plate.is_under_point(place) for plate in self.relevance.plates)
        return self._lyings.setdefault((index, key), Lying(place))

    def _taught(self, memory: Memory, words: tuple[str, ...]) -> Memory:
        state = self.state.copy()
        state.knowledge, state.shelf, state.recording = memory.knowledge, memory.shelf, None
        succeed(state, words, start_or_join(state) if "clips" in self.relevance.aspects else None)
        self._lessons[memory, words] = self._memory(
            state.knowledge, state.shelf, memory.flags, memory.checkpoint
        )
        return self._lessons[memory, words]

    def _memory(
        self, knowledge: Knowledge, shelf: Shelf, flags: frozenset[str], checkpoint: str | None
    ) -> Memory:
        relevance, can_draw = self.relevance, has_board(self.state.scene)
        learned = frozenset(
            word
            for word, known in knowledge.items()
            if known.learned and (can_draw or relevance.is_read(word, "learned"))
        )
        key = (
            learned,
            frozenset(
                word
                for word, known in knowledge.items()
                if known.used and relevance.is_read(word, "used")
            ),
            frozenset(flag for flag in flags if relevance.is_read(flag, "flag")),
            checkpoint if "checkpoint" in relevance.aspects else None,
            self._clips(knowledge, shelf) if "clips" in relevance.aspects else None,
        )
        return self._memories.setdefault(key, Memory(knowledge, shelf, flags, checkpoint, learned))

    def _clips(self, knowledge: Knowledge, shelf: Shelf) -> Hashable:
        state = self.state.copy()
        state.knowledge, state.shelf = knowledge, shelf
        comparisons = [part for part in self.relevance.comparisons if ("clips", None) in part.reads]
        made = shelf.next_clip - self.state.shelf.next_clip
        if made >= MOST_CLIPS:
            return MOST_CLIPS, *(part.holds(state) for part in comparisons)
        return made, *(query.read(state) for part in comparisons for query in part.queries)

    def _marks(self) -> list[Vector]:
        """Return the places of things, and those at which a comparison with a number turns."""
        marks = [self.state.scene.player.position]
        marks += (
            actor.position(self.state.scene)
            for actor in self.stage.actors.values()
            if actor.can_be_lit
            and self.stage.receivers.get(actor.id) not in self.relevance.bystanders
        )
        for part in self.relevance.comparisons if self.stage.dependencies.read_player_place else ():
            sides = [query.read(self.state) for query in part.queries if part.other]
            for value in (part.expected, *sides):
                if isinstance(value, float) and abs(value) < 1e6:
                    turn = round(value * 1000)
                    marks += (Vector(place, place) for place in (turn - 1, turn, turn + 1))
        for west, south, east, north in (plate.area for plate in self.relevance.plates):
            marks.append(Vector((west + east) // 2, (south + north) // 2))
            # A top that ends at its edge takes up the spots there.
            marks += (Vector(west + step, south + step) for step in (0, 1))
            marks += (Vector(east - step, north - step) for step in (0, 1))
        return marks

    def _islands(self, movers: dict[Receiver, int]) -> list[Area]:
        def swept(solid: Receiver) -> Shapes:
            if solid in movers and solid.sweep:
                return (Box(*solid.sweep, -(1 << 40), 1 << 40, False, 0),)
            return body(self.state.scene, solid).boxes

        ground, left, islands = Ground(self.state.scene.caches.plots, swept), self.firm, []
        while left:
            spot = first_spot(left)
            patch = ground.patch_at(self.spots.place(spot, self.table.first))
            patches = ground.flood([patch], _bounds(self.state.scene)) if patch else []
            islands.append(
                self.firm & union(self.spots.on_patch(patch, self.table.first) for patch in patches)
                | 1 << spot
            )
            left &= ~islands[-1]
        return islands


def _bounds(scene: Scene) -> Rect:
    """Return the ground that is searched. Far from every thing there is nothing to do."""
    stage = scene.stage
    if stage.tiles.is_open_floor:
        homes = (around(*one.home[:2], 0) for one in stage.actors.values() if not one.only_tells)
        return open_floor_bounds(scene, *homes).grown(stage.tuning.drawn_range)
    whole = Rect(0, 0, stage.tiles.width * TILE_MM, stage.tiles.depth * TILE_MM).grown(TILE_MM)
    return bounding((whole, *(receiver.bounds for receiver in stage.receivers.values())))
