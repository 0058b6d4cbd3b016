"""Turns a path of moves into scenario lines, by playing it from start to end with real input."""

import contextlib
from collections.abc import Iterable, Sequence

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import receiver_state, rune_position
from rephrased_sim.engine.space.geometry import HEADINGS
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actors import Trigger
from rephrased_sim.navigation.lattice import first_spots
from rephrased_sim.solver.model.ground import fence_round, player_spot
from rephrased_sim.solver.model.plans import Move
from rephrased_sim.solver.model.sentences import Sentence, Source, range_of
from rephrased_sim.solver.model.situation import Arena, Situation
from rephrased_sim.solver.model.spots import Area, Ball
from rephrased_sim.solver.moves.take import Solved, Take
from rephrased_sim.solver.search.graph import Step

_MOST_WAYS = 6


class Unplayable(Exception):
    def __init__(self, step: Step) -> None:
        self.step = step


class Writer:
    """Each move is played in the plainest way that leads where the search said it would."""

    def __init__(self, arena: Arena, state: State) -> None:
        self._is_to_win = False
        self._arena = arena
        self.state = state
        self.takes: list[tuple[Move | None, Take]] = []

    def come_to_rest(self) -> None:
        if self.state.parked:
            self.do("palace leave")
        activity = self.state.scene.activity
        if activity.board.open:
            self.do("board close")
        if activity.orb or activity.performances:
            self.do("settle")
        # The player can be in a sliver beside a solid, from which no spot is straight ahead.
        for east, north in HEADINGS:
            scene = self.state.scene
            if scene.puzzle.solved or any(first_spots(scene, scene.player)):
                break
            self.do(f"move {east} {north} 0.25s")

    def enter(self, checkpoint: str) -> None:
        if self.state.scene.puzzle.checkpoint != checkpoint:
            self.do(f"walk {checkpoint}")

    def finish(self, path: list[Step], winner: Situation) -> None:
        self._is_to_win = True
        self.follow(path)
        with contextlib.suppress(Failure):
            if winner.exit and not self.state.scene.puzzle.solved:
                self.do(f"walk {winner.exit}")
            # A goal or an exit that holds from the start is noticed in the first tick.
            if not self.state.scene.puzzle.solved:
                self.do("wait 1t")
        if not self.state.scene.puzzle.solved:
            raise Unplayable(path[-1] if path else (Move(0, Vector()), winner))

    def follow(self, path: Iterable[Step]) -> None:
        for move, after in path:
            self.play(move, after)

    def play(self, move: Move, after: Situation, shunned: Sequence[Trigger] = ()) -> None:
        """Play a move. With `shunned`, no checkpoint may be touched on the way."""
        if self.state.scene.puzzle.solved:
            return
        ways: list[Sentence | None] = [*move.ways[:_MOST_WAYS]] or [None]
        for care in range(3):
            for way in ways:
                take = Take(self._arena.playthrough, self.state)
                try:
                    with contextlib.suppress(Solved):
                        _Performance(self._arena, take, care, shunned).play(move, way)
                        if after.is_solved:  # The goal may read where the player stands.
                            take.walk(move.spot)
                except Failure:
                    continue
                is_saved = take.state.save is not self.state.save
                if self._arrives(take.state, after) and not (shunned and is_saved):
                    self._keep(move, take)
                    return
        raise Unplayable((move, after))

    def do(self, line: str) -> None:
        take = Take(self._arena.playthrough, self.state)
        with contextlib.suppress(Solved):
            take.do(line)
        self._keep(None, take)

    def _keep(self, move: Move | None, take: Take) -> None:
        self.state = take.state
        self.takes.append((move, take))

    def _arrives(self, state: State, expected: Situation) -> bool:
        arena, scene = self._arena, state.scene
        if scene.puzzle.solved or expected.is_solved:
            return scene.puzzle.solved and expected.wins and self._is_to_win
        for stance in expected.stances:
            found = receiver_state(scene, stance.receiver)
            if (found.status, found.turn) != (stance.state.status, stance.state.turn):
                return False
        token, layout = scene.activity.pending, arena.ground.layout(scene)
        region, fixed = layout.region_at(player_spot(scene)), arena.ground.fixed
        return (
            region & fixed == expected.region & fixed
            and (token and token.rune) == expected.pending
            and scene.puzzle.carrying == expected.state.scene.puzzle.carrying
        )


class _Performance:
    """With no care, it walks only to runes. With more it goes to its spot, and then by corners."""

    def __init__(self, arena: Arena, take: Take, care: int, shunned: Sequence[Trigger]) -> None:
        self._arena = arena
        self._take = take
        self._care = care
        self._shunned = shunned

    def play(self, move: Move, way: Sentence | None) -> None:
        take = self._take
        self._drop_word(way)
        if way is None:
            for id, spot in move.luggage:
                self._bring(id, spot)
            if not move.luggage:
                self._go(move.stand if move.stand > 0 else 0)
            take.settle()
            return
        sources = [it for it in (way.noun, way.verb) if it.usable]
        if move.timing and (follow_up := move.timing.follow_up):
            sources += (
                it for it in (follow_up.sentence.noun, follow_up.sentence.verb) if it.is_fetched
            )
        lying = [(it.token.rune, it.at) for it in sources]
        # Whatever is in the player's hands is put down first.
        for rune, at in sorted(lying, key=lambda it: it[0] != take.state.scene.puzzle.carrying):
            if rune and self._arena.stage.runes[rune].thing.portable:
                self._bring(rune, at)
        stand = way.stand & move.stand
        is_placed = bool(self._care or (move.timing and any(move.timing[1:])))
        if way.first.token.rune:
            self._approach(way.first)
        elif is_placed:
            self._go(stand)
        take.say(way.first)
        if is_placed:
            self._go(stand, way.first)
        take.end(way)
        if move.timing:
            take.hurry(move.timing)
        take.settle()

    def _drop_word(self, way: Sentence | None) -> None:
        """Get rid of a pending word that the move has no use for."""
        take, token = self._take, self._take.state.scene.activity.pending
        if token is None or (way and way.first.token == token):
            return
        if token.rune is None:
            take.do("board open")
            take.do("board clear")
            take.close_board()
        else:
            scene, spots = take.state.scene, self._arena.spots
            region = self._arena.ground.layout(scene).region_at(player_spot(scene))
            away = region & ~spots.within(range_of(scene, scene.stage.runes[token.rune]))
            take.cancel(token, spots.nearest(away, scene.player.position) if away else None)

    def _bring(self, id: str, spot: Vector | None) -> None:
        take, scene = self._take, self._take.state.scene
        if scene.puzzle.carrying != id and rune_position(scene, scene.stage.runes[id]) == spot:
            return
        take.pick_up(id)
        if spot:
            self._go(self._arena.spots.area([spot]))
            take.do("drop")

    def _approach(self, source: Source) -> None:
        if self._care > 1 and source.usable:
            self._go(source.usable)

    def _go(self, area: Area, holding: Source | None = None) -> None:
        if not area:
            return
        arena, scene = self._arena, self._take.state.scene
        if self._care < 2:
            self._take.walk(arena.spots.nearest(area, scene.player.position))
            return
        leash = None
        if holding and holding.at and holding.token.rune:
            leash = Ball(holding.at, arena.stage.runes[holding.token.rune].deactivation)
        fence = fence_round((*self._shunned, *arena.open_exits(scene)), leash)
        for spot in arena.ground.layout(scene).turns(player_spot(scene), area, fence):
            self._take.walk(spot)
