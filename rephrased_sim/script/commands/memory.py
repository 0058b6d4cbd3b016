"""Commands for saves and the Mind Palace."""

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.content.loading import fields
from rephrased_sim.engine.input import Input, PalaceAction
from rephrased_sim.engine.knowledge import saves
from rephrased_sim.engine.knowledge.palace import pedestal_id
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.records import Shelf
from rephrased_sim.engine.state import State
from rephrased_sim.script.commands.actions import use
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.tokens import join_words
from rephrased_sim.storage.starting_save import start_from_text, start_to_text

table = CommandTable()

_PART_CHARACTERS = limits.LINE_CHARACTERS - 100


def resume_lines(state: State) -> list[str]:
    """Return the lines that carry a new playthrough's save. They go after its `level` line."""
    if state.save is None and state.shelf == Shelf():
        return []
    text = start_to_text(state.save, state.shelf)
    parts = [text[at : at + _PART_CHARACTERS] for at in range(0, len(text), _PART_CHARACTERS)]
    return [
        join_words(["resume", str(number), "of", str(len(parts)), part])
        for number, part in enumerate(parts, 1)
    ]


def _check_part(part: str, count: str, _: str) -> tuple[int, int]:
    number, last = (fields.whole_number(fields.Typed(text)) for text in (part, count))
    if not 1 <= number <= last:
        raise BadInput(f"expected a part from 1 to {last}, found {number}")
    return number, last


@table.command(
    "resume PART of COUNT JSON",
    "Starts from the save that these lines carry, as `play --record` writes them",
    "set-up",
    _check_part,
)
def resume(session: Session, part: str, count: str, text: str) -> None:
    state, (number, last) = session.state, _check_part(part, count, text)
    if state.tick:
        raise BadInput("a save must be resumed before the first action")
    if state.save:
        raise BadInput("this would replace the save that is loaded; use an empty saves folder")
    parts = session.save_parts
    if len(parts) < number - 1:
        raise BadInput(f"expected part {len(parts) + 1}, found part {number}")
    parts[number - 1 :] = [text]
    if number == last:
        try:
            start = start_from_text("".join(parts))
        except BadInput as error:
            raise BadInput(f"the save in these lines: {error.problems[0].message}") from None
        saves.load(state, *start)
        parts.clear()


@table.command(
    "reset", "Goes back to the last save, or the start, and keeps learned words", "action"
)
def reset(session: Session) -> None:
    session.hold(Input(reset=True))


@table.command(
    "unsay", "Goes back to just before the last sentence that changed something", "action"
)
def unsay(session: Session) -> None:
    session.hold(Input(unsay=True))


@table.command("replay", "Starts the level again from its beginning, and saves there", "action")
def replay(session: Session) -> None:
    session.hold(Input(replay=True))


@table.command("save", "Saves the game, and takes no time", "action")
def save(session: Session) -> None:
    saves.save(session.state)


@table.command("restart", "Loads the last save, as after a crash, and takes no time", "action")
def restart(session: Session) -> None:
    session.playthrough.restart()


@table.command(
    "palace enter|back|leave",
    "Enters the Mind Palace, zooms out of a pedestal, or leaves",
    "action",
)
def palace(session: Session, action: PalaceAction) -> None:
    session.hold(Input(palace=action))


@table.command("palace focus WORD", "Walks to that word's pedestal, and zooms in", "action")
def focus(session: Session, word: str) -> None:
    word = session.playthrough.content.vocabulary.words.find(word)
    if not recall(session.state, word).learned:
        raise Failure(f"{word} is not learned, so it has no pedestal")
    if not session.state.parked:
        palace(session, "enter")
    elif session.state.viewing and session.state.viewing.word != word:
        palace(session, "back")
    use(session, pedestal_id(word))
