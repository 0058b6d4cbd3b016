"""Lists the moves from a situation. Those of one noun are worked out once for all that agree."""

from collections.abc import Hashable, Iterator

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.conditions import PLAYER
from rephrased_sim.engine.light.beams import follow_beams
from rephrased_sim.solver.model.ground import player_spot
from rephrased_sim.solver.model.motion import Motion
from rephrased_sim.solver.model.plans import Move, Timing
from rephrased_sim.solver.model.reach import are_chained
from rephrased_sim.solver.model.sentences import Repertoire, Sentence
from rephrased_sim.solver.model.situation import Arena, Situation
from rephrased_sim.solver.model.spots import Area
from rephrased_sim.solver.model.stances import Change
from rephrased_sim.solver.moves.timed import TimedMoves
from rephrased_sim.solver.moves.trials import Trials


class Moves:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._trials = Trials(arena)
        self._of_noun: dict[Hashable, tuple[list[Move], list[TimedMoves]]] = {}
        self._interjections: dict[Hashable, list[Move]] = {}
        self._silent: dict[Hashable, list[Move]] = {}

    def of(self, situation: Situation) -> Iterator[Move]:
        arena = self._arena
        repertoire = arena.repertoire(situation)
        scene, stances, panes = situation.state.scene, situation.stances, arena.panes(situation)
        keys = {
            noun: (
                repertoire,
                arena.bearings.surroundings(scene, stances, repertoire.nouns[noun]),
                *[stances[it] for it in numbers],
                *[it for it in panes if repertoire.is_helped(noun, it)],
            )
            for noun, numbers in arena.nouns.items()
        }
        for noun, key in keys.items():
            if key not in self._of_noun:
                self._of_noun[key] = self._spoken(situation, repertoire, noun)
            moves, holding = self._of_noun[key]
            yield from moves
            for other, other_key in keys.items() if holding else ():
                if (key, other_key) not in self._interjections:
                    timed = (it.again(situation) for it in holding)
                    found = [move for it in timed for move in it.interjections(other)]
                    self._interjections[key, other_key] = found
                yield from self._interjections[key, other_key]
        reads_places = arena.bearings.reads_position or arena.bearings.reads_luggage
        silent = repertoire, reads_places and arena.bearings.all_read(scene, stances)
        if silent not in self._silent:
            self._silent[silent] = list(self._unspoken(situation, repertoire))
        yield from self._silent[silent]

    def _spoken(
        self, situation: Situation, repertoire: Repertoire, noun: str
    ) -> tuple[list[Move], list[TimedMoves]]:
        """Return a noun's moves, and the motions that leave time for a sentence of another."""
        arena, state = self._arena, situation.state
        alike: dict[tuple[tuple[Change, ...], Hashable], list[Sentence]] = {}
        for sentence in repertoire.sentences(state.scene, noun):
            if situation.pending and sentence.first.token.rune != situation.pending:
                continue
            changes = tuple(
                arena.stances.change(state, situation.stances[arena.numbers[it.id]], rule)
                for it, rule in sentence.rules
            )
            whereabouts = arena.whereabouts_after(situation, sentence.fetches)
            order = sentence.touched if are_chained(sentence.touched) else ()
            alike.setdefault((changes, (whereabouts, order)), []).append(sentence)

        moves, holding = list[Move](), []
        for (changes, _), ways in alike.items():
            ways.sort(key=lambda it: len(it.fetches))
            motion = arena.motion(situation, changes) if any(it.shifts for it in changes) else None
            standing = list(self._standing(situation, ways, changes, motion))
            moves += standing
            if motion:
                timed = TimedMoves(arena, self._trials, situation, ways, motion)
                moves += timed.crossings([it.region for it in standing])
                moves += (*timed.escapes(), *timed.stops(), *timed.excursions())
                if timed.openings:
                    holding.append(timed)
        return moves, holding

    def _standing(
        self,
        situation: Situation,
        ways: list[Sentence],
        changes: tuple[Change, ...],
        motion: Motion | None,
    ) -> Iterator[Move]:
        """Yield a sentence said from clear floor, once for each region that can leave one in."""
        spots, stand = self._arena.spots, 0
        for way in ways:
            stand |= way.stand
        regions = [situation.region]
        if motion:
            stand = motion.clear_of(stand, motion.frames)
            regions = motion.frames[-1].layout.regions(stand)
        for region in regions:
            here = [it for it in ways if it.stand & stand & region]
            spot = spots.first(here[0].stand & stand & region)
            if _needs_playing(here[0], motion):
                if move := self._trials.attempt(situation, here[0], Timing(spot)):
                    yield move
            else:
                stances = tuple(it.after for it in changes)
                yield Move(region, spot, here, stand & region, None, stances, here[0].fetches)

    def _unspoken(self, situation: Situation, repertoire: Repertoire) -> Iterator[Move]:
        """Yield picking up, putting down, and walking to where a condition changes."""
        arena, region, scene = self._arena, situation.region, situation.state.scene
        spots, pending = arena.spots, situation.pending
        if pending:
            if repertoire.can_forget(pending):
                yield Move(region, player_spot(scene))
            return
        if carrying := scene.puzzle.carrying:
            floor = repertoire.droppable
            for spot in self._telling_spots(situation, floor, carrying):
                yield Move(region, spot, luggage=((carrying, spot),))
            while floor:
                spot = spots.first(floor)
                floor &= ~situation.layout.piece(spots.number(spot)).area
                yield Move(region, spot, luggage=((carrying, spot),))
        else:
            for rune in arena.portables:
                if source := repertoire.runes.get(rune.id):
                    yield Move(region, spots.first(source.usable), luggage=((rune.id, None),))
        for spot in self._telling_spots(situation, region, None):
            yield Move(region, spot, stand=spots.area([spot]))

    def _telling_spots(self, situation: Situation, area: Area, rune: str | None) -> list[Vector]:
        """Return a spot for each way that conditions hold with the player, or a rune, on it."""
        bearings = self._arena.bearings
        if not (rune in bearings.read if rune else bearings.reads_position):
            return []
        watches = self._arena.stage.watches.get(rune or PLAYER, ())
        state, found = situation.state.copy(), dict[tuple[bool, ...], Vector]()
        puzzle, player = state.scene.puzzle, state.scene.player
        for spot in self._arena.spots.each(area):
            player.x, player.y, player.z = spot
            if rune:
                puzzle.carrying, puzzle.dropped[rune] = None, spot
                follow_beams(state, [rune])
            found.setdefault(tuple(it.holds(state) for it in watches), spot)
        return list(found.values())


def _needs_playing(way: Sentence, motion: Motion | None) -> bool:
    """Return whether the order of events may matter, so that the rules alone do not tell."""
    if are_chained(way.touched):
        return True
    frames = motion.frames if motion else []
    return any(it.is_goal_met or it.flags - frames[-1].flags for it in frames[:-1])
