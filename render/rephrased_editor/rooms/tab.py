"""The Rooms workspace: what it can be told to do. `layout.py` draws it."""

import functools
from collections.abc import Callable
from pathlib import Path

from imgui_bundle import imgui

from rephrased_editor.analysis.analyst import Analyst
from rephrased_editor.analysis.findings import Finding
from rephrased_editor.documents.document import Document
from rephrased_editor.documents.level_document import LevelDocument
from rephrased_editor.rooms import arranging, files
from rephrased_editor.rooms.commands import GESTURES, commands_of
from rephrased_editor.rooms.layout import Layout
from rephrased_editor.rooms.playing import Play, Take
from rephrased_editor.rooms.replay import Replay
from rephrased_editor.rooms.room import Room
from rephrased_editor.rooms.tools.linking import Linking
from rephrased_editor.rooms.tools.painting import Paint, Painting, Shape
from rephrased_editor.rooms.tools.placing import Placing, Stamp
from rephrased_editor.rooms.tools.selecting import Selecting
from rephrased_editor.rooms.tools.tool import Tool
from rephrased_editor.rooms.view.viewport import Viewport
from rephrased_editor.window import style
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.questions import Naming, Question
from rephrased_sim.basics.files import short_path
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.project import find_project_file
from rephrased_sim.engine.stage import Stage
from rephrased_sim.script.finding import SCENARIOS_FOLDER
from rephrased_sim.script.parser import SUFFIX


