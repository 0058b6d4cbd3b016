"""The table of queries. `expect`, `show`, `when` and `Simulation.get` all read the state by it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

from rephrased_sim.basics.problems import BadInput, fold, quoted, unknown
from rephrased_sim.basics.units import Value, seconds
from rephrased_sim.engine.dependencies import ASPECTS, PLAYER_PLACE, SUBJECT_ASPECTS, Aspect, Fact
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.light.beams import is_lit
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.rune import carried_rune
from rephrased_sim.engine.values import FLAG, ID, LEVEL, NUMBER, STATUS, STROKE, SWITCH, WORD, Kind


@attrs.frozen
class Query:
    pattern: str
    kind: Kind
    reads: tuple[Aspect, ...] = attrs.field()
    """All that its value can depend on. A condition is tested again when one of these changes."""
    summary: str
    read: Callable[[State, Any], Value]
    """Takes the state, and the name that filled the pattern's placeholder."""
    needs_receiver: bool = False

    @reads.validator
    def _require_aspects(self, _: object, reads: tuple[Aspect, ...]) -> None:
        if not (reads and isinstance(reads, tuple) and set(reads) <= set(ASPECTS)):
            raise ValueError(f"{self.pattern} must declare what it reads, from {ASPECTS}")


@attrs.frozen
class BoundQuery:
    text: str
    query: Query
    subject: str | int | None

    @property
    def reads(self) -> list[Fact]:
        return [
            (aspect, str(self.subject) if aspect in SUBJECT_ASPECTS else None)
            for aspect in self.query.reads
        ]

    def read(self, state: State) -> Value:
        return self.query.read(state, self.subject)


def _body(state: State, id: str) -> Body:
    return body(state.world, state.world.stage.receivers[id])


def _angle(state: State, id: str) -> float:
    return _body(state, id).angle / 1000


def _pending(state: State, _: None) -> Value:
    token = state.world.activity.pending
    return token.word if token else None


def _carrying(state: State, _: None) -> Value:
    rune = carried_rune(state.world)
    return rune.id if rune else None


def _orb_radius(state: State, _: None) -> Value:
    orb = state.world.activity.orb
    return orb.radius(state.world.clock) / 1000 if orb else None


def _recent_clip(index: int) -> Callable[[State, str], Value]:
    return lambda state, word: (recall(state, word).recent_clips or (None,))[index]


def _clip_seconds(state: State, clip: int) -> Value:
    return seconds(state.shelf.lengths[clip]) if clip in state.shelf.lengths else None


def _axis(index: int) -> list[Query]:
    axis, way = "xyz"[index], ("east", "north", "up")[index]
    return [
        Query(
            f"player.{axis}",
            NUMBER,
            (PLAYER_PLACE[index][0],),
            f"How far {way} the player is, in metres",
            lambda state, _: getattr(state.scene.player, axis) / 1000,
        ),
        Query(
            f"ID.{axis}",
            NUMBER,
            ("place",),
            f"How far {way} it is, in metres",
            lambda state, id: state.world.stage.actors[id].position(state.world)[index] / 1000,
        ),
    ]


