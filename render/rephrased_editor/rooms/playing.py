"""The game itself, in the editor's window. This is all that the editor knows of it."""

import contextlib
import gc
import shutil
import tempfile
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs
import pygame
from imgui_bundle import imgui
from rephrased_render.app.game import Game
from rephrased_render.app.run import Plan, Run
from rephrased_render.preferences.files import RecordFile
from rephrased_render.preferences.settings import Settings, settings_file, usual_settings_path

from rephrased_editor.window import style
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.widgets import em
from rephrased_sim.basics.outputs import FileInTheWay, is_free_for, overwrite_files
from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError
from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.engine import setup
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.stage import Stage
from rephrased_sim.script.tokens import join_words

Spot = tuple[int, int]
"""In millimetres."""

_KEY = pygame.K_F5
_REMINDER = "F5 goes back to the editor"


@attrs.define
class Take:
    """One play of a room, as all that it takes to play it again."""

    text: str
    """What the level's file held."""
    spot: Spot | None
    inputs: list[Input] = attrs.Factory(list)

    def keep(self, stage: Stage, path: Path) -> None:
        """Write it as a scenario that checks itself, as `play --record` would have."""
        if not is_free_for(path):
            raise FileInTheWay(Problem("is already there; choose another name", str(path)))
        overwrite_files({path: b""})
        problems = list[Problem]()
        run = _NotingRun(Plan(stage.content, stage.level, record=path), problems.append, self.spot)
        try:
            for input in self.inputs:
                run.step(input)
        finally:
            run.close(is_clean=True)
        if problems:
            raise BadInput(*problems)


class _NotingRun(Run):
    """Its plan names no saves, so it reads and writes none."""

    def __init__(self, plan: Plan, report: Callable[[Problem], None], spot: Spot | None) -> None:
        super().__init__(plan, report)
        self.inputs: list[Input] = []
        if spot:
            setup.teleport(self.state, *spot)
            self.playthrough.take_events()
        if spot and self._recording:
            self._recording.add_lines([join_words(["teleport", *map(format_thousandths, spot)])])

    def step(self, input: Input) -> list[Event]:
        happened = super().step(input)
        self.inputs.append(input)
        return happened


class Play:
    """It has the window until F5 is pressed, or the game is quit from its own menu."""

    def __init__(self, editor: Editor, stage: Stage, take: Take, done: Callable[[], None]) -> None:
        self._editor, self._done = editor, done
        problems = deque[Problem]()
        with contextlib.ExitStack() as stack:
            run = _NotingRun(Plan(stage.content, stage.level), problems.append, take.spot)
            take.inputs = run.inputs
            stack.callback(run.close, is_clean=False)
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            settings = _copy_of_settings(folder / "settings.json", problems.append)
            self.game = Game(editor.window, run, settings, problems, problems.append)
            stack.callback(self.game.release)
            self._stack = stack.pop_all()
        pygame.key.stop_text_input()
        editor.guest = self

    def frame(self, events: Sequence[pygame.Event], seconds: float) -> None:
        is_left = any(
            event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == _KEY)
            for event in events
        )
        try:
            self.game.update(seconds, () if is_left else events)
            self.game.draw()
            self._remind(seconds)
        except RephrasedError as error:  # Such as an exit to a level that does not load.
            self._editor.banners.tell(str(error), style.BAD)
            is_left = True
        if is_left or not self.game.is_running:
            self.close()
            self._done()

    def close(self) -> None:
        editor = self._editor
        self._stack.close()
        # The game expects its window to end with it, and leaves all that it has on the card.
        editor.window.context.gc_mode = "auto"
        del self.game
        gc.collect()
        editor.window.context.gc_mode = None  # type: ignore[assignment]
        editor.guest = None
        editor.window.set_full_screen(False)
        editor.gui.forget_input()
        pygame.mouse.set_visible(True)
        pygame.key.start_text_input()

    def _remind(self, seconds: float) -> None:
        gui, size = self._editor.gui, self._editor.window.size
        if not all(size):
            return
        gui.begin_frame(seconds)
        pen, (wide, high) = imgui.get_foreground_draw_list(), imgui.calc_text_size(_REMINDER)
        left = (size[0] - wide) / 2
        low, top = (left - em(0.5), -em()), (left + wide + em(0.5), high + em(0.3))
        pen.add_rect_filled(low, top, style.packed(style.BACKDROP, 0.8), 6)
        pen.add_text((left, em(0.1)), style.packed(style.ACCENT), _REMINDER)
        gui.end_frame()


def _copy_of_settings(path: Path, report: Callable[[Problem], None]) -> RecordFile[Settings]:
    """The designer keeps their own keys and volumes, and what is changed here is not kept."""
    with contextlib.suppress(OSError):
        shutil.copyfile(usual_settings_path(), path)
    file = settings_file(path, report)
    file.write(attrs.evolve(file.read() or Settings(quality="medium"), full_screen=False))
    return file
