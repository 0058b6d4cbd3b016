"""What a screen is, and what it can ask of the game."""

from collections.abc import Sequence
from typing import Protocol

from rephrased_render.controls.input_devices import Press
from rephrased_render.glyphs import Point
from rephrased_render.language.album import Album
from rephrased_render.language.study import Study
from rephrased_render.preferences.journal import Journal
from rephrased_render.preferences.settings import Settings
from rephrased_render.ui.pen import Pen
from rephrased_render.ui.prompts import Prompts
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.state import State
from rephrased_sim.storage.earlier_games import EarlierGame


class Shell(Protocol):
    pen: Pen
    prompts: Prompts
    study: Study
    album: Album
    earlier_games: Sequence[EarlierGame]

    @property
    def state(self) -> State: ...
    @property
    def journal(self) -> Journal: ...
    @property
    def rooms(self) -> Sequence[Level]:
        """The campaign in order, or nothing when one level or a scenario is being played."""

    @property
    def is_watching(self) -> bool: ...
    @property
    def is_save_refused(self) -> bool: ...
    @property
    def pointer(self) -> Point | None: ...
    def open(self, screen: "Screen") -> None: ...
    def close(self) -> None:
        """Close the screen on top."""

    def resume(self, action: str | None = None) -> None:
        """Close every screen, and then take that action."""

    def click(self, cue: str) -> None: ...
    def change_settings(self, settings: Settings) -> None: ...
    def guess(self, word: str, text: str) -> None: ...
    def note(self, journal: Journal) -> None:
        """Keep this journal in place of the present one."""

    def new_game(self) -> None: ...
    def bring_back(self, game: EarlierGame) -> None: ...
    def start_room(self, room: Level) -> None: ...
    def show_title(self) -> None: ...
    def quit(self) -> None: ...


class Screen:
    is_typing = False
    keeps_world_alive = False
    """Whether a copy of the world idles behind it. Otherwise the world is a still picture."""
    is_full = False
    """Whether it has the whole window, in place of the panel."""
    hides_world = False
    """Whether its backdrop covers all that the panel leaves open."""

    def __init__(self, shell: Shell) -> None:
        self.shell, self.pen = shell, shell.pen
        self.opened_at = shell.pen.now

    def intercept(self, press: Press) -> bool:
        """Return whether this press was taken as it is, before any binding gives it a meaning."""
        return False

    def act(self, action: str) -> None:
        """Take `up`, `down`, `left`, `right`, `accept`, `back` or `pause`."""
        raise NotImplementedError

    def type(self, text: str) -> None:
        """Take typed text. It comes only while `is_typing`."""

    def release(self, point: Point) -> None:
        """Take the end of a click or a drag."""

    def draw_backdrop(self) -> None:
        """Draw what lies under the panel."""

    def draw(self) -> None:
        raise NotImplementedError
