"""The level that is open, as the view and the panels see it, and what is selected in it."""

import functools
from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from rephrased_editor.documents.level_document import LevelDocument
from rephrased_editor.documents.painting import Cell
from rephrased_editor.documents.workspace import Workspace
from rephrased_editor.rooms.pieces import Piece, read_pieces
from rephrased_editor.rooms.sketch import place_and_cause, sketch, tile_of
from rephrased_sim.basics.problems import Problem
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.key_lines import Keys
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.engine.scenes import new_scene, open_scene
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.engine.state import Puzzle, State


class Link(NamedTuple):
    owner: str
    """The id of the reaction, or of the thing whose `when` it is."""
    cause: Piece
    target: Piece
    label: str


class Version:
    """The room after one edit. It never changes, so what is worked out from it can be kept."""

    def __init__(self, document: LevelDocument, stage: Stage, problems: Iterable[Problem]) -> None:
        self.stage, self.problems = stage, tuple(problems)
        self.pieces = {piece.id: piece for piece in read_pieces(document, stage)}
        self.reactions: dict[str, tuple[Keys, dict[str, Any]]] = {
            str(row.get("id")): (keys, row) for keys, row in document.rows(["reactions"])
        }
        self.errors: dict[Keys, str] = {}
        for keys, cause in map(place_and_cause, reversed(self.problems)):
            self.errors[keys] = cause
        self.bad_rows = {keys[:2] for keys in self.errors}
        self.bad_tiles: list[Cell] = list(filter(None, map(tile_of, self.problems)))

    @functools.cached_property
    def state(self) -> State:
        """The room as the player finds it."""
        state = State(new_scene(self.stage))
        open_scene(state, self.stage, Puzzle())
        return state

    @functools.cached_property
    def links(self) -> list[Link]:
        """From each thing that a condition reads, to the thing that the condition acts on."""
        links = []
        for watch in self.stage.dependencies.watches:
            aspect, id = watch.decides
            reaction = self.stage.reactions.get(id or "") if aspect == "due" else None
            if reaction and reaction.target and not reaction.owner:
                owner, target, label = reaction.id, reaction.target.id, reaction.verb
            elif aspect == "awake" and id:
                owner, target, label = id, id, "wakes"
            else:
                continue
            causes = {subject for _, subject in watch.reads if subject and subject != target}
            links += [
                Link(owner, self.pieces[cause], self.pieces[target], label)
                for cause in sorted(causes)
                if cause in self.pieces and target in self.pieces
            ]
        return links


class Room:
    def __init__(self, workspace: Workspace, document: LevelDocument) -> None:
        self.workspace, self.document = workspace, document
        self.selection: list[str] = []
        """The ids of pieces and of reactions."""
        self._version: Version | None = None
        self._seen: tuple[int, Content] | None = None

    @property
    def content(self) -> Content:
        return self.workspace.content

    @property
    def now(self) -> Version:
        revision, content = self.document.revision, self.content
        is_current = self._seen and self._seen[0] == revision and self._seen[1] is content
        if self._version is None or not is_current:
            self._seen, self._version = (revision, content), self._read(content)
        return self._version

    @property
    def complaints(self) -> list[Problem]:
        """Why it does not load, with its file's name alone for a place."""
        return [attrs.evolve(found, file=self.document.path.name) for found in self.now.problems]

    @property
    def selected(self) -> list[Piece]:
        pieces = self.now.pieces
        return [pieces[id] for id in self.selection if id in pieces]

    @property
    def selected_reactions(self) -> list[str]:
        return [id for id in self.selection if id in self.now.reactions]

    def select(self, id: str, *, toggles: bool = False) -> None:
        if not toggles:
            self.selection = [id]
        elif id in self.selection:
            self.selection.remove(id)
        else:
            self.selection.append(id)

    def _read(self, content: Content) -> Version:
        document, last = self.document, self._version
        if document.stage and not document.problems:
            return Version(document, document.stage, ())
        found = sketch(content, document.path.stem, str(document.path), document.text)
        stage = found.stage or (last.stage if last else build_stage(content, OPEN_FLOOR))
        version = Version(document, stage, dict.fromkeys((*document.problems, *found.problems)))
        if last and not document.data:
            version.pieces = last.pieces
        return version
