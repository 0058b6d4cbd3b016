"""What the window asks of each of its workspaces. `launch` lists them."""

from collections.abc import Sequence
from typing import Protocol

from rephrased_editor.documents.document import Document
from rephrased_editor.window.commands import Command


class Tab(Protocol):
    title: str

    @property
    def commands(self) -> Sequence[Command]:
        """They are in the menus, and their keys work, while this tab is in front."""

    @property
    def gestures(self) -> Sequence[tuple[str, str]]:
        """What the mouse does, for the list of shortcuts: a gesture and its effect."""

    @property
    def document(self) -> Document | None:
        """The file that Undo and Redo act on."""

    def draw(self) -> None:
        """Fill the rest of the current ImGui window. Called once a frame, while it is in front."""

    def close(self) -> None:
        """Stop its workers, and release what it has on the graphics card."""