class RoomsTab:
    title = "Rooms"
    gestures = GESTURES

    def __init__(self, editor: Editor, first: LevelDocument) -> None:
        self.editor, workspace = editor, editor.workspace
        self.room = Room(workspace, first)
        self.viewport = Viewport(editor, self.room, Tool())
        self.paint = Paint()
        self.shape: Shape = "brush"
        self.replay: Replay | None = None
        self.take: Take | None = None
        self._play: Play | None = None
        self._copied: arranging.Copied = []
        self._show(self.room.document)
        editor.on_recovered.append(self._show)
        self.commands = commands_of(self)
        self._layout = Layout(self)
        self.analyst = Analyst(workspace)

    @property
    def document(self) -> LevelDocument:
        return self.room.document

    def draw(self) -> None:
        if self.replay and self.replay.stage is not self.room.now.stage:
            self.replay = None
        if self.replay:
            self.editor.keep_awake()
            with self.editor.attempt():
                self.replay.advance(imgui.get_io().delta_time, self.viewport.scenery.view)
        self.viewport.bare_height = self.paint.height if self.is_painting else 0
        self._layout.draw()
        self.editor.complain(f"{self.document.path.name} does not load.", self.room.complaints)

    def close(self) -> None:
        if self._play:
            self._play.close()
        self.analyst.close()
        self.viewport.scenery.release()

    # Tools

    @property
    def is_painting(self) -> bool:
        return isinstance(self.viewport.tool, Painting)

    def use(self, tool: Tool) -> None:
        self.viewport.tool, self.replay = tool, None

    def start_selecting(self) -> None:
        self.use(Selecting(self.room))

    def start_painting(self, shape: Shape | None = None) -> None:
        self.shape = shape or self.shape
        self.use(Painting(self.room, self.paint, self.shape))

    def start_placing(self, stamp: Stamp) -> None:
        self.use(Placing(self.room, stamp, self.start_selecting))

    def start_linking(self) -> None:
        self.use(Linking(self.room, self._ask))

    def set_height(self, metres: float) -> None:
        self.paint.height = metres
        if self.paint.kind not in ("floor", "height"):
            self.paint.kind, self.paint.surface = "floor", ""
        self.start_painting()

    def step_back(self) -> None:
        if self.replay or not isinstance(self.viewport.tool, Selecting):
            self.start_selecting()
        else:
            self.room.selection = []

    def _ask(self, question: Question) -> None:
        self.editor.question = question

    # The clipboard

    @property
    def can_paste(self) -> bool:
        return bool(self._copied)

    def copy(self) -> None:
        self._copied = arranging.copied(self.room) or self._copied

    def cut(self) -> None:
        self.copy()
        arranging.delete(self.room)

    def paste(self) -> None:
        """They go under the pointer, or else beside where they were."""
        pointer, first = self.viewport.pointer, self._copied[0][1]
        east, north = (
            pointer.snapped(pointer.point[axis], first[key]) - first[key] if pointer else 1 - axis
            for axis, key in enumerate("xy")
        )
        arranging.paste(self.room, self._copied, east, north)
        self.start_selecting()

    # Playing

    def watch(self, finding: Finding) -> None:
        self.replay = Replay(self._loaded_stage(), finding)

    def play(self, *, from_pointer: bool) -> None:
        pointer = self.viewport.pointer if from_pointer else None
        spot = (
            (round(pointer.point[0] * 10) * 100, round(pointer.point[1] * 10) * 100)
            if pointer
            else None
        )
        stage = self._loaded_stage()
        if spot and stage.tiles.floor(*spot) is None and not (pointer and pointer.piece):
            spot = None
        take = Take(self.document.text, spot)

        def done() -> None:
            self._play, self.take = None, take
            self.editor.banners.mention("F6 keeps that play as a scenario.")

        self.replay, self._play = None, Play(self.editor, stage, take, done)

    @property
    def can_keep_play(self) -> bool:
        """A play proves nothing of a room that has changed since."""
        return bool(self.take and self.take.inputs and self.take.text == self.document.text)

    def keep_play(self) -> None:
        project = find_project_file()
        folder = (project.parent if project else Path()) / SCENARIOS_FOLDER

        def keep(text: str) -> None:
            path = files.path_to_write(text, folder, SUFFIX)
            assert self.take is not None
            self.take.keep(self._loaded_stage(), path)
            self.editor.banners.mention(f"Kept as {short_path(path)}.", style.GOOD)

        def ask() -> None:
            where = f"A name goes into {short_path(folder)}. A path goes where it says."
            self._ask(Naming("Keep the play", where, "Keep", keep, self.document.path.stem))

        # The scenario reads the level from its file.
        self.editor.save(
            [found for found in self.editor.workspace.documents if found.is_modified], ask
        )

    def _loaded_stage(self) -> Stage:
        if self.document.problems or self.document.stage is None:
            raise BadInput("the room must load before it can be played")
        return self.document.stage

    # Files

    def new(self) -> None:
        self.editor.leave(
            [self.document], lambda: self._show(files.new_level(self.editor.workspace))
        )

    def ask_to_open(self) -> None:
        workspace = self.editor.workspace

        def accept(text: str) -> None:
            like = files.offers_to_open(workspace, text)
            document = files.existing_level(workspace, like[0][0] if len(like) == 1 else text)
            if document is not self.document:
                self.editor.leave([self.document], lambda: self._show(document))

        offers = functools.partial(files.offers_to_open, workspace)
        self._ask(
            Naming(
                "Open a room", "A level's name, or the path of a file.", "Open", accept, "", offers
            )
        )

    def save_as(self, document: LevelDocument, then: Callable[[], object] = lambda: 0) -> None:
        is_new = files.needs_a_name(document)
        folder = files.home_of_levels(self.editor.workspace) if is_new else document.path.parent

        def accept(text: str) -> None:
            document.save_as(files.path_to_write(text, folder, ".toml"))
            self.editor.savers.pop(document, None)
            self.editor.banners.mention(f"Saved {short_path(document.path)}.", style.GOOD)
            then()

        where = f"A name goes into {folder}. A path goes where it says."
        self._ask(Naming("Save the room as", where, "Save", accept, document.path.stem))

    def _show(self, document: Document) -> None:
        """The room before it is closed, unless that would lose work."""
        if not isinstance(document, LevelDocument):
            return
        if self.document is not document and not self.document.has_unsaved_work:
            self.editor.workspace.discard(self.document)
        if files.needs_a_name(document):
            self.editor.savers[document] = functools.partial(self.save_as, document)
        self.room = self.viewport.room = Room(self.editor.workspace, document)
        self.take = None
        self.viewport.frame_room()
        self.start_selecting()
