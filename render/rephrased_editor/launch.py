"""Puts the editor together, and takes it apart in the right order."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import pygame
from rephrased_render.app.window import Window

from rephrased_editor.documents.workspace import Workspace
from rephrased_editor.rooms import files
from rephrased_editor.rooms.tab import RoomsTab
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.gui import Gui
from rephrased_editor.window.tab import Tab
from rephrased_editor.words.tab import WordsTab


@contextlib.contextmanager
def launch(
    folders: Sequence[Path], level: str | None = None, size: tuple[int, int] | None = None
) -> Iterator[Editor]:
    """`level` is a name or a file. With none, the editor starts with a new room."""
    # A thread that is busy in Python keeps the frame waiting this long each time it takes a turn.
    sys.setswitchinterval(0.0002)
    with contextlib.ExitStack() as stack:
        workspace = stack.enter_context(Workspace(folders))
        first = files.existing_level(workspace, level) if level else files.new_level(workspace)
        stack.callback(pygame.quit)
        window = stack.enter_context(contextlib.closing(Window(workspace.content, size)))
        if size is None:
            window.handle.maximize()
        editor = Editor(window, stack.enter_context(contextlib.closing(Gui(window))), workspace)

        def add(tab: Tab) -> None:
            editor.tabs.append(tab)
            stack.callback(tab.close)

        add(RoomsTab(editor, first))
        add(WordsTab(editor))
        yield editor
