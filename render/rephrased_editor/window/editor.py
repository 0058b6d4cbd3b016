"""One frame after another: take the events, draw the tab in front, and see to the files."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

import pygame
from imgui_bundle import imgui
from rephrased_render.app.window import Window

from rephrased_editor.documents.document import Document
from rephrased_editor.documents.recovery import Draft
from rephrased_editor.documents.workspace import Workspace
from rephrased_editor.window import style
from rephrased_editor.window.banners import Banner, Banners
from rephrased_editor.window.commands import Command, draw_menus, pressed
from rephrased_editor.window.gui import Gui
from rephrased_editor.window.questions import Choice, Question, Shortcuts, draw_question
from rephrased_editor.window.tab import Tab
from rephrased_editor.window.widgets import em
from rephrased_sim.basics.problems import Problem, RephrasedError

_PROBLEMS_IN_A_BANNER = 3
_AWAKE_SECONDS, _DOZE_SECONDS = 1, 0.1


class Guest(Protocol):
    """Something that has the whole window for a while, as the game does."""

    def frame(self, events: Sequence[pygame.Event], seconds: float) -> None: ...


class Editor:
    def __init__(self, window: Window, gui: Gui, workspace: Workspace) -> None:
        self.window, self.gui, self.workspace = window, gui, workspace
        self.tabs: list[Tab] = []
        self.banners = Banners()
        self.question: Question | None = None
        self.guest: Guest | None = None
        self.savers: dict[Document, Callable[[Callable[[], object]], None]] = {}
        """For a file that needs a name first: what asks for one, saves, and then goes on."""
        self.on_recovered: list[Callable[[Document], None]] = []
        self.is_running = True
        self._front = 0
        self._awake_until = 0.0

    @property
    def front(self) -> Tab:
        return self.tabs[self._front]

    def show(self, tab: Tab) -> None:
        self._front = self.tabs.index(tab)

    def run(self) -> None:
        seconds = 0.0
        while self.is_running:
            self.frame(seconds)
            seconds = self.window.show_frame()
            if time.monotonic() > self._awake_until:
                self._doze()

    def keep_awake(self) -> None:
        """Call this in each frame of a motion that goes on with no input."""
        self._awake_until = time.monotonic() + _AWAKE_SECONDS

    def _doze(self) -> None:
        """A still window leaves the processor to the analysis."""
        deadline = time.monotonic() + _DOZE_SECONDS
        while not pygame.event.peek() and time.monotonic() < deadline:
            time.sleep(0.005)

    def frame(self, seconds: float) -> None:
        events = self.window.events()
        if events or self.guest:
            self.keep_awake()
        if self.guest:
            self.guest.frame(events, seconds)
        else:
            for event in events:
                self.gui.take(event)
            self._draw(seconds)
        if any(event.type == pygame.QUIT for event in events):
            self.quit()

    @contextlib.contextmanager
    def attempt(self) -> Iterator[None]:
        """Show a refusal in a banner, and go on."""
        try:
            yield
        except RephrasedError as error:
            self.banners.mention(str(error), style.BAD)

    def complain(self, heading: str, problems: Sequence[Problem]) -> None:
        """Show what is wrong, for this frame."""
        if problems:
            lines = [heading, *map(str, problems[:_PROBLEMS_IN_A_BANNER])]
            if more := len(problems[_PROBLEMS_IN_A_BANNER:]):
                lines.append(f"and {more} more")
            self.banners.standing.append(Banner("\n".join(lines), style.BAD))

    # Files

    @property
    def unsaved(self) -> list[Document]:
        return [document for document in self.workspace.documents if document.has_unsaved_work]

    def save(self, documents: Sequence[Document], then: Callable[[], object] = lambda: 0) -> None:
        """Save each in turn. If one fails, or is given no name, `then` does not happen."""
        if not documents:
            then()
        elif saver := self.savers.get(documents[0]):
            saver(lambda: self.save(documents[1:], then))
        else:
            with self.attempt():
                documents[0].save()
                self.banners.mention(f"Saved {documents[0].path.name}.", style.GOOD)
                self.save(documents[1:], then)

    def leave(self, documents: Sequence[Document], then: Callable[[], object]) -> None:
        """Go on at once, unless that would lose work."""
        unsaved = [document for document in documents if document.has_unsaved_work]
        if not unsaved:
            then()
            return
        names = ", ".join(document.path.name for document in unsaved)

        def discard() -> None:
            for document in unsaved:
                self.workspace.discard(document)
            then()

        answers = {"Save": lambda: self.save(unsaved, then), "Discard": discard}
        self.question = Choice("Unsaved work", f"Save your changes to {names}?", answers)

    def quit(self) -> None:
        self.leave(self.workspace.documents, lambda: setattr(self, "is_running", False))

    def _offer(self, draft: Draft) -> Banner:
        def recover() -> None:
            with self.attempt():
                document = self.workspace.recover(draft)
                for listener in self.on_recovered:
                    listener(document)

        actions = {"Recover it": recover, "Discard it": lambda: self.workspace.discard(draft)}
        path = Path(draft.file)
        when = time.strftime("%d %b at %H:%M", time.localtime(draft.seconds))
        text = f"Work on {path.name}, in {path.parent.name}, was left unsaved on {when}."
        return Banner(text, style.WARNING, None, actions)

    def _save_all(self) -> None:
        front = self.front.document
        is_new = front is not None and front.is_modified and front not in self.unsaved
        self.save([front, *self.unsaved] if front and is_new else self.unsaved)

    # Drawing

    def _commands(self) -> list[Command]:
        document, own = self.front.document, self.front.commands
        undo, redo = (document.undo_label, document.redo_label) if document else (None, None)
        return [
            *(command for command in own if command.menu == "File"),
            Command("File", "Save", "Ctrl+S", self._save_all),
            Command("File", "Quit", "Ctrl+Q", self.quit),
            Command(
                "Edit",
                f"Undo: {undo}" if undo else "Undo",
                "Ctrl+Z",
                lambda: document.undo() if document else None,
                lambda: undo,
                repeats=True,
            ),
            Command(
                "Edit",
                f"Redo: {redo}" if redo else "Redo",
                "Ctrl+Y, Ctrl+Shift+Z",
                lambda: document.redo() if document else None,
                lambda: redo,
                repeats=True,
            ),
            *(command for command in own if command.menu != "File"),
            Command("Help", "Shortcuts", "F1", self._list_shortcuts),
        ]

    def _list_shortcuts(self) -> None:
        self.question = Shortcuts(self._commands(), self.front.gestures)

    def _draw(self, seconds: float) -> None:
        for notice in self.workspace.poll():
            self.banners.tell(notice)
        size = self.window.size
        if not all(size):
            return
        self.gui.begin_frame(seconds)
        self.banners.standing.clear()
        self.complain("The words and devices do not load.", self.workspace.problems)
        for draft in self.workspace.recoverable:
            self.banners.standing.append(self._offer(draft))
        if imgui.is_any_item_active():
            self.keep_awake()
        has_popup = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
        if has_popup and imgui.is_key_pressed(imgui.Key.escape):
            imgui.internal.close_popups_except_modals()
        is_free = not (self.question or has_popup or imgui.is_mouse_down(imgui.MouseButton_.left))
        commands = list(pressed(self._commands())) if is_free else []
        if commands and imgui.get_io().want_text_input:
            # The field is left first, so that Ctrl+S saves what was being typed.
            imgui.internal.clear_active_id()
        else:
            self._run(commands)
        self._draw_main(size)
        self._run(commands)
        self.banners.draw()
        if question := self.question:
            with self.attempt():
                # An answer may have asked the next question.
                if draw_question(question) and self.question is question:
                    self.question = None
        screen = self.window.context.screen
        screen.viewport = (0, 0, *size)
        screen.use()
        screen.clear(*style.BACKDROP)
        self.gui.end_frame()
        self._name_window()

    def _run(self, commands: list[Command]) -> None:
        while commands:
            with self.attempt():
                commands.pop(0).run()

    def _draw_main(self, size: tuple[int, int]) -> None:
        window = imgui.WindowFlags_
        still = window.no_decoration | window.no_move | window.no_bring_to_front_on_focus
        imgui.set_next_window_pos(imgui.ImVec2(0, 0))
        imgui.set_next_window_size(imgui.ImVec2(*size))
        imgui.push_style_var(imgui.StyleVar_.window_rounding, 0)
        imgui.begin("##editor", None, still | window.menu_bar | window.no_scroll_with_mouse)
        imgui.pop_style_var()
        if imgui.begin_menu_bar():
            for index, tab in enumerate(self.tabs):
                if imgui.menu_item(f" {tab.title} ", "", False)[0]:
                    self._front = index
                if index == self._front:
                    low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
                    corner = imgui.ImVec2(low.x, high.y - em(0.15))
                    imgui.get_window_draw_list().add_rect_filled(
                        corner, high, style.packed(style.ACCENT)
                    )
            imgui.separator()
            draw_menus(self._commands(), self.attempt)
            imgui.separator()
            colour = style.ACCENT if self.unsaved else style.QUIET
            imgui.text_colored(imgui.ImVec4(*colour), self._file_names())
            imgui.end_menu_bar()
        self.front.draw()
        imgui.end()

    def _file_names(self) -> str:
        unsaved, front = self.unsaved, self.front.document
        shown = dict.fromkeys([front, *unsaved] if front else unsaved)
        return ",  ".join(f"{found.path.name}{' *' * (found in unsaved)}" for found in shown)

    def _name_window(self) -> None:
        if self.window.handle.title != (title := f"{self._file_names()} - Rephrased editor"):
            self.window.handle.title = title
