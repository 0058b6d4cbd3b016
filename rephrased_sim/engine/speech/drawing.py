"""The board: strokes are toggled until they are exactly a word that the player can draw."""

import attrs

from rephrased_sim.engine import events
from rephrased_sim.engine.input import BoardAction
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.records import BoardState, Token
from rephrased_sim.engine.speech.sentences import activate, clear_pending
from rephrased_sim.engine.state import Scene, State


def has_board(scene: Scene) -> bool:
    return scene.stage.level.board and scene.stage.level.interaction


def can_draw(state: State, word: str) -> bool:
    """A level can offer a word that has no rune, for the player to work out from its murals."""
    return recall(state, word).learned or word in state.scene.stage.level.offered


def matching_word(state: State, lit: int) -> str | None:
    words = state.scene.stage.content.words_by_pattern.get(lit, ())
    return next((word for word in words if can_draw(state, word)), None)


def act(state: State, action: BoardAction) -> None:
    activity, layout = state.scene.activity, state.scene.stage.content.board
    if not activity.board.open:
        if action == "open" and has_board(state.scene):
            _show(state, BoardState(layout.first_selected, open=True))
            state.emit(events.BoardOpened)
        return
    match action:
        case "close":
            close(state)
        case "toggle":
            toggle(state, activity.board.selected)
        case "clear":
            _clear(state)
        case "confirm":
            _confirm(state)
        case "up" | "down" | "left" | "right":
            selected = getattr(layout.by_id[activity.board.selected], action)
            _show(state, attrs.evolve(activity.board, selected=selected))


def toggle(state: State, stroke: str) -> None:
    activity = state.scene.activity
    if not activity.board.open:
        return
    bit, broken = state.scene.stage.content.board.bits[stroke], activity.board.match
    _show(state, BoardState(stroke, open=True, lit=activity.board.lit ^ bit))
    state.emit(events.StrokeToggled, stroke, bool(activity.board.lit & bit))
    if broken:
        state.emit(events.PatternBroken, broken)
        if activity.pending == Token(broken, "drawn"):
            clear_pending(state, "pattern_broken")
    _match(state)


def pick(state: State, word: str) -> None:
    """Show a learned word whole, in place of whatever was lit."""
    activity = state.scene.activity
    if not activity.board.open:
        return
    if not recall(state, word).learned:
        state.emit(events.PatternInvalid)
        return
    park(state)
    _show(
        state, BoardState(activity.board.selected, True, state.scene.stage.content.patterns[word])
    )
    _match(state)


def park(state: State) -> None:
    activity = state.scene.activity
    if activity.board.match:
        state.emit(events.PatternParked, activity.board.match)
        _show(state, BoardState(activity.board.selected, open=True))


def close(state: State) -> None:
    activity = state.scene.activity
    if activity.board.open:
        park(state)
        _show(state, BoardState(state.scene.stage.content.board.first_selected))
        state.emit(events.BoardClosed)


def _show(state: State, board: BoardState) -> None:
    state.scene.activity.board = board
    state.note("board")


def _match(state: State) -> bool:
    scene = state.scene
    word = matching_word(state, scene.activity.board.lit)
    if word is None:
        return False
    parks_at = scene.clock + scene.stage.tuning.match_duration
    _show(state, attrs.evolve(scene.activity.board, match=word, parks_at=parks_at))
    state.emit(events.PatternMatched, word)
    if activate(state, Token(word, "drawn")):
        close(state)
    return True


def _confirm(state: State) -> None:
    # The strokes can be a word that was learned only after they were drawn.
    if not state.scene.activity.board.match and not _match(state):
        state.emit(events.PatternInvalid)


def _clear(state: State) -> None:
    activity = state.scene.activity
    if activity.board.match:
        state.emit(events.PatternBroken, activity.board.match)
    _show(state, BoardState(activity.board.selected, open=True))
    state.emit(events.BoardCleared)
    if activity.pending and activity.pending.origin == "drawn":
        clear_pending(state, "cancelled")
