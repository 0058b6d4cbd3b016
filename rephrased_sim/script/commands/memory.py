"""Commands for saves and the Mind Palace."""

from rephrased_sim.content.problems import Failure
from rephrased_sim.engine.input import Input, PalaceAction
from rephrased_sim.engine.memory import saves
from rephrased_sim.engine.memory.knowledge import recall
from rephrased_sim.engine.memory.palace import pedestal_id
from rephrased_sim.script.commands.actions import use
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable

table = CommandTable()


@table.command("reset", "Goes back to the last save, or the start; knowledge is kept", "action")
def reset(session: Session) -> None:
    session.hold(Input(reset=True))


@table.command("replay", "Starts the level again from its beginning, and saves there", "action")
def replay(session: Session) -> None:
    session.hold(Input(replay=True))


@table.command("save", "Saves here, in no time", "action")
def save(session: Session) -> None:
    saves.save(session.state)


@table.command("restart", "Starts again from the last save, as after a crash, in no time", "action")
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
    use(session, pedestal_id(word))
