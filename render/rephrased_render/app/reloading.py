"""`rephrased play --watch`: loads the content again after each edit, and plays on in it."""

from pathlib import Path
from typing import TYPE_CHECKING

from rephrased_render.file_watch import FileWatch
from rephrased_sim.basics.files import whole_path
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import (
    SHIPPED_FOLDER,
    forget_shipped_content,
    load_content,
)
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.storage.store import print_problem

if TYPE_CHECKING:
    from rephrased_render.app.game import Game


class Reloading:
    def __init__(self, content: Content, level: Level | None) -> None:
        self._folders = content.folders
        self._files = [file] if level and (file := _own_file(content, level)) else []
        self._watch = FileWatch((SHIPPED_FOLDER, *self._folders), self._files)
        self._unloaded: set[Path] = set()
        """The files that have changed since the last load that worked."""

    def follow(self, game: "Game") -> None:
        if changes := self._watch.changes():
            self._unloaded |= changes
            try:
                self._reload(game)
            except BadInput as error:
                self.complain(game, error)
            else:
                self._unloaded.clear()
                game.hud.notices.hold(())

    def complain(self, game: "Game", error: BadInput) -> None:
        """It stays on the screen until a load works."""
        for problem in error.problems:
            print_problem(problem)
        game.hud.notices.hold(error.problems)

    def close(self) -> None:
        self._watch.close()

    def _reload(self, game: "Game") -> None:
        old = game.state.world.stage
        forget_shipped_content()
        content = load_content(self._folders)
        own_file = _own_file(old.content, old.level)
        level = content.read_level(own_file) if own_file else content.level(old.level.name)
        levels = map(whole_path, (*content.level_files.values(), *self._files))
        game.take_up(content, level, is_level_only=self._unloaded.issubset(levels))


def _own_file(content: Content, level: Level) -> Path | None:
    """Return the file of a level that was given by its path. Any other is found by its name."""
    file = Path(level.source.document.file) if level.source.document else None
    return None if file == content.level_files.get(level.name) else file
