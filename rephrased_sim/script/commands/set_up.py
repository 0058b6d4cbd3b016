"""Commands that arrange the world. They take no time."""

import functools
from collections.abc import Mapping
from typing import Any

from rephrased_sim.basics.files import path_to_read
from rephrased_sim.basics.problems import BadInput, Failure, quoted
from rephrased_sim.content.loading import fields
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.reactions import Reaction
from rephrased_sim.content.schema.sources import Source, Table
from rephrased_sim.content.schema.things import THING_KINDS, Thing
from rephrased_sim.content.schema.vocabulary import Vocabulary
from rephrased_sim.engine import setup
from rephrased_sim.engine.queries import QUERIES, bind_query, match_query
from rephrased_sim.engine.state import State
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable

table = CommandTable()


def _world(session: Session) -> State:
    if session.state.parked:
        raise Failure("the world is parked; leave the Mind Palace first")
    return session.state


@table.command("content DIR", "Adds a content folder", "set-up")
def content(session: Session, folder: str) -> None:
    folders = (*session.playthrough.content.folders, path_to_read(folder, session.folder))
    session.playthrough.use_content(load_content(folders))


@table.command("level LEVEL", "Starts a level, by its name or its path", "set-up")
def level(session: Session, name: str) -> None:
    try:
        found = session.playthrough.content.level(name, session.folder)
    except BadInput as error:
        # A problem with a file as a whole has no line there, so it takes this one.
        raise BadInput(
            *(problem if problem.line else str(problem) for problem in error.problems)
        ) from None
    session.playthrough.start_level(found)


def _thing(kind: str, vocabulary: Vocabulary | None, id: str, *arguments: Any) -> Thing:
    """Read a `place` line as the table that a level file would hold."""
    *word, x, y, keys = arguments
    given: dict[str, object] = {"id": id, "x": x / 1000, "y": y / 1000}
    if word:
        given["word" if kind == "rune" else "noun"] = word[0]
    return structure(_row(given, keys), THING_KINDS[kind], vocabulary)


def _row(given: Mapping[str, object], keys: Mapping[str, object]) -> Table:
    if twice := given.keys() & keys.keys():
        raise BadInput(f"{min(twice)} is given twice")
    return Table({**given, **keys}, Source())


def _place(kind: str, session: Session, id: str, *arguments: Any) -> None:
    vocabulary = session.playthrough.content.vocabulary
    setup.place(_world(session), _thing(kind, vocabulary, id, *arguments))


for _kind, _word, _summary in (
    ("rune", " WORD", "Adds a rune that gives that word"),
    ("object", " NOUN", "Adds an object of that noun, such as a door"),
    ("checkpoint", "", "Adds a checkpoint, which saves when the player comes near"),
    ("zone", "", "Adds an area that the camera frames"),
    ("exit", "", "Adds an exit, which solves the level when the player comes near"),
    ("inscription", "", "Adds an inscription, which is read when the player comes near"),
    ("mural", "", "Adds an inscription with a picture"),
    ("plate", "", "Adds a pressure plate"),
):
    table.command(
        f"place {_kind} ID{_word} X Y [KEY=VALUE...]",
        _summary,
        "set-up",
        check=functools.partial(_thing, _kind, None),
    )(functools.partial(_place, _kind))


def _reaction(
    vocabulary: Vocabulary | None, id: str, verb: str, target: str, keys: Mapping[str, object]
) -> Reaction:
    return structure(_row({"id": id, "verb": verb, "target": target}, keys), Reaction, vocabulary)


@table.command(
    "place reaction ID VERB TARGET KEY=VALUE...",
    "Makes the world say the verb to the target once the condition `when` has held for `after`",
    "set-up",
    functools.partial(_reaction, None),
)
def place_reaction(session: Session, *arguments: Any) -> None:
    vocabulary = session.playthrough.content.vocabulary
    setup.place_reaction(_world(session), _reaction(vocabulary, *arguments))


def _check_set(query: str, _: str) -> None:
    if match_query(query, QUERIES)[0].pattern not in ("ID.status", "flag.NAME"):
        raise BadInput(f"only ID.status and flag.NAME can be set, found {quoted(query)}")


@table.command(
    "set QUERY VALUE",
    "Sets `ID.status` or `flag.NAME` at once",
    "set-up",
    _check_set,
)
def set_value(session: Session, query: str, value: str) -> None:
    state = _world(session)
    bound = bind_query(query, state.scene.stage)
    if bound.query.pattern == "flag.NAME":
        setup.set_flag(state, str(bound.subject), fields.switch(fields.Typed(value)))
    else:
        status = session.playthrough.content.vocabulary.status(value)
        setup.set_status(state, str(bound.subject), status)


@table.command("learn WORD...", "Teaches the player these words", "set-up")
def learn(session: Session, words: list[str]) -> None:
    known = session.playthrough.content.vocabulary.words
    setup.learn(_world(session), [known.find(word) for word in words])


@table.command("teleport X Y", "Puts the player on the highest ground there", "set-up")
def teleport(session: Session, x: int, y: int) -> None:
    setup.teleport(session.state, x, y)
