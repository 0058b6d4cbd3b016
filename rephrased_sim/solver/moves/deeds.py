"""What the player can do without a sentence: win, handle runes, and meet conditions about them."""

import contextlib
import itertools
from collections.abc import Hashable, Iterator

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.wording import listed
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.space.geometry import Ball
from rephrased_sim.engine.speech.answers import warded_words
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.speech.runes import token_of
from rephrased_sim.engine.things.rune import WorldRune
from rephrased_sim.solver.model.forecasts import Forecasts
from rephrased_sim.solver.model.outlooks import Gesture, Outlooks
from rephrased_sim.solver.model.situations import Effect, Lying, Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, Area, first_spot, split
from rephrased_sim.solver.moves.plans import Move, Nudge, Plan, Step, taking
from rephrased_sim.solver.moves.playing import QUICK_PACE, Manner, Play
from rephrased_sim.solver.moves.voices import Source, Voices


class Deeds:
    def __init__(
        self, room: Room, outlooks: Outlooks, voices: Voices, forecasts: Forecasts
    ) -> None:
        self._room, self._outlooks, self._voices = room, outlooks, voices
        self._forecasts = forecasts
        self._moves: dict[Hashable, list[Move]] = {}
        self._gestures: dict[frozenset[str], list[Gesture]] = {}

    def at_rest(self, situation: Situation) -> list[Move]:
        room = self._room
        key: Hashable = situation
        if not (room.relevance.is_delicate or room.portables or situation.pending):
            key = (
                self._outlooks.of(situation),
                situation.region,
                room.layouts.of(situation.stances),
            )
        if key not in self._moves:
            self._moves[key] = [
                *self._meeting(situation),
                *self._handling(situation),
                *self._forgetting(situation),
            ]
        return self._moves[key]

    def nudges(self, view: Situation) -> Iterator[Nudge]:
        """Yield the deeds that make other reactions hold than do in the usual area."""
        room, region, seen = self._room, view.region.area, set[Hashable]()
        plain = self._outlooks.of(view, Gesture(view.pending)).by_reactions
        usual = self._forecasts.usual_area(view)
        holding = next((keys for keys, area in plain.items() if area & usual), frozenset())
        for word, gesture in self._hands(view):
            first = tuple(taking(word, word.usable & region)) if word else ()
            reach = region & (word.leash if word else EVERYWHERE)
            for keys, area in self._outlooks.of(view, gesture).by_reactions.items():
                if not area & reach or (gesture != Gesture(view.pending) and keys in plain):
                    continue
                if (keys, reach) not in seen and self._can_any_act(view, keys ^ holding):
                    seen.add((keys, reach))
                    steps = (*first, Step(area & reach, "type", lines=gesture.lines))
                    name = self._name(view, area, keys ^ holding)
                    yield Nudge(name=name, steps=steps, area=area & reach, gesture=gesture)
        for name, step, runes, stand in self._handlings(view):
            after = room.after(view, Effect(view.region, runes=runes))
            if self._outlooks.of(after).by_reactions != self._outlooks.of(view).by_reactions:
                yield Nudge(name=name, steps=(step._replace(area=stand),), runes=runes, area=stand)

    def _can_any_act(self, view: Situation, keys: frozenset[str]) -> bool:
        """A plate that opens a gate does no more, once that is open for good."""
        relevance = self._room.relevance
        return any(
            reaction.can_target(stance.receiver)
            and relevance.can_yet_act(reaction, stance.receiver, stance.status)
            for reaction in map(relevance.reactions.__getitem__, keys)
            for stance in view.stances
        )

    def _name(self, view: Situation, area: Area, keys: frozenset[str]) -> str:
        room = self._room
        plates = [
            plate.id
            for plate in room.relevance.plates
            if not area & room.spots.all & ~room.on_plate(plate, view.stances)
        ]
        if plates:
            return f"stepping on {' and '.join(plates)}"
        return f"setting off {listed(sorted({room.stage.reactions[key].id for key in keys}))}"

    def in_passing(self, view: Situation) -> Iterator[tuple[str, Plan, bool]]:
        """Yield the ways to win or raise a flag in mid-motion: a name, steps, and if it wins."""
        plain = set[Hashable]()
        for name, word, area, gesture, is_win in self._chances(view):
            plain.add((name, area))
            if not (word and word.is_fetched):
                first = (Step(word.usable & view.region.area, "say", word.token),) if word else ()
                yield name, (*first, _showing(area, gesture)), is_win
        room = self._room
        if "carrying" not in room.relevance.aspects:
            return
        for handling, step, runes, stand in self._handlings(view):
            token = token_of(room.portables[runes[0][0]])
            handled = step._replace(area=stand, token=token, awaits_motion=True)
            after = room.after(view, Effect(view.region, runes=runes))
            for name, word, area, gesture, is_win in self._chances(after):
                if not word and (name, area) not in plain:
                    yield f"{handling} and {name}", (handled, _showing(area, gesture)), is_win

    def to_wake(self, situation: Situation, ids: list[str], stand: Area) -> Iterator[Plan]:
        """Yield steps that wake receivers which sleep where a sentence is said."""
        usual, seen = self._outlooks.of(situation), set[Hashable]()
        sleepers = [id for id in ids if not usual.awake(id) & stand]
        for word, gesture in self._hands(situation._replace(pending=None)) if sleepers else ():
            outlook = self._outlooks.of(situation, gesture)
            for area in (outlook.awake(id) & situation.region.area for id in sleepers):
                if area and area not in seen and not (word and word.is_fetched):
                    seen.add(area)
                    first = (
                        (
                            Step(word.usable & situation.region.area),
                            Step(action="say", token=word.token),
                        )
                        if word
                        else ()
                    )
                    yield (
                        *first,
                        Step(area),
                        Step(action="type", lines=gesture.lines),
                        Step(action="wait"),
                    )

    def to_take_along(self, view: Situation, rest: Situation) -> Iterator[tuple[str, Step, Effect]]:
        """Yield the runes and words that are at hand in mid-motion, and not once it is over."""
        now, later = self._voices.of(view), self._voices.of(rest)
        here, there = view.region.area, rest.region.area
        for index, near in now.near.items() if None not in view.runes else ():
            if near & here and not later.near.get(index, 0) & there:
                rune = self._room.portables[index]
                yield (
                    f"taking {rune.id} along",
                    Step(near & here, "pick up", token_of(rune)),
                    Effect(rest.region, runes=((index, None),)),
                )
        still = {source.token for source in later.sources if source.place and source.usable & there}
        for source in now.sources:
            is_left = source.place and source.usable & here and source.token not in still
            if is_left and source.leash & there and self._is_worth_holding(source.token, rest):
                step = Step(source.usable & here, "say", source.token)
                yield (
                    f"holding {source.token.word}",
                    step,
                    Effect(rest.region, pending=source.token),
                )

    def _is_worth_holding(self, token: Token, rest: Situation) -> bool:
        """A verb that can be drawn need not be held, unless something is warded against that."""
        stage, drawn = self._room.stage, Token(token.word, "drawn")
        if stage.content.words[token.word].type == "noun" or self._room.relevance.is_delicate:
            return True
        can_draw = has_board(self._room.state.scene) and token.word in rest.memory.learned
        return not can_draw or any(
            warded_words(stance.receiver, drawn, token) for stance in rest.stances
        )

    def _meeting(self, situation: Situation) -> Iterator[Move]:
        room = self._room
        for name, word, area, gesture, is_win in self._chances(situation):
            first = tuple(taking(word, word.usable & situation.region.area)) if word else ()
            plans: list[Plan] = [
                (*first, Step(area, "type", lines=gesture.lines), Step(action="wait"))
            ]
            exit = name.removeprefix("leaving by ")
            if exit != name and not gesture.lines:
                plans.insert(0, (*first, Step(action="type", lines=(f"walk {exit}",))))
            is_sure = is_win and not room.relevance.is_delicate
            yield Move(
                name,
                plans.copy,
                None,
                effort=0 if is_sure else 1,
                is_sure=is_sure,
                wins=is_win,
                stand=area,
            )
        for checkpoint in room.checkpoints if "checkpoint" in room.relevance.aspects else ():
            inside = room.spots.within(Ball(checkpoint.home, checkpoint.radius), situation.stances)
            area = (
                inside & situation.region.area & self._outlooks.of(situation).awake(checkpoint.id)
            )
            if area and checkpoint.id != situation.memory.checkpoint:
                yield Move(
                    f"going to {checkpoint.id}", [(Step(area, "wait"),)].copy, None, stand=area
                )

    def _chances(self, view: Situation) -> Iterator[tuple[str, Source | None, Area, Gesture, bool]]:
        """Yield where, and with what in hand, the level is won or a flag is raised."""
        room, seen = self._room, set[Hashable]()
        for word, gesture in self._hands(view):
            outlook = self._outlooks.of(view, gesture)
            reach = view.region.area & (word.leash if word else EVERYWHERE)
            chances = [("meeting the goal", outlook.goal, True)]
            for exit in room.exits:
                inside = room.spots.within(Ball(exit.home, exit.radius), view.stances)
                chances.append((f"leaving by {exit.id}", inside & outlook.awake(exit.id), True))
            chances += [
                (f"raising {' and '.join(sorted(part.flags))}", part.area, False)
                for part in outlook.parts
                if part.flags
            ]
            for name, area, is_win in chances:
                if area & reach and (name, area & reach) not in seen:
                    seen.add((name, area & reach))
                    yield name, word, area & reach, gesture, is_win

    def _hands(self, view: Situation) -> Iterator[tuple[Source | None, Gesture]]:
        """Yield the gestures that conditions can tell apart, each with a word to take first."""
        aspects = self._room.relevance.aspects
        words: list[Source | None] = [None]
        if "pending" in aspects and not view.pending:
            sources = self._voices.of(view).sources
            words += (
                source
                for source in sources
                if source.usable & view.region.area and self._voices.is_at_hand(view, source)
            )
        boards = (
            self._boards(view) if "board" in aspects and has_board(self._room.state.scene) else []
        )
        for word in words:
            pending = word.token if word else view.pending
            yield word, Gesture(pending)
            for board in boards:
                if not (pending and board.pending):
                    yield word, board._replace(pending=pending or board.pending)

    def _boards(self, view: Situation) -> list[Gesture]:
        """Play ways to leave the board, and keep one for each way that its comparisons come out."""
        room = self._room
        learned = view.memory.learned.union(room.stage.level.offered)
        if learned not in self._gestures:
            parts = [
                part
                for part in room.relevance.comparisons
                if {("board", None), ("pending", None)} & {*part.reads}
            ]
            strokes = list(room.stage.content.board.bits)
            lit = [
                ("board open", *(f"toggle {stroke}" for stroke in strokes[:count]))
                for count in range(len(strokes) + 1)
            ]
            state, found = (
                room.state_of(view._replace(pending=None)),
                dict[tuple[bool, ...], Gesture](),
            )
            for start in (*lit, *((f"draw {word}",) for word in sorted(learned))):
                is_selection_read = any(part.expected in strokes for part in parts)
                selecting = [
                    (f"toggle {stroke}",) * 2
                    for stroke in strokes
                    if any(part.expected == stroke for part in parts)
                ]
                for lines in (start, *((*start, *more) for more in selecting if is_selection_read)):
                    with contextlib.suppress(Failure):
                        played = Play(room, state, Manner(QUICK_PACE)).typed(lines)
                        activity = played.scene.activity
                        gesture = Gesture(activity.pending, activity.board, lines)
                        found.setdefault(tuple(part.holds(played.state) for part in parts), gesture)
            self._gestures[learned] = list(found.values())
        return self._gestures[learned]

    def _handling(self, situation: Situation) -> Iterator[Move]:
        is_sure = not (self._room.relevance.is_delicate or situation.pending)
        for name, step, runes, stand in self._handlings(situation):
            effect = Effect(situation.region, runes=runes) if is_sure else None
            yield Move(name, [(step,)].copy, effect, is_sure=is_sure, stand=stand)

    def _handlings(
        self, situation: Situation
    ) -> Iterator[tuple[str, Step, tuple[tuple[int, Lying | None]], Area]]:
        """Yield each way to handle a rune, with where that leaves it and where it is done."""
        room = self._room
        for index, rune in enumerate(room.portables):
            if situation.runes[index] is None:
                for area in self._drop_areas(situation, rune):
                    place = room.spots.place(first_spot(area), situation.stances)
                    under = [one.id for one in room.relevance.plates if one.is_under_point(place)]
                    name = f"putting down {rune.id}" + (f" on {under[0]}" if under else "")
                    yield name, Step(area, "put down"), ((index, room.lying(index, place)),), area
            elif None not in situation.runes:
                near = self._voices.of(situation).near.get(index, 0) & situation.region.area
                step = Step(near if rune.when else EVERYWHERE, "pick up", token_of(rune))
                if near:
                    yield f"picking up {rune.id}", step, ((index, None),), near

    def _drop_areas(self, situation: Situation, rune: WorldRune) -> list[Area]:
        """Return each island; or where a condition can tell, the spots that it may tell apart."""
        room, stances = self._room, situation.stances
        floor = self._voices.droppable(situation, rune) & situation.region.area
        plates = [room.on_plate(plate, stances) for plate in room.relevance.plates]
        areas = [area for island in room.islands for area in split(island & floor, plates)]
        if not (
            floor and (rune in room.relevance.read_runes or "candidate" in room.relevance.aspects)
        ):
            return areas
        state = room.state_of(situation)
        aims = [trigger.home for trigger in room.stage.trigger_grid]
        for beam in (
            state.scene.activity.beams.values() if rune in room.relevance.read_runes else ()
        ):
            aims += (
                start.towards(end, part, 4)
                for start, end in itertools.pairwise(beam.points)
                for part in (1, 2, 3)
            )
        spots = [room.spots.nearest(floor, aim, stances) for aim in aims]
        spots += (
            first_spot(area & floor)
            for area in (*areas, *self._outlooks.areas(situation, state))
            if area & floor
        )
        return [1 << spot for spot in dict.fromkeys(spots)]

    def _forgetting(self, situation: Situation) -> Iterator[Move]:
        """Yield giving up a pending word: wipe it, walk away, or add a word of its own type."""
        token, room, region = situation.pending, self._room, situation.region.area
        if token is None:
            return
        words = room.stage.content.words
        plans: list[Plan] = (
            [] if token.rune else [(Step(action="type", lines=("board open", "board clear")),)]
        )
        sources = self._voices.of(situation).sources
        alike = [
            source
            for source in sources
            if source.usable & region
            and not source.is_fetched
            and words[source.token.word].type == words[token.word].type
        ]
        plans += (
            (Step(action="say", token=source.token),)
            for source in sorted(alike, key=lambda source: source.token != token)
        )
        if away := region & ~self._voices.held(situation, token).leash:
            plans.append((Step(away),))
        yield Move("giving up a word", plans.copy, Effect(situation.region))


def _showing(area: Area, gesture: Gesture) -> Step:
    return Step(area, "type" if gesture.lines else "wait", lines=gesture.lines)
