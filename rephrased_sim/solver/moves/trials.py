"""Plays a timed move on the engine, by real input, and remembers how it came out."""

import contextlib
from collections.abc import Hashable
from typing import NamedTuple

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.engine import events
from rephrased_sim.engine.space.geometry import around, bounding
from rephrased_sim.engine.space.movement import put
from rephrased_sim.engine.speech.runes import choose_candidate
from rephrased_sim.engine.speech.sentences import activate
from rephrased_sim.solver.model.ground import player_spot
from rephrased_sim.solver.model.plans import Luggage, Move, Timing, stow
from rephrased_sim.solver.model.sentences import Sentence
from rephrased_sim.solver.model.situation import Arena, Situation
from rephrased_sim.solver.model.stances import Stance
from rephrased_sim.solver.moves.take import Solved, Take


class _Outcome(NamedTuple):
    stances: tuple[Stance, ...]
    spot: Vector
    luggage: Luggage
    pending: str | None
    flags: frozenset[str]
    solves: bool


class Trials:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._outcomes: dict[Hashable, _Outcome | None] = {}

    def attempt(self, situation: Situation, way: Sentence, timing: Timing) -> Move | None:
        key = self._key(situation, way, timing)
        if key not in self._outcomes:
            self._outcomes[key] = self._play(situation, way, timing)
        outcome = self._outcomes[key]
        if outcome is None:
            return None
        stances, spot, luggage, pending, flags, solves = outcome
        arena = self._arena
        region = 0 if solves else arena.layout_with(situation, stances).region_at(spot)
        stand = arena.spots.area([timing.stand])
        return Move(region, spot, [way], stand, timing, stances, luggage, pending, flags, solves)

    def _key(self, situation: Situation, way: Sentence, timing: Timing) -> Hashable:
        """Leave out what is far from the move, so that one trial serves many situations."""
        arena, follow_up = self._arena, timing.follow_up
        sentences = [way, follow_up.sentence] if follow_up else [way]
        sources = [source for it in sentences for source in (it.first, it.last)]
        points = [timing.stand, *(it.spot for it in (*timing.strides, *timing.retreat))]
        points += (it.at for it in sources[2:] if it.at)
        area = bounding(around(it.x, it.y, 2 * TILE_MM) for it in points)
        near = [it for it in arena.ground.solids if it.sweep and it.sweep.overlaps(area)]
        return (
            timing._replace(follow_up=None),
            follow_up and follow_up[1:],
            tuple((it.token, it.at, it.is_fetched) for it in sources),
            tuple(situation.stances[arena.numbers[r.id]] for it in sentences for r in it.touched),
            situation.layout.boxes_of(near),
            arena.surroundings(situation, (r for it in sentences for r in it.touched)),
            timing.errand and situation.state.scene.puzzle.carrying,
        )

    def _play(self, situation: Situation, way: Sentence, timing: Timing) -> _Outcome | None:
        arena = self._arena
        take = Take(arena.playthrough, situation.state)
        state, scene = take.state, take.state.scene
        # Nothing hurries the player before the sentence ends, so that much is not walked.
        stow(state, timing.fetches(way))
        put(scene, scene.player, *timing.stand)
        choose_candidate(state)
        scene.activity.pending = None
        activate(state, way.first.token)
        activate(state, way.last.token)
        state.take_events()
        try:
            with contextlib.suppress(Solved):
                take.hurry(timing)
        except Failure:
            return None

        applied = [it for it in take.events if isinstance(it, events.RuleApplied)]
        if timing.follow_up and not scene.puzzle.solved:
            wanted = (timing.follow_up.target, timing.follow_up.sentence.words[0])
            if wanted not in ((it.target, it.verb) for it in applied):
                return None
        receivers = (arena.stage.receivers[id] for id in dict.fromkeys(it.target for it in applied))
        handled = {*dict(timing.fetches(way)), timing.errand and timing.errand.rune}
        token = scene.activity.pending
        return _Outcome(
            tuple(arena.stances.of(scene, it) for it in receivers),
            player_spot(scene),
            tuple(it for it in arena.luggage(scene) if it[0] in handled),
            token and token.rune,
            scene.puzzle.flags - situation.state.scene.puzzle.flags,
            scene.puzzle.solved,
        )
