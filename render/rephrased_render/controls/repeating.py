"""Says the last sentence again, by the walks and presses that a player would make."""

from collections.abc import Iterator, Sequence

from rephrased_render.controls.walking import ClickWalker
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.speech.runes import refusal
from rephrased_sim.engine.state import State

TICKS_BETWEEN_PRESSES = TICKS_PER_SECOND // 5
"""No quicker than the solver takes a player to be, so this opens no shortcut."""


class Repeater:
    def __init__(self, walker: ClickWalker) -> None:
        self._walker = walker
        self._said: tuple[Token, ...] = ()
        """In the order in which they were given."""
        self._words: tuple[str, ...] = ()
        self._inputs: Iterator[Input] | None = None
        self._held: Input | None = None
        self._ticks_since_press = 0

    @property
    def is_under_way(self) -> bool:
        return self._inputs is not None

    def sentence(self, state: State) -> tuple[str, ...]:
        """Return the verb and the noun of the last sentence, if both can be had now."""
        is_sayable = not state.parked and all(_can_give(state, token) for token in self._said)
        return self._words if is_sayable else ()

    def observe(self, state: State, happened: Sequence[Event]) -> None:
        for event in happened:
            orb = state.scene.activity.orb
            if isinstance(event, events.OrbStarted) and orb and orb.before:
                first = orb.before.first
                self._said = first, orb.noun if first == orb.verb else orb.verb
                self._words = orb.verb.word, orb.noun.word
            elif isinstance(event, events.LevelStarted):
                self.forget()

    def forget(self) -> None:
        self._said = self._words = ()
        self.stop()

    def start(self, state: State) -> None:
        self._inputs, self._ticks_since_press = self._say(state), 0

    def stop(self) -> None:
        if self._inputs:
            self._walker.stop()
        self._inputs = self._held = None

    def next_input(self) -> Input:
        input = self._held or next(self._inputs or iter(()), None)
        self._held = None
        self._ticks_since_press += 1
        if input is None:
            self._inputs = None
        elif input.pressed and self._ticks_since_press < TICKS_BETWEEN_PRESSES:
            self._held = input
        else:
            self._ticks_since_press *= not input.pressed
            return input
        return IDLE

    def _say(self, state: State) -> Iterator[Input]:
        """It gives up if the first word does not come, as when there is no way to its rune."""
        activity, here = state.scene.activity, state.scene.player.position
        first, second = self._said[::-1] if activity.pending == self._said[1] else self._said
        if activity.pending and activity.pending != first:
            yield from self._cancel(state, activity.pending)
        if activity.pending is None:
            yield from self._give(state, first)
        if activity.pending != first:
            return
        if first.rune and not second.rune and second.word == self._words[1]:
            # A drawn noun is heard from where Sol stands, and the player chose this place.
            self._walker.start(state.scene, here, uses_rune=False)
            yield from self._walk(state)
        yield from self._give(state, second, is_last=True)

    def _cancel(self, state: State, token: Token) -> Iterator[Input]:
        if token.rune:
            yield from self._give(state, token)
        else:
            yield from (Input(board="open"), Input(board="clear"))

    def _give(self, state: State, token: Token, is_last: bool = False) -> Iterator[Input]:
        scene = state.scene
        if scene.activity.board.open == bool(token.rune):
            yield Input(board="close" if token.rune else "open")
        if token.rune and scene.activity.candidate != token.rune:
            self._walker.start(scene, scene.stage.runes[token.rune].position(scene))
            yield from self._walk(state)
        while is_last and scene.activity.orb:
            yield IDLE
        if token.rune is None:
            yield Input(recall=token.word)
        elif scene.activity.candidate == token.rune:
            yield Input(interact=True)

    def _walk(self, state: State) -> Iterator[Input]:
        while self._walker.target and not (input := self._walker.next_input(state.scene)).pressed:
            yield input


def _can_give(state: State, token: Token) -> bool:
    scene = state.scene
    if token.rune is None:
        return recall(state, token.word).learned
    rune = scene.stage.runes.get(token.rune)
    is_at_hand = token.rune not in scene.activity.asleep and token.rune != scene.puzzle.carrying
    return rune is not None and is_at_hand and not refusal(scene, rune)
