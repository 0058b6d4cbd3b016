"""Where a playthrough's saves and clips go."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rephrased_sim.basics.problems import Problem
from rephrased_sim.engine.events import ClipStarted, Event
from rephrased_sim.engine.knowledge.words import linked_clips
from rephrased_sim.engine.records import Shelf
from rephrased_sim.engine.state import Save, State
from rephrased_sim.storage.clips import MOST_FRAMES, Clip, Footage, Jpeg

if TYPE_CHECKING:
    from rephrased_sim.storage.earlier_games import EarlierGame


class Store:
    """The throw-away store. The state already holds the last save, so it keeps only frames."""

    def __init__(self) -> None:
        self._footage: dict[int, Footage] = {}

    def open_campaign(self, is_playable: Callable[[str], bool]) -> str | None:
        """Make the next playthrough the player's own game, which no save can keep from starting.

        Return the level that it continues in, if a save has one that can be played.
        """
        return None

    @property
    def campaign_save(self) -> Save | None:
        """The campaign's last save, while the last one is of a visit to another level."""
        return None

    def read(self, state: State) -> tuple[Save | None, Shelf]:
        """Return what a start after a crash would find."""
        return state.save, state.shelf

    def follow(self, state: State, events: Sequence[Event]) -> None:
        """Mirror the state's last save, and the clips that these events start and keep."""
        if not self._footage:
            return
        for clip, footage in self._footage.items():
            footage.ticks = footage.ticks or state.shelf.lengths.get(clip, 0)
        if any(isinstance(event, ClipStarted) for event in events):
            wanted = linked_clips(state.knowledge)
            wanted |= linked_clips(state.save.knowledge) if state.save else set()
            self._footage = {clip: self._footage[clip] for clip in self._footage if clip in wanted}

    def note_arrival(self, level: str, came_from: str) -> None:
        """The next save is of arriving by an exit."""

    def add_frame(
        self, clip: int, seconds: float, jpeg: Jpeg, size: tuple[int, int], rate: float
    ) -> None:
        """Take a frame of the clip being recorded, `seconds` into it. This never waits."""
        footage = self._footage.setdefault(clip, Footage(size, float(rate)))
        if not footage.ticks and len(footage.frames) < MOST_FRAMES:
            footage.frames.append((float(seconds), jpeg))

    def read_clip(self, clip: int) -> Clip | None:
        """Return a kept clip, or none if there is nothing to show. Any thread may wait on this."""
        footage = self._footage.get(clip)
        return footage.develop(clip) if footage and footage.ticks else None

    @property
    def is_writing(self) -> bool:
        """Whether this store holds a folder's lock, and so may write there."""
        return False

    @property
    def has_lost_work(self) -> bool:
        """After `close`, whether a save or a clip that was meant for the disk did not reach it."""
        return False

    @property
    def is_save_refused(self) -> bool:
        """Whether the campaign began anew beside a save that it can neither read nor replace."""
        return False

    def earlier_games(self) -> list["EarlierGame"]:
        """Return the games that were put away, the newest first."""
        return []

    def wipe(self) -> None:
        """Put the game away, so that the next one is new. Quit the playthrough first."""
        self._footage.clear()

    def bring_back(self, game: "EarlierGame") -> None:
        """Put the game away, and an earlier one in its place. Quit the playthrough first."""

    def wait(self) -> None:
        """Wait for all that is unwritten."""

    def close(self) -> None:
        """Wait, and let go of the folder."""


def print_problem(problem: Problem) -> None:
    print(problem, file=sys.stderr)


def open_store(folder: Path | None, report: Callable[[Problem], None] = print_problem) -> Store:
    """Return the store of a folder, or a throw-away one. Any thread may call `report`."""
    if folder is None:
        return Store()
    from rephrased_sim.storage.disk_store import DiskStore  # Most runs need no lock or thread.

    return DiskStore(folder, report)


def profile_folder() -> Path:
    """Return where the player's own saves are kept."""
    import platformdirs

    return platformdirs.user_data_path("Rephrased", appauthor=False)