# fmt: off
_TABLE = [
    Query("tick", NUMBER, ("time",), "The number of ticks so far",
          lambda state, _: state.tick),
    Query("level", LEVEL, ("level",), "The level's name",
          lambda state, _: state.world.stage.level.name),
    Query("solved", SWITCH, ("solved",), "Whether the level is solved",
          lambda state, _: state.world.puzzle.solved),
    Query("checkpoint", ID, ("checkpoint",), "The current checkpoint",
          lambda state, _: state.world.puzzle.checkpoint),
    Query("flag.NAME", SWITCH, ("flag",), "Whether a progression flag is raised",
          lambda state, flag: flag in state.world.puzzle.flags),
    Query("pending", WORD, ("pending",), "The first word of an unfinished sentence",
          _pending),
    Query("candidate", ID, ("candidate",), "The rune within reach",
          lambda state, _: state.scene.activity.candidate),
    Query("orb.radius", NUMBER, ("time",), "The radius of the orb in flight, in metres",
          _orb_radius),
    Query("board.open", SWITCH, ("board",), "Whether the board is open",
          lambda state, _: state.world.activity.board.open),
    Query("board.match", WORD, ("board",), "The word that the drawing has just matched",
          lambda state, _: state.world.activity.board.match),
    Query("board.lit", NUMBER, ("board",), "How many strokes are lit",
          lambda state, _: state.world.activity.board.lit.bit_count()),
    Query("board.selected", STROKE, ("board",), "The selected stroke",
          lambda state, _: state.world.activity.board.selected),
    *_axis(0), *_axis(1), *_axis(2),
    Query("player.carrying", ID, ("carrying",), "The rune that the player carries",
          _carrying),
    Query("ID.status", STATUS, ("status",), "A receiver's status",
          lambda state, id: _body(state, id).state.status, needs_receiver=True),
    Query("ID.busy", SWITCH, ("busy",), "Whether a receiver is playing a performance",
          lambda state, id: id in state.world.activity.performances, needs_receiver=True),
    Query("ID.angle", NUMBER, ("place",),
          "The way a receiver faces, in degrees anticlockwise from east",
          _angle, needs_receiver=True),
    Query("ID.lit", SWITCH, ("light",), "Whether a beam falls on it",
          lambda state, id: is_lit(state.world, id)),
    Query("ID.awake", SWITCH, ("awake",), "Whether its `when` holds, or it has none",
          lambda state, id: id not in state.world.activity.asleep),
    Query("ID.pressed", SWITCH, ("pressed",), "Whether anything rests on a plate",
          lambda state, id: id in state.world.activity.pressed),
    Query("WORD.used", SWITCH, ("used",), "Whether it was in an accepted sentence",
          lambda state, word: recall(state, word).used),
    Query("WORD.learned", SWITCH, ("learned",), "Whether the player can draw it",
          lambda state, word: recall(state, word).learned),
    Query("WORD.first_clip", NUMBER, ("clips",), "The id of its first clip",
          lambda state, word: recall(state, word).first_clip),
    Query("WORD.newest_clip", NUMBER, ("clips",), "The newest of its recent clips",
          _recent_clip(0)),
    Query("WORD.oldest_clip", NUMBER, ("clips",), "The oldest of its recent clips",
          _recent_clip(-1)),
    Query("WORD.recent_clips", NUMBER, ("clips",), "How many recent clips it has",
          lambda state, word: len(recall(state, word).recent_clips)),
    Query("clip.N.seconds", NUMBER, ("clips",), "The length of a stored clip",
          _clip_seconds),
    Query("clip.N.stored", SWITCH, ("clips",), "Whether a clip was kept, and has not been deleted",
          lambda state, clip: clip in state.shelf.lengths),
    Query("palace.open", SWITCH, ("palace",), "Whether the player is in the Mind Palace",
          lambda state, _: state.parked is not None),
    Query("palace.focus", WORD, ("palace",), "The word whose pedestal fills the view",
          lambda state, _: state.viewing.word if state.viewing else None),
    Query("palace.playing", SWITCH, ("palace",), "Whether a clip is playing in the Mind Palace",
          lambda state, _: bool(state.viewing and state.viewing.clips)),
    Query("camera.owner", ID, ("view",), "The zone, cinematic or pedestal that frames the view",
          lambda state, _: state.camera.owner),
]
# fmt: on

QUERIES = {query.pattern: query for query in _TABLE}


def match_query(text: str, table: Mapping[str, Query]) -> tuple[Query, str]:
    """Return the query that a text has the form of, and what fills its placeholder."""
    match fold(text).split("."):
        case _ if fold(text) in table:
            return table[fold(text)], ""
        case ["flag", _]:
            return table["flag.NAME"], text.split(".")[1]
        case ["clip", number, attribute] if f"clip.N.{attribute}" in table:
            if not (number.isascii() and number.isdigit() and len(number) < 10):
                raise BadInput(f"a clip's id is a whole number, found {quoted(number)}")
            return table[f"clip.N.{attribute}"], number
        case [head, attribute] if head != "player":
            for pattern in (f"ID.{attribute}", f"WORD.{attribute}"):
                if pattern in table:
                    return table[pattern], text.split(".")[0]
    raise unknown("query", text, _spelt_for(text, table))


def _spelt_for(text: str, patterns: Iterable[str]) -> list[str]:
    """Fill the placeholders from a mistaken text, so that the suggestion can be typed as it is."""
    head, dot, _ = text.partition(".")
    if not dot or fold(head) == "player":
        return list(patterns)
    return [pattern.replace("ID.", f"{head}.").replace("WORD.", f"{head}.") for pattern in patterns]


def bind_query(text: str, stage: Stage, table: Mapping[str, Query] = QUERIES) -> BoundQuery:
    query, name = match_query(text, table)
    if not name:
        return BoundQuery(query.pattern, query, None)
    if query.pattern.startswith("clip."):
        return BoundQuery(query.pattern.replace(".N.", f".{name}."), query, int(name))
    placeholder, kind = next(pair for pair in _PLACEHOLDERS.items() if pair[0] in query.pattern)
    subject = str(attrs.evolve(kind, can_be_none=False).parse(stage, name))
    if reason := misfit(query, subject, stage):
        raise BadInput(f"{subject} is {reason}")
    return BoundQuery(query.pattern.replace(placeholder, subject), query, subject)


def misfit(query: Query, subject: str, stage: Stage) -> str | None:
    """Return what a subject is, if that is why the query cannot be asked of it."""
    if query.needs_receiver and subject not in stage.receivers:
        return "not a receiver: only objects and environmental runes are"
    if "pressed" in query.reads and subject not in stage.plates:
        return "not a plate, and only a plate is pressed"
    if "light" in query.reads and not stage.actors[subject].can_be_lit:
        return f"a {stage.actors[subject].kind}, which no beam can fall on"
    return None


_PLACEHOLDERS = {"ID": ID, "WORD": WORD, "NAME": FLAG}
