"""Where each word can come from in a situation: a rune, the board, or a rune that is fetched."""

from collections.abc import Hashable

import attrs
import numpy as np

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.light.mirrors import Pane, pane
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.space.geometry import Ball
from rephrased_sim.engine.speech.carrying import APART_MM
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.speech.runes import refusal, token_of
from rephrased_sim.engine.things.rune import WorldRune
from rephrased_sim.solver.model.outlooks import Gesture, Outlook, Outlooks
from rephrased_sim.solver.model.situations import Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, Area, union
from rephrased_sim.solver.model.stances import Stances


@attrs.frozen(eq=False, repr=False)
class Source:
    """Somewhere that a word comes from."""

    token: Token
    place: Vector | None
    """Where its rune lies. With none, the word comes from where the player stands."""
    usable: Area
    """Where the player can take the word."""
    leash: Area
    """Where the player can be while it stays pending."""
    presses: int = 1
    is_fetched: bool = False
    """Whether its rune is carried to where it is used."""
    within_reach: Area = EVERYWHERE
    """Where to pick that up, if it sleeps elsewhere."""


class Voice:
    """The words that a situation offers, from anywhere. Many situations share one."""

    def __init__(self, sources: list[Source], near: dict[int, Area]) -> None:
        self.by_word: dict[str, list[Source]] = {}
        for source in sources:
            self.by_word.setdefault(source.token.word, []).append(source)
        self.sources = sources
        self.near = near
        """Where each portable rune that lies somewhere can be picked up."""


class Voices:
    def __init__(self, room: Room, outlooks: Outlooks) -> None:
        self._room, self._outlooks, stage, first = room, outlooks, room.stage, room.table.first
        self.mirrors = [stance.index for stance in first if stance.receiver.mirror_reach]
        """The indexes of those that can turn or move."""
        scenery = (mirror for mirror in stage.mirror_grid if mirror not in room.relevance.receivers)
        self._fixed_panes = [
            glass for mirror in scenery if (glass := pane(room.state.scene, mirror))
        ]
        self._rune_stones = [stance.index for stance in first if stance.receiver.id in stage.runes]
        self._has_half_runes = any(rune.thing.carved is not None for rune in stage.runes.values())
        self._decks = [stance.index for stance in first if room.spots.deck(stance)]
        self._voices: dict[Hashable, Voice] = {}

    def of(self, situation: Situation, gesture: Gesture = Gesture()) -> Voice:  # noqa: B008
        stances, outlook = situation.stances, self._outlooks.of(situation, gesture)
        key = (
            outlook,
            situation.memory.learned,
            situation.runes,
            *[stances[index] for index in self._rune_stones],
            *[stances[index].shape for index in self._decks],
            *[stances[index].look for index in self.mirrors if self._has_half_runes],
        )
        return self._voices.get(key) or self._voices.setdefault(
            key, self._voice(situation, outlook)
        )

    def is_at_hand(self, situation: Situation, source: Source) -> bool:
        """A rune can be fetched if it is carried, or the hands are free and it is within reach."""
        if not source.is_fetched:
            return True
        index = self._room.portables.index(self._room.stage.runes[source.token.rune or ""])
        is_near = self.of(situation).near.get(index, 0) & situation.region.area
        return situation.runes[index] is None or (None not in situation.runes and bool(is_near))

    def held(self, situation: Situation, token: Token) -> Source:
        if token.rune is None:
            return Source(token, None, 0, EVERYWHERE)
        rune = self._room.stage.runes[token.rune]
        place = rune.position(self._room.state_of(situation).scene)
        return Source(
            token,
            place,
            0,
            self._room.spots.within(Ball(place, rune.deactivation), situation.stances),
        )

    def panes(self, stances: Stances) -> list[Pane]:
        return [
            *self._fixed_panes,
            *[glass for index in self.mirrors if (glass := stances[index].pane)],
        ]

    def _voice(self, situation: Situation, outlook: Outlook) -> Voice:
        room, stances = self._room, situation.stances
        scene, sources, near = room.state_of(situation).scene, list[Source](), {}
        for rune in room.stage.runes.values() if room.stage.level.interaction else ():
            if rune.id == scene.puzzle.carrying:
                continue
            usable = 0
            for part in outlook.parts:
                if rune.id not in part.asleep:
                    scene.activity.asleep = set(part.asleep)
                    usable |= part.area & self._outlooks.candidate_area(scene, rune, stances)
            if rune.thing.portable:
                near[room.portables.index(rune)] = usable
            if usable and not refusal(scene, rune):
                place = rune.position(scene)
                leash = room.spots.within(Ball(place, rune.deactivation), stances)
                sources.append(Source(token_of(rune), place, usable, leash))
        if has_board(scene):
            learned, patterns = situation.memory.learned, room.stage.content.patterns
            for word in sorted(learned.union(room.stage.level.offered)):
                # One press opens the board. Any learned word can be practised, and so recalled.
                presses = 1 + (1 if word in learned else patterns[word].bit_count())
                sources.append(Source(Token(word, "drawn"), None, EVERYWHERE, EVERYWHERE, presses))
        for rune in room.portables:
            floor = self.droppable(situation, rune) & outlook.awake(rune.id)
            if rune.thing.carved is not None:
                floor &= union(self._faced(glass, stances) for glass in self.panes(stances))
            islands = (island & floor for island in room.islands)
            awake = (rune.when and near.get(room.portables.index(rune))) or EVERYWHERE
            sources += (
                Source(token_of(rune), None, area, EVERYWHERE, is_fetched=True, within_reach=awake)
                for area in islands
                if area
            )
        return Voice(sources, near)

    def droppable(self, situation: Situation, rune: WorldRune) -> Area:
        room = self._room
        places = [other.home for other in room.stage.runes.values() if not other.thing.portable]
        places += (
            lying.place
            for other, lying in zip(room.portables, situation.runes, strict=True)
            if lying and other is not rune
        )
        return room.firm & ~union(
            room.spots.within(Ball(place, APART_MM), situation.stances) for place in places
        )

    def _faced(self, glass: Pane, stances: Stances) -> Area:
        return self._room.spots.select(
            glass, lambda points: np.asarray(glass.faces(Vector(*points.T))), stances
        )
