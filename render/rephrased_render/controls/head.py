"""The head that every verb has: a small circle and the line in it, drawn in one gesture."""

from rephrased_sim.content.schema.board import Board
from rephrased_sim.engine.speech.drawing import can_draw
from rephrased_sim.engine.state import State


def head_strokes(state: State) -> list[str]:
    """Return the strokes that complete the head, or that take it away if it is whole."""
    board, lit = state.scene.stage.content.board, state.scene.activity.board.lit
    head = board.mask(board.verb_signature)
    return board.ids(head & ~lit or head)


def rest_of_head(state: State, dragged: int) -> list[str]:
    """Return what a drag round the circle leaves to light, unless it can be another word's."""
    content, lit = state.scene.stage.content, state.scene.activity.board.lit | dragged
    circle, head = _circle(content.board), content.board.mask(content.board.verb_signature)
    if not circle or circle & ~dragged:
        return []
    headless = (
        word for word, pattern in content.patterns.items() if head & ~pattern and not lit & ~pattern
    )
    return [] if any(can_draw(state, word) for word in headless) else content.board.ids(head & ~lit)


def _circle(board: Board) -> int:
    arcs = {part.id for part in board.parts if part.arc}
    return board.mask(id for id in board.verb_signature if arcs.issuperset(board.by_id[id].parts))
