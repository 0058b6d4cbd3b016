"""The board: strokes are toggled until they are exactly a learned word."""

import attrs

from rephrased_sim.engine import events
from rephrased_sim.engine.activation.transaction import activate, clear_pending
from rephrased_sim.engine.input import BoardAction
from rephrased_sim.engine.memory.knowledge import recall
from rephrased_sim.engine.records import BoardState, Token
from rephrased_sim.engine.state import Scene, State


def has_board(scene: Scene) -> bool:
    return scene.stage.level.board and scene.stage.level.interaction


def matching_word(state: State, lit: int) -> str | None:
    words = state.scene.stage.content.words_by_pattern.get(lit, ())
    return next((word for word in words if recall(state, word).learned), None)


def act(state: State, action: BoardAction) -> None:
    flight, layout = state.scene.flight, state.scene.stage.content.board
    if not flight.board.open:
        if action == "open" and has_board(state.scene):
            flight.board = BoardState(layout.first_selected, open=True)
            state.emit(events.BoardOpened)
        return
    match action:
        case "close":
            close(state)
        case "toggle":
            toggle(state, flight.board.selected)
        case "clear":
            _clear(state)
        case "confirm":
            _confirm(state)
        case "up" | "down" | "left" | "right":
            selected = getattr(layout.by_id[flight.board.selected], action)
            flight.board = attrs.evolve(flight.board, selected=selected)


def toggle(state: State, stroke: str) -> None:
    flight = state.scene.flight
    if not flight.board.open:
        return
    bit, broken = state.scene.stage.content.board.bits[stroke], flight.board.match
    flight.board = BoardState(stroke, open=True, lit=flight.board.lit ^ bit)
    state.emit(events.StrokeToggled, stroke, bool(flight.board.lit & bit))
    if broken:
        state.emit(events.PatternBroken, broken)
        if flight.pending == Token(broken, "drawn"):
            clear_pending(state, "pattern_broken")
    _match(state)


def park(state: State) -> None:
    flight = state.scene.flight
    if flight.board.match:
        state.emit(events.PatternParked, flight.board.match)
        flight.board = BoardState(flight.board.selected, open=True)


def close(state: State) -> None:
    flight = state.scene.flight
    if flight.board.open:
        park(state)
        flight.board = BoardState(state.scene.stage.content.board.first_selected)
        state.emit(events.BoardClosed)


def _match(state: State) -> bool:
    scene = state.scene
    word = matching_word(state, scene.flight.board.lit)
    if word is None:
        return False
    parks_at = scene.clock + scene.stage.tuning.match_duration
    scene.flight.board = attrs.evolve(scene.flight.board, match=word, parks_at=parks_at)
    state.emit(events.PatternMatched, word)
    if activate(state, Token(word, "drawn")):
        close(state)
    return True


def _confirm(state: State) -> None:
    # The strokes can be a word that was learned only after they were drawn.
    if not state.scene.flight.board.match and not _match(state):
        state.emit(events.PatternInvalid)


def _clear(state: State) -> None:
    flight = state.scene.flight
    if flight.board.match:
        state.emit(events.PatternBroken, flight.board.match)
    flight.board = BoardState(flight.board.selected, open=True)
    state.emit(events.BoardCleared)
    if flight.pending and flight.pending.origin == "drawn":
        clear_pending(state, "cancelled")
