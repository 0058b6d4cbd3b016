"""The Rooms workspace."""

from pathlib import Path

from rephrased_editor.window.editor import Editor
from rephrased_editor.window.widgets import say
from rephrased_sim.content.library import is_level_path


class RoomsTab:
    title = "Rooms"
    commands = gestures = ()

    def __init__(self, editor: Editor, level: str | None) -> None:
        content, name = editor.workspace.content, level or "new_room.toml"
        is_path = is_level_path(name)
        path = Path(name) if is_path else content.level_files[content.vocabulary.levels.find(name)]
        self.document = editor.workspace.open_level(path)

    def draw(self) -> None:
        say(self.document.text)

    def close(self) -> None:
        pass
