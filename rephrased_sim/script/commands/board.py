"""Commands for the drawing board."""

import typing

from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.engine.input import IDLE, BoardAction, Input
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.speech.drawing import has_board, matching_word
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable

table = CommandTable()


@table.command(
    f"board {'|'.join(typing.get_args(BoardAction))}",
    "Presses one of the board's buttons; `toggle` is for the selected stroke",
    "action",
)
def board(session: Session, action: BoardAction) -> None:
    session.hold(Input(board=action))


@table.command("toggle STROKE...", "Clicks those strokes, one a tick", "action")
def toggle(session: Session, strokes: list[str]) -> None:
    known = session.playthrough.content.vocabulary.strokes
    for stroke in [known.find(stroke) for stroke in strokes]:
        session.hold(Input(stroke=stroke))


@table.command(
    "draw WORD plus|minus STROKE", "Draws that word with one stroke too many or too few", "action"
)
@table.command("draw WORD", "Opens the board, and draws that word", "action")
def draw(session: Session, word: str, change: str = "", stroke: str = "") -> None:
    content = session.playthrough.content
    word = content.vocabulary.words.find(word)
    pattern = content.patterns[word]
    if change:
        stroke = content.vocabulary.strokes.find(stroke)
        if bool(pattern & content.board.bits[stroke]) == (change == "plus"):
            raise BadInput(
                f"{word} {'already has' if change == 'plus' else 'does not have'} {stroke}"
            )
        pattern ^= content.board.bits[stroke]
    _ready_board(session)
    lit = session.scene.activity.board.lit
    if lit == pattern and matching_word(session.state, lit):
        board(session, "confirm")
    # Strokes to put out come first, and so does the extra one of a near miss.
    clicks = content.board.ids(lit ^ pattern)
    clicks.sort(key=lambda click: not (lit & content.board.bits[click] or click == stroke))
    while clicks:
        # A word met on the way would be spoken, so go round it where there is a way round.
        harmless = (
            click
            for click in clicks
            if not matching_word(session.state, lit ^ content.board.bits[click])
        )
        click = next(harmless, clicks[0])
        if not session.scene.activity.board.open:
            raise Failure(f"another word on the way to {word} completed a sentence")
        clicks.remove(click)
        lit ^= content.board.bits[click]
        session.hold(Input(stroke=click))


@table.command("recall WORD", "Opens the board, and picks that learned word whole", "action")
def recall_word(session: Session, word: str) -> None:
    word = session.playthrough.content.vocabulary.words.find(word)
    if not recall(session.state, word).learned:
        raise Failure(f"{word} is not learned, so it cannot be recalled")
    _open_board(session)
    session.hold(Input(recall=word))


def _open_board(session: Session) -> None:
    if not has_board(session.scene):
        raise Failure("the player has no board here")
    if not session.scene.activity.board.open:
        board(session, "open")


def _ready_board(session: Session) -> None:
    scene = session.scene
    _open_board(session)
    if scene.activity.board.match:
        session.hold(IDLE, max(1, scene.activity.board.parks_at - scene.clock))
